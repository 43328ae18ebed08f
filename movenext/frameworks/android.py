""".NET for Android."""

from movenext.frameworks.framework import Marks
from movenext.frameworks.ui import UiFramework
from movenext.semantics.standins import words


class Android(UiFramework):
    name = "android"
    title = ".NET for Android"
    way_to_the_ui = "RunOnUiThread"
    marks = Marks(bases=words("Activity AppCompatActivity"), names=words("RunOnUiThread"), namespaces=("Android.",))

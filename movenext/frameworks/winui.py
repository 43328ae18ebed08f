"""WinUI and UWP."""

from movenext.frameworks.framework import Marks
from movenext.frameworks.ui import UiFramework
from movenext.semantics.standins import words


class WinUi(UiFramework):
    name = "winui"
    title = "WinUI"
    way_to_the_ui = "DispatcherQueue.TryEnqueue"
    way_from_elsewhere = "{control}.DispatcherQueue.TryEnqueue"
    marks = Marks(
        names=words("DispatcherQueue CoreDispatcher CoreDispatcherPriority ContentDialog MessageDialog"),
        members=words("DispatcherQueue"),
        hints=words("TryEnqueue HasThreadAccess StorageFile"),
        namespaces=("Windows.UI.", "Microsoft.UI."),
        prose="UWP|WinUI",
        project=r"<UseWinUI>\s*true|<TargetPlatformIdentifier>UAP",
    )

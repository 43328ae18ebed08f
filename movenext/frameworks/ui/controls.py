"""What is taken for a control, and what for a dispatcher."""

from movenext.library.standins.roles import Role
from movenext.library.standins.values import StandInValue
from movenext.semantics.display import display
from movenext.semantics.standins import words

BASES_OF_CONTROLS = ("Form", "Window", "Control", "Page", "View", "Panel", "Application")
"""Suffixes of the names of controls' base classes."""
_WIDGETS = "Label|Button|TextBox|TextBlock|ComboBox|ListBox|CheckBox|PictureBox|ListView|TreeView|GridView|DataGrid"
_WIDGETS += "|ProgressBar|StatusBar|Panel"


class _Control(Role):
    name = "control"
    types = rf"\w*({_WIDGETS})|Control|UserControl|Form\d*|Window|MainWindow|ContentPage|FrameworkElement"
    names = (
        rf"(?i:(rich|data)?({_WIDGETS}))\d*|(?!\w*Message|Mouse|Bounding|\w*Dialog)(\w+({_WIDGETS})|[A-Z]\w*Box)\d*"
        r"|(lbl|btn|txt|tb|cmb|lst|chk|dgv|rtb)[A-Z_\d]\w*"
    )
    members = words(
        "Text= IsEnabled= ItemsSource= DataSource= Visibility= Visible= BackColor= InvokeRequired AppendText"
    )
    parts = "Items|Controls|Children|Rows|Columns|Nodes|Series|Points|Inlines"
    is_named_only_as_a_field = True
    is_on_the_ui = True


class _Dispatcher(Role):
    name = "dispatcher"
    types = "I?(Core|U[Ii]|(Main|U[Ii])?Thread)?Dispatcher(Queue|Service)?"
    names = r"(?i:\w*dispatcher(Queue)?)|MainThread|UIThread|Device"


CONTROL, DISPATCHER = _Control(), _Dispatcher()


def is_a_window(control: StandInValue) -> bool:
    names = (display(control.type), control.last_name)
    return any(name.rstrip("0123456789").lower().endswith(("form", "window")) for name in names)

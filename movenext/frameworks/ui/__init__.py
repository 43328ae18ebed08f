"""What all frameworks with one UI thread have in common, and what is assumed of one that cannot be told."""

from collections.abc import Iterator

from movenext import syntax
from movenext.frameworks.framework import Application, Code, Marks, Weight
from movenext.frameworks.handlers import event_arguments, is_handler
from movenext.semantics.standins import words

_EVENTS_OF_THE_POOL = ("ElapsedEventArgs", "FileSystemEventArgs")


class UiFramework(Application):
    host = "ui"
    runner = "ui.running:UiRunner"


class Ui(UiFramework):
    name = "ui"
    title = "a framework with a UI thread"
    marks = Marks(
        bases=words(
            """Window UserControl PhoneApplicationPage Activity AppCompatActivity UIViewController ObservableObject
            ViewModelBase BindableBase ICommand IValueConverter ReactiveObject INotifyPropertyChanged"""
        ),
        names=words(
            """InitializeComponent MessageBox Dispatcher RelayCommand AsyncRelayCommand DelegateCommand DispatcherTimer
            RaiseCanExecuteChanged CanExecuteChanged"""
        ),
        members=words("Dispatcher"),
        namespaces=("Avalonia.",),
        prose="Avalonia",
        project='Include="Avalonia"',
    )

    def clues(self, node: syntax.Node, code: Code) -> Iterator[tuple[Weight, str]]:
        match node:
            case syntax.TypeDeclaration() if node.name.endswith("ViewModel"):
                if any(type(each) is syntax.MethodDeclaration for each in node.members):
                    yield Weight.MARK, f"{node.name} is a view model"
            case syntax.MethodDeclaration(name="CanExecute", parameters=(_,)) if "Execute" in code.declared:
                yield Weight.MARK, "Execute and CanExecute are those of a command"
            case syntax.MethodDeclaration() | syntax.LocalFunction() if not code.starts_itself:
                arguments = event_arguments(node)
                hears_of_an_event = is_handler(node) or (arguments and "override" in node.modifiers)
                if hears_of_an_event and arguments not in _EVENTS_OF_THE_POOL:
                    yield Weight.MARK, f"{node.name} is an event handler"

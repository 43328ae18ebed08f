"""Windows Presentation Foundation."""

from movenext.frameworks.framework import Marks
from movenext.frameworks.signatures import undeclared_bases
from movenext.frameworks.ui import UiFramework
from movenext.semantics.standins import words
from movenext.semantics.symbols import Method


class Wpf(UiFramework):
    name = "wpf"
    title = "WPF"
    runner = "wpf.running:WpfRunner"
    way_to_the_ui = "Dispatcher.Invoke"
    way_from_elsewhere = "Application.Current.Dispatcher.Invoke"
    marks = Marks(
        names=words("DispatcherFrame StartupEventArgs DispatcherOperation CommandManager BindingOperations"),
        members=words("Dispatcher.CurrentDispatcher"),
        hints=words(
            "Window RoutedEventArgs Dispatcher.Invoke Dispatcher.InvokeAsync Dispatcher.BeginInvoke DependencyProperty"
        ),
        namespaces=(
            "System.Windows",
            *(f"System.Windows.{each}." for each in ("Controls", "Threading", "Data", "Media", "Documents")),
        ),
        prose="WPF",
        project=r"<UseWPF>\s*true|Include=\"PresentationFramework\"",
    )

    def calls_before_its_loop(self, method: Method) -> bool:
        return method.kind == "constructor" and "Application" in undeclared_bases(method)

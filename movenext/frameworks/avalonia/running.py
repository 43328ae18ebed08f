"""Avalonia's context is there only once the application has been set up."""

from movenext.frameworks.avalonia import Avalonia
from movenext.frameworks.ui.running import UiRunner
from movenext.library.standins.values import disclose
from movenext.runtime.waitable import current_thread
from movenext.semantics.symbols import Method


class AvaloniaRunner(UiRunner):
    def begin(self, entry: Method | None) -> None:
        super().begin(entry)
        if entry and Avalonia().calls_before_its_loop(entry):
            disclose("Main", "has no SynchronizationContext, since Avalonia has not been set up yet")
            current_thread().context = None

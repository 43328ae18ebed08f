"""A run of MAUI."""

from movenext.frameworks.ui.dispatching import Dispatch
from movenext.frameworks.ui.running import UiRunner
from movenext.library.standins.uses import Use
from movenext.values.objects import Value


class MauiRunner(UiRunner):
    def dispatch(self, use: Use) -> Value:
        """On the main thread, `MainThread` calls its delegate at once."""
        if use.site.path.split(".")[-2:][0] == "MainThread" and self.has_access(use):
            return Dispatch(use, None).perform()
        return super().dispatch(use)

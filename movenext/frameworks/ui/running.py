"""A run with a UI thread."""

from movenext.frameworks.running import Runner
from movenext.runtime.hosts import UiHost


class UiRunner(Runner):
    host = UiHost

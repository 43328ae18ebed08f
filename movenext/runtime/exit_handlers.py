"""The handlers of `ProcessExit` and `UnhandledException`, which run as the process ends."""

from movenext.values.exceptions import ExceptionObject


class ExitHandlers:
    def at_exit(self) -> None:
        raise NotImplementedError

    def at_crash(self, exception: ExceptionObject) -> None:
        raise NotImplementedError

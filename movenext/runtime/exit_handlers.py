"""What a program has asked to run as it ends: the handlers of `ProcessExit` and `UnhandledException`."""

from movenext.values.exceptions import ExceptionObject


class LastWords:
    def at_exit(self) -> None:
        raise NotImplementedError

    def at_crash(self, exception: ExceptionObject) -> None:
        raise NotImplementedError

"""`ExceptionDispatchInfo`, which throws an exception again from where it was first thrown."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked
from movenext.values.exceptions import ExceptionObject, Thrown
from movenext.values.objects import Object

dispatch_info = declare("System.Runtime.ExceptionServices", "sealed class ExceptionDispatchInfo")
checked = Checked(dispatch_info)


class DispatchInfo(Object):
    type = dispatch_info.type

    def __init__(self, exception: ExceptionObject) -> None:
        self.exception = exception


@checked("static void Throw(Exception source)")
def throw(exception: ExceptionObject) -> None:
    raise Thrown(exception)


checked("static ExceptionDispatchInfo Capture(Exception source)")(DispatchInfo)
dispatch_info.member("Exception SourceException { get; }")(lambda info: info.exception)
dispatch_info.member("void Throw()")(lambda info: throw(info.exception))

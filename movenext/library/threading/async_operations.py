"""The event-based async pattern: `AsyncOperation`, which reports to the context it began on, and what it reports."""

from collections.abc import Callable, Sequence
from functools import partial

from movenext.library.declaration import declare
from movenext.library.system.arguments import require
from movenext.library.system.exceptions import TARGET_INVOCATION
from movenext.library.threading.properties import Settings, declare_reading
from movenext.library.threading.waiting import named_here
from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.waitable import Callback, Waitable, current_thread
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, ExceptionObject, thrown
from movenext.values.objects import Delegate, Object, Value

COMPONENT_MODEL = "System.ComponentModel"

manager = declare(COMPONENT_MODEL, "static class AsyncOperationManager")
operation = declare(COMPONENT_MODEL, "sealed class AsyncOperation")
progress_arguments = declare(COMPONENT_MODEL, "class ProgressChangedEventArgs : EventArgs")
completed_arguments = declare(COMPONENT_MODEL, "class AsyncCompletedEventArgs : EventArgs")


@manager.member("static SynchronizationContext SynchronizationContext { get; }")
def ensure_context() -> SynchronizationContext:
    thread = current_thread()
    thread.context = thread.context or SynchronizationContext()
    return thread.context


class AsyncOperation(Object, Waitable):
    type = operation.type
    kind = "callback"
    work: Sequence[Waitable] = ()
    """What will complete it, where that is known."""
    _is_completed = False

    def __init__(self, state: Value = None, what: str = "AsyncOperation") -> None:
        self.name = named_here(what, "started")
        self.place = current_thread().site
        self.state = state
        self.context = ensure_context()
        self.context.operation_started(self)

    def _use(self, completes: bool) -> None:
        current_thread().touch(self, is_write=completes)
        if self._is_completed:
            message = "This operation has already had OperationCompleted called on it and further calls are illegal."
            raise thrown(INVALID_OPERATION, message)
        self._is_completed = completes

    def post(self, name: str, action: Callable[[], object], completes: bool = False) -> None:
        self._use(completes)
        context = self.context
        how, where = ("queued", "where there was no context") if context.is_base else ("posted", f"on {context.name}")
        context.post(Callback(name, action, current_thread().capture_flow()), f"{how}: {self.name} began {where}")
        if completes:
            context.operation_completed(self)

    def complete(self) -> None:
        self._use(completes=True)
        self.context.operation_completed(self)

    def waits_for(self) -> Sequence[Waitable]:
        return self.work

    def describe(self) -> str:
        return "has not finished" if self.work else "is never completed"


def _post(completes: bool, self: AsyncOperation, callback: Delegate, argument: Value) -> None:
    require(callback, "d")
    self.post("the callback of Post", partial(callback.invoke, argument), completes)


manager.member("static AsyncOperation CreateOperation(object userSuppliedState)")(AsyncOperation)
operation.member("object UserSuppliedState { get; }")(lambda self: self.state)
operation.member("SynchronizationContext SynchronizationContext { get; }")(lambda self: self.context)
operation.member("void Post(SendOrPostCallback d, object arg)")(partial(_post, False))
operation.member("void PostOperationCompleted(SendOrPostCallback d, object arg)")(partial(_post, True))
operation.member("void OperationCompleted()")(AsyncOperation.complete)

declare_reading(progress_arguments, "int ProgressPercentage", "object UserState")
declare_reading(completed_arguments, "Exception Error", "bool Cancelled", "object UserState")


@progress_arguments.member("ProgressChangedEventArgs(int progressPercentage, object userState)")
def progress_made(type: Type, percentage: int, state: Value) -> Settings:
    return Settings(type, ProgressPercentage=percentage, UserState=state)


@completed_arguments.member("AsyncCompletedEventArgs(Exception error, bool cancelled, object userState)")
def completed(type: Type, error: ExceptionObject | None, is_cancelled: bool, state: Value = None) -> Settings:
    return Settings(type, Error=error, Cancelled=is_cancelled, UserState=state)


@completed_arguments.member("protected void RaiseExceptionIfNecessary()")
def throw_unless_successful(arguments: Settings) -> None:
    if error := arguments.values["Error"]:
        message = (
            "An exception occurred during the operation, making the result invalid.  "
            "Check InnerException for exception details."
        )
        raise thrown(TARGET_INVOCATION, message, error)
    if arguments.values["Cancelled"]:
        raise thrown(INVALID_OPERATION, "Operation has been cancelled.")

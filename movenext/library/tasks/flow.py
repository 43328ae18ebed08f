"""`ExecutionContext` and `AsyncLocal<T>`."""

from functools import partial

from movenext.library.declaration import declare, declare_delegate, extend
from movenext.runtime import current_thread
from movenext.runtime.flow import AsyncLocal, ExecutionContext
from movenext.runtime.types import EXECUTION_CONTEXT, THREADING
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Delegate, Instance, Object, Value, copied

declare_delegate(THREADING, "ContextCallback", "void", "object state")
context = extend(EXECUTION_CONTEXT, "IDisposable")
control = declare(THREADING, "struct AsyncFlowControl : IDisposable")
local = declare(THREADING, "sealed class AsyncLocal<T>")
change = declare(THREADING, "readonly struct AsyncLocalValueChangedArgs<T>")

context.member("static ExecutionContext Capture()")(lambda: current_thread().capture_flow())
context.member("static bool IsFlowSuppressed()")(lambda: current_thread().flow.is_suppressed)
context.member("ExecutionContext CreateCopy()")(lambda self: self)
context.member("void Dispose()")(lambda self: None)


def _existing(flow: ExecutionContext | None) -> ExecutionContext:
    if flow is None:
        raise thrown(INVALID_OPERATION, "Cannot call Set on a null context")
    return flow


@context.member("static void Run(ExecutionContext executionContext, ContextCallback callback, object state)")
def run(flow: ExecutionContext | None, callback: Delegate, state: Value) -> None:
    current_thread().run_in(_existing(flow), partial(callback.invoke, state))


@context.member("static void Restore(ExecutionContext executionContext)")
def restore(flow: ExecutionContext | None) -> None:
    current_thread().switch_flow(_existing(flow))


class _FlowControl(Object):
    type = control.type

    def __init__(self) -> None:
        self.thread = None if current_thread().flow.is_suppressed else current_thread()


@context.member("static AsyncFlowControl SuppressFlow()")
def suppress_flow() -> _FlowControl:
    thread, undo = current_thread(), _FlowControl()
    thread.flow = ExecutionContext(thread.flow.values, is_suppressed=True)
    return undo


@context.member("static void RestoreFlow()")
def restore_flow() -> None:
    thread = current_thread()
    if not thread.flow.is_suppressed:
        raise thrown(INVALID_OPERATION, "Cannot restore context flow when it is not suppressed.")
    thread.flow = ExecutionContext(thread.flow.values)


@control.member("void Undo()", "void Dispose()")
def undo(self: _FlowControl) -> None:
    if self.thread is None:
        return
    if self.thread is not current_thread():
        raise thrown(INVALID_OPERATION, "AsyncFlowControl object must be used on the thread where it was created.")
    restore_flow()
    self.thread = None


@local.member("AsyncLocal()", "AsyncLocal(Action<AsyncLocalValueChangedArgs<T>> valueChangedHandler)", types=True)
def create(types: tuple[Type], type: Type, handler: Delegate | None = None) -> AsyncLocal:
    if handler is None:
        return AsyncLocal(type)

    def on_change(previous: Value, current: Value, is_context_change: bool) -> None:
        values = [_or_default(previous, *types), _or_default(current, *types), is_context_change]
        handler.invoke(Instance(change.of(*types), values))

    return AsyncLocal(type, on_change)


def _or_default(value: Value, type: Type) -> Value:
    return default_of(type) if value is None else copied(value)


@local.member("T Value { get; }", types=True)
def get_value(types: tuple[Type], self: AsyncLocal) -> Value:
    return _or_default(current_thread().flow.values.get(self), *types)


@local.member("T Value { set; }")
def set_value(self: AsyncLocal, value: Value) -> None:
    thread = current_thread()
    previous = thread.flow.values.get(self)
    thread.flow = thread.flow.with_value(self, value)
    if self.on_change and previous is not value:
        self.on_change(previous, value, False)


change.member("T PreviousValue { get; }")(lambda self: self.fields[0])
change.member("T CurrentValue { get; }")(lambda self: self.fields[1])
change.member("bool ThreadContextChanged { get; }")(lambda self: self.fields[2])

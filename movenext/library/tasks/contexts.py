"""`SynchronizationContext`."""

from functools import partial

from movenext.library.declaration import extend
from movenext.runtime import current_thread
from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.types import SEND_OR_POST_CALLBACK, SYNCHRONIZATION_CONTEXT
from movenext.runtime.waitable import Callback, Work
from movenext.values.objects import Delegate, Value

extend(SEND_OR_POST_CALLBACK).abstract("void Invoke(object state)")
context = extend(SYNCHRONIZATION_CONTEXT)

context.member("SynchronizationContext()")(SynchronizationContext)
context.member("static SynchronizationContext Current { get; }")(lambda: current_thread().context)
context.member("virtual void OperationStarted()", "virtual void OperationCompleted()")(lambda self: None)


@context.member("static void SetSynchronizationContext(SynchronizationContext syncContext)")
def install(new: SynchronizationContext | None) -> None:
    current_thread().context = new


@context.member("virtual SynchronizationContext CreateCopy()")
def create_copy(self: SynchronizationContext) -> SynchronizationContext:
    return SynchronizationContext() if type(self) is SynchronizationContext else self


@context.member("virtual void Post(SendOrPostCallback d, object state)")
def post(self: SynchronizationContext, callback: Delegate, state: Value) -> None:
    work = callback.target
    if not isinstance(work, Work):
        work = Callback("the callback of Post", partial(callback.invoke, state), current_thread().capture_flow())
    self.enqueue(work, f"posted: Post was called on {self.name}")


@context.member("virtual void Send(SendOrPostCallback d, object state)")
def send(self: SynchronizationContext, callback: Delegate, state: Value) -> None:
    self.invoke(partial(callback.invoke, state), "Send")

"""`CancellationTokenSource`, `CancellationToken` and `CancellationTokenRegistration`."""

from collections.abc import Callable
from functools import partial

from movenext.library.declaration import extend
from movenext.library.system.arguments import invalid, out_of_range, require
from movenext.library.tasks.combinators import refuse_custom_timers, timer_duration
from movenext.runtime import current_thread, current_world, operations
from movenext.runtime.cancellation import NO_TOKEN, CancellationSource, CancellationToken, Registration
from movenext.runtime.tasks import COMPLETED, RUN_CONTINUATIONS_ASYNCHRONOUSLY, Task, from_exception
from movenext.runtime.types import CANCELLATION_REGISTRATION, CANCELLATION_SOURCE, CANCELLATION_TOKEN, VALUE_TASK
from movenext.runtime.valuetasks import ValueTask
from movenext.runtime.waitable import INFINITE
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.dispatch import call
from movenext.values.exceptions import OBJECT_DISPOSED, ExceptionObject, Thrown
from movenext.values.objects import Array, Delegate, Value

source = extend(CANCELLATION_SOURCE, "IDisposable")
token = extend(CANCELLATION_TOKEN, "IEquatable<CancellationToken>")
registration = extend(CANCELLATION_REGISTRATION, "IDisposable, IAsyncDisposable")


def _disposed() -> ExceptionObject:
    return ExceptionObject(OBJECT_DISPOSED, "The CancellationTokenSource has been disposed.")


def _live(self: CancellationSource) -> CancellationSource:
    current_thread().touch(self, is_write=False)
    if self.is_disposed:
        raise Thrown(_disposed())
    return self


@source.member("void CancelAfter(int millisecondsDelay)", "void CancelAfter(TimeSpan delay)")
def cancel_after(self: CancellationSource, delay: Value) -> None:
    if isinstance(delay, int) and delay < INFINITE:
        raise out_of_range("millisecondsDelay")
    _live(self).cancel_after(delay if isinstance(delay, int) else timer_duration(delay, "delay"))


source.member("CancellationTokenSource()")(CancellationSource)


@source.member(
    "CancellationTokenSource(int millisecondsDelay)",
    "CancellationTokenSource(TimeSpan delay)",
    "CancellationTokenSource(TimeSpan delay, object timeProvider)",
)
def create(type: Type, delay: Value, provider: Value = None) -> CancellationSource:
    refuse_custom_timers(provider)
    made = CancellationSource(type)
    if (delay if isinstance(delay, int) else int(delay.milliseconds)) == 0:
        made.cancel()
    cancel_after(made, delay)
    return made


@source.member(
    "static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token)",
    "static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1, CancellationToken token2)",
)
def link(*parents: CancellationToken) -> CancellationSource:
    linked = CancellationSource()
    for parent in parents:
        linked.link_to(parent)
    return linked


@source.member("static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens)")
def link_array(parents: Array) -> CancellationSource:
    require(parents, "tokens")
    if not parents.items:
        raise invalid("No tokens were supplied.")
    return link(*parents.items)


@source.member("void Cancel()", "void Cancel(bool throwOnFirstException)")
def cancel(self: CancellationSource, stops_at_first_exception: bool = False) -> None:
    _live(self).cancel(stops_at_first_exception)


@source.member("Task CancelAsync()")
def cancel_async(self: CancellationSource) -> Task:
    current_thread().touch(self, is_write=False)
    if self.is_disposed:
        return from_exception(core.TASK, _disposed(), "CancelAsync")
    if self.request() and self.callbacks:
        return operations.run_on_pool(core.TASK, self.run_callbacks, name="CancelAsync")
    return COMPLETED


source.member("CancellationToken Token { get; }")(lambda self: _live(self).token)
source.member("bool TryReset()")(lambda self: _live(self).try_reset())


@source.member("void Dispose()")
def dispose(self: CancellationSource) -> None:
    call(self, "Dispose", True)


source.member("protected virtual void Dispose(bool disposing)")(lambda self, disposing: self.dispose())


class _Canceled(CancellationSource):
    is_canceled = True


@token.member("CancellationToken(bool canceled)")
def create_token(type: Type, is_canceled: bool) -> CancellationToken:
    return current_world().state(_Canceled).token if is_canceled else NO_TOKEN


token.member("static CancellationToken None { get; }", "static CancellationToken default()")(lambda: NO_TOKEN)
token.member("bool CanBeCanceled { get; }")(bool)
token.member(
    "bool Equals(CancellationToken other)",
    "override bool Equals(object other)",
    "static bool op_Equality(CancellationToken left, CancellationToken right)",
)(lambda left, right: left is right)
token.member("static bool op_Inequality(CancellationToken left, CancellationToken right)")(
    lambda left, right: left is not right
)


@token.member("bool IsCancellationRequested { get; }")
def is_requested(self: CancellationToken) -> bool:
    if self.source:
        current_thread().touch(self.source, is_write=False)
    return self.is_canceled


source.member("bool IsCancellationRequested { get; }")(lambda self: is_requested(self.token))


@token.member("void ThrowIfCancellationRequested()")
def throw_if_requested(self: CancellationToken) -> None:
    if is_requested(self):
        self.throw_if_canceled()


@token.member("WaitHandle WaitHandle { get; }")
def wait_handle(self: CancellationToken) -> Value:
    from movenext.library.threading.handles import token_handle

    return token_handle(self)


def _register(self: CancellationToken, callback: Callable[[], Value], uses_context: bool) -> Registration:
    thread = current_thread()
    flow, context = thread.capture_flow(), thread.context if uses_context else None

    def run() -> None:
        current_thread().run_in(flow, callback)

    def run_on_context() -> None:
        made.runner = current_thread()  # So that the callback can dispose of its own registration.
        run()

    is_requested(self)
    made = self.register(partial(context.send, run_on_context) if context and not self.is_canceled else run)
    return made


@token.member(
    "CancellationTokenRegistration Register(Action callback)",
    "CancellationTokenRegistration Register(Action callback, bool useSynchronizationContext)",
)
def register(self: CancellationToken, callback: Delegate, uses_context: bool = False) -> Registration:
    require(callback, "callback")
    return _register(self, callback.invoke, uses_context)


@token.member(
    "CancellationTokenRegistration Register(Action<object> callback, object state)",
    "CancellationTokenRegistration Register(Action<object> callback, object state, bool useSynchronizationContext)",
)
def register_with_state(
    self: CancellationToken, callback: Delegate, state: Value, uses_context: bool = False
) -> Registration:
    require(callback, "callback")
    return _register(self, partial(callback.invoke, state), uses_context)


@token.member("CancellationTokenRegistration Register(Action<object, CancellationToken> callback, object state)")
def register_with_token(self: CancellationToken, callback: Delegate, state: Value) -> Registration:
    require(callback, "callback")
    return _register(self, partial(callback.invoke, state, self), uses_context=False)


@token.member("CancellationTokenRegistration UnsafeRegister(Action<object> callback, object state)")
def unsafe_register(self: CancellationToken, callback: Delegate, state: Value) -> Registration:
    require(callback, "callback")
    return self.register(partial(callback.invoke, state))


@token.member("CancellationTokenRegistration UnsafeRegister(Action<object, CancellationToken> callback, object state)")
def unsafe_register_with_token(self: CancellationToken, callback: Delegate, state: Value) -> Registration:
    require(callback, "callback")
    return self.register(partial(callback.invoke, state, self))


registration.member("static CancellationTokenRegistration default()")(lambda: Registration(NO_TOKEN))
registration.member("CancellationToken Token { get; }")(lambda self: self.token)


@registration.member("void Dispose()")
def dispose_registration(self: Registration) -> None:
    is_requested(self.token)
    self.dispose()


@registration.member("bool Unregister()")
def unregister(self: Registration) -> bool:
    is_requested(self.token)
    return self.unregister()


@registration.member("ValueTask DisposeAsync()")
def dispose_async(self: Registration) -> ValueTask:
    unregister(self)
    if not self.is_running_elsewhere:
        return ValueTask(VALUE_TASK)
    task = Task(core.TASK, "library", "DisposeAsync", (self,))
    task.options |= RUN_CONTINUATIONS_ASYNCHRONOUSLY
    self.on_return = [*self.on_return, task.set_result]
    return ValueTask(VALUE_TASK, None, task)

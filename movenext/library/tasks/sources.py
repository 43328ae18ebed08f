"""`IValueTaskSource`, and the core that async iterators implement it with."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import Self

from movenext.library import catalog
from movenext.library.declaration import declare, declare_enum
from movenext.library.system.arguments import require
from movenext.runtime import current_thread
from movenext.runtime.awaiters import Target, current_target, run_inline, send_to
from movenext.runtime.calls import AsyncCall
from movenext.runtime.tasks import Status
from movenext.runtime.valuetasks import Source, is_cancellation, misuse
from movenext.runtime.waitable import Callback, Waitable, Work
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.types import Type
from movenext.values.dispatch import call
from movenext.values.exceptions import INVALID_OPERATION, ExceptionObject, Thrown, thrown
from movenext.values.numbers import EnumValue, Short
from movenext.values.objects import Delegate, Struct, Value, copied

_SOURCES = "System.Threading.Tasks.Sources"
_USE_SCHEDULING_CONTEXT, _FLOW_EXECUTION_CONTEXT = 1, 2
_STATUSES: tuple[Status, ...] = ("WaitingForActivation", "RanToCompletion", "Faulted", "Canceled")

_STATUS = declare_enum(_SOURCES, "ValueTaskSourceStatus", Pending=0, Succeeded=1, Faulted=2, Canceled=3)
_FLAGS = declare_enum(
    _SOURCES,
    "ValueTaskSourceOnCompletedFlags",
    flags=True,
    **{"None": 0},
    UseSchedulingContext=_USE_SCHEDULING_CONTEXT,
    FlowExecutionContext=_FLOW_EXECUTION_CONTEXT,
)
_PENDING, _SUCCEEDED, _FAULTED, _CANCELED = (EnumValue(_STATUS, number) for number in range(4))
_GET_STATUS = "ValueTaskSourceStatus GetStatus(short token)"
_ON_COMPLETED = (
    "void OnCompleted(Action<object> continuation, object state, short token, ValueTaskSourceOnCompletedFlags flags)"
)

declare(_SOURCES, "interface IValueTaskSource").abstract(_GET_STATUS, _ON_COMPLETED, "void GetResult(short token)")
declare(_SOURCES, "interface IValueTaskSource<out TResult>").abstract(
    _GET_STATUS, _ON_COMPLETED, "TResult GetResult(short token)"
)
source_core = declare(_SOURCES, "struct ManualResetValueTaskSourceCore<TResult>")


class UserSource(Source):
    """An async iterator's machine, or a source that the user wrote."""

    def __init__(self, source: Value, token: int) -> None:
        self._source = source
        self._token = token
        self._iterator = [field for field in source.fields[-1:] if isinstance(field, AsyncCall)]
        self.name = f"the next item of {self._iterator[0].name}" if self._iterator else display(source.type)
        self.place = current_thread().site

    def status(self) -> Status:
        status: int = call(self._source, "GetStatus", self._token)
        return _STATUSES[status]

    def get_result(self) -> Value:
        return call(self._source, "GetResult", self._token)

    def on_completed(self, work: Work, target: Target) -> None:
        resume = Delegate(catalog.definition("Action", 1).of(core.OBJECT), lambda _: work.run(), target=work)
        flags = EnumValue(_FLAGS, _USE_SCHEDULING_CONTEXT if target else 0)
        call(self._source, "OnCompleted", resume, None, self._token, flags)

    def waits_for(self) -> Sequence[Waitable]:
        return self._iterator

    def describe(self) -> str:
        return "has not come" if self._iterator else "is never completed"


class SourceCore(Struct):
    version = Short(0)
    is_asynchronous = False
    status = _PENDING
    result: Value = None
    exception: ExceptionObject | None = None
    waiter: tuple[Work, Target] | None = None

    def __init__(self, types: tuple[Type]) -> None:
        self.type = source_core.of(*types)

    def copy(self) -> Self:
        return copy(self)

    def check(self, token: int) -> None:
        if token != self.version:
            raise misuse("valuetask-reused", "a ValueTask")

    def complete(self, status: EnumValue) -> None:
        thread = current_thread()
        thread.touch(self)
        if self.status is not _PENDING:
            raise thrown(INVALID_OPERATION)
        self.status = status
        if thread.is_tracing and thread.call and thread.call.call_kind == "iterator":
            thread.call.record_promise(thread, self, self.exception)
        if self.waiter:
            self.signal(*self.waiter, self.is_asynchronous)

    def signal(self, work: Work, target: Target, is_asynchronous: bool) -> None:
        """Unlike a task, this posts even when it is on the captured context, and inlines on any thread."""
        if target:
            send_to(target, work)
        elif is_asynchronous:
            current_thread().world.pool.enqueue(work, "queued: the source does not resume its awaiter inline", "local")
        else:
            run_inline(work, "inline: the await captured no context, so the source resumes it directly")


source_core.member("static ManualResetValueTaskSourceCore<TResult> default()", types=True)(SourceCore)
source_core.member("short Version { get; }")(lambda self: self.version)
source_core.member("bool RunContinuationsAsynchronously { get; }")(lambda self: self.is_asynchronous)


@source_core.member("bool RunContinuationsAsynchronously { set; }")
def set_asynchronous(self: SourceCore, is_asynchronous: bool) -> None:
    self.is_asynchronous = is_asynchronous


@source_core.member("void Reset()")
def reset(self: SourceCore) -> None:
    self.version = Short((self.version + 0x8001) % 0x10000 - 0x8000)
    self.status, self.result, self.exception, self.waiter = _PENDING, None, None, None


@source_core.member("void SetResult(TResult result)")
def set_result(self: SourceCore, result: Value) -> None:
    self.result = result
    self.complete(_SUCCEEDED)


@source_core.member("void SetException(Exception error)")
def set_exception(self: SourceCore, exception: ExceptionObject) -> None:
    self.exception = exception
    self.complete(_CANCELED if is_cancellation(exception) else _FAULTED)


@source_core.member(_GET_STATUS)
def get_status(self: SourceCore, token: int) -> EnumValue:
    self.check(token)
    return self.status


@source_core.member("TResult GetResult(short token)")
def get_result(self: SourceCore, token: int) -> Value:
    self.check(token)
    if self.status is _PENDING:
        raise misuse("valuetask-pending", "a ValueTask")
    if self.exception:
        raise Thrown(self.exception)
    return copied(self.result)


@source_core.member(_ON_COMPLETED)
def on_completed(self: SourceCore, continuation: Delegate, state: Value, token: int, flags: int) -> None:
    require(continuation, "continuation")
    self.check(token)
    thread, work = current_thread(), continuation.target
    if not isinstance(work, Work):
        flow = thread.capture_flow() if flags & _FLOW_EXECUTION_CONTEXT else None
        work = Callback("the callback of OnCompleted", partial(continuation.invoke, state), flow)
    target = current_target(thread) if flags & _USE_SCHEDULING_CONTEXT else None
    if self.status is not _PENDING:
        self.signal(work, target, is_asynchronous=True)
    elif self.waiter:
        raise misuse("valuetask-reused", "a ValueTask")
    else:
        self.waiter = (work, target)

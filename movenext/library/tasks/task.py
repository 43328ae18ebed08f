"""`Task` and `Task<TResult>`: state, awaiting and blocking. Importing this also declares their other members."""

from movenext.library.declaration import declare_enum
from movenext.library.system.arguments import out_of_range
from movenext.library.tasks import awaiters, combinators, names, starting  # noqa: F401  (they declare members)
from movenext.library.tasks.declared import task, task_of
from movenext.library.tasks.options import CREATION_MASK, CREATION_OPTIONS
from movenext.library.tasks.overloads import overloads
from movenext.runtime import current_thread, current_world, operations
from movenext.runtime.awaiters import SUPPRESS_THROWING
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.tasks import Notice, Task, aggregate
from movenext.runtime.types import TASKS
from movenext.runtime.waitable import INFINITE
from movenext.values.exceptions import INVALID_OPERATION, ExceptionObject, thrown
from movenext.values.numbers import EnumValue
from movenext.values.objects import Value, copied

_STATUS_NUMBERS = {
    "Created": 0,
    "WaitingForActivation": 1,
    "WaitingToRun": 2,
    "Running": 3,
    "WaitingForChildrenToComplete": 4,
    "RanToCompletion": 5,
    "Canceled": 6,
    "Faulted": 7,
}
_WAIT_ASYNC = ("token", "timeout", "timeout token", "timeout provider", "timeout provider token")
_STATUS = declare_enum(TASKS, "TaskStatus", flags=False, **_STATUS_NUMBERS)


class _Ids(dict[Task, int]):
    """As in .NET, a task gets its number when that is first read."""


def _polled(self: Task) -> Task:
    thread = current_thread()
    thread.touch(self, is_write=False)
    if not self.is_completed:
        thread.poll()
    return self


@task.member("TaskStatus Status { get; }")
def status(self: Task) -> EnumValue:
    _polled(self)
    current_world().note((self, "start"), is_write=False)
    return EnumValue(_STATUS, _STATUS_NUMBERS[self.status])


task.member("bool IsCompleted { get; }")(lambda self: _polled(self).is_completed)
task.member("bool IsCompletedSuccessfully { get; }")(lambda self: _polled(self).status == "RanToCompletion")
task.member("bool IsFaulted { get; }")(lambda self: _polled(self).status == "Faulted")
task.member("bool IsCanceled { get; }")(lambda self: _polled(self).status == "Canceled")
task.member("object AsyncState { get; }")(lambda self: self.state)
task.member("protected bool CompletedSynchronously { get; }")(lambda self: False)


@task.member("protected WaitHandle AsyncWaitHandle { get; }")
def wait_handle(self: Task) -> Value:
    from movenext.library.threading.handles import FollowingEvent

    event = FollowingEvent(f"the wait handle of {self.name}", lambda: (self,))
    self.add_first(Notice(event.set))
    return event


@task.member("TaskCreationOptions CreationOptions { get; }")
def creation_options(self: Task) -> EnumValue:
    return EnumValue(CREATION_OPTIONS, self.options & CREATION_MASK)


@task.member("AggregateException Exception { get; }")
def exception(self: Task) -> ExceptionObject | None:
    return aggregate(self.failures()) if _polled(self).status == "Faulted" else None


@task.member("int Id { get; }")
def task_id(self: Task) -> int:
    ids = current_world().state(_Ids)
    return ids.setdefault(self, len(ids) + 1)


@task.member("static int? CurrentId { get; }")
def current_id() -> int | None:
    running = current_thread().task
    return task_id(running) if running else None


@task.member("void Dispose()")
def dispose(self: Task) -> None:
    if not _polled(self).is_completed:
        message = "A task may only be disposed if it is in a completion state (RanToCompletion, Faulted or Canceled)."
        raise thrown(INVALID_OPERATION, message)


task.member("TaskAwaiter GetAwaiter()")(awaiters.task_awaiter)
task_of.member("TaskAwaiter<TResult> GetAwaiter()")(awaiters.task_of_awaiter)
task.member("static YieldAwaitable Yield()")(lambda: awaiters.YIELD)
task.member(
    "ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext)",
    "ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options)",
)(awaiters.configured_task)


@task_of.member(
    "ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext)",
    "ConfiguredTaskAwaitable<TResult> ConfigureAwait(ConfigureAwaitOptions options)",
)
def configure_await(self: Task, options: int) -> awaiters.Awaitable:
    if options & SUPPRESS_THROWING:
        raise out_of_range(
            "options",
            "Task<TResult>.ConfigureAwait does not support ConfigureAwaitOptions.SuppressThrowing. To suppress "
            "throwing, instead cast the Task<TResult> to its base class Task and await that with SuppressThrowing.",
        )
    return awaiters.configured_task(self, options, has_result=True)


@task_of.member("TResult Result { get; }")
def result(self: Task) -> Value:
    self.wait(".Result")
    self.throw_aggregate()
    return copied(self.result)


@overloads(task, "void Wait(", "", "token")
@overloads(task, "bool Wait(", "milliseconds", "timeout", "milliseconds token", "timeout token")
def wait(self: Task, token: CancellationToken = NO_TOKEN, **timeout: Value) -> bool:
    if not self.wait(".Wait()", combinators.timeout_of(timeout), token):
        return False
    if self.status == "Canceled":
        token.throw_if_canceled()
    self.throw_aggregate()
    return True


@overloads(task, "Task WaitAsync(", *_WAIT_ASYNC)
@overloads(task_of, "Task<TResult> WaitAsync(", *_WAIT_ASYNC)
def wait_async(self: Task, token: CancellationToken = NO_TOKEN, timeout: Value = None, provider: Value = None) -> Task:
    duration = INFINITE if timeout is None else combinators.timer_duration(timeout, "timeout", provider)
    return operations.wait_async(self, duration, token)

"""The static members of `Task` that make finished tasks, wait for time, or combine tasks."""

from collections import deque
from collections.abc import Iterator
from functools import partial

from movenext.library.system.arguments import invalid, out_of_range, require
from movenext.library.tasks.declared import task
from movenext.library.tasks.overloads import overloads
from movenext.runtime import operations, tasks
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.tasks import Notice, Task, task_type
from movenext.runtime.valuetasks import Promise
from movenext.runtime.waitable import INFINITE
from movenext.semantics.types import Type
from movenext.values.dispatch import user_method
from movenext.values.exceptions import ExceptionObject, Thrown
from movenext.values.objects import Value
from movenext.values.sequences import collect
from movenext.values.strand import NotModeled

Types = tuple[Type, ...]

_LONGEST_DELAY = 2**32 - 2
_TIMEOUTS = ("milliseconds", "timeout", "milliseconds token")


def timeout_of(given: dict[str, Value]) -> int:
    """The timeout of an overload that takes either `milliseconds` or a `timeout`."""
    if "timeout" in given:
        duration, name = int(given["timeout"].milliseconds), "timeout"
    else:
        duration, name = given.get("milliseconds", INFINITE), "millisecondsTimeout"
    if duration < INFINITE:
        raise out_of_range(name)
    return duration


task.member("static Task CompletedTask { get; }")(lambda: tasks.COMPLETED)


@task.member("static Task<TResult> FromResult<TResult>(TResult result)", types=True)
def from_result(types: Types, result: Value) -> Task:
    return tasks.from_result(task_type(*types), result)


@task.member(
    "static Task FromException(Exception exception)",
    "static Task<TResult> FromException<TResult>(Exception exception)",
    types=True,
)
def from_exception(types: Types, exception: ExceptionObject) -> Task:
    require(exception, "exception")
    return tasks.from_exception(task_type(*types), exception)


@task.member(
    "static Task FromCanceled(CancellationToken cancellationToken)",
    "static Task<TResult> FromCanceled<TResult>(CancellationToken cancellationToken)",
    types=True,
)
def from_canceled(types: Types, token: CancellationToken) -> Task:
    if not token.is_canceled:
        raise out_of_range("cancellationToken")
    return tasks.from_canceled(task_type(*types), token)


@overloads(task, "static Task Delay(int millisecondsDelay", "", "token")
def delay(duration: int, token: CancellationToken = NO_TOKEN) -> Task:
    if duration < INFINITE:
        message = "The value needs to be either -1 (signifying an infinite timeout), 0 or a positive integer."
        raise out_of_range("millisecondsDelay", message)
    return operations.delay(duration, token)


@overloads(task, "static Task Delay(TimeSpan delay", "", "token", "provider", "provider token")
def delay_for_span(span: Value, token: CancellationToken = NO_TOKEN, provider: Value = None) -> Task:
    return operations.delay(timer_duration(span, "delay", provider), token)


def refuse_custom_timers(provider: Value) -> None:
    """Stops the run at a `TimeProvider` that makes its own timers. Any other, or a stand-in, uses the modeled clock."""
    if provider is not None and user_method(provider, "CreateTimer", 4):
        raise NotModeled("a TimeProvider that makes its own timers")


def timer_duration(span: Value, name: str, provider: Value = None) -> int:
    refuse_custom_timers(provider)
    duration = int(span.milliseconds)
    if not INFINITE <= duration <= _LONGEST_DELAY:
        raise bad_duration(name)
    return duration


def bad_duration(name: str) -> Thrown:
    return out_of_range(
        name,
        "The value needs to translate in milliseconds to -1 (signifying an infinite timeout), 0, or a positive "
        "integer less than or equal to the maximum allowed timer duration.",
    )


def listed(sequence: Value) -> list[Task]:
    require(sequence, "tasks")
    found = collect(sequence)
    if None in found:
        raise invalid("The tasks argument included a null value.", "tasks")
    return found


def _over_tasks(result: str, result_of: str, name: str) -> list[str]:
    return [
        f"static {result} {name}(params Task[] tasks)",
        f"static {result} {name}(IEnumerable<Task> tasks)",
        f"static {result_of} {name}<TResult>(params Task<TResult>[] tasks)",
        f"static {result_of} {name}<TResult>(IEnumerable<Task<TResult>> tasks)",
    ]


@task.member(*_over_tasks("Task", "Task<TResult[]>", "WhenAll"), types=True)
def when_all(types: Types, sequence: Value) -> Task:
    return operations.when_all(listed(sequence), *types)


@task.member(*_over_tasks("Task<Task>", "Task<Task<TResult>>", "WhenAny"), types=True)
def when_any(types: Types, sequence: Value) -> Task:
    if not (found := listed(sequence)):
        raise invalid("The tasks argument contains no tasks.", "tasks")
    return operations.when_any(found, task_type(*types))


@task.member(*_over_tasks("IAsyncEnumerable<Task>", "IAsyncEnumerable<Task<TResult>>", "WhenEach"), types=True)
def when_each(types: Types, sequence: Value) -> Value:
    from movenext.library.tasks.sequences import AsyncSequence, Item

    pending = listed(sequence)
    operations.touch_all(pending)
    ended: deque[Task] = deque()
    waiting: list[Promise] = []
    turns = iter(pending)

    def arrive(each: Task) -> None:
        ended.append(each)
        if waiting:
            waiting.pop().set_result()

    def take(token: CancellationToken) -> Iterator[Value]:
        for _ in turns:
            if not ended:
                waiting.append(promise := Promise("Task.WhenEach", pending))
                registration = token.register(partial(promise.set_exception, token.exception()))
                yield promise.value_task(None)
                registration.unregister()
            yield Item(ended.popleft())

    for each in pending:
        each.add(Notice(partial(arrive, each)))
    return AsyncSequence(task_type(*types), "Task.WhenEach", take)


@task.member("static void WaitAll(params Task[] tasks)")
@overloads(task, "static void WaitAll(IEnumerable<Task> tasks", "", "token")
@overloads(task, "static void WaitAll(Task[] tasks", "token")
@overloads(task, "static bool WaitAll(Task[] tasks", *_TIMEOUTS)
def wait_all(sequence: Value, token: CancellationToken = NO_TOKEN, **timeout: Value) -> bool:
    return operations.wait_all(listed(sequence), timeout_of(timeout), token)


@task.member("static int WaitAny(params Task[] tasks)")
@overloads(task, "static int WaitAny(Task[] tasks", "token", *_TIMEOUTS)
def wait_any(sequence: Value, token: CancellationToken = NO_TOKEN, **timeout: Value) -> int:
    return operations.wait_any(listed(sequence), timeout_of(timeout), token)

"""`IAsyncEnumerable<T>` and `IAsyncDisposable`, their configured forms, and async sequences written in Python."""

from collections.abc import Callable, Iterator

from movenext.library.declaration import declare
from movenext.library.tasks.awaiters import COMPILER_SERVICES, Awaitable, configured_value_task
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.routines import Routine, run_async
from movenext.runtime.tasks import task_type
from movenext.runtime.types import TASKS, VALUE_TASK
from movenext.runtime.valuetasks import ValueTask, value_task_type
from movenext.semantics import core
from movenext.semantics.types import NamedType, Type
from movenext.values.dispatch import call
from movenext.values.exceptions import Thrown
from movenext.values.objects import Object, Value
from movenext.values.sequences import Disposing

_GENERIC = "System.Collections.Generic"
_GET_ENUMERATOR = "IAsyncEnumerator<T> GetAsyncEnumerator(CancellationToken cancellationToken = default)"

declare("System", "interface IAsyncDisposable").abstract("ValueTask DisposeAsync()")
declare(_GENERIC, "interface IAsyncEnumerable<out T>").abstract(_GET_ENUMERATOR)
declare(_GENERIC, "interface IAsyncEnumerator<out T> : IAsyncDisposable").abstract(
    "T Current { get; }", "ValueTask<bool> MoveNextAsync()"
)
extensions = declare(TASKS, "static class TaskAsyncEnumerableExtensions")
configured = declare(COMPILER_SERVICES, "readonly struct ConfiguredCancelableAsyncEnumerable<T>")
configured_enumerator = configured.nested("readonly struct Enumerator")
configured_disposable = declare(COMPILER_SERVICES, "readonly struct ConfiguredAsyncDisposable")
iterator = declare(_GENERIC, "sealed class AsyncIterator<T> : IAsyncEnumerable<T>, IAsyncEnumerator<T>")


class Configured(Object):
    def __init__(
        self, type: NamedType, inner: Value, captures: bool = True, token: CancellationToken = NO_TOKEN
    ) -> None:
        self.type: NamedType = type
        self.inner = inner
        self.captures = captures
        self.token = token


_CONFIGURED = "ConfiguredCancelableAsyncEnumerable<T>"


@extensions.member(
    f"static {_CONFIGURED} ConfigureAwait<T>(this IAsyncEnumerable<T> source, bool continueOnCapturedContext)",
    types=True,
)
def configure_sequence(types: tuple[Type], source: Value, captures: bool) -> Configured:
    return Configured(configured.of(*types), source, captures)


@extensions.member(
    f"static {_CONFIGURED} WithCancellation<T>(this IAsyncEnumerable<T> source, CancellationToken cancellationToken)",
    types=True,
)
def with_cancellation(types: tuple[Type], source: Value, token: CancellationToken) -> Configured:
    return Configured(configured.of(*types), source, token=token)


@extensions.member(
    "static ConfiguredAsyncDisposable ConfigureAwait(this IAsyncDisposable source, bool continueOnCapturedContext)"
)
def configure_disposable(source: Value, captures: bool) -> Configured:
    return Configured(configured_disposable.type, source, captures)


@extensions.member(
    "static IEnumerable<T> ToBlockingEnumerable<T>(this IAsyncEnumerable<T> source, "
    "CancellationToken cancellationToken = default)",
    types=True,
)
def to_blocking(types: tuple[Type], source: Value, token: CancellationToken) -> Value:
    from movenext.library.collections.enumerables import Deferred

    def blocked_on(step: ValueTask) -> Value:
        return step.as_task().get_result("ToBlockingEnumerable")

    def items() -> Iterator[Value]:
        enumerator = call(source, "GetAsyncEnumerator", token)
        try:
            while blocked_on(call(enumerator, "MoveNextAsync")):
                yield call(enumerator, "get_Current")
        except (Thrown, Disposing):
            blocked_on(call(enumerator, "DisposeAsync"))
            raise
        blocked_on(call(enumerator, "DisposeAsync"))

    return Deferred(types[0], items)


@configured.member(f"{_CONFIGURED} ConfigureAwait(bool continueOnCapturedContext)")
def reconfigure(self: Configured, captures: bool) -> Configured:
    return Configured(self.type, self.inner, captures, self.token)


@configured.member(f"{_CONFIGURED} WithCancellation(CancellationToken cancellationToken)")
def replace_token(self: Configured, token: CancellationToken) -> Configured:
    return Configured(self.type, self.inner, self.captures, token)


@configured.member(f"{_CONFIGURED}.Enumerator GetAsyncEnumerator()")
def get_configured_enumerator(self: Configured) -> Configured:
    enumerator = call(self.inner, "GetAsyncEnumerator", self.token)
    return Configured(configured_enumerator.of(*self.type.arguments), enumerator, self.captures)


configured_enumerator.member("T Current { get; }")(lambda self: call(self.inner, "get_Current"))


@configured_enumerator.member("ConfiguredValueTaskAwaitable<bool> MoveNextAsync()")
def configured_move_next(self: Configured) -> Awaitable:
    return configured_value_task(call(self.inner, "MoveNextAsync"), self.captures)


@configured_enumerator.member("ConfiguredValueTaskAwaitable DisposeAsync()")
@configured_disposable.member("ConfiguredValueTaskAwaitable DisposeAsync()")
def configured_dispose(self: Configured) -> Awaitable:
    return configured_value_task(call(self.inner, "DisposeAsync"), self.captures)


class Item:
    """`yield return`, in the generator of an `AsyncSequence`."""

    def __init__(self, value: Value) -> None:
        self.value = value


class AsyncSequence(Object):
    """`start` takes the enumerator's token. Its generator awaits as in `runtime.routines`, and also yields `Item`s."""

    type: NamedType
    current: Value = None
    steps: Value = None

    def __init__(self, element: Type, name: str, start: Callable[[CancellationToken], Iterator[Value]]) -> None:
        self.type = iterator.of(element)
        self.name = name
        self.start = start

    def advance(self, stop: Disposing | None = None) -> Routine:
        """Runs to the next item. With `stop`, it runs to the end, including any awaits in the generator's clean-up."""
        answer: Value
        resume, answer = (self.steps.throw, stop) if stop else (self.steps.send, None)
        while True:
            try:
                step = resume(answer)
            except (StopIteration, Disposing):
                return False
            if isinstance(step, Item):
                self.current = step.value
                return True
            try:
                resume, answer = self.steps.send, (yield step)
            except Thrown as failure:
                resume, answer = self.steps.throw, failure


iterator.member("T Current { get; }")(lambda self: self.current)


@iterator.member(_GET_ENUMERATOR)
def get_enumerator(self: AsyncSequence, token: CancellationToken) -> AsyncSequence:
    enumerator = AsyncSequence(self.type.arguments[0], self.name, self.start)
    enumerator.steps = self.start(token)
    return enumerator


@iterator.member("ValueTask<bool> MoveNextAsync()")
def move_next(self: AsyncSequence) -> ValueTask:
    return ValueTask(value_task_type(core.BOOL), None, run_async(task_type(core.BOOL), self.name, self.advance()))


@iterator.member("ValueTask DisposeAsync()")
def dispose(self: AsyncSequence) -> ValueTask:
    return ValueTask(VALUE_TASK, None, run_async(core.TASK, self.name, self.advance(Disposing())))

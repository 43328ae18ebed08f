"""`Parallel.For`, `ForEach` and `Invoke`. The caller works too, and each worker asks the pool for one more."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import cast

from movenext.library.collections.enumerables import Collection
from movenext.library.declaration import declare
from movenext.library.system.arguments import out_of_range, require
from movenext.library.threading.locks import OwnedLock
from movenext.library.threading.properties import Settings, declare_setting
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.operations import run_on_pool
from movenext.runtime.tasks import Task, aggregate
from movenext.runtime.types import TASKS
from movenext.runtime.valuetasks import is_cancellation
from movenext.runtime.waitable import current_thread
from movenext.semantics import core
from movenext.semantics.types import NamedType, Type
from movenext.values.exceptions import Catching, ExceptionObject, Thrown
from movenext.values.numbers import Long
from movenext.values.objects import Array, Delegate, Object, Value
from movenext.values.sequences import Enumerating

UNLIMITED = -1

parallel = declare(TASKS, "static class Parallel")
options_type = declare(TASKS, "class ParallelOptions")
loop_state = declare(TASKS, "class ParallelLoopState")
loop_result = declare(TASKS, "struct ParallelLoopResult")

declare_setting(options_type, "CancellationToken", "CancellationToken")


@options_type.member("ParallelOptions()")
def create_options(type: Type) -> Settings:
    return Settings(type, MaxDegreeOfParallelism=UNLIMITED, CancellationToken=NO_TOKEN)


@options_type.member("int MaxDegreeOfParallelism { get; }")
def degree(options: Settings) -> int:
    return int(options.values["MaxDegreeOfParallelism"])


@options_type.member("int MaxDegreeOfParallelism { set; }")
def set_degree(options: Settings, value: int) -> None:
    if value == 0 or value < UNLIMITED:
        raise out_of_range("MaxDegreeOfParallelism")
    options.values["MaxDegreeOfParallelism"] = value


def limits_of(arguments: Iterable[Value]) -> tuple[int, CancellationToken]:
    """The degree of parallelism and the token, from whichever of a call's arguments gives them."""
    for argument in arguments:
        if isinstance(argument, Settings):
            return degree(argument), argument.values["CancellationToken"]
        if isinstance(argument, CancellationToken):
            return UNLIMITED, argument
    return UNLIMITED, NO_TOKEN


class Loop(Object):
    """It is also the `ParallelLoopResult`."""

    type = loop_result.type
    is_stopped = False
    left = -1
    """How many items there still are. Negative where only enumerating tells."""
    lowest_break: int | None = None

    def __init__(self, name: str, items: Iterator[tuple[int, Value]], arguments: Iterable[Value]) -> None:
        self.failures: list[ExceptionObject] = []
        self._name = name
        self._items = items
        self._spare_workers, self._token = limits_of(arguments)
        self._workers: deque[Task] = deque()
        self._enumerator_lock: OwnedLock | None = None

    def cap_workers(self, items: int) -> None:
        if items > 0 and not 0 < self._spare_workers <= items:
            self._spare_workers = items

    def share_enumerator(self) -> None:
        """For a source whose `MoveNext` may block."""
        self._enumerator_lock = OwnedLock()

    @property
    def is_ending(self) -> bool:
        current_thread().world.note(self, is_write=False)
        return bool(self.failures or self.is_stopped or self.lowest_break is not None or self._token.is_canceled)

    def turns(self) -> Iterator[tuple[int, Value]]:
        """The indices and items that fall to the calling worker."""
        while turn := self._next():
            yield turn

    def _next(self) -> tuple[int, Value] | None:
        current_thread().touch(self, is_write=False)
        if self.left == 0:
            return None
        current_thread().world.note(self)
        lock, turn = self._enumerator_lock, None
        if lock:
            lock.enter(self._name)
        with Catching() as caught:
            turn = None if self.is_ending else next(self._items, None)
        if lock:
            lock.exit()
        self._note(caught)
        current_thread().world.note(self)
        self.left = self.left - 1 if turn else 0
        return turn

    def _note(self, caught: Catching) -> None:
        if caught.exception:
            current_thread().world.note(self)
            self.failures.append(caught.exception)

    def run(self, work: Callable[[Loop], object]) -> Loop:
        def worker() -> None:
            if self.is_ending or self.left == 0:
                return
            self._spare_workers -= 1
            if self._spare_workers and self.left != 1:
                self._workers.append(run_on_pool(core.TASK, worker, name=self._name))
            with Catching() as caught:
                work(self)
            self._note(caught)

        self._token.throw_if_canceled()
        self.cap_workers(self.left)
        worker()
        while self._workers:
            self._workers.popleft().get_result(self._name)
        if not all(is_cancellation(failure) and self._token.is_canceled for failure in self.failures):
            raise Thrown(aggregate(self.failures))
        self._token.throw_if_canceled()
        return self


class LoopState(Object):
    type = loop_state.type

    def __init__(self, loop: Loop, index: int) -> None:
        self.loop = loop
        self.index = index


def _worker(arguments: tuple[Value, ...]) -> Callable[[Loop], None]:
    """`arguments` end in the body, or in `localInit`, the body and `localFinally`."""
    require(arguments[-1], "body")
    delegates = [argument for argument in arguments if isinstance(argument, Delegate)]
    start, body, finish = delegates if len(delegates) == 3 else (None, delegates[0], None)
    # The type arguments of a body that carries a local end in that local, twice.
    arity = len(cast(NamedType, body.type).arguments) - (2 if start else 0)

    def work(loop: Loop) -> None:
        local = [start.invoke()] if start else []
        try:
            for index, item in loop.turns():
                result = body.invoke(*(item, LoopState(loop, index), Long(index))[:arity], *local)
                local = [result] if start else []
        except Thrown:
            if finish:
                finish.invoke(*local)
            raise
        if finish:
            finish.invoke(*local)

    return work


def _overloads(name: str, type_parameters: list[str], source: str, *bodies: str) -> Iterator[str]:
    """Each of `bodies` lists the parameter types of a body."""
    for options in ("", "ParallelOptions parallelOptions, "):
        for body in bodies:
            generic = f"<{', '.join(type_parameters)}>" if type_parameters else ""
            yield f"static ParallelLoopResult {name}{generic}({source}, {options}Action<{body}> body)"
            if "ParallelLoopState" in body:
                yield (
                    f"static ParallelLoopResult {name}<{', '.join([*type_parameters, 'TLocal'])}>({source}, {options}"
                    f"Func<TLocal> localInit, Func<{body}, TLocal, TLocal> body, Action<TLocal> localFinally)"
                )


@parallel.member(
    *_overloads("For", [], "int fromInclusive, int toExclusive", "int", "int, ParallelLoopState"),
    *_overloads("For", [], "long fromInclusive, long toExclusive", "long", "long, ParallelLoopState"),
)
def for_range(start: int, end: int, *rest: Value) -> Loop:
    turns = ((index, type(start)(index)) for index in range(start, end))
    loop = Loop("Parallel.For", turns, rest)
    loop.left = end - start
    return loop.run(_worker(rest))


@parallel.member(
    *_overloads("ForEach", ["T"], "IEnumerable<T> source", "T", "T, ParallelLoopState", "T, ParallelLoopState, long")
)
def for_each(source: Value, *rest: Value) -> Loop:
    require(source, "source")
    with Enumerating(source) as items:
        loop = Loop("Parallel.ForEach", enumerate(items), rest)
        if isinstance(source, Array):
            loop.left = len(source.items)
        elif isinstance(source, Collection):
            loop.cap_workers(source.count)
        else:
            loop.share_enumerator()
        return loop.run(_worker(rest))


@parallel.member(
    "static void Invoke(params Action[] actions)",
    "static void Invoke(ParallelOptions parallelOptions, params Action[] actions)",
)
def invoke(*arguments: Value) -> None:
    """Unlike a loop, it goes on after an exception."""
    failures = []

    def work(loop: Loop) -> None:
        for _, action in loop.turns():
            with Catching() as caught:
                action.invoke()
            failures.extend([caught.exception] if caught.exception else [])

    loop = Loop("Parallel.Invoke", enumerate(arguments[-1].items), arguments)
    loop.left = len(arguments[-1].items)
    loop.run(work)
    if failures:
        raise Thrown(aggregate(failures))


@loop_state.member("void Stop()")
def stop(state: LoopState) -> None:
    current_thread().touch(state.loop)
    state.loop.is_stopped = True


@loop_state.member("void Break()")
def break_loop(state: LoopState) -> None:
    current_thread().touch(state.loop)
    lowest = state.loop.lowest_break
    state.loop.lowest_break = state.index if lowest is None else min(lowest, state.index)


@loop_state.member("bool ShouldExitCurrentIteration { get; }")
def should_exit(state: LoopState) -> bool:
    lowest = state.loop.lowest_break
    return state.loop.is_ending if lowest is None else lowest < state.index


@loop_result.member("long? LowestBreakIteration { get; }")
def lowest_break(loop: Loop) -> Long | None:
    return None if loop.lowest_break is None else Long(loop.lowest_break)


loop_state.member("long? LowestBreakIteration { get; }")(lambda state: lowest_break(state.loop))
loop_state.member("bool IsStopped { get; }")(lambda state: state.loop.is_stopped)
loop_state.member("bool IsExceptional { get; }")(lambda state: bool(state.loop.failures))
loop_result.member("bool IsCompleted { get; }")(lambda loop: not loop.is_stopped and loop.lowest_break is None)

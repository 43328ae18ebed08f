"""Library members that are themselves async, written as Python generators.

    def copy(reader, writer):
        item = yield reader.read()     # await reader.ReadAsync().ConfigureAwait(false)
        yield writer.write(item)

    task = run_async(core.TASK, "CopyAsync", copy(reader, writer))

A generator yields a `Task` or a `ValueTask`, or `Capturing(either)` for a plain await. It is sent the result, or has
`Thrown` raised at the `yield`. One that never resumes is closed after the run, so its `finally` must not run C#.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import TypeAlias

from movenext.runtime.awaiters import CONTINUE_ON_CAPTURED_CONTEXT, Awaiter, TaskAwaiter
from movenext.runtime.flow import ExecutionContext
from movenext.runtime.tasks import Task
from movenext.runtime.valuetasks import Promise, ValueTask, ValueTaskAwaiter, fail
from movenext.runtime.waitable import Waitable, Work, current_thread
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import NULL_REFERENCE, Catching, Thrown, thrown
from movenext.values.objects import Value


class Capturing:
    def __init__(self, awaited: Task | ValueTask) -> None:
        self.awaited = awaited


Routine: TypeAlias = Generator[Task | ValueTask | Capturing, Value, Value]


def run_async(type: Type, name: str, routine: Routine) -> Task:
    """Starts a generator as an async method, and runs it to its first suspension. `type` is the type of the task."""
    driver = _Driver(name, routine)
    task = driver.task = Task(type, "library", name, (driver,))
    driver.run()
    return task


def _awaiter(awaited: Task | ValueTask | Capturing, options: int = 0) -> Awaiter:
    if isinstance(awaited, Capturing):
        return _awaiter(awaited.awaited, CONTINUE_ON_CAPTURED_CONTEXT)
    if isinstance(awaited, Task):
        return TaskAwaiter(core.OBJECT, awaited, options)
    return ValueTaskAwaiter(core.OBJECT, awaited, options)


def _is_always_queued(awaiter: Awaiter) -> bool:
    """Whether the await is sure to be queued, so that a search need not preempt before it.

    The routine's caller offers the same choice when it awaits the routine's task.
    """
    source = awaiter.awaited
    return isinstance(source, Promise) and source.is_asynchronous and not source.is_completed and not awaiter.options


class _Driver(Work):
    kind = "callback"
    task: Task
    _awaiter: Awaiter | None = None

    def __init__(self, name: str, routine: Routine) -> None:
        thread = current_thread()
        self.name = name
        self.place = thread.site
        self._routine = routine
        self._flow: ExecutionContext | None = thread.flow

    def run(self) -> None:
        with Catching() as caught:
            finish = current_thread().run_in(self._flow, self._advance)
        fail(self.task, caught.exception) if caught.exception else finish()

    def _advance(self) -> Callable[[], object]:
        """Runs the generator to its next suspension or its end.

        It returns what to do once the thread's contexts are restored.
        """
        thread = current_thread()
        while True:
            try:
                self._awaiter = awaiter = _awaiter(self._resume())
            except StopIteration as stop:
                result = stop.value
                return lambda: self.task.set_result(result)
            if _is_always_queued(awaiter) or not awaiter.is_completed():
                self._flow, target = thread.capture_flow(), awaiter.capture(thread)
                return lambda: awaiter.on_completed(self, target)

    def _resume(self) -> Task | ValueTask | Capturing:
        awaiter, self._awaiter = self._awaiter, None
        self._runner = current_thread()
        try:
            result = awaiter and awaiter.get_result()
        except Thrown as failure:
            awaited = self._routine.throw(failure)
        else:
            awaited = self._routine.send(result)
        while (awaited.awaited if isinstance(awaited, Capturing) else awaited) is None:
            awaited = self._routine.throw(thrown(NULL_REFERENCE))
        return awaited

    def waits_for(self) -> Sequence[Waitable]:
        next_to_act = self.queue or (self._awaiter.awaited if self._awaiter else self._runner)
        return (next_to_act,) if next_to_act else ()

    def describe(self) -> str:
        if self.queue:
            return f"is ready to resume, and is queued on {self.queue.name}"
        return "is suspended" if self._awaiter else "is running"

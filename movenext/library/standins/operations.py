"""How long a call of a stand-in takes, what it holds meanwhile, and how it can fail."""

from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from movenext.library import catalog
from movenext.library.standins.assumptions import Assumptions, Behaviour, Cost
from movenext.library.standins.callbacks import is_in_an_event
from movenext.library.standins.guessing import Hints, current_site, guess, is_set
from movenext.library.standins.roles import BLOCKING_CALLS, FRAMEWORK_CALLS, MEMORY, PLAIN, STREAM
from movenext.library.standins.values import StandInValue, current_line, disclose, outside_exception, record_misuse
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.operations import start_io
from movenext.runtime.routines import Capturing, Routine, run_async
from movenext.runtime.tasks import Notice, Task, from_canceled, from_exception, from_result
from movenext.runtime.waitable import INFINITE, current_thread, current_world
from movenext.semantics import core
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import Type
from movenext.source.text import Span
from movenext.trace import events
from movenext.values.exceptions import (
    DEFAULT_MESSAGES,
    OBJECT_DISPOSED,
    Catching,
    ExceptionObject,
    Thrown,
)
from movenext.values.objects import Value

_CHEAP_CALLS = ("Add", "Remove", "To", "Report", "Log", "Write", "Dispose", "Contains", "Try", "Enqueue", "Append")
_WIRING = ("CreateScope", "CreateAsyncScope", "GetService", "GetRequiredService", "CreateClient")
_WAITS_FOR_A_KEY = ("Console.ReadLine", "Console.ReadKey", "Console.Read")
_KEY_PRESS = 10_000
"""The time until a key is pressed. Demonstrations wait for one so that their background work can finish."""


class Operation:
    """One call of a stand-in. A role may derive its own kind."""

    usual_failure = "IOException"

    def __init__(
        self,
        path: str,
        receiver: StandInValue,
        arguments: list[Value],
        is_blocked_on: bool = False,
        is_offloaded: bool = False,
        builds_a_query: bool = False,
    ) -> None:
        self._path = path
        self._name = path.rpartition(".")[2]
        self._receiver = receiver
        self._arguments = arguments
        self._is_blocked_on = is_blocked_on
        self._is_offloaded = is_offloaded
        self._site = current_thread().site
        self._line = current_line()
        self._is_in_an_event = is_in_an_event()
        """An event may well come only while what its handler uses is alive."""
        self._is_roles_own = self._is_own(builds_a_query)
        self._token = next((each for each in arguments if isinstance(each, CancellationToken)), NO_TOKEN)
        self._assumed = current_world().state(Assumptions).behaviour_of(path, self._line) or Behaviour()
        self._throws = self._guess_failure()
        """The name of an exception type, or empty for the usual one."""
        self._captures = False

    def run(self, produce: Callable[[], Value]) -> Value:
        """Acts out a synchronous call."""
        behaviour = replace(self._assumed, cost=self._assumed.cost or self._synchronous_cost())
        if self._assumed.cost is None and self._path.endswith(_WAITS_FOR_A_KEY):
            behaviour.cost, behaviour.duration = "blocks", _KEY_PRESS
        if behaviour.cost == "sync" and self._throws is None:
            disclose(self._path)
            return produce()
        self._record(_synchronously(behaviour, self._throws is not None), behaviour)
        self._enter()
        try:
            self._hold_thread(behaviour)
        finally:
            self._leave()
        return self._finish(produce)

    def start(self, type: Type, produce: Callable[[], Value]) -> Task:
        """Acts out an asynchronous call. `type` is the task's own."""
        behaviour = replace(self._assumed, cost=self._assumed.cost or self._guess_timing() or self._asynchronous_cost())
        self._captures = self._guess_capture()
        with Catching() as caught:
            self._enter()
            task = self._begin(type, behaviour, produce)
        if caught.exception:
            task = from_exception(type, caught.exception, self._path)
        self._record(_asynchronously(behaviour, self._throws is not None, self._captures), behaviour, task)
        return task

    def _is_own(self, builds_a_query: bool) -> bool:
        """Whether it is I/O of the kind that the receiver's role is for."""
        return self._name.removesuffix("Async") in self._receiver.role.operations

    @property
    def _role_name(self) -> str:
        return self._receiver.role.name

    @property
    def _is_of_dotnet(self) -> bool:
        return self._is_roles_own or self._name in FRAMEWORK_CALLS or self._receiver.role is STREAM

    def _guess_failure(self) -> str | None:
        def claim(option: str) -> str:
            return f"`{self._path}` {option.replace(':', ' ')}"

        if not is_set("failure", self._path, current_site()):
            return None
        option = guess("failure", self._path, "succeeds", "", claim)
        return None if option == "succeeds" else option.partition(":")[2].rpartition(".")[2]

    def _guess_timing(self) -> Cost | None:
        def claim(option: str) -> str:
            return f"`{self._path}` returns a {option} task"

        is_asked = is_set("timing", self._path, current_site())
        return "sync" if is_asked and guess("timing", self._path, "pending", "finished", claim) == "finished" else None

    def _guess_capture(self) -> bool:
        """Guesses whether the call captures the context.

        .NET's own I/O never does, and it matters only if somebody blocks.
        """

        def claim(option: str) -> str:
            return f"`{self._path}` {'awaits' if option == 'captures' else 'does not await'} on the caller's context"

        if self._is_blocked_on and not self._is_of_dotnet:
            return guess("context", self._path, "captures", "no-capture", claim) == "captures"
        is_asked = is_set("context", self._path, current_site())
        return is_asked and guess("context", self._path, "no-capture", "captures", claim) == "captures"

    def _synchronous_cost(self) -> Cost:
        role = self._receiver.role
        is_io = self._is_roles_own or (self._name in BLOCKING_CALLS and role is not MEMORY)
        if is_io and not self._name.endswith("Async"):
            return "blocks"
        is_cheap = role is not PLAIN or self._name.startswith(_CHEAP_CALLS) or self._name in _WIRING
        return "cpu" if self._is_offloaded and not is_cheap else "sync"

    def _asynchronous_cost(self) -> Cost:
        return "sync" if self._receiver.role is MEMORY or self._name == "DisposeAsync" else "io"

    def _begin(self, type: Type, behaviour: Behaviour, produce: Callable[[], Value]) -> Task:
        if self._token.is_canceled:
            self._leave()
            return from_canceled(type, self._token, self._path)
        if behaviour.cost not in ("io", "never"):
            self._hold_thread(behaviour)
            self._leave()
            return from_result(type, self._finish(produce), self._path)

        def begin_io() -> Task:
            duration = INFINITE if behaviour.cost == "never" else behaviour.duration
            return start_io(type, self._path, duration, lambda: self._finish(produce), self._token)

        io = self._start_io(type, begin_io)
        io.add_first(Notice(self._leave))
        return run_async(type, self._path, _awaiting(io)) if self._captures else io

    def _hold_thread(self, behaviour: Behaviour) -> None:
        thread = current_thread()
        if behaviour.cost == "cpu":
            thread.compute(behaviour.duration, self._path)
        elif behaviour.cost != "sync":
            duration = INFINITE if behaviour.cost == "never" else behaviour.duration
            self._block(lambda: thread.sleep(duration, self._path))

    def _start_io(self, type: Type, begin: Callable[[], Task]) -> Task:
        return begin()

    def _block(self, wait: Callable[[], None]) -> None:
        wait()

    def _enter(self) -> None:
        self._refuse_if_disposed()

    def _leave(self) -> None:
        pass

    def _finish(self, produce: Callable[[], Value]) -> Value:
        self._refuse_if_disposed(is_under_way=True)
        if self._throws is not None:
            type = exception_type(self._throws or self.usual_failure)
            self._throw(outside_exception(type, f"the error of {self._path}"))
        return produce()

    def _throw(self, exception: ExceptionObject) -> NoReturn:
        """Throws at the line of the call, even on the pool thread that completes it."""
        exception.thrown_at = self._site
        raise Thrown(exception)

    def _refuse_if_disposed(self, is_under_way: bool = False) -> None:
        if self._name in ("Dispose", "DisposeAsync"):
            return
        for used in (self._receiver, self._receiver.owner, *self._arguments):
            if isinstance(used, StandInValue) and (disposal := self._disposal_of(used)) is not None:
                record_misuse("disposed", used.name, disposal, self._site)
                self._throw(self._failure_of_disposed(used, is_under_way))

    def _disposal_of(self, used: StandInValue) -> Span | None:
        current_world().note((used, "disposal"), is_write=False)
        return None if self._is_in_an_event else used.disposed_at

    def _failure_of_disposed(self, used: StandInValue, is_under_way: bool) -> ExceptionObject:
        return ExceptionObject(OBJECT_DISPOSED, ObjectName=used.name)

    def _record(self, told: str, behaviour: Behaviour, task: Task | None = None) -> None:
        thread, receiver = current_thread(), self._receiver
        if thread.is_tracing:
            duration = behaviour.duration if behaviour.cost not in ("sync", "never") else 0
            has_token = any(isinstance(each, CancellationToken) for each in self._arguments)
            task_id = task.subject.id if task else 0
            thread.emit(
                events.StandInUsed,
                self._path,
                told,
                self._role_name,
                receiver.owner.id,
                duration,
                task_id,
                has_token,
                self._captures,
                self._is_of_dotnet,
            )


def _awaiting(io: Task) -> Routine:
    return (yield Capturing(io))


def exception_type(name: str) -> Type:
    """The very type that the user's `catch` of that name takes, whoever declares it."""
    if caught := current_world().state(Hints).caught.get(name):
        return caught
    known = (found.type for found in catalog.named(name) if found.type in DEFAULT_MESSAGES)
    return next(known, None) or TypeDefinition(name, "class", "library", supertypes=(core.EXCEPTION,)).type


def _synchronously(behaviour: Behaviour, throws: bool) -> str:
    told = {
        "sync": "returns at once",
        "never": "blocks its thread for ever",
        "cpu": f"computes for {behaviour.duration} ms",
    }.get(behaviour.cost or "", f"blocks its thread for {behaviour.duration} ms")
    if not throws:
        return told
    return "throws" if behaviour.cost == "sync" else f"{told}, then throws"


def _asynchronously(behaviour: Behaviour, throws: bool, captures: bool) -> str:
    if behaviour.cost == "never":
        return "never completes"
    if behaviour.cost != "io":
        task = "a failed task" if throws else "a finished task"
        before = "" if behaviour.cost == "sync" else f"{_synchronously(behaviour, throws=False)}, then "
        return f"{before}returns {task}"
    told = f"is I/O that takes {behaviour.duration} ms"
    if captures:
        told = f"is async code that takes {behaviour.duration} ms, and whose await captures the context"
    return f"{told}, then fails" if throws else told

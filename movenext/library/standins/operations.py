"""How long a call of a stand-in takes, what it holds meanwhile, and how it can fail."""

import re
from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from movenext.library import catalog
from movenext.library.standins.assumptions import Assumptions, Behaviour, Cost
from movenext.library.standins.connections import ConnectionPool
from movenext.library.standins.guessing import Hints, current_site, guess, is_set
from movenext.library.standins.roles import BLOCKING_CALLS, DATABASE, FRAMEWORK_CALLS, HTTP, MEMORY, PLAIN, SQL, STREAM
from movenext.library.standins.values import StandInValue, current_line, disclose, outside_exception, record_misuse
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.operations import start_io
from movenext.runtime.routines import Capturing, Routine, run_async
from movenext.runtime.tasks import Notice, Task, from_canceled, from_exception, from_result
from movenext.runtime.waitable import INFINITE, current_thread, current_world, span_of
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import Type
from movenext.source.text import NOWHERE
from movenext.trace import events
from movenext.values.exceptions import (
    DEFAULT_MESSAGES,
    INVALID_OPERATION,
    OBJECT_DISPOSED,
    Catching,
    ExceptionObject,
    Thrown,
)
from movenext.values.objects import Value

_SECOND_OPERATION = (
    "A second operation was started on this context instance before a previous operation completed. "
    "This is usually caused by different threads concurrently using the same instance of DbContext."
)
_CHEAP_CALLS = ("Add", "Remove", "To", "Report", "Log", "Write", "Dispose", "Contains", "Try", "Enqueue", "Append")
_WIRING = ("CreateScope", "CreateAsyncScope", "GetService", "GetRequiredService", "CreateClient", "CreateDbContext")
_WAITS_FOR_A_KEY = ("Console.ReadLine", "Console.ReadKey", "Console.Read")
_KEY_PRESS = 10_000
"""Demonstrations end by waiting for a key, so that their background work can finish."""
_IN_MEMORY_ON_A_DATABASE = ("AddAsync", "AddRangeAsync", "CreateDbContextAsync")


class Operation:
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
        self._is_roles_own = self._name.removesuffix("Async") in receiver.role.operations
        if self._is_roles_own and receiver.role is DATABASE:
            self._is_roles_own = not builds_a_query and _is_entity_framework(receiver, self._name)
        self._token = next((each for each in arguments if isinstance(each, CancellationToken)), NO_TOKEN)
        self._assumed = current_world().state(Assumptions).behaviour_of(path, self._line) or Behaviour()
        self._throws = self._guess_failure()
        """The name of an exception type, or empty for the usual one."""
        self._captures = False

    def run(self, produce: Callable[[], Value]) -> Value:
        """A synchronous call."""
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
        return self._finish(behaviour, produce)

    def start(self, type: Type, produce: Callable[[], Value]) -> Task:
        """An asynchronous call. `type` is the task's own."""
        behaviour = replace(self._assumed, cost=self._assumed.cost or self._asynchronous_cost())
        self._captures = self._guess_capture()
        with Catching() as caught:
            self._enter()
            task = self._begin(type, behaviour, produce)
        if caught.exception:
            task = from_exception(type, caught.exception, self._path)
        self._record(_asynchronously(behaviour, self._throws is not None, self._captures), behaviour, task)
        return task

    def _guess_failure(self) -> str | None:
        def claim(option: str) -> str:
            return f"`{self._path}` {option.replace(':', ' ')}"

        if not is_set("failure", self._path, current_site()):
            return None
        return guess("failure", self._path, "", "", claim).partition(":")[2].rpartition(".")[2]

    def _guess_capture(self) -> bool:
        """.NET's own I/O never captures. For other code it matters only where somebody blocks on it."""

        def claim(option: str) -> str:
            return f"`{self._path}` {'awaits' if option == 'captures' else 'does not await'} on the caller's context"

        is_framework = self._is_roles_own or self._name in FRAMEWORK_CALLS or self._receiver.role is STREAM
        if self._is_blocked_on and not is_framework:
            return guess("context", self._path, "captures", "no-capture", claim) == "captures"
        is_asked = is_set("context", self._path, current_site())
        return is_asked and guess("context", self._path, "no-capture", "captures", claim) == "captures"

    def _synchronous_cost(self) -> Cost:
        role = self._receiver.role
        if self._is_roles_own or (self._name in BLOCKING_CALLS and role is not MEMORY):
            return "blocks"
        is_cheap = role is not PLAIN or self._name.startswith(_CHEAP_CALLS) or self._name in _WIRING
        return "cpu" if self._is_offloaded and not is_cheap else "sync"

    def _asynchronous_cost(self) -> Cost:
        role = self._receiver.role
        is_in_memory = role is MEMORY or (role is DATABASE and self._name in _IN_MEMORY_ON_A_DATABASE)
        # Of a method that Blazor declares, as in `InvokeAsync(StateHasChanged)`.
        is_render = self._path == "InvokeAsync"
        return "sync" if is_in_memory or is_render or self._name == "DisposeAsync" else "io"

    def _begin(self, type: Type, behaviour: Behaviour, produce: Callable[[], Value]) -> Task:
        if self._token.is_canceled:
            self._leave()
            return from_canceled(type, self._token, self._path)
        if behaviour.cost not in ("io", "never"):
            self._hold_thread(behaviour)
            self._leave()
            return from_result(type, self._finish(behaviour, produce), self._path)

        def begin_io() -> Task:
            duration = INFINITE if behaviour.cost == "never" else behaviour.duration
            return start_io(type, self._path, duration, lambda: self._finish(behaviour, produce), self._token)

        io = (
            current_world().state(ConnectionPool).using_one(type, self._path, begin_io)
            if self._is_query
            else begin_io()
        )
        io.add_first(Notice(self._leave))
        return run_async(type, self._path, _awaiting(io)) if self._captures else io

    def _hold_thread(self, behaviour: Behaviour) -> None:
        thread = current_thread()
        if behaviour.cost == "cpu":
            thread.compute(behaviour.duration, self._path)
        elif behaviour.cost != "sync":
            duration = INFINITE if behaviour.cost == "never" else behaviour.duration
            if self._is_query:
                current_world().state(ConnectionPool).holding_one(lambda: thread.sleep(duration, self._path))
            else:
                thread.sleep(duration, self._path)

    @property
    def _is_query(self) -> bool:
        return self._is_roles_own and self._receiver.role in (DATABASE, SQL)

    @property
    def _context(self) -> StandInValue | None:
        return self._receiver.owner if self._is_roles_own and self._receiver.role is DATABASE else None

    def _enter(self) -> None:
        self._refuse_if_disposed()
        if (context := self._context) is not None:
            current_thread().touch(context)
            disclose(context.name, "is a DbContext, which allows one operation at a time", context)
            if context.busy_since is not None:
                record_misuse("concurrent", self._path, context.busy_since)
                self._throw(ExceptionObject(INVALID_OPERATION, _SECOND_OPERATION))
            context.busy_since = span_of(self._site)

    def _leave(self) -> None:
        if (context := self._context) is not None:
            current_world().note(context)
            context.busy_since = None

    def _finish(self, behaviour: Behaviour, produce: Callable[[], Value]) -> Value:
        self._refuse_if_disposed(is_under_way=True)
        if self._throws is not None:
            usual = "HttpRequestException" if self._receiver.role is HTTP else "IOException"
            self._throw(outside_exception(_exception_type(self._throws or usual), f"the error of {self._path}"))
        return produce()

    def _throw(self, exception: ExceptionObject) -> NoReturn:
        """At the line of the call, even on the pool thread that completes it."""
        exception.thrown_at = self._site
        raise Thrown(exception)

    def _refuse_if_disposed(self, is_under_way: bool = False) -> None:
        if self._name == "DisposeAsync":
            return
        for used in (self._receiver, self._receiver.owner, *self._arguments):
            if not isinstance(used, StandInValue):
                continue
            current_world().note((used, "disposal"), is_write=False)
            if used.request:
                current_world().note(used.request, is_write=False)
            if used.request and used.request.has_ended and self._context is not None:
                disclose(used.name, "was injected, and is disposed when the request ends", used)
            elif used.disposed_at is None:
                continue
            record_misuse("disposed", used.name, used.disposed_at or NOWHERE, self._site)
            if is_under_way and used.role is HTTP:
                # An HttpClient cancels its pending requests when it is disposed.
                self._throw(ExceptionObject(_exception_type("TaskCanceledException")))
            self._throw(ExceptionObject(OBJECT_DISPOSED, ObjectName=used.name))

    def _record(self, told: str, behaviour: Behaviour, task: Task | None = None) -> None:
        thread, receiver = current_thread(), self._receiver
        if thread.is_tracing:
            role = receiver.role.name if receiver.role is not DATABASE or self._context is not None else ""
            duration = behaviour.duration if behaviour.cost not in ("sync", "never") else 0
            has_token = any(isinstance(each, CancellationToken) for each in self._arguments)
            task_id = task.subject.id if task else 0
            thread.emit(
                events.StandInUsed,
                self._path,
                told,
                role,
                receiver.owner.id,
                duration,
                task_id,
                has_token,
                self._captures,
            )


def _is_entity_framework(receiver: StandInValue, call: str) -> bool:
    """Many things are called a context. Unless its name says more, it must be used as only a DbContext is."""
    context = receiver.owner
    names = f"{display(context.type)} {context.last_name}"
    if re.search("Mongo|Dynamo", names):
        return False
    if re.search(r"D[bB]|\b_?db|Data|Entities", names) or call.startswith("SaveChanges"):
        return True
    is_on_a_set = receiver is not context or "Queryable" in names
    return is_on_a_set and (call.endswith("Async") or re.search("(?i)context|ctx|^get", context.last_name) is not None)


def _awaiting(io: Task) -> Routine:
    return (yield Capturing(io))


def _exception_type(name: str) -> Type:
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

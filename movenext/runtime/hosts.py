"""On which thread, and under which context, the entry point is called. A framework derives its host from these."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from movenext.runtime.contexts import UI_CONTEXT, SynchronizationContext, UiContext
from movenext.runtime.rendering import exception_info
from movenext.runtime.tasks import Notice, Task
from movenext.runtime.threads import Thread
from movenext.runtime.valuetasks import ValueTask
from movenext.runtime.waitable import Waitable, Work, current_thread
from movenext.semantics import core
from movenext.source.limits import Limits
from movenext.trace import events
from movenext.trace.subjects import HostName
from movenext.values.exceptions import Catching, ExceptionObject
from movenext.values.objects import Value

if TYPE_CHECKING:
    from movenext.runtime.meter import Meter
    from movenext.runtime.world import World

_STEPS_PER_REQUEST = 1_000


class Load(Struct, frozen=True):
    requests: int
    rate: float | None = None
    """Requests a second. With none, all arrive at once."""
    meter: Meter | None = None

    def widen(self, limits: Limits) -> Limits:
        """The limits for the whole load. The usual ones are sized for one call, and each request may need a thread."""
        steps = limits.steps + self.requests * _STEPS_PER_REQUEST
        return replace(limits, steps=steps, threads=limits.threads + self.requests)


class Reply(Struct):
    """The result of an entry point, together with what the host does once that result is complete."""

    type = core.OBJECT
    """A task may hold one as its result, which the trace shows."""
    result: Value
    conclude: Callable[[Value, ExceptionObject | None], Value]
    """Takes the result or the exception.

    It returns the exception that ends the request, or a further result to wait for.
    """


class Request(Work):
    """One call of the entry point, from its arrival until the task that it returned has ended."""

    kind = "request"
    task: Task | None = None
    _runner: Thread | None = None

    def __init__(self, host: Host, entry: Callable[[], Value], is_one_of_many: bool) -> None:
        self._host = host
        self._entry = entry
        self._is_one_of_many = is_one_of_many
        self._arrived_at = host.world.clock.now
        self.name = f"request {host.world.new_id('arrival')}" if is_one_of_many else "the entry point"
        self._record(events.RequestArrived)

    def run(self) -> None:
        self._runner = current_thread()
        self._host.world.busy_turns = 0  # A long line of requests is not a spin-wait.
        self._record(events.RequestStarted)
        caught, result = Catching(), None
        if self._is_one_of_many:
            with caught:
                result = self._entry()
        else:
            result = self._entry()
        self._runner = None
        self._end(None, caught.exception) if caught.exception else self._follow(result)

    def _follow(self, given: Value) -> None:
        def conclude(result: Value, exception: ExceptionObject | None) -> None:
            if not isinstance(given, Reply):
                self._end(result, exception)
            elif isinstance(outcome := given.conclude(result, exception), ExceptionObject):
                self._end(None, outcome)
            else:
                self._follow(outcome)

        result = given.result if isinstance(given, Reply) else given
        task = result.as_task() if isinstance(result, ValueTask) else result
        if not isinstance(task, Task):
            conclude(result, None)
            return
        self.task = task
        self._record(events.RequestReturned, task.subject.id)

        def ended() -> None:
            task.observe()
            conclude(task.result, next(iter(task.exceptions or task.failures()), None))

        task.add_first(Notice(ended))

    def _end(self, result: Value, exception: ExceptionObject | None) -> None:
        world = self._host.world
        self._record(events.RequestEnded, exception_info(exception) if exception and world.is_tracing else None)
        if world.meter:
            now = world.clock.now
            world.meter.request_ended(now, now - self._arrived_at, exception_info(exception) if exception else None)
        if type(result) is int and not world.is_fragment:
            world.exit_code = result
        self._host.request_ended(self, None if self._is_one_of_many else exception)

    def _record(self, event: Callable[..., events.Event], *fields: object) -> None:
        thread = current_thread()
        if thread.is_tracing:
            thread.emit_at(None, event, self.subject.id, *fields)

    def waits_for(self) -> Sequence[Waitable]:
        next_to_act = self._runner or self.task or self.queue
        return (next_to_act,) if next_to_act else ()

    def describe(self) -> str:
        return "has not finished"


class Host:
    """The base host, which is a server: a request runs on a pool thread, with no context."""

    name: HostName = "aspnetcore"

    def __init__(self, world: World) -> None:
        self.world = world
        self.ended_at: int | None = None

    def start(self, entry: Callable[[], Value], load: Load | None) -> None:
        if not self.world.threads:
            self.world.new_id("thread")  # The server's own main thread, which runs no request.
        if load is None:
            self._receive(Request(self, entry, is_one_of_many=False))
            return
        arrivals = _Arrivals()
        self.world.hold(arrivals)

        def arrive(number: int) -> None:
            while number < load.requests and (wait := due(number) - self.world.clock.now) <= 0:
                self._receive(Request(self, entry, is_one_of_many=True))
                number += 1
            if number < load.requests:
                self.world.clock.set(wait, lambda: arrive(number))
            else:
                self.world.release(arrivals)

        def due(number: int) -> int:
            return round(number * 1000 / load.rate) if load.rate else 0

        arrive(0)

    def _receive(self, request: Request) -> None:
        self.world.hold(request)
        self._dispatch(request)

    def _dispatch(self, request: Request) -> None:
        self.world.pool.enqueue(request, "queued: a request runs on a pool thread")

    def request_ended(self, request: Request, exception: ExceptionObject | None) -> None:
        self.ended_at = self.world.clock.now
        self.world.release(request)
        if exception:
            self.world.crash(exception)

    @property
    def backlog(self) -> int:
        """Work that waits for a thread of the host's own."""
        return 0

    @property
    def ui(self) -> SynchronizationContext | None:
        """The context that owns the controls."""
        return None

    def before_blocking_on_a_task(self, how: str) -> None:
        """A hook for a host that cannot block, which throws here."""


class _Arrivals(Waitable):
    kind = "timer"
    name = "the requests still to come"

    def is_moving(self) -> bool:
        return True


class ConsoleHost(Host):
    """The main thread calls the entry point, and blocks on the task that it returns."""

    name = "console"

    def start(self, entry: Callable[[], Value], load: Load | None) -> None:
        if load:
            super().start(entry, load)
        else:
            request = Request(self, entry, is_one_of_many=False)
            Thread(self.world, "main", lambda: self._main(request)).start("the program starts")

    def _main(self, request: Request) -> None:
        request.run()
        awaited = None
        while request.task and request.task is not awaited:
            awaited = request.task
            awaited.get_result()

    def request_ended(self, request: Request, exception: ExceptionObject | None) -> None:
        super().request_ended(request, None)


class UiHost(Host):
    """The entry point is a message. The loop then runs until its task and every async void call have ended."""

    name = "ui"
    context_class = UiContext
    context_type = UI_CONTEXT

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._thread = Thread(world, "ui", self._loop)
        self._thread.context = self._context = self.context_class(self._thread, self.context_type)
        self._failure: ExceptionObject | None = None

    @property
    def ui(self) -> UiContext:
        return self._context

    @property
    def backlog(self) -> int:
        return self._context.backlog

    def start(self, entry: Callable[[], Value], load: Load | None) -> None:
        self._thread.start("the program starts")
        super().start(entry, load)

    def _dispatch(self, request: Request) -> None:
        self.ui.operation_started(request)
        self.ui.enqueue(request, "posted: an event handler runs on the UI thread")

    def request_ended(self, request: Request, exception: ExceptionObject | None) -> None:
        super().request_ended(request, None)
        self._failure = exception
        self.ui.operation_completed(request)

    def _loop(self) -> None:
        while True:
            self.world.hold(self._thread)
            self.ui.pump()
            if self._failure:
                self.world.crash(self._failure)
            self.world.release(self._thread)
            self.ui.wait_for_a_message()

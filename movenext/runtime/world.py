"""One run of a program: all of its state, and the loop that decides which thread goes next."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar
from weakref import WeakSet

from movenext.platform.coroutines import Coroutine
from movenext.platform.deep_thread import SHALLOW_PLACE
from movenext.platform.tuning import tuned
from movenext.runtime import hangs
from movenext.runtime.chooser import OUTPUT, Chooser, Option
from movenext.runtime.clock import Alarm, Clock
from movenext.runtime.exit_handlers import ExitHandlers
from movenext.runtime.hosts import ConsoleHost, Host, Load
from movenext.runtime.meter import Meter
from movenext.runtime.pool import Pool
from movenext.runtime.processors import Processors
from movenext.runtime.progress import Progress
from movenext.runtime.rendering import exception_info, from_utf16
from movenext.runtime.threads import QUANTUM, Thread
from movenext.runtime.timers import Sweep
from movenext.runtime.waitable import Waitable, current_thread
from movenext.source.limits import DEFAULT_LIMITS, Limits
from movenext.source.text import Span
from movenext.trace import events
from movenext.trace.run import Ending, Outcome, Run
from movenext.trace.subjects import Detail
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import Value
from movenext.values.strand import CURRENT, LimitReached, NotModeled, RunStopped, Site, UserCode
from movenext.values.unknown import Unknown

State = TypeVar("State")

_ABORTED = 134
"""The exit code after an unhandled exception, on Linux."""
_STEPS_PER_JUMP = 35
"""The steps charged for a jump of the clock, so that an endless loop of delays meets the limit as soon as any other."""
_LIMITS_OF_PYTHON = {RecursionError: "call_depth", MemoryError: "memory"}
_STEPS_PER_WRITE = 10
_CHEAP_TURNS = 20
_COUNTING_TURNS_PER_MS = 10
_MOST_LEFTOVER_JUMPS = 2_000
"""How many jumps of the clock a fragment's leftover work is followed for, since it may never end.

It is also left once the run has used half of its steps.
"""


class _Exited(RunStopped):
    def __init__(self, exception: ExceptionObject | None = None) -> None:
        self.exception = exception


class World:
    # As in `Thread`, slots keep the dictionary small enough to be fast.
    __slots__ = (
        "__dict__", "__weakref__", "busy_turns", "chooser", "clock", "effort", "has_ended", "hub", "is_fragment",
        "is_preemptible", "is_tracing", "limits", "meter", "pool", "ready", "roots", "running", "steps", "sweep",
    )  # fmt: skip

    default_culture: object = None
    """`CultureInfo.DefaultThreadCurrentCulture`."""

    def __init__(
        self,
        code: UserCode,
        host: type[Host] = ConsoleHost,
        cores: int = 8,
        detail: Detail = "scheduling",
        limits: Limits = DEFAULT_LIMITS,
        chooser: Chooser | None = None,
    ) -> None:
        self.code = code
        self.cores = cores
        self.limits = limits
        self.chooser = chooser
        self.meter: Meter | None = None
        self.is_tracing = detail != "outcome"
        self.traces_statements = detail == "statements"
        self.events: list[events.Event] = []
        self.exit_code = 0
        self.exit_handlers: ExitHandlers | None = None
        self._finalizer: Thread | None = None
        self._is_crashing = False
        self.is_fragment = False
        self.is_complete = False
        """The program leaves nothing out, so whatever is made up, other than real I/O, is a gap."""
        self.overrides_data = False
        """Whether a condition on real values may have been forced the other way."""
        self.stops_at_gaps = False
        """Whether what is not modeled ends the run, as it must where nothing may be made up."""
        self.is_idle: Callable[[], bool] | None = None
        """For a service: whether all that it is left waiting for is more work."""
        self.reached: set[Span] = set()
        """The watched sites that the run has reached."""
        self.has_ended = False
        self.steps = 0
        self.effort = 0
        """Steps since the clock last moved."""
        self.ready: deque[Thread] = deque()
        self.is_preemptible = False
        """Whether the first ready thread stopped only to offer the chooser a choice."""
        self.threads: dict[Thread, None] = {}
        self.all_threads: WeakSet[Thread] = WeakSet()
        """Also those that have exited or never started."""
        self.roots: dict[Waitable, None] = {}
        """What keeps the run alive, such as foreground threads and requests.

        They are the roots of the wait-for graph.
        """
        self.suspended: dict[Waitable, None] = {}
        """The async calls that are on the heap and have not ended."""
        self.identities: dict[Any, int] = {}
        self._ids = {"thread": -1}
        self._states: dict[type, Any] = {}
        self._output: list[str] = []
        self._errors: list[str] = []
        self._output_size = 0
        self.busy_turns = 0
        self._progress = Progress()
        self._leftover_jumps = 0
        self._stalls = hangs.StallWatch(self)
        self.clock = Clock()
        self.sweep: Sweep | None = None
        """The timer queue's work item, while it waits for a pool thread. Timers join it as they fall due."""
        self.processors = Processors(self.clock, cores)
        self.hub = Thread(self, "dedicated", self._main)
        """Thread 0, on which the scheduler and the clock's alarms run."""
        self.running: Thread = self.hub
        self.pool = Pool(self)
        self.host = host(self)

    # For the code that runs in it

    def state(self, kind: type[State]) -> State:
        """The run's one instance of `kind`, made on first use."""
        state: State | None = self._states.get(kind)
        if state is None:
            state = self._states[kind] = kind()
        return state

    def provide(self, state: object, kind: type | None = None) -> None:
        """Sets the instance that `state` gives for `kind`, or else for this one's class."""
        self._states[kind or type(state)] = state

    def new_id(self, kind: str) -> int:
        number = self._ids[kind] = self._ids.get(kind, 0) + 1
        return number

    def last_id(self, kind: str) -> int:
        return self._ids.get(kind, 0)

    def write(self, text: str) -> None:
        current_thread().touch(OUTPUT)
        self._record(text, self._output)

    def write_error(self, text: str) -> None:
        # No preemption here: another point of choice would shift the schedules that users have stored.
        self.note(OUTPUT)
        self._record(text, self._errors)

    def _record(self, text: str, stream: list[str]) -> None:
        self.steps += _STEPS_PER_WRITE
        self._output_size += len(text)
        if self._output_size > self.limits.memory:
            raise LimitReached("memory")
        stream.append(text)
        if self.is_tracing:
            current_thread().emit(events.Output, from_utf16(text))

    def hold(self, root: Waitable) -> None:
        self.note(self.roots)
        self.roots[root] = None

    def release(self, root: Waitable) -> None:
        if root in self.roots:
            self.note(self.roots)
            del self.roots[root]

    def note(self, location: object, is_write: bool = True) -> None:
        """Reports a use of shared state to the chooser, without a point of preemption. `Thread.touch` adds one.

        A search skips the orders of steps that share nothing, so it must be told of all that they do share.
        """
        if self.chooser and not self.has_ended:
            self.chooser.note(location, is_write)

    def has_other_options(self) -> bool:
        """Whether a chooser could pick anything but the running thread."""
        pending = self.clock.pending
        is_alarm_set = bool(pending["timer"] or pending["io"] or pending["periodic"])
        return bool(self.ready or self.pool.queued or (is_alarm_set and self.chooser and self.chooser.races_clock))

    def exit(self, code: int) -> NoReturn:
        current_thread().touch(self, is_write=False)  # Other threads may run until the process is gone.
        self.exit_code = code
        if self.exit_handlers and current_thread() is not self._finalizer:
            self._shut_down(self.exit_handlers).join()
        raise _Exited

    def _shut_down(self, exit_handlers: ExitHandlers) -> Thread:
        """As on .NET, the finalizer's thread raises `ProcessExit`, while background threads run on."""

        def run() -> None:
            exit_handlers.at_exit()
            self.exit(self.exit_code)

        self.note(self)
        if self._finalizer is None:
            self._finalizer = Thread(self, "dedicated", run, is_background=True)
            self._finalizer.start("the process is exiting")
            self.hold(self._finalizer)
        return self._finalizer

    def crash(self, exception: ExceptionObject) -> NoReturn:
        """Ends the process on an unhandled exception."""
        if self.exit_handlers and not self._is_crashing:
            self._is_crashing = True
            self.exit_handlers.at_crash(exception)
        self.fail_fast(exception)

    def fail_fast(self, exception: ExceptionObject) -> NoReturn:
        """Ends the process, and runs no handler or `finally` first."""
        current_thread().touch(self, is_write=False)
        if self.is_tracing:
            current_thread().emit_at(exception.thrown_at, events.ExceptionUnhandled, exception_info(exception))
        raise _Exited(exception)

    def give_up(self) -> None:
        """Declares the run hung, as soon as no thread can run."""
        self._stalls.is_certain = False

    # The run

    @tuned()
    def run(self, entry: Callable[[], Value], is_fragment: bool = False, load: Load | None = None) -> Run:
        """Has the host call `entry`: once, or for each request of a `load`. A world runs only once."""
        self.is_fragment = is_fragment
        self._entry, self._load = entry, load
        if load:
            self.limits = self.hub.limits = load.widen(self.limits)
            self.meter = load.meter
        self.hub.coroutine = Coroutine(self._main)
        try:
            run: Run = self.hub.coroutine.switch()
        finally:
            for thread in list(self.all_threads):
                thread.forget()
            # A chooser keeps a record of every step, which need not wait for the cycle collector.
            self.chooser = None
        return run

    def new_coroutine(self, body: Callable[[], None]) -> Coroutine:
        """A coroutine that returns to the hub when it ends."""
        return Coroutine(body, self.hub.coroutine)

    def _main(self) -> Run:
        CURRENT.set(self.hub)
        try:
            outcome, ending = self._ending()
            if self.meter:
                self.meter.time_passed(self, self.clock.now)
        finally:
            self.has_ended = True
            for thread in list(self.threads):
                thread.abandon()
        exit_codes = {"completed": self.exit_code, "exception": _ABORTED}
        return Run(
            self.host.name,
            outcome,
            from_utf16("".join(self._output)),
            ending.exception.type if ending.exception else None,
            exit_codes.get(outcome),
            self.clock.now,
            self.host.ended_at,
            self.chooser.finish() if self.chooser else "",
            ending,
            tuple(self.events),
            from_utf16("".join(self._errors)),
            frozenset(self.reached),
            self.steps,
        )

    def _ending(self) -> tuple[Outcome, Ending]:
        try:
            self.host.start(self._entry, self._load)
            self._run_until_done()
            if self.exit_handlers and not self.roots:
                self._shut_down(self.exit_handlers)
                self._run_until_done()
        except _Exited as exited:
            if exited.exception is None:
                return "completed", Ending()
            info = exception_info(exited.exception)
            return "exception", self._stopped(info.message, exited.exception.thrown_at, exception=info)
        except NotModeled as stop:
            return self._not_modeled(stop.what)
        except AttributeError as error:
            if not isinstance(error.obj, Unknown):
                raise
            return self._not_modeled(f"this use of {error.obj.name}")
        except (LimitReached, RecursionError, MemoryError) as stop:
            if isinstance(stop, RecursionError) and SHALLOW_PLACE:
                return self._not_modeled(f"recursion this deep, in {SHALLOW_PLACE},")
            if stuck := hangs.deadlocked_root(self):
                return "deadlock", hangs.ending(self, [stuck])
            if self._stalls.is_long_stalled():
                return "deadlock", hangs.ending(self, list(self.roots), is_certain=False)
            limit = stop.limit if isinstance(stop, LimitReached) else _LIMITS_OF_PYTHON[type(stop)]
            return "limit", self._stopped(f"the run passed {self.limits.describe(limit)}", None, limit=limit)
        if self.roots and not (self.is_idle and self.is_idle()):
            return "deadlock", hangs.ending(self, list(self.roots), self._stalls.is_certain)
        return "completed", Ending()

    def _not_modeled(self, what: str) -> tuple[Outcome, Ending]:
        return "limit", self._stopped(f"{what} is not modeled", None, not_modeled=what)

    def _run_until_done(self) -> None:
        while (self.roots or self.is_fragment) and self._step():
            pass

    def _stopped(self, message: str, site: Site | None, **cause: Any) -> Ending:
        thread = self.running
        site = site or thread.site
        line, span = (site.line, site.span) if site else (0, None)
        return Ending(message, line, span, thread.id, thread.stack(), **cause)

    def _step(self) -> bool:
        """Runs one thread or rings one alarm. False when nothing more will happen."""
        if self.effort >= QUANTUM and not self.is_preemptible:
            self._pass_busy_time()
        if self.chooser:
            return self._step_by_choice(self.chooser)
        if self.ready:
            self._switch_to(self.ready.popleft())
            return True
        alarm = self.clock.next_alarm() if self._is_worth_waiting() else None
        if alarm:
            self._jump_to(alarm)
        return alarm is not None

    def _step_by_choice(self, chooser: Chooser) -> bool:
        options: list[Option] = [thread for thread in self.ready if not (thread.approaching and thread.is_held_up())]
        has_given_way = not self.is_preemptible and self.running in options
        is_preemption, self.is_preemptible = self.is_preemptible and self.running in options, False
        if self.pool.queued:
            options += self.pool.startable()
        if has_given_way:
            # It comes after queued work too.
            options.remove(self.running)
            options.append(self.running)
        if not options and self.ready and not (chooser.races_clock and self.is_work_due()):
            options.append(self.ready[0])  # Nobody is left to free its lock, so it goes on to block.
        if not options and not self._is_worth_waiting():
            return False
        if chooser.races_clock:
            options += self.clock.alarms()
        elif not options:
            options += self.clock.contenders()
        chosen = chooser.pick(options, is_preemption)
        if isinstance(chosen, Alarm):
            self._jump_to(chosen)
            return True
        thread = chosen if isinstance(chosen, Thread) else self.pool.assign(chosen)
        self.ready.remove(thread)
        self._switch_to(thread)
        return True

    def switch_away(self) -> None:
        """Suspends the running thread.

        If no choice is needed it switches straight to the next, at half the cost of the hub.
        """
        ready = self.ready
        # A coroutine's stack starts where it is first switched to, so only the hub starts one.
        if ready and self.roots and not self.chooser and self.effort < QUANTUM and ready[0].has_stack:
            self._switch_to(ready.popleft())
        else:
            self.hub.coroutine.switch()

    def _switch_to(self, thread: Thread) -> None:
        if self.is_tracing and thread is not self.running:
            thread.emit(events.ThreadRunning)
        self.running = thread
        thread.state = "running"
        thread.coroutine.switch()

    def is_work_due(self) -> bool:
        pending = self.clock.pending
        return bool(pending["timer"] or pending["io"]) or self.pool.will_grow()

    def _is_worth_waiting(self) -> bool:
        if not self.roots:
            self._leftover_jumps += 1
            has_room = self._leftover_jumps <= _MOST_LEFTOVER_JUMPS and 2 * self.steps < self.limits.steps
            return has_room and self.is_work_due()
        pending = self.clock.pending
        is_anything_due = pending["timer"] or pending["io"] or pending["periodic"] or self.pool.will_grow()
        return bool(is_anything_due) and not self._stalls.has_given_up()

    def _jump_to(self, alarm: Alarm) -> None:
        if alarm.due > self.clock.now:
            self.effort = self.busy_turns = 0
            self.steps += _STEPS_PER_JUMP * (alarm.kind != "housekeeping")
            if self.steps > self.limits.steps:
                raise LimitReached("steps")
            if self.meter:
                self.meter.time_passed(self, alarm.due)
        self.clock.ring(alarm)

    def discount_progress(self, thread: Thread) -> None:
        """A loop that is on its way to its end is no spin-wait, and runs about as fast as on .NET."""
        if self.busy_turns >= _CHEAP_TURNS and self._progress.is_made_by(thread, self.steps):
            self.busy_turns = _CHEAP_TURNS
            self.effort -= QUANTUM - QUANTUM // _COUNTING_TURNS_PER_MS

    def _pass_busy_time(self) -> None:
        """Moves the clock for a quantum of busy code. Later quanta take ever longer, so that a spin-wait ends."""
        self.effort = 0
        self.busy_turns += 1
        end = self.clock.horizon(max(1, self.busy_turns - _CHEAP_TURNS))
        if self.meter and end > self.clock.now:
            self.meter.time_passed(self, end, running=1)
        self.clock.advance_to(end)
        if self.running in self.ready:
            # The threads that the clock has just woken go first, since they were ready before this one stopped.
            self.ready.remove(self.running)
            self.ready.append(self.running)

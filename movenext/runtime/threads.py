"""Modeled threads. Each has a coroutine, and only one runs at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from movenext.runtime.accesses import record_access
from movenext.runtime.flow import CULTURE, DEFAULT_FLOW, ExecutionContext
from movenext.runtime.waitable import INFINITE, Resource, Waitable, Work, current_thread, on_line
from movenext.trace import events
from movenext.trace.subjects import Stack, StackFrame, Subject
from movenext.trace.waits import Stall
from movenext.values.exceptions import THREAD_INTERRUPTED, Thrown, thrown
from movenext.values.objects import Value
from movenext.values.strand import CURRENT, NO_SITE, LimitReached, RunStopped, Site, Strand

if TYPE_CHECKING:
    from movenext.platform.coroutines import Coroutine
    from movenext.runtime.calls import AsyncCall
    from movenext.runtime.cancellation import CancellationToken
    from movenext.runtime.clock import Alarm
    from movenext.runtime.contexts import SynchronizationContext
    from movenext.runtime.schedulers import DelegateTask
    from movenext.runtime.world import World

Role = Literal["main", "ui", "pool", "dedicated"]
State = Literal["unstarted", "ready", "running", "blocked", "computing", "idle", "exited"]
WakeReason = Literal["signaled", "timeout", "canceled", "interrupted"]

QUANTUM = 20_000
"""The steps after which a busy thread lets others run and the clock move."""
_STEPS_PER_WORK_ITEM = 15
_FREE_POLLS = 1_000
_POLLS_PER_MS = 20
_MOST_READS_IN_A_ROW = 100
"""Under a chooser, a thread yields after this many reads in a row, since it may be spinning on another's write."""
_ONE_SHOT_KINDS = ("task", "thread", "type")
"""The kinds of waitable that cannot change again once they have woken a thread."""
_STACK_SHOWN = 40
_ROLE_NAMES = {"main": "the main thread", "ui": "the UI thread", "pool": "pool thread {}", "dedicated": "thread {}"}


class _Abandoned(RunStopped):
    """Unwinds a thread that is still there when the run ends."""


class Thread(Strand, Waitable):
    # CPython is slower with an object whose dictionary has over 30 entries, so plain values are kept in slots.
    __slots__ = (
        "_polls", "_reads_in_a_row", "fuel", "has_chooser", "has_stack", "id", "inline_depth", "inline_forks",
        "is_atomic", "is_background", "is_tracing", "model_depth", "name", "role", "state",
    )  # fmt: skip

    kind = "thread"
    coroutine: Coroutine
    turns = 0
    """How often it has blocked."""
    handle: Value = None
    """The `System.Threading.Thread`, once the program has asked for it."""
    _how = ""
    _blocked_on: Waitable | None = None
    _wake_reason: WakeReason = "signaled"
    _is_interrupted = False
    _alarm: Alarm | None = None

    def __init__(self, world: World, role: Role, body: Callable[[], object], is_background: bool = False) -> None:
        self.world = world
        world.all_threads.add(self)
        self.code = world.code
        self.limits = world.limits
        self.is_tracing = world.is_tracing
        self.has_chooser = world.chooser is not None
        self.identities = world.identities
        self.frames = []
        self.handlers = []
        self.id = world.new_id("thread")
        self.role = role
        self.name = _ROLE_NAMES[role].format(self.id)
        self.is_background = is_background
        self.locals: dict[object, Any] = {}
        """For `[ThreadStatic]` and `ThreadLocal<T>`."""
        self.body = body
        self.on_exit: list[Callable[[], object]] = []
        # What follows is used at every step, and CPython is slower with an attribute that the class also has.
        self.state: State = "unstarted"
        self.fuel = QUANTUM
        """The interpreter takes one for each step, and calls `refuel` when it goes below zero."""
        self.flow = DEFAULT_FLOW
        self.context: SynchronizationContext | None = None
        self.task: DelegateTask | None = None
        """The task whose delegate is running."""
        self.call: AsyncCall | None = None
        self.has_stack = False
        """Whether its coroutine has started and not ended."""
        self.waiting_for: Sequence[Waitable] = ()
        self.inline_depth = 0
        self.inline_forks = 0
        """How many of the tasks that it is completing have several continuations."""
        self.access: tuple[object, bool] | None = None
        """Under a chooser: the location that it is about to touch, or else touched last, and whether it writes."""
        self.is_atomic = False
        """Whether it is inside an atomic operation, which no chooser may preempt."""
        self.model_depth = -1
        """Its number of frames on entering a C# model, which is not preempted.

        A callback into the user's code adds a frame, and can be.
        """
        self.meeting: Waitable | None = None
        self.approaching: Resource | None = None
        self._polls = 0
        self._reads_in_a_row = 0

    @property
    def subject(self) -> Subject:
        return Subject("thread", self.id, self.name)

    @property
    def culture(self) -> Value:
        return self.flow.values.get(CULTURE) or self.world.default_culture

    @property
    def actor(self) -> Waitable:
        """Who holds what this thread acquires: the async call, which may resume elsewhere, or else the thread."""
        return self.call or self

    # Starting and ending

    def start(self, reason: str, flow: ExecutionContext | None = None) -> None:
        world = self.world
        if len(world.threads) >= self.limits.threads:
            raise LimitReached("threads")
        self.coroutine = world.new_coroutine(self._main)
        self.flow = flow or DEFAULT_FLOW
        world.threads[self] = None
        self.make_ready()
        self.set_background(self.is_background)
        if self.is_tracing:
            current_thread().emit(events.ThreadStarted, self.subject, self.role, self.is_background, reason)

    def set_background(self, is_background: bool) -> None:
        self.is_background = is_background
        if is_background:
            self.world.release(self)
        elif self in self.world.threads:
            self.world.hold(self)

    def _main(self) -> None:
        CURRENT.set(self)
        self.has_stack = True
        try:
            self._run()
        except _Abandoned:
            pass
        finally:
            self.has_stack = False

    def _run(self) -> None:
        try:
            self.body()
        except Thrown as failure:
            self.world.crash(failure.exception)
        self.touch(self)
        self._count_steps()
        self.state = "exited"
        if self.is_tracing:
            self.emit(events.ThreadExited)
        del self.world.threads[self]
        self.world.release(self)
        for notify in self.on_exit[:]:
            notify()

    def abandon(self) -> None:
        """A suspended coroutine that is part of a cycle is never collected, so it is unwound."""
        if self.has_stack:
            self.coroutine.throw(_Abandoned)

    def forget(self) -> None:
        """Drops its references after the run, which breaks the cycles through its coroutine."""
        vars(self).clear()

    def join(self, timeout: int = INFINITE) -> bool:
        joiner = current_thread()
        joiner.touch(self, is_write=False)
        if self.state != "exited":
            self.on_exit.append(joiner.wake)
            try:
                joiner.block(self, "Thread.Join", timeout)
            finally:
                self.on_exit.remove(joiner.wake)
        return self.state == "exited"

    # Waiting

    def block(
        self,
        on: Waitable | None,
        how: str,
        timeout: int = INFINITE,
        token: CancellationToken | None = None,
    ) -> bool:
        """Blocks the thread.

        It returns true after `wake` and false after the timeout, and throws if the token is canceled.
        """
        if token:
            token.throw_if_canceled()
        if timeout == 0:
            return False
        if self._is_interruptible_in(on):
            self.throw_if_interrupted()
        self.turns += 1
        self._polls = 0
        self._blocked_on, self._how = on, how
        self.waiting_for = (on,) if on else ()
        if self.is_tracing:
            self.emit(events.ThreadBlocked, on and on.subject, how, timeout, self.stack())
        if timeout > 0:
            self._alarm = self.world.clock.set(timeout, lambda: self.wake("timeout"), describe=self._describe_timeout)
        self._note_wait()
        registration = token.register(lambda: self.wake("canceled")) if token else None
        if token:
            self.waiting_for = (*self.waiting_for, *token.waits_for())
        tallies = self.world.meter.blocks(self, on, how) if self.world.meter else ()
        self._leave("blocked")
        for end_tally in tallies:
            end_tally()
        self._note_wait()
        if token and registration:
            registration.unregister()
            if self._wake_reason == "canceled":
                token.throw_if_canceled()
        if self._wake_reason == "interrupted":
            self.throw_if_interrupted()
        return self._wake_reason == "signaled"

    def interrupt(self) -> None:
        """Ends the wait that it is in, or else its next."""
        current_thread().touch((self, "interruption"))
        self._is_interrupted = True
        if self._is_interruptible_in(self._blocked_on):
            self.wake("interrupted")

    def _is_interruptible_in(self, wait: Waitable | None) -> bool:
        """Whether `Thread.Interrupt` ends that wait.

        It does not end one for a static constructor, or the host's own.
        """
        return bool(self.frames) and not (wait and wait.kind == "type")

    def throw_if_interrupted(self) -> None:
        self.world.note((self, "interruption"), is_write=self._is_interrupted)
        if self._is_interrupted:
            self._is_interrupted = False
            raise thrown(THREAD_INTERRUPTED)

    def wake(self, why: WakeReason = "signaled") -> bool:
        """False if the thread is not blocked, as when its timeout came first."""
        if self.state != "blocked":
            return False
        if self._alarm:
            self.world.clock.cancel(self._alarm)
            self._alarm = None
        self._note_wait(is_waking=True)
        self.world.note((self, "interruption"), is_write=False)
        self._wake_reason = why
        self.make_ready()
        if self.is_tracing:
            current_thread().emit(events.ThreadUnblocked, self.id, why)
        return True

    def _note_wait(self, is_waking: bool = False) -> None:
        """Reports a write to what is waited for, since joining, leaving or retrying changes its wait queue."""
        world, on = self.world, self._blocked_on
        if world.chooser and on and (is_waking or on.kind not in _ONE_SHOT_KINDS):
            world.note(on)
            if self.access and on.kind not in _ONE_SHOT_KINDS:
                world.note(self.access[0])

    def _describe_timeout(self) -> str:
        return f"{self._how}{on_line(self.site)} {'timed out' if self._blocked_on else 'ended'}"

    def sleep(self, duration: int, how: str = "Thread.Sleep") -> None:
        """Blocks for `duration`, holding the thread but no core, as blocking I/O also does."""
        if duration == 0:
            self.poll()
            self.give_way()
        else:
            self.block(None, how, duration)

    def compute(self, duration: int, what: str) -> None:
        """Holds the thread and competes for the cores."""
        if self.is_tracing:
            self.emit(events.ComputeStarted, what, duration)
        self.world.note(self.world.processors)
        self.world.processors.start(duration, self.make_ready)
        self._leave("computing")
        if self.is_tracing:
            self.emit(events.ComputeEnded)

    def idle(self, until: Sequence[Waitable] = ()) -> None:
        """Waits for work. Whoever queues some calls `make_ready`."""
        self.waiting_for = until
        if self.is_tracing:
            self.emit(events.ThreadIdle)
        self._leave("idle")

    def make_ready(self) -> None:
        self.state = "ready"
        self.world.ready.append(self)
        if self.world.chooser:
            self.world.chooser.note_ready(self)

    def give_way(self) -> None:
        """Lets the threads that are ready run first."""
        world = self.world
        self._count_steps()
        if world.ready or world.chooser or world.effort >= QUANTUM:
            world.ready.append(self)
            self._leave("ready")

    def refuel(self) -> None:
        self.world.discount_progress(self)
        self.give_way()

    def poll(self) -> None:
        """Counts a read of the clock, or of anything else that a spin-wait polls. Enough of them move the clock."""
        self._polls += 1
        if self._polls > _FREE_POLLS and self._polls % _POLLS_PER_MS == 0:
            self.compute(1 + self._polls // (10 * _FREE_POLLS), "a busy wait")

    def touch(self, location: object, is_write: bool = True, is_plain: bool = False) -> None:
        """Call before a shared read or write, and before synchronizing. A chooser may let others run first."""
        world = self.world
        if not world.chooser or world.has_ended:
            return
        world.chooser.spend(1)
        if self is not world.hub and not self.is_atomic and len(self.frames) != self.model_depth:
            self.access = (location, is_write)
            self._reads_in_a_row = 0 if is_write else self._reads_in_a_row + 1
            if self._reads_in_a_row > _MOST_READS_IN_A_ROW:
                self._reads_in_a_row = 0
                self.give_way()
            elif self.approaching or self.meeting or world.has_other_options():
                world.ready.appendleft(self)
                world.is_preemptible = True
                self.state = "ready"
                world.switch_away()
        (world.chooser.note_plain if is_plain and not self.is_atomic else world.chooser.note)(location, is_write)
        if world.traces_statements:
            record_access(self, location, is_write)

    def approach(self, lock: Resource) -> None:
        """`touch`, before waiting for a lock with no timeout.

        The chooser does not run the thread while the lock is held, since it would only block.
        """
        self.approaching = lock
        self.touch(lock)
        self.approaching = None

    def go_on_after(self, meeting: Waitable) -> None:
        """`touch`, for the last arrival at a join point.

        What the thread does next is ordered after all the arrivals.
        """
        self.meeting = meeting
        self.touch(meeting, is_write=False)
        self.meeting = None

    def is_held_up(self) -> bool:
        return bool(self.approaching and self.approaching.holders and self not in self.approaching.holders)

    def _leave(self, state: State) -> None:
        world = self.world
        if world.has_ended:
            raise _Abandoned
        self._count_steps()
        self.state = state
        world.switch_away()

    def _count_steps(self) -> None:
        world, steps = self.world, QUANTUM - self.fuel
        self.fuel = QUANTUM
        world.effort += steps
        world.steps += steps
        if world.steps > self.limits.steps:
            raise LimitReached("steps")

    # Running work

    def run_item(self, work: Work) -> None:
        """One turn of a pool thread or a message loop."""
        world = self.world
        world.effort += _STEPS_PER_WORK_ITEM
        world.steps += _STEPS_PER_WORK_ITEM
        self._polls = 0
        work.run_from_queue()

    def capture_flow(self) -> ExecutionContext | None:
        return None if self.flow.is_suppressed else self.flow

    def switch_flow(self, flow: ExecutionContext) -> None:
        previous, self.flow = self.flow, flow
        if (previous.watched or flow.watched) and not self.world.has_ended:
            flow.announce_change_from(previous)

    def run_in(self, flow: ExecutionContext | None, action: Callable[[], Value]) -> Value:
        """`ExecutionContext.Run`.

        The thread's execution context and synchronization context are restored afterwards.
        """
        if flow is None:
            return action()
        own_flow, own_context = self.flow, self.context
        if flow is not own_flow:
            self.switch_flow(flow)
        try:
            return action()
        finally:
            self.context = own_context
            if self.flow is not own_flow:
                self.switch_flow(own_flow)

    # The trace and the wait-for graph

    def emit(self, event: Callable[..., events.Event], *fields: object) -> None:
        """Records an event, given the fields after those that all events have. Check `is_tracing` first."""
        self.emit_at(self.frames[-1][0] if self.frames else None, event, *fields)

    def emit_at(self, site: Site | None, event: Callable[..., events.Event], *fields: object) -> None:
        world, call = self.world, self.call
        if world.has_ended:
            return
        if len(world.events) >= self.limits.events:
            raise LimitReached("events")
        site = site or NO_SITE
        world.events.append(event(world.clock.now, self.id, site.line, site.span, call.id if call else 0, *fields))

    def record_statement(self, site: Site, lowered_line: int, member: str) -> None:
        if self.call:
            self.call.record_changes(self, site)
        self.emit_at(site, events.Statement, site.function, lowered_line, len(self.frames), member)

    def stack(self) -> Stack:
        sites = (frame[0] for frame in self.frames[: -_STACK_SHOWN - 1 : -1])
        return tuple([StackFrame(site.function, site.line, site.span) for site in sites if site and site.line])

    def waits_for(self) -> Sequence[Waitable]:
        return self.waiting_for if self.state in ("blocked", "idle") else ()

    def is_moving(self) -> bool:
        return self.state in ("ready", "running", "computing") or (self.state == "blocked" and self._alarm is not None)

    def stall(self) -> Stall:
        return "blocked" if self.state == "blocked" and self.frames else "pending"

    def describe(self) -> str:
        if self.state == "blocked":
            return f"is blocked in {self._how}" if self.frames else "waits for the entry point's task"
        return {"exited": "has exited", "unstarted": "was never started"}.get(self.state, f"is {self.state}")

"""Timers and I/O. Neither holds a thread while it is pending, and both need a pool thread to finish."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from movenext.runtime.clock import Alarm, AlarmKind
from movenext.runtime.waitable import Waitable, Work, current_thread, current_world, on_line
from movenext.trace import events
from movenext.trace.subjects import Kind

if TYPE_CHECKING:
    from movenext.runtime.world import World


class Timer(Work):
    """Calls `action` on the pool, once for each `start`. It is a `Task.Delay`, a `CancelAfter` or a `Timer`."""

    kind: Kind = "timer"

    def __init__(self, name: str, action: Callable[[], object], task: Waitable | None = None) -> None:
        self.name = name
        thread = current_thread()
        self.place = thread.frames[-1][0] if thread.frames else None
        self._action = action
        self._task = task
        self._alarm: Alarm | None = None
        self._period = 0
        if thread.world.chooser:
            thread.world.chooser.note_new(self)

    def start(self, delay: int, period: int = 0) -> None:
        """Replaces any earlier due time. A negative `delay` is never, and a positive `period` repeats."""
        self.stop()
        if delay >= 0:
            self._period = period
            self.set(delay)

    def stop(self) -> None:
        thread = current_thread()
        thread.world.note(self)
        if self._alarm is None:
            return
        if self._alarm.is_set and thread.is_tracing:
            thread.emit(events.TimerEnded, self.subject, True)
        thread.world.clock.cancel(self._alarm)
        self._alarm = None

    def run(self) -> None:
        self._action()

    def set(self, delay: int) -> None:
        """`start`, for a timer that is not running."""
        thread = current_thread()
        kind: AlarmKind = "io" if self.kind == "io" else "periodic" if self._period > 0 else "timer"
        self._alarm = thread.world.clock.set(delay, self._ring, kind, self._describe_ringing)
        if thread.is_tracing:
            task = self._task.subject.id if self._task else 0
            thread.emit_at(self.place, events.TimerStarted, self.subject, self._alarm.due, task)

    def _describe_ringing(self) -> str:
        return f"{self.name}{on_line(self.place)} {'finished' if self.kind == 'io' else 'fired'}"

    def _ring(self) -> None:
        thread = current_thread()
        if thread.world.chooser:
            thread.world.note(self)
        if thread.is_tracing:
            thread.emit_at(self.place, events.TimerEnded, self.subject, False)
        self._finish(thread.world)

    def _finish(self, world: World) -> None:
        if world.chooser:
            self.collect()
            world.pool.enqueue(self, "queued: the timer is due")
        elif world.sweep:
            world.sweep.due.append(self)
        else:
            world.sweep = Sweep(self)
            world.pool.enqueue(world.sweep, "queued: the timer is due, and timers fire on the pool", "priority")

    def collect(self) -> bool:
        """Called by a sweep. False if the timer was stopped or changed while it waited for one."""
        if self._alarm is None or self._alarm.is_set:
            return False
        self._alarm = None
        if self._period > 0:
            self.set(self._period)
        return True

    def is_moving(self) -> bool:
        return self._alarm is not None and self._alarm.is_set

    def waits_for(self) -> Sequence[Waitable]:
        return (current_world().pool,) if self.queue or (self._alarm and not self._alarm.is_set) else ()

    def describe(self) -> str:
        return "is due, and waits for a pool thread" if self.waits_for() else "never ends"


class Io(Timer):
    """Pending I/O. Its completion queues behind the pool's other work, whereas a timer's goes ahead of it."""

    kind = "io"

    def _finish(self, world: World) -> None:
        self._alarm = None
        world.pool.enqueue(self, "queued: the I/O finished, and a pool thread completes its task")


class Sweep(Work):
    """The work item of .NET's timer queue.

    It runs the first timer that is due, and queues the rest behind all other work.
    """

    kind = "callback"

    def __init__(self, first: Timer) -> None:
        self.name = f"the timer of {first.name}"
        self.place = first.place
        self.due = [first]

    def run(self) -> None:
        world, first = current_thread().world, None
        world.sweep = None
        for timer in self.due:
            if not timer.collect():
                continue
            if first:
                world.pool.enqueue(timer, "queued: several timers were due, and a sweep runs only one")
            else:
                first = timer
        if first:
            first.run()

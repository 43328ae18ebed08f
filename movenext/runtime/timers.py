"""Timers and I/O. Neither holds a thread while it is pending, and both need a pool thread to finish."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from movenext.runtime.clock import Alarm, AlarmKind
from movenext.runtime.waitable import Callback, Waitable, Work, current_thread, current_world, on_line
from movenext.trace import events
from movenext.trace.subjects import Kind


class Timer(Work):
    """Calls `action` on the pool, once for each `start`. It is a `Task.Delay`, a `CancelAfter` or a `Timer`."""

    kind: Kind = "timer"
    _alarm: Alarm | None = None
    _period = 0

    def __init__(self, name: str, action: Callable[[], object], task: Waitable | None = None) -> None:
        self.name = name
        thread = current_thread()
        self.place = thread.site
        self._action = action
        self._task = task
        if thread.world.chooser:
            thread.world.chooser.note_new(self)

    def start(self, delay: int, period: int = 0) -> None:
        """Replaces any earlier due time. A negative `delay` is never, and a positive `period` repeats."""
        self.stop()
        if delay >= 0:
            self._period = period
            self._set(delay, "periodic" if period > 0 else "timer")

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

    def _set(self, delay: int, kind: AlarmKind) -> None:
        thread = current_thread()
        self._alarm = thread.world.clock.set(delay, self._ring, kind, self._describe_ringing)
        if thread.is_tracing:
            task = self._task.subject.id if self._task else 0
            thread.emit_at(self.place, events.TimerStarted, self.subject, self._alarm.due, task)

    def _describe_ringing(self) -> str:
        return f"{self.name}{on_line(self.place)} {'finished' if self.kind == 'io' else 'fired'}"

    def _ring(self) -> None:
        thread = current_thread()
        thread.world.note(self)
        if thread.is_tracing:
            thread.emit_at(self.place, events.TimerEnded, self.subject, False)
        self._finish()

    def _finish(self) -> None:
        current_world().state(_TimerQueue).add(self)

    def collect(self) -> bool:
        """Called by a sweep. False if the timer was stopped or changed while it waited for one."""
        if self._alarm is None or self._alarm.is_set:
            return False
        self._alarm = None
        if self._period > 0:
            self._set(self._period, "periodic")
        return True

    def is_moving(self) -> bool:
        return self._alarm is not None and self._alarm.is_set

    def waits_for(self) -> Sequence[Waitable]:
        return (current_world().pool,) if self.queue or (self._alarm and not self._alarm.is_set) else ()

    def describe(self) -> str:
        return "is due, and waits for a pool thread" if self.waits_for() else "never ends"


class Io(Timer):
    """Its completion queues behind the pool's backlog, where a timer's overtakes it."""

    kind = "io"

    def start(self, delay: int, period: int = 0) -> None:
        if delay >= 0:
            self._set(delay, "io")

    def _finish(self) -> None:
        self._alarm = None
        current_world().pool.enqueue(self, "queued: the I/O finished, and a pool thread completes its task")


class _TimerQueue:
    """One sweep collects the timers that are due. It runs the first, and the rest queue behind all other work."""

    def __init__(self) -> None:
        self._due: list[Timer] = []

    def add(self, timer: Timer) -> None:
        world = current_world()
        if world.chooser:
            timer.collect()
            world.pool.enqueue(timer, "queued: the timer is due")
            return
        self._due.append(timer)
        if len(self._due) == 1:
            sweep = Callback(f"the timer of {timer.name}", self._sweep)
            sweep.place = timer.place
            world.pool.enqueue(sweep, "queued: the timer is due, and timers fire on the pool", "priority")

    def _sweep(self) -> None:
        due, self._due = [timer for timer in self._due if timer.collect()], []
        for timer in due[1:]:
            current_world().pool.enqueue(timer, "queued: several timers were due, and a sweep runs only one")
        if due:
            due[0].run()

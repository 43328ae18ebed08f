"""Thread injection, which in .NET is the gate thread's job.

It moves the pool's goal: the number of threads that may be inside work items at once.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from movenext.runtime.clock import Alarm
from movenext.runtime.waitable import current_thread
from movenext.trace import events

if TYPE_CHECKING:
    from movenext.runtime.pool import Pool

_GATE_PERIOD = 500
_QUIET_TICKS = 2
_BUSY_CPU = 0.8
_DELAY_STEP = 25
_LONGEST_DELAY = 250
_MOST_THREADS = 32_767


class Injection:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._clock = pool.world.clock
        self._cores = pool.world.cores
        self.minimum = self.goal = self._cores
        self.maximum = _MOST_THREADS
        self.compensates = True
        """Whether the pool adds a thread when one blocks on a task, as it has since .NET 6."""
        self.progress_at = 0
        self._ticks_left = 0
        self._blocked = 0
        self._added_for_blocking = 0
        self._delay: Alarm | None = None
        self._latest_reason = ""

    def set_minimum(self, count: int) -> bool:
        """`ThreadPool.SetMinThreads`."""
        if not 0 <= count <= self.maximum:
            return False
        self.minimum = max(1, count)
        if self.goal < self.minimum:
            self._set_goal(self.minimum, "SetMinThreads raised the minimum")
        return True

    def set_maximum(self, count: int) -> bool:
        """`ThreadPool.SetMaxThreads`."""
        if count < self.minimum:
            return False
        self.maximum = min(count, _MOST_THREADS)
        if self.goal > self.maximum:
            self._set_goal(self.maximum, "SetMaxThreads lowered the maximum")
        return True

    def why_a_new_thread(self) -> str:
        if len(self._pool.workers) <= self.minimum or not self._latest_reason:
            return "work is queued and no pool thread is free"
        return self._latest_reason

    def worker_retired(self) -> None:
        goal = max(self.minimum, min(self.goal, len(self._pool.workers)))
        self._set_goal(goal, "a thread was idle for 20 s")

    def _set_goal(self, goal: int, reason: str) -> None:
        if goal == self.goal:
            return
        if goal > self.goal:
            self._latest_reason = reason
        self.goal = goal
        thread = current_thread()
        if thread.is_tracing:
            thread.emit(events.PoolResized, goal, reason)
        if not thread.world.chooser:
            self._pool.dispatch()

    # Starvation

    def watch(self) -> None:
        if not self._ticks_left:
            self._clock.set(_GATE_PERIOD, self._tick, "housekeeping")
        self._ticks_left = _QUIET_TICKS

    def _tick(self) -> None:
        pool = self._pool
        patience = self.goal * 1000 if pool.world.processors.use >= _BUSY_CPU else _GATE_PERIOD
        is_stalled = self._clock.now - self.progress_at > patience
        if is_stalled and pool.will_grow() and pool.active >= self.goal and not self._delay:
            self._set_goal(pool.active + 1, "starvation: work is queued and none has finished for over 500 ms")
        self._ticks_left = _QUIET_TICKS if pool.queued else self._ticks_left - 1
        if self._ticks_left:
            self._clock.set(_GATE_PERIOD, self._tick, "housekeeping")

    # Cooperative blocking

    def worker_blocked(self) -> None:
        self._blocked += 1
        if self.compensates and not self._delay:
            self._compensate(has_waited=False)

    def worker_unblocked(self) -> None:
        self._blocked -= 1
        surplus = min(self.goal - self._target(), self._added_for_blocking)
        if surplus > 0:
            self._added_for_blocking -= surplus
            self._set_goal(self.goal - surplus, "a thread is no longer blocked on a task")
        if self._delay and self.goal >= self._target():
            self._clock.cancel(self._delay)
            self._delay = None

    def _target(self) -> int:
        return min(self.minimum + self._blocked, self.maximum)

    def _compensate(self, has_waited: bool = True) -> None:
        self._delay = None
        target, free = self._target(), self.minimum + self._cores
        if self.goal >= target:
            return
        goal = max(self.goal, min(target, max(free, len(self._pool.workers))))
        if goal == self.goal and has_waited:
            goal += 1
        self._added_for_blocking += goal - self.goal
        self._set_goal(goal, "compensation: a pool thread is blocked on a task")
        if goal < target:
            delay = min(_DELAY_STEP * (1 + (goal - free) // self._cores), _LONGEST_DELAY)
            self._delay = self._clock.set(delay, self._compensate, "housekeeping")

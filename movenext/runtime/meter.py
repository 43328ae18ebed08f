"""What a load does to the runtime, counted as it happens. A trace of every request would cost far more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

from msgspec import Struct

from movenext.runtime.waitable import Resource, Waitable, on_line
from movenext.trace.subjects import ExceptionInfo

if TYPE_CHECKING:
    from movenext.runtime.threads import Thread
    from movenext.runtime.world import World

Key = TypeVar("Key")
ScarceResource = Literal["threads", "cpu", "ui-thread", "semaphore", "lock"]
Cause: TypeAlias = tuple[ScarceResource, str]
"""What is waited for, and the name of a semaphore or a lock."""


class Reading(Struct, frozen=True, gc=False):
    """The state of the pool from `time` until the next reading. Changes that take no modeled time are not seen."""

    time: int
    threads: int
    blocked: int
    queued: int


class Meter:
    def __init__(self, on_change: Callable[[Meter], object] | None = None) -> None:
        self._on_change = on_change
        self.now = 0
        self.readings: list[Reading] = []
        self.responses: list[tuple[int, int]] = []
        """When each request ended, and how long after it had arrived."""
        self.failures: Counter[str] = Counter()
        self.first_failures: dict[str, ExceptionInfo] = {}
        self.core_ms = 0
        self.waiting_ms: Counter[Cause] = Counter()
        """Time spent waiting, by cause, summed over all waiters."""
        self.blocked_ms: Counter[str] = Counter()
        """Time that threads spent blocked, by how and where, as in `.Result on line 4`."""
        self._waiters: Counter[Cause] = Counter()
        self._blocked: Counter[str] = Counter()
        self._behind_threads: Counter[Cause] = Counter()
        """Blocked threads that wait for what another thread holds, and that more threads would not help."""

    def request_ended(self, now: int, latency: int, failure: ExceptionInfo | None) -> None:
        self.responses.append((now, latency))
        if failure:
            self.failures[failure.type] += 1
            self.first_failures.setdefault(failure.type, failure)
        if self._on_change:
            self._on_change(self)

    def waits(self, on: Waitable | None) -> Callable[[], None] | None:
        """Counts a wait for a lock or a semaphore, until the result is called."""
        cause = _cause_of(on)
        return cause and _counted(cause, self._waiters)

    def blocks(self, thread: Thread, on: Waitable | None, how: str) -> list[Callable[[], None]]:
        """Counts a blocked thread, until each of the results is called."""
        endings = [_counted(how + on_line(thread.site), self._blocked)]
        if isinstance(on, Resource) and (cause := _cause_of(on)):
            endings.append(_counted(cause, self._waiters))
            if on.holders and any(each.kind == "thread" for each in (on.holders[0], *on.holders[0].waits_for())):
                endings.append(_counted(cause, self._behind_threads))
        return endings

    def time_passed(self, world: World, now: int, running: int = 0) -> None:
        """Call before anything changes at `now`. `running` is how many threads spent the time interpreting."""
        duration, blocked, queued = now - self.now, self._blocked.total(), world.pool.queued
        computing = world.processors.jobs + running
        reading = Reading(self.now, len(world.threads), blocked, queued + world.host.backlog)
        self.readings.append(reading)
        self.now = now
        self.core_ms += min(computing, world.cores) * duration
        for place, count in self._blocked.items():
            self.blocked_ms[place] += count * duration
        for cause, count in self._waiters.items():
            self.waiting_ms[cause] += count * duration
        self.waiting_ms["cpu", ""] += max(0, computing - world.cores) * duration
        self.waiting_ms["ui-thread", ""] += world.host.backlog * duration
        if queued:
            self.waiting_ms[self._why_queued(blocked, computing)] += queued * duration
        if self._on_change:
            self._on_change(self)

    def _why_queued(self, blocked: int, computing: int) -> Cause:
        if computing >= blocked:
            return "cpu", ""
        return next((cause for cause, count in self._behind_threads.items() if 2 * count > blocked), ("threads", ""))


def _cause_of(on: Waitable | None) -> Cause | None:
    return (on.kind, on.name) if on and (on.kind == "semaphore" or on.kind == "lock") else None


def _counted(key: Key, counter: Counter[Key]) -> Callable[[], None]:
    def end() -> None:
        counter[key] -= 1
        if not counter[key]:
            del counter[key]

    counter[key] += 1
    return end

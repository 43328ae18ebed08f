"""CPU work. With more of it than cores, every job slows down alike, as under time slicing."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import ceil

from movenext.runtime.clock import Alarm, Clock

_ROUNDING = 1e-6


class Processors:
    def __init__(self, clock: Clock, cores: int) -> None:
        self._clock = clock
        self._cores = cores
        self._served = 0.0
        """The CPU time that a job would have had if it had always been running."""
        self._served_at = 0
        self._jobs: list[tuple[float, int, Callable[[], object]]] = []
        self._started = 0
        self._alarm: Alarm | None = None

    @property
    def jobs(self) -> int:
        return len(self._jobs)

    @property
    def use(self) -> float:
        return min(1.0, len(self._jobs) / self._cores)

    def start(self, duration: int, finish: Callable[[], object]) -> None:
        self._catch_up()
        self._started += 1
        heappush(self._jobs, (self._served + duration, self._started, finish))
        self._set_alarm()

    def _slowdown(self) -> float:
        return max(1.0, len(self._jobs) / self._cores)

    def _catch_up(self) -> None:
        self._served += (self._clock.now - self._served_at) / self._slowdown()
        self._served_at = self._clock.now

    def _set_alarm(self) -> None:
        if self._alarm:
            self._clock.cancel(self._alarm)
        if self._jobs:
            remaining = (self._jobs[0][0] - self._served) * self._slowdown()
            self._alarm = self._clock.set(max(0, ceil(remaining - _ROUNDING)), self._finish_first)

    def _finish_first(self) -> None:
        self._catch_up()
        heappop(self._jobs)[2]()
        self._set_alarm()

"""The simplest schedules first: those with no preemption, then with one, then with two."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from movenext.analysis.search.attempts import Attempt, Attempts
from movenext.runtime.chooser import Chooser, Departures, Option


class Following(Chooser):
    """A chooser that makes those of the `planned` departures that it can, and lists the choices that it met."""

    def __init__(self, races_clock: bool, planned: Departures) -> None:
        super().__init__(races_clock)
        self._planned = planned
        self._met: list[tuple[int, bool]] = []

    def choose(self, options: Sequence[Option], is_preemption: bool) -> int:
        self._met.append((len(options), is_preemption))
        index = self._planned.get(self.position, 0)
        return index if index < len(options) else 0

    def variations(self, by_preemption: bool) -> Iterator[Departures]:
        """The schedules with one more departure, placed after all of these so that no schedule is reached twice."""
        for position in range(max(self.departures, default=-1) + 1, len(self._met)):
            count, is_preemption = self._met[position]
            if is_preemption == by_preemption:
                for index in range(1, count):
                    yield self.departures | {position: index}


def simplest_first(attempts: Attempts, most_preemptions: int, runs_per_bound: int) -> Iterator[Attempt]:
    """Runs by number of preemptions. Within a bound, those with fewer departures come first."""
    queue: deque[Iterable[Departures]] = deque([[{}]])
    for _ in range(most_preemptions + 1):
        next_bound: deque[Iterable[Departures]] = deque()
        for _, planned in zip(range(runs_per_bound), _drain(queue), strict=False):
            chooser = Following(attempts.races_clock, planned)
            yield attempts.make(chooser)
            queue.append(chooser.variations(by_preemption=False))
            next_bound.append(chooser.variations(by_preemption=True))
        queue = next_bound


def _drain(queue: deque[Iterable[Departures]]) -> Iterator[Departures]:
    while queue:
        yield from queue.popleft()

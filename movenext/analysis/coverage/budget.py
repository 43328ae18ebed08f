"""How much an answer may cost beyond its default runs, and what is given up as that is spent."""

from collections.abc import Iterable, Iterator

from movenext.analysis.observation import Observation
from movenext.effort import Effort

_AT_LEAST = 1_500_000
_PER_WAIT = 10_000
_THOROUGH_SHARE = 0.3
_SHARE_FOR_FIXES = 0.5
OVERDRAFT = 1.5
"""The share for what the answer is told by: a run that completes, and the guesses that a fault needs."""


class Budget:
    def __init__(self, effort: Effort, waits: int, is_brief: bool) -> None:
        self._effort = effort
        self._start, self._size = effort.spent, _AT_LEAST + _PER_WAIT * waits
        self._is_always_brief = is_brief

    @property
    def _share_spent(self) -> float:
        return (self._effort.spent - self._start) / self._size

    @property
    def is_brief(self) -> bool:
        """Whether to try fewer routes to each await, and name fewer guesses."""
        return self._is_always_brief or self._share_spent > _THOROUGH_SHARE

    def has_room(self, share: float = 1) -> bool:
        return self._share_spent < share

    def within(self, runs: Iterable[Observation], share: float = 1) -> Iterator[Observation]:
        """Yields runs while the budget lasts. They are made lazily, so the rest cost nothing."""
        for seen in runs:
            yield seen
            if not self.has_room(share):
                return

    def fixes(self, wanted: int) -> int:
        """How many faults can have their fixes checked. Each costs a search as long as this one."""
        return min(wanted, int(_SHARE_FOR_FIXES / self._share_spent)) if self._share_spent else wanted

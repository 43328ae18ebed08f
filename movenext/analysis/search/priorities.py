"""Seeded random schedules, for where there are too many to try them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from movenext.analysis.search.attempts import Attempt, Attempts
from movenext.runtime.chooser import Chooser, Option

_SWITCH_RATES = (1.0, 0.3, 0.1, 0.02)
"""How likely the running thread is to get a new priority at a step. Some faults need many switches, and some few."""


class _Prioritized(Chooser):
    """Runs the option with the highest priority, which lets one thread get far ahead of another."""

    def __init__(self, races_clock: bool, seed: int) -> None:
        super().__init__(races_clock)
        self._draw = Random(seed).random
        self._switch_rate = _SWITCH_RATES[seed % len(_SWITCH_RATES)]
        self._priorities: dict[Option, float] = {}
        self._running = 0.5

    def choose(self, options: Sequence[Option], is_preemption: bool) -> int:
        draw = self._draw
        known = {} if self._switch_rate == 1 else self._priorities
        if is_preemption and draw() >= self._switch_rate:
            known[options[0]] = self._running
        priorities = [known[option] if option in known else draw() for option in options]
        self._running = max(priorities)
        index = priorities.index(self._running)
        self._priorities = dict(zip(options, priorities, strict=True))
        del self._priorities[options[index]]
        return index


def at_random(attempts: Attempts) -> Iterator[Attempt]:
    return (attempts.make(_Prioritized(attempts.races_clock, seed)) for seed in count())

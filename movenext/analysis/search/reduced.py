"""Every schedule, less those that differ only in the order of steps that share nothing.

This is a depth-first search with sleep sets, which tries another option only where a run showed a race: the source
sets of Abdulla, Aronis, Jonsson and Sagonas, "Optimal dynamic partial order reduction" (2014).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from movenext.analysis.search.attempts import Attempt, Attempts
from movenext.analysis.search.steps import Recorder, Step, races
from movenext.runtime.chooser import Abandoned, Chooser, Option
from movenext.runtime.clock import Alarm, Clock
from movenext.runtime.tasks import Task
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import current_world

_MOST_STEPS = 5_000
"""The limit on steps in one run, since finding its races takes quadratic time."""


class _Sleeper:
    """An option in the sleep set. It has been tried, and shows nothing new until something that conflicts runs."""

    __slots__ = ("accesses", "known", "unknown")

    def __init__(self, step: Step, kinds: Sequence[type]) -> None:
        self.known = step.known
        self.accesses = {location: writes for location, writes in step.accesses.items() if location < step.known}
        self.unknown: dict[type, bool] = {}
        """Types of the locations that the step was first to use.

        Their numbers differ in other runs, so only the type is kept.
        """
        for location, is_write in step.accesses.items():
            if location >= step.known and location not in step.new:
                self.unknown[kinds[location]] = is_write or self.unknown.get(kinds[location], False)

    def is_woken_by(self, step: Step, kinds: Sequence[type]) -> bool:
        for location, is_write in step.accesses.items():
            writes = self.accesses.get(location) if location < self.known else self.unknown.get(kinds[location])
            if writes is not None and (writes or is_write):
                return True
        return False


class _Branch:
    """One decision on the way down."""

    __slots__ = ("asleep", "option", "wanted")

    def __init__(self, option: int, asleep: dict[int, _Sleeper]) -> None:
        self.option = option
        self.asleep = asleep
        self.wanted: list[int] = []

    def want_one_of(self, options: Sequence[int]) -> None:
        if options and not any(each == self.option or each in self.asleep or each in self.wanted for each in options):
            self.wanted.append(options[0])


class _Orderings(Struct, frozen=True):
    """The orders that a search varies only once a run has shown that they may matter. It then starts again."""

    clock: bool = False
    """Whether to reorder two timers that share nothing else. That matters once the program reads the time."""
    when_all: bool = False
    handovers: bool = False


class _Descent(Recorder):
    """Follows `path`, and then extends it with the first option that is awake."""

    def __init__(self, races_clock: bool, path: list[_Branch], orderings: _Orderings) -> None:
        super().__init__(races_clock)
        self._path = path
        self._index = 0
        self._orderings = orderings
        self._handovers: dict[object, int] = {}
        self.most_steps = _MOST_STEPS
        self.preempts_when_all = orderings.when_all
        self.is_redundant = False

    def orderings_needed(self) -> _Orderings:
        orderings = self._orderings
        return _Orderings(
            orderings.clock or Clock in self.kinds,
            orderings.when_all or (self.when_all_matters and self.races_clock),
            orderings.handovers or self.handover_matters or self._has_seen_inner_task(),
        )

    def _has_seen_inner_task(self) -> bool:
        """Whether a task that was handed over was used by any step but the handover and its own end."""
        return any(sum(inner in step.accesses for step in self.steps) > 2 for inner in self._handovers.values())

    def note_handover(self, outer: object, inner: object) -> None:
        if not self._orderings.handovers:
            self._handovers[outer] = self.number(inner)

    def _is_handing_over(self, option: Option) -> bool:
        location = option.access[0] if isinstance(option, Thread) and option.access else None
        return isinstance(location, Task) and location in self._handovers

    def prepare(self, step: Step) -> None:
        path = self._path
        if step.index == len(path):
            before = path[-1].asleep.items() if path else ()
            asleep = {option: each for option, each in before if not each.is_woken_by(self.step, self.kinds)}
            option = next((option for option in step.offered if option not in asleep), None)
            if option is None:
                self.is_redundant = True
                raise Abandoned
            path.append(_Branch(option, asleep))
        self._index = step.offered.index(path[step.index].option)

    def choose(self, options: Sequence[Option], is_preemption: bool) -> int:
        return self._index

    def pick(self, options: Sequence[Option], is_preemption: bool) -> Option:
        if is_preemption and self._handovers and self._is_handing_over(options[0]):
            self._index = 0
            return Chooser.pick(self, options, is_preemption)  # A choice of the schedule, but no step of the search.
        if not self._orderings.clock:
            return super().pick(options, is_preemption)
        clock = current_world().clock
        if any(isinstance(each, Alarm) and each not in self.offers for each in options):
            self.note(clock, is_write=False)  # When a timer is due depends on when it was set.
        chosen = super().pick(options, is_preemption)
        if isinstance(chosen, Alarm):
            self.note(clock)
        return chosen


class ReducedSearch:
    def __init__(self, attempts: Attempts) -> None:
        self._attempts = attempts
        self.is_complete = False
        """Whether it has been through every schedule, and followed each to its end."""
        self.was_cut_short = False
        """Whether some run was too long to follow."""

    def __iter__(self) -> Iterator[Attempt]:
        path: list[_Branch] = []
        orderings = _Orderings()
        while True:
            descent = _Descent(self._attempts.races_clock, path, orderings)
            first_new = len(path) - 1
            attempt = self._attempts.make(descent)
            del path[len(descent.steps) :]
            if attempt.run:
                descent.close(attempt.run, self._attempts.is_fragment)
            self.was_cut_short |= attempt.run.outcome == "limit" if attempt.run else not descent.is_redundant
            if (needed := descent.orderings_needed()) != orderings:
                orderings, path = needed, []
            else:
                _plan(path, descent, first_new)
                if not _backtrack(path, descent):
                    self.is_complete = not self.was_cut_short
                    yield attempt
                    return
            yield attempt


def _plan(path: Sequence[_Branch], descent: _Descent, first_new: int) -> None:
    """For each race, asks for a schedule in which the later step comes first."""
    steps = descent.steps
    for earlier, later in races(steps, descent.joined):
        if later.index >= first_new:
            openings = _openings(steps, earlier, later)
            path[earlier.index].want_one_of([option for option in openings if option in earlier.offered])
    for step in steps[max(first_new, 0) :]:
        for option in step.withdrawn:
            path[step.index].want_one_of([option])


def _openings(steps: Sequence[Step], earlier: Step, later: Step) -> list[int]:
    """What could run in place of `earlier`, on the way to `later`. Those that lead straight there come first."""
    moved, openings = 0, []
    for step in steps[earlier.index + 1 : later.index + 1]:
        if step is later or not step.past >> earlier.index & 1:
            if not step.past & moved:
                openings.append(step)
            moved |= 1 << step.index
    openings.sort(key=lambda step: not (step is later or later.past >> step.index & 1))
    return [step.option for step in openings]


def _backtrack(path: list[_Branch], descent: _Descent) -> bool:
    """Turns the deepest decision that has an option left to try. False if none has."""
    while path and not path[-1].wanted:
        path.pop()
    if not path:
        return False
    branch = path[-1]
    branch.asleep[branch.option] = _Sleeper(descent.steps[len(path) - 1], descent.kinds)
    branch.option = branch.wanted.pop(0)
    return True

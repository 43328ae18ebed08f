"""A run as a list of steps, each with the shared state that it used, and which of them had to come before which."""

from __future__ import annotations

import sys
from collections.abc import Container, Iterator, Sequence

from movenext.runtime.chooser import OUTPUT, Abandoned, Chooser, Option
from movenext.runtime.clock import Alarm
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import current_world
from movenext.trace.run import Run
from movenext.values.objects import Reference


class Step:
    """What runs from one scheduling decision to the next.

    Locations and options are numbered as they are first seen, so two runs agree on them up to where they part.
    """

    ends_run = False
    enters: int | None = None
    """The lock that it begins by entering."""
    approaches: int | None = None
    """The lock that its thread enters next."""
    takes: tuple[int, ...] = ()
    frees: tuple[int, ...] = ()

    def __init__(self, index: int, offered: list[int], known: int) -> None:
        self.index = index
        self.offered = offered
        """The options that there were. An option keeps its number until it is taken or withdrawn."""
        self.known = known
        """How many numbers had been given out before it began."""
        self.option = -1
        self.causes: tuple[int, ...] = ()
        """The steps without which it would not have been an option."""
        self.accesses: dict[int, bool] = {}
        """Whether it wrote each location that it used."""
        self.new: set[int] = set()
        """The locations that it made."""
        self.withdrawn: list[int] = []
        """The options that it took away, as by stopping a timer."""
        self.past = 0
        """A bit for each step that happens before it. `races` works this out."""


class Recorder(Chooser):
    def __init__(self, races_clock: bool) -> None:
        super().__init__(races_clock)
        self.steps: list[Step] = []
        self.step = Step(-1, [], 0)
        """The one that is running. The host acts before the first."""
        self.kinds: list[type] = []
        """The type of each thing that has a number."""
        self.most_steps = sys.maxsize
        self._numbers: dict[object, int] = {}
        self._kept: list[object] = []
        """Keeps numbered objects alive, so that no other object takes the identity of one."""
        self.offers: dict[Option, int] = {}
        self._is_thread_running = False
        self._causes: dict[int, tuple[int, ...]] = {}
        self._latest: dict[Option, int] = {}
        """Each thread's latest step."""
        self._arrivals: dict[object, list[int]] = {}
        self.joined: set[int] = set()
        self._rang_at = 0

    def number(self, location: object) -> int:
        if type(location) is Reference:
            key: object = id(location.storage), location.index
        else:
            key = (id(location[0]), location[1]) if type(location) is tuple else id(location)
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = len(self.kinds)
            self.kinds.append(type(location))
            self._kept.append(location)
        return number

    def note(self, location: object, is_write: bool = True) -> None:
        number, accesses = self.number(location), self.step.accesses
        accesses[number] = is_write or accesses.get(number, False)

    def note_new(self, location: object) -> None:
        self.step.new.add(self.number(location))

    def note_arrival(self, meeting: object) -> None:
        self._arrivals.setdefault(meeting, []).append(self.step.index)

    def note_joined(self, location: object) -> None:
        self.joined.add(self.number(location))

    def note_lock(self, lock: object, is_held: bool) -> None:
        if is_held:
            self.step.takes += (self.number(lock),)
        else:
            self.step.frees += (self.number(lock),)

    def pick(self, options: Sequence[Option], is_preemption: bool) -> Option:
        finished = self.step
        if len(self.steps) >= self.most_steps:
            raise Abandoned
        if self._is_thread_running:
            thread = current_world().running
            self._latest[thread] = finished.index
            if thread.approaching:
                finished.approaches = self.number(thread.approaching)
        before = self.offers
        self.offers = {option: before.pop(option) if option in before else self._offer(option) for option in options}
        for number in before.values():
            finished.withdrawn.append(number)
            finished.accesses[number] = True
        step = Step(len(self.steps), list(self.offers.values()), len(self.kinds))
        self.prepare(step)
        chosen = super().pick(options, is_preemption)
        step.option = self.offers.pop(chosen)
        step.accesses[step.option] = True
        step.causes = self._causes.pop(step.option)
        if isinstance(chosen, Alarm) and not self.races_clock:
            # The clock waits for every thread, so nothing races across it.
            step.causes = tuple(range(self._rang_at, step.index))
            self._rang_at = step.index
        if isinstance(chosen, Thread) and chosen.approaching:
            step.enters = self.number(chosen.approaching)
        self._is_thread_running = not isinstance(chosen, Alarm)
        self.steps.append(step)
        self.step = step
        return chosen

    def prepare(self, step: Step) -> None:
        """Called before the choice of what `step` will run, while `self.step` is still the one before."""

    def _offer(self, option: Option) -> int:
        causes = [self.step.index]
        if isinstance(option, Thread):
            causes += [self._latest.get(option, -1), *self._arrivals.get(option.meeting, ())]
            if option.access:
                self.number(option.access[0])
        number = len(self.kinds)
        self.kinds.append(Step)
        self.step.new.add(number)
        self._causes[number] = tuple(cause for cause in causes if cause >= 0)
        return number

    def close(self, run: Run, is_fragment: bool) -> None:
        """The end of the process cuts off whatever else could have run, which matters only if that would print."""
        if run.outcome in ("exception", "limit") or self.offers or (run.outcome == "completed" and not is_fragment):
            self.step.ends_run = True
            self.step.accesses.setdefault(self.number(OUTPUT), False)
            self.step.withdrawn += self.offers.values()


def races(steps: Sequence[Step], joined: Container[int]) -> Iterator[tuple[Step, Step]]:
    """The pairs of steps that conflict, and that could have come the other way round. Fills in each `past`."""
    writers: dict[int, int] = {}
    readers: dict[int, list[int]] = {}
    acquirers: dict[int, Step] = {}
    for step in steps:
        conflicts: list[int] = []
        causes = list(step.causes)
        for location, is_write in step.accesses.items():
            if location in writers:
                (causes if location in joined else conflicts).append(writers[location])
            if is_write:
                writers[location] = step.index
                conflicts += readers.pop(location, ())
            elif location not in joined:
                readers.setdefault(location, []).append(step.index)
        past = 0
        for cause in causes:
            past |= steps[cause].past | 1 << cause
        racing = []
        for conflict in sorted(conflicts, reverse=True):
            if not past >> conflict & 1:
                past |= steps[conflict].past | 1 << conflict
                racing.append(steps[conflict])
        step.past = past
        for earlier in racing:
            if step.enters not in earlier.frees:
                yield earlier, step
        # Nobody can enter a lock before it is freed, but a thread could have reached it before it was taken.
        acquirers.update((lock, step) for lock in step.takes)
        acquirer = acquirers.get(step.approaches) if step.approaches is not None else None
        if acquirer and acquirer is not step and not past >> acquirer.index & 1:
            yield acquirer, step

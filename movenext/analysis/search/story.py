"""What had to happen for a schedule, in the user's own names and lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from movenext.analysis.search.steps import Recorder, Step, races
from movenext.runtime.chooser import Option, Replay
from movenext.runtime.clock import Alarm
from movenext.runtime.tasks import Task
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import current_thread
from movenext.values.objects import Reference
from movenext.values.strand import Site

if TYPE_CHECKING:
    from movenext.pipeline import Snippet
    from movenext.semantics.program import Entry

_MOST_SENTENCES = 6
_MOST_STEPS = 20_000
_LONGEST_QUOTE = 50
_IN_ORDER = "Queued work started at once and oldest first, with no wait for a pool thread."


def what_had_to_happen(snippet: Snippet, entry: Entry, schedule: str) -> list[str]:
    """A sentence for each race that the schedule turned round, in order. None for the default schedule."""
    if not schedule:
        return []
    witness = _Witness(schedule)
    witness.close(snippet.run_entry(entry, "outcome", chooser=witness), snippet.lowered.is_fragment)
    sentences = list(dict.fromkeys(_Teller(witness, snippet.source.text).sentences())) or [_IN_ORDER]
    if len(sentences) > _MOST_SENTENCES:
        sentences[_MOST_SENTENCES - 1 :] = [f"And {len(sentences) - _MOST_SENTENCES + 1} more of the kind."]
    return sentences


class _Deed(Struct):
    """One access."""

    actor: str
    location: object
    is_write: bool
    site: Site | None


class _Witness(Recorder):
    def __init__(self, schedule: str) -> None:
        self._replay = Replay(schedule)
        super().__init__(self._replay.races_clock)
        self.deeds: dict[tuple[int, int], _Deed] = {}
        """By step and location."""
        self.openings: dict[int, str] = {}
        """What taking each option does, as in `the timer of Task.Delay(10) fired`."""
        self.turns: list[Step] = []
        """The steps at which the schedule departs."""

    def begin(self, fingerprint: str) -> None:
        self._replay.begin(fingerprint)

    def choose(self, options: Sequence[Option], is_preemption: bool) -> int:
        return options.index(self._replay.pick(options, is_preemption))

    def pick(self, options: Sequence[Option], is_preemption: bool) -> Option:
        chosen = super().pick(options, is_preemption)
        for option, number in zip(options, self.step.offered, strict=True):
            if number not in self.openings:
                self.openings[number] = _opening(option)
        if chosen is not options[0]:
            self.turns.append(self.step)
        return chosen

    def note(self, location: object, is_write: bool = True) -> None:
        super().note(location, is_write)
        thread = current_thread()
        deed = _Deed(thread.name if thread.id else "", location, is_write, thread.site)
        self.deeds.setdefault((self.step.index, self.number(location)), deed)


def _on_line(site: Site | None) -> str:
    return f" on line {site.line}" if site and site.line else ""


def _opening(option: Option) -> str:
    if isinstance(option, Alarm):
        return option.describe()
    if isinstance(option, Thread):
        return f"{option.name} went on{_on_line(option.site)}" if option.has_begun else f"{option.name} started"
    verbs = {"timer": "fired", "io": "finished", "call": "resumed"}
    return f"{option.name}{_on_line(option.place)} {verbs.get(option.kind, 'started')}"


class _Teller:
    def __init__(self, witness: _Witness, text: str) -> None:
        self._witness = witness
        self._text = text
        self._steps = witness.steps[:_MOST_STEPS]
        self._races = list(races(self._steps))
        self._taken = {step.option: step for step in self._steps}

    def sentences(self) -> Iterator[str]:
        for turn in self._witness.turns[: 10 * _MOST_SENTENCES]:
            clause = self._tell(turn)
            yield (
                (clause[0].upper() if clause.startswith(("the ", "pool ", "thread ")) else clause[0]) + clause[1:] + "."
            )

    def _tell(self, turn: Step) -> str:
        """The first race in which what was passed over, or what it led to, lost to what went in its place."""
        openings, passed_over = self._witness.openings, turn.offered[0]
        held_back = self._taken.get(passed_over)
        if held_back:
            for earlier, later in self._races:
                is_turned = earlier.index >= turn.index and not _follows(earlier, held_back)
                if is_turned and _follows(later, held_back) and (clause := self._tell_race(earlier, later)):
                    return clause
        elif self._steps[-1].ends_run and passed_over in self._steps[-1].withdrawn:
            return f"the process ended before {openings[passed_over]}"
        return f"{openings[turn.option]} before {openings[passed_over]}"

    def _tell_race(self, earlier: Step, later: Step) -> str | None:
        deeds = self._witness.deeds
        for location in later.accesses:
            first, second = deeds.get((earlier.index, location)), deeds.get((later.index, location))
            if first and second and (first.is_write or second.is_write) and self._is_worth_telling(first, second):
                if self._splits_update(earlier, later, location):
                    where = "" if _on_line(first.site) == _on_line(second.site) else _on_line(first.site)
                    action = f"{'wrote' if first.is_write else 'read'} {self._quote(first.site)}{where}"
                    return f"{first.actor} {action} between {second.actor}'s read and write{_on_line(second.site)}"
                return f"{self._tell_deed(first, earlier)} before {self._tell_deed(second, later)}"
        if later.ends_run and (deed := next((each for (at, _), each in deeds.items() if at == earlier.index), None)):
            return f"{self._tell_deed(deed, earlier)} before the process ended"
        return None

    @staticmethod
    def _is_worth_telling(*deeds: _Deed) -> bool:
        """The runtime's own bookkeeping is not."""
        return all(isinstance(deed.location, Task) or not deed.actor or _on_line(deed.site) for deed in deeds)

    def _splits_update(self, earlier: Step, later: Step, location: int) -> bool:
        write = self._witness.deeds[later.index, location]
        reads = (self._witness.deeds.get((cause, location)) for cause in later.causes if cause < earlier.index)
        return (
            isinstance(write.location, Reference)
            and write.is_write
            and any(read and not read.is_write and _on_line(read.site) == _on_line(write.site) for read in reads)
        )

    def _tell_deed(self, deed: _Deed, step: Step) -> str:
        location, where = deed.location, _on_line(deed.site)
        if not deed.actor:
            return self._witness.openings[step.option]
        if isinstance(location, Task) and not (deed.is_write and location.origin == "source" and where):
            if deed.is_write:
                return f"{location.name}{_on_line(location.place)} finished"
            return f"{deed.actor} checked on {location.name}{where}"
        quote = self._quote(deed.site)
        if isinstance(location, Reference) and not quote.endswith(")`"):
            return f"{deed.actor} {'wrote' if deed.is_write else 'read'} {quote}{where}"
        return f"{deed.actor} reached {quote}{where}"

    def _quote(self, site: Site | None) -> str:
        code = self._text[site.span.start : site.span.end].partition("\n")[0].strip() if site else ""
        return f"`{code if len(code) <= _LONGEST_QUOTE else code[: _LONGEST_QUOTE - 3] + '...'}`"


def _follows(step: Step, origin: Step) -> bool:
    return step is origin or bool(step.past >> origin.index & 1)

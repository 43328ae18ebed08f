"""What had to happen for a schedule, in the user's own names and lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from movenext.analysis.search.steps import Recorder, Step, races
from movenext.analysis.wording import capital
from movenext.runtime.chooser import Option, Replay
from movenext.runtime.clock import Alarm
from movenext.runtime.tasks import Task
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import Resource, current_thread, on_line
from movenext.values.objects import Reference
from movenext.values.strand import Site

if TYPE_CHECKING:
    from movenext.pipeline import Snippet
    from movenext.semantics.program import Entry

_MOST_SENTENCES = 6
_STEPS_TOLD = 1_000
_LONGEST_QUOTE = 50
_IN_ORDER = "Queued work started at once and oldest first, with no wait for a pool thread."
_AND_SO_ON = "More switches of the kind follow."


def what_had_to_happen(snippet: Snippet, entry: Entry, schedule: str) -> list[str]:
    """A sentence for each race that the schedule turned round, in order. The default schedule has none."""
    if not schedule:
        return []
    recorder = _AccessRecorder(schedule)
    recorder.close(snippet.run_entry(entry, "outcome", chooser=recorder), snippet.lowered.is_fragment)
    sentences: dict[str, None] = {}
    for clause in _Narrator(recorder, snippet.source.text).clauses():
        sentence = f"{capital(clause)}."
        if len(sentences) == _MOST_SENTENCES and sentence not in sentences:
            return [*sentences, _AND_SO_ON]
        sentences[sentence] = None
    return list(sentences) or [_IN_ORDER]


class _UserAccess(Struct):
    """An access that the user would know of, unlike the runtime's own bookkeeping."""

    step: Step
    thread: Thread
    location: object
    number: int
    is_write: bool
    site: Site | None


class _AccessRecorder(Recorder):
    def __init__(self, schedule: str) -> None:
        self._replay = Replay(schedule)
        super().__init__(self._replay.races_clock)
        self.preempts_when_all, self.splits_adds = self._replay.preempts_when_all, self._replay.splits_adds
        self.user_accesses: list[_UserAccess] = []
        self.openings: dict[int, str] = {}
        """What taking each option means, as in `Task.Delay(10) on line 3 fired`."""
        self.turns: list[Step] = []
        """The steps at which the schedule departs."""
        self.resumptions: dict[Step, Step] = {}
        """For each turn, the step in which what it passed over ran after all."""
        self._passed_over: dict[Option, list[Step]] = {}

    def begin(self, fingerprint: str) -> None:
        self._replay.begin(fingerprint)

    def choose(self, options: Sequence[Option], is_preemption: bool) -> int:
        return options.index(self._replay.pick(options, is_preemption))

    def pick(self, options: Sequence[Option], is_preemption: bool) -> Option:
        chosen = super().pick(options, is_preemption)
        self.resumptions.update((turn, self.step) for turn in self._passed_over.pop(chosen, ()))
        if chosen is not options[0]:
            self.turns.append(self.step)
            self._passed_over.setdefault(options[0], []).append(self.step)
            self.openings[self.step.offered[0]] = _opening(options[0])
        if chosen is not options[0] or isinstance(chosen, Alarm):
            self.openings[self.step.option] = _opening(chosen)
        return chosen

    def note(self, location: object, is_write: bool = True) -> None:
        super().note(location, is_write)
        thread = current_thread()
        is_touch = thread.access is not None and thread.access[0] is location and on_line(thread.site)
        is_timeout = thread is thread.world.hub and isinstance(location, Task | Resource)
        if self.steps and (is_touch or is_timeout or (is_write and isinstance(location, Task))):
            self.user_accesses.append(
                _UserAccess(self.step, thread, location, self.number(location), is_write, thread.site)
            )


def _opening(option: Option) -> str:
    if isinstance(option, Alarm):
        return option.describe()
    if not isinstance(option, Thread):
        verbs = {"timer": "fired", "io": "finished", "call": "resumed"}
        return f"{option.name}{on_line(option.place)} {verbs.get(option.kind, 'started')}"
    if option.site and option.site.line:
        return f"{option.name} got past line {option.site.line}"
    if option.access and isinstance(task := option.access[0], Task):
        return f"{task.name}{on_line(task.place)} finished"
    return f"{option.name} {'went on' if option.has_stack else 'started'}"


def _follows(step: Step, origin: Step) -> bool:
    return step is origin or bool(step.past >> origin.index & 1)


def _conflict(first: _UserAccess, second: _UserAccess) -> bool:
    is_own_doing = first.thread is second.thread and first.thread.role != "pool"
    is_before = first.step.index < second.step.index
    return is_before and first.number == second.number and (first.is_write or second.is_write) and not is_own_doing


class _Narrator:
    def __init__(self, recorder: _AccessRecorder, text: str) -> None:
        self._recorder = recorder
        self._text = text
        self._last = recorder.step
        for _ in races(recorder.steps[:_STEPS_TOLD], recorder.joined):
            pass
        self._user_accesses = [access for access in recorder.user_accesses if access.step.index < _STEPS_TOLD]

    def clauses(self) -> Iterator[str]:
        return map(self._tell, self._recorder.turns[: 10 * _MOST_SENTENCES])

    def _tell(self, turn: Step) -> str:
        """A sentence on how what was passed over, or what it led to, lost a race to what went in its place."""
        chosen, passed_over = (self._recorder.openings[option] for option in (turn.option, turn.offered[0]))
        held_back = self._recorder.resumptions.get(turn)
        if held_back is None:
            is_cut_off = self._last.ends_run and turn.offered[0] in self._last.withdrawn
            return f"{chosen}{', and the process ended' if is_cut_off else ''} before {passed_over}"
        # A timer that is only due has done nothing yet, so what it leads to counts too.
        gains = [
            access
            for access in self._user_accesses
            if turn.index <= access.step.index < held_back.index
            or (_follows(access.step, turn) and not _follows(access.step, held_back))
        ]
        losses = [access for access in self._user_accesses if _follows(access.step, held_back)]
        for second in sorted(losses, key=self._remoteness):
            for first in gains:
                if _conflict(first, second):
                    return self._tell_race(first, second)
        if gains and held_back.ends_run:
            return f"{self._tell_access(gains[0])} before the process ended"
        return f"{chosen} before {'an earlier one did' if passed_over == chosen else passed_over}"

    def _remoteness(self, access: _UserAccess) -> tuple[bool, int]:
        """A sort key, likeliest culprit first.

        Tasks finish in every race, and a variable is likelier than the call before it.
        """
        return isinstance(access.location, Task), access.step.index - 2 * (
            self._is_variable(access) and access.is_write
        )

    def _tell_race(self, first: _UserAccess, second: _UserAccess) -> str:
        if first.thread is second.thread and not isinstance(first.location, Task):
            return f"{self._tell_access(first)} before, in a later work item, it {self._tell_act(second)}"
        if read := self._interrupted_read(first, second):
            reading, writing = on_line(read.site), on_line(second.site)
            update = f"read and write{writing}" if reading == writing else f"read{reading} and its write{writing}"
            intrusion = self._tell_access(first).removesuffix(writing if reading == writing else "")
            return f"{intrusion} between {second.thread.name}'s {update}"
        location = first.location
        if isinstance(location, Resource) and location.kind == "lock" and first.step.takes:
            taking = f"{first.thread.name} took the lock{on_line(first.site)}"
            return f"{taking} before {second.thread.name} reached the same lock{on_line(second.site)}"
        return f"{self._tell_access(first)} before {self._tell_access(second)}"

    def _interrupted_read(self, first: _UserAccess, second: _UserAccess) -> _UserAccess | None:
        """The read that `second` writes on the strength of, if `first` came between them."""
        if not second.is_write or not self._is_variable(second):
            return None
        own = (
            each
            for each in reversed(self._user_accesses)
            if each.thread is second.thread and each.number == second.number
        )
        previous = next((each for each in own if each.step.index < second.step.index), None)
        return previous if previous and not previous.is_write and previous.step.index < first.step.index else None

    def _is_variable(self, access: _UserAccess) -> bool:
        return isinstance(access.location, Reference) and not self._quote(access.site).endswith((")`", "...`"))

    def _tell_access(self, access: _UserAccess) -> str:
        location, where = access.location, on_line(access.site)
        if not access.thread.id:
            return self._recorder.openings.get(access.step.option, "time passed")
        if isinstance(location, Task) and access.is_write and not (location.origin == "source" and where):
            return f"{location.name}{on_line(location.place)} finished"
        return f"{access.thread.name} {self._tell_act(access)}"

    def _tell_act(self, access: _UserAccess) -> str:
        verb = ("wrote" if access.is_write else "read") if self._is_variable(access) else "reached"
        return f"{verb} {self._quote(access.site)}{on_line(access.site)}"

    def _quote(self, site: Site | None) -> str:
        code = self._text[site.span.start : site.span.end].partition("\n")[0].strip() if site else ""
        if len(code) > _LONGEST_QUOTE:
            return f"`{code[: _LONGEST_QUOTE - 3]}...`"
        return f"`{code}{')' * (code.count('(') - code.count(')'))}`"

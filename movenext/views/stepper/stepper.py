"""A run that can be looked at from any step. Stepping back is a smaller index."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from movenext.analysis.assumptions import assumptions
from movenext.pipeline import Snippet
from movenext.semantics.program import Entry
from movenext.trace import events as e
from movenext.trace.subjects import HostName
from movenext.views.narration import Narrator
from movenext.views.stepper import panels
from movenext.views.stepper.navigation import Moment, is_stop, navigation_of
from movenext.views.stepper.snapshot import Snapshot
from movenext.views.stepper.state import Key, State, key_of

_FEWEST_EVENTS_PER_CHECKPOINT = 250
_RECORDS_COPIED_PER_EVENT = 20
"""Checkpoints grow further apart as the state grows, which keeps their total size linear in the trace's."""


class Stepper:
    def __init__(self, snippet: Snippet, entry: Entry | None = None, schedule: str | None = None) -> None:
        """Without an entry, it shows the run that `snippet.run` gives."""
        if entry is None:
            entry, outline = snippet.run("outcome")
            schedule = outline.schedule
        self.snippet = snippet
        self.entry = entry
        self.run = snippet.modeled(snippet.replay(entry, schedule, "statements"))
        self.source = snippet.source.text.removesuffix("\n").split("\n")
        self.lowered = snippet.printed.text.removesuffix("\n").split("\n")
        trace = self.run.trace
        self.writes = [event.text for event in trace if type(event) is e.Output]
        self.narrator = Narrator(trace)
        self._positions = [position for position, event in enumerate(trace) if is_stop(event)]
        self.stops = [trace[position] for position in self._positions]
        """The event of each step but the end."""
        self.navigation = navigation_of(self.stops)
        self._state = State(trace)
        self._checkpoints = [self._state.copy()]
        self._lowered_origins: dict[tuple[Key, int], int] = {}
        self._fold_whole_trace()

    def on_host(self, host: HostName) -> Stepper:
        """The same snippet, run again. A schedule fits one host only, so this takes the default one."""
        return Stepper(Snippet(self.snippet.text, replace(self.snippet.given_options, host=host, schedule="")))

    @cached_property
    def moments(self) -> list[Moment]:
        """When each finding arose, in order."""
        from movenext.analysis.sightings import findings

        sightings = sorted(findings(self.snippet, self.entry, self.run), key=lambda sighting: sighting.index)
        return [Moment(f"{each.id}: {each.message}", each.line, self.step_of(each.index)) for each in sightings]

    @cached_property
    def premises(self) -> list[str]:
        """Sentences on what was assumed in order to run it."""
        return assumptions(self.snippet, self.entry, self.run.trace)

    def step_of(self, position: int) -> int:
        """The first step at which the event at this index in `run.trace` has happened."""
        return bisect_left(self._positions, position)

    def output(self, snapshot: Snapshot, last_writes: int | None = None) -> str:
        first = 0 if last_writes is None else max(0, snapshot.writes - last_writes)
        return "".join(self.writes[first : snapshot.writes])

    def at(self, step: int) -> Snapshot:
        kind: Literal["statement", "event", "end"]
        if step == self.navigation.end:
            state, ending = self._state_at(len(self.run.trace)), self.run.ending
            kind, time, thread, line, call = "end", self.run.elapsed_ms, ending.thread, ending.line, 0
            sentence, subject = self.narrator.ending(self.run), None
            hang = panels.hang(ending.waits) if ending.waits else None
        else:
            state, event = self._state_at(self._positions[step] + 1), self.stops[step]
            kind = "statement" if type(event) is e.Statement else "event"
            time, thread, line, subject, hang = event.time, event.thread, event.line, _subject_of(event), None
            call = subject[1] if subject and subject[0] == "call" else event.call
            sentence = self._sentence(event)
        return Snapshot(
            step=step,
            kind=kind,
            time=time,
            thread=thread,
            line=line,
            lowered_line=self._lowered_line(state, thread, line, subject),
            sentence=sentence,
            threads=panels.threads(state),
            queues=panels.queues(state, self.narrator),
            timers=panels.timers(state),
            machines=panels.machines(state, call, self.narrator, self.snippet.printed),
            tasks=panels.tasks(state),
            writes=state.writes,
            hang=hang,
        )

    def _sentence(self, event: e.Event) -> str:
        if type(event) is e.Statement and event.lowered_line:
            return self.narrator.about_to_run(event, self.lowered[event.lowered_line - 1].strip())
        return self.narrator.sentence(event)

    def _lowered_line(self, state: State, thread: int, line: int, subject: Key | None) -> int:
        """Where the thread is, if it is at `line`. Otherwise where the thing that the step is about came from."""
        frames = state.frames_of(thread)
        if frames and frames.at.line == line:
            return frames.at.lowered_line
        printed = self.snippet.printed.source_map
        origin = self._lowered_origins.get((subject, line), 0) if subject else 0
        return origin or next(iter(printed.output_lines(line)), 0)

    def _fold_whole_trace(self) -> None:
        state, trace = self._state, self.run.trace
        for position, event in enumerate(trace):
            if type(event) in _ORIGINS:
                state.advance_to(position + 1)
                subject, frames = _subject_of(event), state.frames_of(event.thread)
                if subject and frames and frames.at.line == event.line:
                    self._lowered_origins.setdefault((subject, event.line), frames.at.lowered_line)
            since = position - self._checkpoints[-1].position
            if since >= _FEWEST_EVENTS_PER_CHECKPOINT and since * _RECORDS_COPIED_PER_EVENT >= len(state):
                state.advance_to(position + 1)
                self._checkpoints.append(state.copy())

    def _state_at(self, position: int) -> State:
        nearest = self._checkpoints[bisect_right(self._checkpoints, position, key=lambda state: state.position) - 1]
        if not nearest.position <= self._state.position <= position:
            self._state = nearest.copy()
        self._state.advance_to(position)
        return self._state


_ORIGINS = frozenset({e.TaskCreated, e.TimerStarted, e.CallSuspended, e.Queued})


def _subject_of(event: e.Event) -> Key | None:
    match event:
        case e.Queued(work=subject) | e.Taken(work=subject) | e.Inlined(work=subject):
            return key_of(subject)
        case e.TimerStarted(timer=subject) | e.TimerEnded(timer=subject):
            return key_of(subject)
        case e.TaskCreated(task=subject) | e.TaskCompleted(task=subject):
            return key_of(subject)
        case e.CallSuspended():
            return "call", event.call
    return None

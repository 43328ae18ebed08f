"""A run that can be looked at from any step. Stepping back is a smaller index."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from movenext.analysis.assumptions import assumptions
from movenext.analysis.report import Explanation
from movenext.pipeline import Snippet
from movenext.semantics.program import Entry
from movenext.trace import events as e
from movenext.trace.run import Run
from movenext.trace.subjects import HostName
from movenext.views.answers import answer_in_brief
from movenext.views.links import hang_of
from movenext.views.narration import Narrator
from movenext.views.stepper.navigation import Moment, Navigation, navigation_of, stops_in
from movenext.views.stepper.panels import Panels
from movenext.views.stepper.places import Place, Places, subject_of
from movenext.views.stepper.snapshot import Panel, QueueRow, Snapshot, StepKind, TaskRow, TimerRow
from movenext.views.stepper.state import State

_FEWEST_EVENTS_PER_CHECKPOINT = 250
_RECORDS_COPIED_PER_EVENT = 20
"""Checkpoints grow further apart as the state grows, which keeps their total size linear in the trace's."""


def on_host(snippet: Snippet, host: HostName) -> Snippet:
    """The same snippet on another host. It uses the default schedule, since a schedule fits only one host."""
    return snippet.with_options(replace(snippet.given_options, host=host, schedule=""))


class Stepper:
    def __init__(
        self, snippet: Snippet, shown: tuple[Entry, Run] | None = None, explanation: Explanation | None = None
    ) -> None:
        """Steps through `shown`, which must have every statement, or else the run that `snippet.run` gives."""
        self.snippet = snippet
        self.explanation = explanation
        self.entry, self.run = shown or snippet.run("statements")
        self.source = snippet.source.text.removesuffix("\n").split("\n")
        self.lowered = snippet.printed.text.removesuffix("\n").split("\n")
        trace = self.run.trace
        self.writes = [event.text for event in trace if type(event) is e.Output]
        self.narrator = Narrator(trace)
        self._positions = stops_in(trace)
        self.stops = [trace[position] for position in self._positions]
        """The event of each step but the end."""
        self._places = Places(trace, snippet.printed.source_map)
        self.navigation = self.navigation_among(range(len(self.stops)))
        self._state = State(trace)
        self._checkpoints = [self._state.copy()]
        self._scheduling: tuple[int, Panel[QueueRow], Panel[TimerRow], Panel[TaskRow]] | None = None
        self._fold_whole_trace()

    @classmethod
    def of_answer(cls, snippet: Snippet) -> Stepper:
        """Steps through the run that shows the answer of `explain`."""
        from movenext.analysis.explain import explain

        explanation = explain(snippet)
        entry = explanation.shown_entry
        return cls(snippet, (entry, snippet.replay(entry, explanation.shown.schedule, "statements")), explanation)

    def on_host(self, host: HostName) -> Stepper:
        return Stepper.of_answer(on_host(self.snippet, host))

    @cached_property
    def moments(self) -> list[Moment]:
        """When each finding arose, in order."""
        from movenext.analysis.moments import findings

        found = sorted(findings(self.snippet, self.entry, self.run), key=lambda finding: finding.index)
        return [Moment(each.id, each.message, each.line, self.step_of(each.index)) for each in found]

    @cached_property
    def premises(self) -> list[str]:
        """Sentences on the answer, its coverage and the guesses that it depends on, and then on what was assumed."""
        answer = answer_in_brief(self.explanation) if self.explanation else ()
        return [*answer, *assumptions(self.snippet, self.entry, self.run.trace)]

    def navigation_among(self, steps: Iterable[int]) -> Navigation:
        """The navigation of a run that had only these steps and its end."""
        return navigation_of([self.stops[step] for step in steps], self._places.of_statement)

    def step_of(self, position: int) -> int:
        """The first step at which the event at this index in `run.trace` has happened."""
        return bisect_left(self._positions, position)

    def output(self, snapshot: Snapshot) -> str:
        return "".join(self.writes[: snapshot.writes])

    def at(self, step: int) -> Snapshot:
        if step == self.navigation.end:
            return self._at_end()
        state, event = self._state_at(self._positions[step] + 1), self.stops[step]
        kind: StepKind = "event"
        if type(event) is e.Statement:
            kind, sentence = "statement", self._about_to_run(event)
        elif type(event) is e.Accessed:
            sentence = self.narrator.access(event, self.snippet.source[event.span]) + "."
        else:
            sentence = self.narrator.sentence(event)
        subject, id = subject_of(event)
        place, call = self._places.of_event(state), id if subject == "call" else 0
        return self._snapshot(state, step, kind, event.time, event.thread, call, place, sentence)

    def _at_end(self) -> Snapshot:
        state, ending = self._state_at(len(self.run.trace)), self.run.ending
        suspended = (id for id, call in state.calls.items() if call.suspension and call.suspension.line == ending.line)
        call, sentence = next(suspended, 0), self.narrator.ending(self.run)
        place = self._places.at(state, ending.thread, ending.line, ending.span, ("call", call))
        seen = self._snapshot(
            state, self.navigation.end, "end", self.run.elapsed_ms, ending.thread, call, place, sentence
        )
        return replace(seen, hang=ending.waits and hang_of(ending.waits, self.narrator))

    def _snapshot(
        self, state: State, step: int, kind: StepKind, time: int, thread: int, call: int, place: Place, sentence: str
    ) -> Snapshot:
        panels = Panels(state, self.narrator, self.snippet.printed, self._positions[step - 1] + 1 if step else 0)
        # Most steps are statements, which leave these three as they were.
        if self._scheduling is None or self._scheduling[0] != state.scheduled:
            self._scheduling = state.scheduled, panels.queues(), panels.timers(), panels.tasks()
        _, queues, timers, tasks = self._scheduling
        return Snapshot(
            step=step,
            kind=kind,
            time=time,
            thread=thread,
            line=place.line,
            lowered_line=place.lowered_line,
            sentence=sentence,
            threads=panels.threads(),
            queues=queues,
            timers=timers,
            machines=panels.machines(call or state.call_on(thread)),
            tasks=tasks,
            writes=state.writes,
            hang=None,
        )

    def _about_to_run(self, event: e.Statement) -> str:
        if not event.lowered_line:
            return self.narrator.sentence(event)
        return self.narrator.about_to_run(event, self.lowered[event.lowered_line - 1])

    def _fold_whole_trace(self) -> None:
        state = self._state
        for position in range(len(self.run.trace)):
            self._places.learn(position, state)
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

"""The source line and the lowered line that each event highlights.

The lowered line always comes from that source line.
"""

from collections.abc import Sequence
from typing import NamedTuple

from movenext.printing.printed import SourceMap
from movenext.source.text import Span
from movenext.trace import events as e
from movenext.views.stepper.state import Key, State, key_of

_RUNNING = -1
_ORIGINS = frozenset({e.TaskCreated, e.TimerStarted, e.Queued})


class Place(NamedTuple):
    """Lines count from 1, and 0 is none."""

    line: int = 0
    lowered_line: int = 0


class Places:
    def __init__(self, trace: Sequence[e.Event], source_map: SourceMap) -> None:
        self._source_map = source_map
        self._origins: dict[Key | Span, int] = {}
        """The lowered line that made each task, timer and work item, by what it is and by its site."""
        self._state_setters = _state_setters(trace)

    def learn(self, position: int, state: State) -> None:
        """Records where an event made something.

        Call it for each position in turn, with a state that has not passed it.
        """
        event = state.trace[position]
        if type(event) in _ORIGINS:
            state.advance_to(position + 1)
            frames = state.frames_of(event.thread)
            if frames and frames.at.line == event.line:
                for key in (subject_of(event), event.span):
                    self._origins.setdefault(key, frames.at.lowered_line)

    def of_statement(self, statement: e.Statement) -> Place:
        return self._consistent(statement.line, statement.lowered_line)

    def of_event(self, state: State) -> Place:
        """The place of the last event that `state` has seen."""
        event = state.trace[state.position - 1]
        if statement := event if type(event) is e.Statement else self._state_setters.get(state.position - 1):
            return self.of_statement(statement)
        if type(event) is e.ThreadUnblocked:
            frames = state.frames_of(event.woken)
            return self.of_statement(frames.at) if frames else Place()
        return self.at(state, event.thread, event.line, event.span, subject_of(event))

    def at(self, state: State, thread: int, line: int, span: Span | None, subject: Key) -> Place:
        """The place of the thread, if it is on `line`. Otherwise, where the subject was suspended or made."""
        frames, call = state.frames_of(thread), state.calls.get(subject[1]) if subject[0] == "call" else None
        if frames and frames.at.lowered_line and frames.at.line == line:
            return self.of_statement(frames.at)
        if call and call.suspension and call.suspension.line == line:
            return self._consistent(line, call.suspended_at)
        origin = self._origins.get(subject) or (span and self._origins.get(span))
        return self._consistent(line, origin or next(iter(self._source_map.output_lines(line)), 0))

    def _consistent(self, line: int, lowered_line: int) -> Place:
        """A place whose two lines correspond.

        A source line that was joined to the one before has no lowered line, and is kept.
        """
        if not lowered_line or (line and not self._source_map.output_lines(line)):
            return Place(line, lowered_line)
        return Place(self._source_map.source_line(lowered_line) or 0, lowered_line)


def subject_of(event: e.Event) -> Key:
    match event:
        case e.Queued(work=subject) | e.Taken(work=subject) | e.Inlined(work=subject):
            return key_of(subject)
        case e.TimerStarted(timer=subject) | e.TimerEnded(timer=subject):
            return key_of(subject)
        case e.TaskCreated(task=subject) | e.TaskCompleted(task=subject):
            return key_of(subject)
    return "call", event.call


def _state_setters(trace: Sequence[e.Event]) -> dict[int, e.Statement]:
    """For each yield and each resumption, by position, the statement that set the machine's state for it.

    Those events happen in code that all of a machine's awaits and yields share, so only this statement tells which.
    """
    points: dict[int, e.Statement] = {}
    latest: dict[int, e.Statement] = {}
    setters: dict[int, tuple[int, e.Statement]] = {}
    resumptions: dict[int, int] = {}
    for position, event in enumerate(trace):
        if type(event) is e.Statement:
            latest[event.call] = event
        elif type(event) is e.CallResumed:
            resumptions[event.call] = position
        elif type(event) is e.CallYielded and event.call in setters:
            points[position] = setters[event.call][1]
        elif type(event) is e.CallChanged and event.call in latest:
            if event.call not in setters or setters[event.call][0] != event.state:
                setters[event.call] = event.state, latest[event.call]
            if event.state == _RUNNING and event.call in resumptions:
                points[resumptions.pop(event.call)] = latest[event.call]
    return points

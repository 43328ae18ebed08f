"""Where a person can stop, and where each move leads. It is data, so a view only looks things up."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from movenext.trace import events as e
from movenext.views.stepper.places import Place

Move = Literal["step", "statement", "event", "switch"]

_BOOKKEEPING = frozenset(
    {
        e.ThreadRunning,
        e.WorkEnded,
        e.RequestArrived,
        e.TaskStatusChanged,
        e.TaskObserved,
        e.CallChanged,
        e.Recalled,
        e.IteratorChanged,
    }
)
_TASKS_ANNOUNCED_BY_ANOTHER_EVENT = frozenset({"async", "delay", "io", "finished"})


def stops_in(trace: Sequence[e.Event]) -> list[int]:
    """The positions that are steps. A read or a write is one only where another thread's can change the result."""
    users: dict[int, set[int]] = {}
    written = set()
    for event in trace:
        if type(event) is e.Accessed:
            users.setdefault(event.location, set()).add(event.thread)
            if event.is_write:
                written.add(event.location)
    contested = {location for location in written if len(users[location]) > 1}
    return [
        position
        for position, event in enumerate(trace)
        if (event.location in contested if type(event) is e.Accessed else _is_stop(event))
    ]


def _is_stop(event: e.Event) -> bool:
    """False for an event that shows nothing, or nothing that the next stop does not show better."""
    if type(event) is e.TaskCreated:
        return event.kind not in _TASKS_ANNOUNCED_BY_ANOTHER_EVENT
    if type(event) is e.TaskWaited:
        return event.was_completed
    if type(event) is e.StandInUsed:
        return bool(event.duration or event.task)
    return type(event) not in _BOOKKEEPING


class Moment(Struct, frozen=True):
    """The step at which a finding arose."""

    id: str
    title: str
    line: int
    step: int


class Navigation(Struct, frozen=True):
    """Steps count from 0, and every list of them is in order."""

    end: int
    stops: dict[Move, Sequence[int]]
    """For each kind of move, the steps that it can go to, always including the first step and the end."""
    lines: dict[int, list[int]]
    """For each source line that runs, the steps that arrive at it."""
    lowered_lines: dict[int, list[int]]

    def after(self, step: int, move: Move = "step") -> int:
        stops = self.stops[move]
        return stops[min(bisect_right(stops, step), len(stops) - 1)]

    def before(self, step: int, move: Move = "step") -> int:
        stops = self.stops[move]
        return stops[max(bisect_left(stops, step) - 1, 0)]


def next_round(steps: Sequence[int], step: int) -> int:
    """The first of `steps` after `step`, wrapping around to the first of all."""
    return steps[bisect_right(steps, step) % len(steps)]


def navigation_of(stops: Sequence[e.Event], place_of: Callable[[e.Statement], Place]) -> Navigation:
    """The end is one more step, after the last of `stops`."""
    end = len(stops)
    statements, events, switches = [0], [0], [0]
    lines: dict[int, list[int]] = {}
    lowered_lines: dict[int, list[int]] = {}
    thread = 0
    previous: tuple[int, Place] | None = None
    for step, event in enumerate(stops):
        if step:
            (statements if type(event) is e.Statement else events).append(step)
            if event.thread not in (0, thread):
                switches.append(step)
        thread = event.thread or thread
        if type(event) is e.Statement:
            place = place_of(event)
            lowered_lines.setdefault(place.lowered_line, []).append(step)
            if place.line:
                if not (previous and previous[0] == event.thread and _goes_on_in_line(previous[1], place)):
                    lines.setdefault(place.line, []).append(step)
                previous = event.thread, place
    moves: dict[Move, Sequence[int]] = {
        "step": list(range(end + 1)),
        "statement": [*statements, end],
        "event": [*events, end],
        "switch": [*switches, end],
    }
    return Navigation(end, moves, lines, lowered_lines)


def _goes_on_in_line(previous: Place, place: Place) -> bool:
    """Whether a statement continues the same source line.

    Going back to an earlier one is instead a new turn of a loop.
    """
    return previous.line == place.line and place.lowered_line > previous.lowered_line

"""The scrubber's picture of a recording. It is measured in steps, since most of a run takes no modeled time."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from movenext.views.stepper import Recording
from movenext.views.stepper.snapshot import Panel, ThreadRow, TimerRow

_MOST_THREADS = 24

_Activity = tuple[str, str] | None
"""A status and a label, or None while there is nothing to draw."""


class Stretch(Struct, frozen=True):
    start: int
    length: int
    status: str
    label: str


class Lane(Struct, frozen=True):
    name: str
    thread: int
    """0 for a lane that is not a thread's."""
    stretches: list[Stretch]


class Timeline(Struct, frozen=True):
    clock: Lane
    lanes: list[Lane]


def timeline_of(recording: Recording) -> Timeline:
    steps = recording.steps
    threads = {panel: _threads_in(recording, panel) for panel in dict.fromkeys(step.threads for step in steps)}
    names = {id: row.name for rows in threads.values() for id, row in rows.items()}
    lanes = [
        _lane(name, id, (_thread_activity(threads[step.threads].get(id)) for step in steps))
        for id, name in list(names.items())[:_MOST_THREADS]
    ]
    if len(names) > _MOST_THREADS:
        lanes.append(Lane("and more threads", 0, []))
    pending = _lane("I/O and timers", 0, (_pending(recording, recording.panels[step.timers]) for step in steps))
    clock = _lane("modeled time", 0, (("time", f"{step.time:,} ms") for step in steps))
    return Timeline(clock, [*lanes, pending] if pending.stretches else lanes)


def _threads_in(recording: Recording, panel: int) -> dict[int, ThreadRow]:
    rows: list[ThreadRow] = [recording.rows[row] for row in recording.panels[panel].rows]
    return {row.id: row for row in rows}


def _thread_activity(row: ThreadRow | None) -> _Activity:
    if row is None:
        return None
    return row.status, row.doing if row.status == "running" else f"{row.status} {row.doing}".rstrip()


def _pending(recording: Recording, timers: Panel[int]) -> _Activity:
    if not timers.rows:
        return None
    soonest: TimerRow = recording.rows[timers.rows[0]]
    others = len(timers.rows) + timers.more - 1
    return "pending", f"{soonest.name} and {others:,} more" if others else soonest.name


def _lane(name: str, thread: int, activities: Iterable[_Activity]) -> Lane:
    stretches, start = [], 0
    for activity, run in groupby(activities):
        length = len(list(run))
        if activity:
            stretches.append(Stretch(start, length, *activity))
        start += length
    return Lane(name, thread, stretches)

"""The scrubber's picture of a recording. It is measured in steps, since most of a run takes no modeled time."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from movenext.views.stepper import Recording
from movenext.views.stepper.snapshot import ThreadRow, TimerRow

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
    pending = _pending_lane(recording)
    clock = _lane("modeled time", 0, (("time", f"{step.time:,} ms") for step in steps))
    return Timeline(clock, [*lanes, pending] if pending.stretches else lanes)


def _threads_in(recording: Recording, panel: int) -> dict[int, ThreadRow]:
    rows: list[ThreadRow] = [recording.rows[row] for row in recording.panels[panel].rows]
    return {row.id: row for row in rows}


def _thread_activity(row: ThreadRow | None) -> _Activity:
    if row is None:
        return None
    return row.status, row.doing if row.status == "running" else f"{row.status} {row.doing}".rstrip()


def _pending_lane(recording: Recording) -> Lane:
    """One stretch for as long as anything is pending, named after the first of them."""
    panels = [recording.panels[step.timers] for step in recording.steps]
    lane = _lane("I/O and timers", 0, (("pending", "") if panel.rows else None for panel in panels))

    def named(stretch: Stretch) -> Stretch:
        during = panels[stretch.start : stretch.start + stretch.length]
        first: TimerRow = recording.rows[during[0].rows[0]]
        most = max(len(panel.rows) + panel.more for panel in during)
        return replace(stretch, label=first.name if most == 1 else f"{first.name} and others, up to {most:,} at once")

    return replace(lane, stretches=list(map(named, lane.stretches)))


def _lane(name: str, thread: int, activities: Iterable[_Activity]) -> Lane:
    stretches, start = [], 0
    for activity, run in groupby(activities):
        length = len(list(run))
        if activity:
            stretches.append(Stretch(start, length, *activity))
        start += length
    return Lane(name, thread, stretches)

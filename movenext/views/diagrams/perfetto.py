"""A timeline in the Trace Event format, which ui.perfetto.dev opens. Nothing is folded."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from movenext.views.diagrams.scene import Scene
from movenext.views.diagrams.text import one_line
from movenext.views.lanes import Lanes, Slice, packed

_THREADS, _QUEUES, _FLIGHTS = 1, 2, 3
_PROCESSES = {_THREADS: "threads", _QUEUES: "queued work", _FLIGHTS: "I/O and timers"}
_NOTE = "Times are modeled. The events of one millisecond are set a microsecond apart, to show their order."


def render_perfetto(scene: Scene, lanes: Lanes) -> str:
    about = {"entry": scene.entry, "host": scene.run.host, "ending": scene.ending, "note": _NOTE}
    about |= {"title": scene.framing.title} if scene.framing.title else {}
    about["assumed"] = " ".join(scene.assumptions)
    events = ",\n".join(map(json.dumps, _events(lanes, _timestamps(scene))))
    return f'{{"displayTimeUnit": "ms", "otherData": {json.dumps(about)}, "traceEvents": [\n{events}\n]}}\n'


def _timestamps(scene: Scene) -> list[int]:
    """Whole microseconds for each position, and for the end."""
    times = [*(event.time for event in scene.run.trace), scene.run.elapsed_ms]
    return [time * 1000 + min(order, 999) for time, same in groupby(times) for order, _ in enumerate(same)]


def _events(lanes: Lanes, at: list[int]) -> Iterator[dict[str, Any]]:
    def named(what: str, process: int, track: int, name: str) -> dict[str, Any]:
        return {"ph": "M", "name": f"{what}_name", "pid": process, "tid": track, "args": {"name": name}}

    def complete(slice: Slice, process: int, track: int) -> dict[str, Any]:
        name = one_line(f"blocked: {slice.name}" if slice.activity == "blocked" else slice.name)
        details = {"line": slice.line} if slice.line else {}
        details |= {"unfinished": True} if slice.end == len(lanes.trace) else {}
        timing = {"ts": at[slice.start], "dur": at[slice.end] - at[slice.start]}
        return {"ph": "X", "name": name, "cat": slice.activity, "pid": process, "tid": track, **timing, "args": details}

    for process, name in _PROCESSES.items():
        yield named("process", process, 0, name)
    for thread, started in lanes.threads.items():
        yield named("thread", _THREADS, thread, started.started.name)
    for slice in lanes.slices:
        yield complete(slice, _THREADS, slice.thread)

    # Perfetto takes a track's number to be unique across processes.
    track = max(lanes.threads, default=0)
    tracks: dict[Slice, int] = {}
    for process, slices in ((_QUEUES, lanes.waits), (_FLIGHTS, lanes.flights)):
        for row in packed(slices):
            track += 1
            yield named("thread", process, track, _PROCESSES[process])
            for slice in row:
                tracks[slice] = track
                yield complete(slice, process, track)

    for number, (wait, taker) in enumerate(lanes.takers.items(), 1):
        flow = {"name": "continuation", "cat": "continuation", "id": number}
        if wait.thread:
            yield flow | {"ph": "s", "pid": _THREADS, "tid": wait.thread, "ts": at[wait.start]}
        elif flight := lanes.causes.get(wait):
            yield flow | {"ph": "s", "pid": _FLIGHTS, "tid": tracks[flight], "ts": at[flight.start]}
        else:
            continue
        yield flow | {"ph": "f", "bp": "e", "pid": _THREADS, "tid": taker, "ts": at[wait.end]}

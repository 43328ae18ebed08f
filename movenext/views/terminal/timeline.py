"""A run as one short row for each thread.

modeled ms      0      100
the UI thread   #xxxxxxxxxxxxxx>  blocked for ever in .Result, line 4
pool thread 2           #
I/O and timers  ........          repository.ReadAsync
"""

from collections import defaultdict
from itertools import groupby

import click

from movenext.analysis.wording import counted, duration, shortened
from movenext.trace.run import Run
from movenext.views.lanes import Lanes
from movenext.views.terminal.text import safe

_WIDTH = 40
_THREADS_SHOWN = 5
_RUNS, _BLOCKED, _PENDING = "#", "x", "."
_COLOURS = {_RUNS: "green", _BLOCKED: "red", _PENDING: "cyan"}
_LEGEND = {_RUNS: "runs", _BLOCKED: "blocked", _PENDING: "in flight"}
_HOLDS = {"blocked": _BLOCKED, "computing": _RUNS}


def render_timeline(run: Run) -> list[str]:
    """The timeline as text. It is empty if no time passes and nothing hangs."""
    trace, hangs = run.trace, run.outcome == "deadlock"
    end = trace[-1].time if trace else 0
    if not end:
        return []
    lanes = Lanes(trace)
    last = _WIDTH - 1 - 6 * hangs
    rows: defaultdict[int, list[str]] = defaultdict(lambda: [" "] * _WIDTH)

    def paint(row: int, start: int, stop: int, mark: str) -> None:
        """Fills a row from one position in the trace to another."""
        first = trace[start].time * last // end
        final = trace[stop].time * last // end if stop < len(trace) else _WIDTH - 1
        rows[row][first : final + 1] = mark * (final + 1 - first)

    for flight in lanes.flights:
        paint(0, flight.start, flight.end, _PENDING)
    notes = {0: shortened(", ".join(dict.fromkeys(flight.name for flight in lanes.flights)))}
    # Only the user's own code is shown as holding a thread, and not a host that waits for `Main`.
    for hold in (each for each in lanes.slices if each.activity in _HOLDS and each.line):
        is_open = hold.end == len(trace)
        if is_open or trace[hold.end].time > trace[hold.start].time:
            paint(hold.thread, hold.start, hold.end, _HOLDS[hold.activity])
            if (is_open and hangs) or hold.thread not in notes:
                notes[hold.thread] = f"{hold.name}, line {hold.line}{', for ever' * (is_open and hangs)}"
    for stretch in lanes.stretches:
        if stretch.activity not in _HOLDS:
            paint(stretch.thread, stretch.start, stretch.start, _RUNS)

    threads = sorted(row for row in rows if row)
    labels = {thread: lanes.threads[thread].started.name.removeprefix("the ") for thread in threads[:_THREADS_SHOWN]}
    labels |= {0: "I/O, timers"} if lanes.flights else {}
    margin = max(map(len, ("modeled time", *labels.values()))) + 2
    marks = dict.fromkeys(mark for mark in _LEGEND for row in labels if mark in rows[row])
    legend = "  ".join(f"{mark} {_LEGEND[mark]}" for mark in marks)
    axis = "0".ljust(last + 1 - len(duration(end))) + duration(end)
    lines = [click.style(f"{'modeled time':{margin}}{axis:{_WIDTH}}  ({legend})", dim=True)]
    lines += [
        f"{label:{margin}}{_coloured(rows[row])}  {safe(notes.get(row, ''))}".rstrip() for row, label in labels.items()
    ]
    if len(threads) > _THREADS_SHOWN:
        lines.append(f"and {counted(len(threads) - _THREADS_SHOWN, 'more thread')}")
    return lines


def _coloured(cells: list[str]) -> str:
    stretches = ((mark, "".join(same)) for mark, same in groupby(cells))
    return "".join(click.style(text, fg=_COLOURS[mark]) if mark in _COLOURS else text for mark, text in stretches)

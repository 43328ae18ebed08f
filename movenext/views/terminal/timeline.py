"""A run as one short row for each thread.

modeled ms      0      100
the UI thread   #xxxxxxxxxxxxxx>  blocked for ever in .Result, line 4
pool thread 2           #
I/O and timers  ........          repository.ReadAsync
"""

from collections import defaultdict
from itertools import groupby

import click

from movenext.analysis.history import History
from movenext.analysis.wording import counted, duration, shortened
from movenext.trace import events
from movenext.trace.run import Run
from movenext.views.terminal.text import safe

_WIDTH = 40
_THREADS_SHOWN = 5
_RUNS, _BLOCKED, _PENDING = "#", "x", "."
_COLOURS = {_RUNS: "green", _BLOCKED: "red", _PENDING: "cyan"}
_LEGEND = {_RUNS: "runs", _BLOCKED: "blocked", _PENDING: "in flight"}
_ACTIVITY = (events.Taken, events.RequestStarted, events.CallResumed, events.Output, events.CallEnded)


def render_timeline(run: Run) -> list[str]:
    """Empty where no time passes and nothing hangs."""
    history, hangs = History(run), run.outcome == "deadlock"
    end = run.trace[-1].time if run.trace else 0
    if not end:
        return []
    last = _WIDTH - 1 - 6 * hangs
    rows: defaultdict[int, list[str]] = defaultdict(lambda: [" "] * _WIDTH)

    def paint(row: int, start: int, stop: int | None, mark: str) -> None:
        first, final = start * last // end, _WIDTH - 1 if stop is None else stop * last // end
        rows[row][first : final + 1] = mark * (final + 1 - first)

    ended = {each.timer: each.time for each in history.of(events.TimerEnded)}
    timers = history.of(events.TimerStarted)
    for timer in timers:
        paint(0, timer.time, ended.get(timer.timer, min(timer.due, end)), _PENDING)
    notes = {0: shortened(", ".join(dict.fromkeys(timer.timer.name for timer in timers)))}
    for hold in history.holds:
        if hold.end is None or hold.duration:
            paint(hold.began.thread, hold.began.time, hold.end, _RUNS if hold.is_computing else _BLOCKED)
            is_for_ever = hold.end is None and hangs
            if is_for_ever or hold.began.thread not in notes:
                notes[hold.began.thread] = f"{hold.how}, line {hold.began.line}{', for ever' * is_for_ever}"
    for event in run.trace:
        if event.thread and isinstance(event, _ACTIVITY):
            paint(event.thread, event.time, event.time, _RUNS)

    threads = sorted(row for row in rows if row)
    labels = {thread: history.thread_name(thread).removeprefix("the ") for thread in threads[:_THREADS_SHOWN]}
    labels |= {0: "I/O, timers"} if timers else {}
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

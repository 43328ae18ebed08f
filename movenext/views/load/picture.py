"""Threads, queue and latency over time: a column for each file. The charts of a row share one scale."""

import textwrap
from collections.abc import Sequence

from msgspec import Struct

from movenext.analysis.load import LoadReport
from movenext.views.load.figures import Named, heading, rows, time, verdict
from movenext.views.templating import render
from movenext.views.terminal.text import safe

_WIDTH, _HEIGHT = 400, 90
"""The size of one chart."""
_CHARACTERS = 54
_SUMMARY = ("Latency p50", "Latency p99", "Throughput", "CPU use")


class _Chart(Struct):
    title: str
    top: str
    """The label of the top of its scale."""
    line: str = ""
    area: str = ""
    dots: list[tuple[float, float]] = []


def draw_load(reports: Named) -> str:
    moments = [moment for _, report in reports for moment in report.timeline]
    threads = max([1, *(moment.threads for moment in moments)])
    queue = max([1, *(moment.queued for moment in moments)])
    latency = max([1, *(moment.latency_ms or 0 for moment in moments)])
    columns = [
        {
            "name": safe(name)[-_CHARACTERS:],
            "verdict": textwrap.shorten(safe(verdict(report)), _CHARACTERS, placeholder="..."),
            "summary": [(label, rows(report)[label]) for label in _SUMMARY],
            "end": time(report.elapsed_ms),
            "charts": _charts(report, threads, queue, latency),
        }
        for name, report in reports
    ]
    return render("load/charts.svg", heading=heading(reports[0][1]), columns=columns, width=_WIDTH, height=_HEIGHT)


def _charts(report: LoadReport, threads: int, queue: int, latency: int) -> list[_Chart]:
    moments = report.timeline
    ended = [(index, each.latency_ms) for index, each in enumerate(moments) if each.latency_ms is not None]
    return [
        _Chart(
            f"Threads: peak {report.peak_threads:,}; blocked (hatched): {report.peak_blocked:,}",
            f"{threads:,}",
            line=_steps([moment.threads for moment in moments], threads),
            area=_steps([moment.blocked for moment in moments], threads),
        ),
        _Chart(
            f"Queued work: peak {report.peak_queue:,}",
            f"{queue:,}",
            line=_steps([moment.queued for moment in moments], queue),
        ),
        _Chart(
            f"Latency as requests end: worst {time(max((ms for _, ms in ended), default=None))}",
            time(latency),
            dots=[(round((index + 0.5) * _WIDTH / len(moments), 1), _y(ms, latency)) for index, ms in ended],
        ),
    ]


def _y(value: int, top: int) -> float:
    return round(_HEIGHT * (1 - value / top), 1)


def _steps(values: Sequence[int], top: int) -> str:
    """A path that starts at the origin."""
    steps = (f"V{_y(value, top)}H{end * _WIDTH / len(values):.1f}" for end, value in enumerate(values, 1))
    return f"M0 {_HEIGHT}{''.join(steps)}"

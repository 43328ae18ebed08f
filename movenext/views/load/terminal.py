"""Verdicts first, then a table with a column for each file, then each file's run over time."""

from collections.abc import Iterator, Sequence
from math import ceil

from click import style

from movenext.analysis.load import LoadReport
from movenext.views.load.figures import Named, diagnosis, heading, is_healthy, rows, time, verdict
from movenext.views.terminal.text import safe, screen_width, wrapped

_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST_CHART = 60
_BESIDE_CHART = 30
_LABEL = 14


def render_load(reports: Named) -> str:
    lines = [wrapped(heading(reports[0][1]))]
    for name, report in reports:
        lines += ["", *_diagnosis(name, report)]
    lines += ["", *_table(reports)]
    for name, report in reports:
        if report.timeline:
            lines += ["", safe(f"{name} over time"), *_charts(report)]
    return "\n".join([*lines, "", *_assumptions(reports)])


def _diagnosis(name: str, report: LoadReport) -> Iterator[str]:
    yield style(wrapped(f"{name}: {verdict(report)}"), fg="green" if is_healthy(report) else "red", bold=True)
    yield from (wrapped(sentence, "  ") for sentence in diagnosis(report))


def _table(reports: Named) -> Iterator[str]:
    """The table of figures. Columns that do not fit continue below."""
    labels = ["", *rows(reports[0][1])]
    lines = blank = [f"{label:<{_LABEL}}" for label in labels]
    for name, report in reports:
        cells = [safe(name), *rows(report).values()]
        width = max(map(len, cells)) + 3
        if lines is not blank and len(lines[0]) + width > screen_width():
            yield from [*lines, ""]
            lines = blank
        lines = [f"{line}{cell:>{width}}" for line, cell in zip(lines, cells, strict=True)]
    yield from lines


def _charts(report: LoadReport) -> Iterator[str]:
    moments = report.timeline
    per_column = ceil(len(moments) / min(_WIDEST_CHART, screen_width() - _BESIDE_CHART))
    series = {
        "threads": [moment.threads for moment in moments],
        "blocked": [moment.blocked for moment in moments],
        "queue": [moment.queued for moment in moments],
        "latency": [moment.latency_ms or 0 for moment in moments],
    }
    for label, values in series.items():
        peak = time(max(values)) if label == "latency" else f"{max(values):,}"
        yield f"  {label:<8}|{_bars(values, per_column)}| peak {peak}"
    yield style(f"  {'':<8}0{time(report.elapsed_ms):>{ceil(len(moments) / per_column) + 1}}", dim=True)


def _bars(values: Sequence[int], per_column: int) -> str:
    peak = max(values) or 1
    tallest = (max(values[start : start + per_column]) for start in range(0, len(values), per_column))
    return "".join(_BARS[ceil(value * (len(_BARS) - 1) / peak)] for value in tallest)


def _assumptions(reports: Named) -> Iterator[str]:
    """The assumptions. One that all the files share is listed once."""
    for assumption in dict.fromkeys(each for _, report in reports for each in report.assumptions):
        names = [name for name, report in reports if assumption in report.assumptions]
        yield wrapped(assumption if len(names) == len(reports) else f"({', '.join(names)}) {assumption}", "Assumed: ")

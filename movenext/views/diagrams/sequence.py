"""Calls, suspensions, posts and resumptions, between threads, queues and I/O."""

import re

from msgspec.structs import replace

from movenext.analysis.wording import counted, listed
from movenext.views.diagrams import mermaid
from movenext.views.diagrams.caption import Caption, Legend, only_used
from movenext.views.diagrams.exchanges import Exchanges, Row
from movenext.views.diagrams.folding import stretches
from movenext.views.diagrams.picture import PADDING, Picture, box_size
from movenext.views.diagrams.scene import Scene
from movenext.views.diagrams.text import CELL, LINE, shortened, wrapped

_FOLDED_FROM = 70
_FIRST_ROWS, _LAST_ROWS = 60, 30
_NUMBER = re.compile(r"\d+")
_QUEUES = ("pool", "context", "scheduler")
_CELLS = 28
"""The width in characters of a note, and of an arrow's label for each column that it crosses."""
_COLUMN = CELL * _CELLS + 2 * PADDING
_ARROWS: Legend = {"solid": "starts, queues or wakes", "dashed": "a thread takes queued work"}
_BOXES: Legend = {"running": "what a thread does", "suspended": "a call suspends", "blocked": "a thread blocks"}


def draw(scene: Scene, format: str) -> str:
    exchanges = Exchanges(scene.run.trace, scene.entry)
    rows, notes = exchanges.rows, []
    if exchanges.merged_threads:
        notes.append(f"{exchanges.merged_threads:,} threads share one column.")
    if len(rows) >= _FOLDED_FROM:
        rows = _abridged(_folded(_folded(rows)))
    if len(rows) < len(exchanges.rows):
        notes.append(
            f"The run has {len(exchanges.rows):,} steps, and is folded. `movenext run --trace` lists them all."
        )
    names = [party.name.removeprefix("the ") + " queue" * (party.kind in _QUEUES) for party in exchanges.parties]
    description = f"{counted(len(exchanges.rows), 'step')} between {listed(names)}."
    legend = only_used(_ARROWS | _BOXES if format == "svg" else _ARROWS, (row.look for row in rows))
    caption = scene.caption("what happens in turn", description, legend, notes)
    ending = Row(0, scene.ending, look="end" if scene.run.outcome == "completed" else "blocked")
    headings = [wrapped(shortened(name), _CELLS) for name in names]
    return (_svg if format == "svg" else _mermaid)(headings, [*_with_times(rows), ending], caption)


def _folded(rows: list[Row]) -> list[Row]:
    """Folds repeated rows.

    Rows count as equal if they differ only in their numbers, other than a repeat's own count.
    """
    keys = [
        (row.source, row.target, row.line, row.text if row.source is None else _NUMBER.sub("", row.text))
        for row in rows
    ]
    folded: list[Row] = []
    for stretch in stretches(keys):
        folded += rows[stretch.start : stretch.start + stretch.period]
        if stretch.times > 1:
            steps = "The row above repeats" if stretch.period == 1 else f"The {stretch.period} rows above repeat"
            last = rows[stretch.start + stretch.period * stretch.times - 1]
            folded.append(
                Row(last.time, f"{steps} {stretch.times - 1:,} more times, apart from numbers", look="pending")
            )
    return folded


def _abridged(rows: list[Row]) -> list[Row]:
    left_out = rows[_FIRST_ROWS:-_LAST_ROWS]
    if len(left_out) < _LAST_ROWS:
        return rows
    gap = Row(left_out[-1].time, f"{len(left_out):,} rows are left out here", look="pending")
    return [*rows[:_FIRST_ROWS], gap, *rows[-_LAST_ROWS:]]


def _with_times(rows: list[Row]) -> list[Row]:
    timed, now = [], 0
    for row in rows:
        if row.time != now and row.source is None:
            row = replace(row, text=f"{row.text}, until {row.time:,} ms")
        elif row.time != now:
            timed.append(Row(row.time, f"at {row.time:,} ms"))
        timed.append(row)
        now = row.time
    return timed


def _lines(row: Row, cells: int) -> list[str]:
    return wrapped(shortened(f"line {row.line}: {row.text}" if row.line else row.text, 200), cells)


def _mermaid(names: list[list[str]], rows: list[Row], caption: Caption) -> str:
    # Mermaid widens a note over one column to fit its text, but not a note over several.
    spans = len(names) > 2
    banner = 24 * (len(names) - 1) if spans else 48
    shown = [(row, _lines(row, _CELLS if row.source is not None else banner)) for row in rows]
    shown.append((Row(0, ""), [line for paragraph in caption.paragraphs for line in wrapped(paragraph, banner)]))
    return mermaid.filled("sequence.mmd", caption, len(rows), names=names, rows=shown, spans=spans)


def _svg(names: list[list[str]], rows: list[Row], caption: Caption) -> str:
    width = _COLUMN * len(names)
    heading = max(box_size(name)[1] for name in names)
    placed, y = [], heading + PADDING
    for row in rows:
        columns = len(names) if row.source is None else 1 if row.target is None else abs(row.target - row.source)
        lines = _lines(row, _CELLS * columns)
        placed.append((row, lines, y))
        y += box_size(lines)[1] + 6

    picture = Picture()
    for index, name in enumerate(names):
        picture.rule((_middle(index), heading), (_middle(index), y - PADDING))
        picture.box("plain", _COLUMN * index + 2, 0, _COLUMN - 4, heading, name)
    for row, lines, top in placed:
        _draw_row(picture, row, lines, top, width)
    return picture.finish(caption, width, y)


def _draw_row(picture: Picture, row: Row, lines: list[str], top: float, whole_width: float) -> None:
    width, height = box_size(lines)
    if row.look == "solid" or row.look == "dashed" or row.look == "thick":
        assert row.source is not None and row.target is not None
        start, end, level = _middle(row.source), _middle(row.target), top + LINE * len(lines) + 5
        picture.label(lines, (start + end) / 2, top)
        picture.arrow(row.look, (start, level), (end, level))
    elif row.source is not None:
        picture.box(row.look, _middle(row.source) - width / 2, top, width, height, lines)
    elif row.look == "plain":
        picture.area("shade", 0, top + 2, whole_width, height - 4)
        picture.text(lines, PADDING, top + 5, tone="strong")
    else:
        picture.box(row.look, 0, top, whole_width, height, lines)


def _middle(column: int) -> float:
    return _COLUMN * (column + 0.5)

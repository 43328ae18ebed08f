"""An SVG picture: shapes in pixels, between a title and a legend."""

from math import ceil, hypot
from typing import Literal, TypeAlias

from msgspec import Struct

from movenext.views.diagrams.caption import BoxLook, Caption, LineLook
from movenext.views.diagrams.listing import Row
from movenext.views.diagrams.text import CELL, LINE, one_line, width_of, wrapped
from movenext.views.templating import render

Point: TypeAlias = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
PADDING = 8
"""Between a box and its text."""
_MARGIN = 20
_NARROWEST = 520
_BASELINE = 12
_SAMPLE = 30
_HEAD = 8


class _Rectangle(Struct, tag="rectangle"):
    look: str
    x: float
    y: float
    width: float
    height: float
    radius: float


class _Path(Struct, tag="path"):
    look: str
    data: str


class _Text(Struct, tag="text"):
    anchor: Anchor
    tone: str
    x: float
    y: float
    text: str


def box_size(lines: list[str]) -> tuple[float, float]:
    return width_of(lines) + 2 * PADDING, LINE * len(lines) + PADDING + 2


class Picture:
    """What is drawn later covers what was drawn earlier."""

    def __init__(self) -> None:
        self._shapes: list[_Rectangle | _Path | _Text] = []

    def area(self, look: Literal["paper", "shade", "frame"], x: float, y: float, width: float, height: float) -> None:
        self._shapes.append(_Rectangle(look, x, y, width, height, 6 if look == "frame" else 0))

    def box(self, look: BoxLook, x: float, y: float, width: float, height: float, lines: list[str]) -> None:
        self._shapes.append(_Rectangle(look, x, y, width, height, min(16, height / 2) if look == "end" else 2))
        self.text(lines, x + width / 2, y + (height - LINE * len(lines)) / 2, "middle")

    def text(
        self,
        lines: list[str],
        x: float,
        top: float,
        anchor: Anchor = "start",
        tone: Literal["", "quiet", "strong"] = "",
    ) -> None:
        rows = enumerate(lines)
        self._shapes += (_Text(anchor, tone, x, top + LINE * row + _BASELINE, line) for row, line in rows if line)

    def label(self, lines: list[str], x: float, top: float) -> None:
        """Centred text that hides the lines behind it."""
        if lines:
            self.area("paper", x - width_of(lines) / 2 - 2, top, width_of(lines) + 4, LINE * len(lines))
            self.text(lines, x, top, "middle")

    def rule(self, start: Point, end: Point) -> None:
        self._shapes.append(_Path("rule", f"M{_spelled(start)}L{_spelled(end)}"))

    def arrow(self, look: LineLook, start: Point, tip: Point) -> None:
        base = _towards(tip, start, _HEAD)
        self._arrow(look, f"M{_spelled(start)}L{_spelled(base)}", base, tip)

    def curve(self, look: LineLook, points: list[Point], tip: Point) -> None:
        """An arrow along Bézier control points."""
        self._arrow(look, f"M{_spelled(points[0])}C{' '.join(map(_spelled, points[1:]))}", points[-1], tip)

    def _arrow(self, look: LineLook, data: str, base: Point, tip: Point) -> None:
        # A marker would need an id, which two pictures on one page could share.
        across, down = (tip[1] - base[1]) * 0.45, (base[0] - tip[0]) * 0.45
        corners = tip, (base[0] + across, base[1] + down), (base[0] - across, base[1] - down)
        self._shapes += _Path(look, data), _Path("head", f"M{'L'.join(map(_spelled, corners))}Z")

    def finish(self, caption: Caption, width: float, height: float) -> str:
        """The SVG of a drawing that lies between (0, 0) and (`width`, `height`)."""
        whole_width = max(width, _NARROWEST)
        left = (width - whole_width) / 2
        if caption.source:
            start, bottom = self._listing(caption.source, -3 * PADDING)
            left, whole_width, height = start, max(width - start, _NARROWEST), max(height, bottom)
        most = int(whole_width / CELL)
        title = wrapped(caption.title, most)
        top = -LINE * (len(title) + 1)
        self.text(title, left, top, tone="strong")
        y = height + LINE
        self.rule((left, y), (left + whole_width, y))
        y = self._legend(caption, left, y + PADDING + 4, whole_width)
        for note in caption.notes:
            lines = wrapped(note, most)
            self.text(lines, left, y, tone="quiet")
            y += LINE * len(lines) + 4
        return render(
            "diagrams/picture.svg",
            title=one_line(caption.title),
            description=one_line(caption.description),
            x=round(left) - _MARGIN,
            y=top - _MARGIN,
            width=ceil(whole_width) + 2 * _MARGIN,
            height=ceil(y - top) + 2 * _MARGIN - PADDING,
            shapes=[(shape.__struct_config__.tag, shape) for shape in self._shapes],
            px=_number,
        )

    def _listing(self, rows: list[Row], right: float) -> Point:
        """Draws the source listing, and returns its left edge and its bottom."""
        margin = width_of([str(row.number or "") for row in rows]) + 2 * CELL
        width, height = margin + width_of([row.text for row in rows]) + 2 * PADDING, LINE * len(rows) + 2 * PADDING
        code = right - width + PADDING + margin
        self.area("shade", right - width, 0, width, height)
        for index, row in enumerate(rows):
            top = PADDING + LINE * index
            self.text([str(row.number or "")], code - 2 * CELL, top, "end", "quiet")
            # SVG collapses ordinary spaces.
            self.text([row.text.replace(" ", "\N{NO-BREAK SPACE}")], code, top)
        return right - width, height

    def _legend(self, caption: Caption, left: float, y: float, width: float) -> float:
        """Draws the legend, and returns the height at which it ends."""
        x = left
        for look, meaning in caption.legend.items():
            needed = _SAMPLE + PADDING + width_of([meaning])
            if x > left and x + needed > left + width:
                x, y = left, y + LINE + 6
            if look == "solid" or look == "dashed" or look == "thick":
                self.arrow(look, (x, y + LINE / 2), (x + _SAMPLE, y + LINE / 2))
            else:
                self.box(look, x, y + 1, _SAMPLE, LINE - 2, [])
            self.text([meaning], x + _SAMPLE + PADDING, y)
            x += needed + 3 * PADDING
        return y + (LINE + 10 if caption.legend else 0)


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (hypot(end[0] - start[0], end[1] - start[1]) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _spelled(point: Point) -> str:
    return f"{_number(point[0])},{_number(point[1])}"

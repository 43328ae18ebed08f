"""The state under the code: a pane for each panel, or on a small screen one overview of them all."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, repeat

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Static

from movenext.views.links import Hang
from movenext.views.stepper.screen import palette
from movenext.views.stepper.screen.folding import folded
from movenext.views.stepper.wording import PANELS, Item, one_line

_LABEL_WIDTH = len("4 machines ")
_HANGING_INDENT = 4
_MOST_ROWS_OF_A_LINE = 8
_NOTHING = Text.assemble(("none", palette.QUIET))


def _headline(item: Item) -> Text:
    name_style = "bold" if item.is_current else ""
    parts = [(item.name, name_style), (item.status, palette.TONES[item.tone]), (item.rest, "")]
    return Text(" ").join(Text.assemble((one_line(text), style)) for text, style in parts if text)


@lru_cache(maxsize=2048)
def _rows_of(item: Item, width: int) -> list[Text]:
    """The rows of an item, which are cached because a step leaves most items as they were."""
    details = (Text.assemble((f"  {one_line(detail)}", palette.QUIET)) for detail in item.details)
    lines = _headline(item), *details
    return [row for line in lines for row in folded(line, width, _HANGING_INDENT, _MOST_ROWS_OF_A_LINE)]


class TextPane(VerticalScroll):
    """Lays out its own rows, so that it knows which of them to keep in view."""

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id=id)
        self.border_title = title
        self._body = Static()
        self._text, self._height = Text(), 0

    def compose(self) -> ComposeResult:
        yield self._body

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        rows, followed = self._rows(self.size.width - 1)
        if (text := Text("\n").join(rows)) != self._text:
            # Laying out the whole screen again is most of the cost of a key.
            self._body.update(text, layout=len(rows) != self._height)
            self._text, self._height = text, len(rows)
            region = Region(0, followed.start, 1, min(len(followed), self.size.height))
            self.call_after_refresh(self.scroll_to_region, region, animate=False)

    def _rows(self, width: int) -> tuple[list[Text], range]:
        raise NotImplementedError


class PanelPane(TextPane):
    _items: Sequence[Item] = ()

    def show(self, items: Sequence[Item]) -> None:
        if items != self._items:
            self._items = items
            self._lay_out()

    def _rows(self, width: int) -> tuple[list[Text], range]:
        rows: list[Text] = []
        followed = range(0)
        for item in self._items:
            first = len(rows)
            rows += _rows_of(item, width)
            if item.is_current or self.id == "output":
                followed = range(first, len(rows))
        return rows or [_NOTHING], followed


class HangPane(TextPane):
    """The chain of waits in a hang. A cycle is closed by a line from its last link back to its first."""

    _hang = Hang((), is_cycle=False)

    def show(self, hang: Hang) -> None:
        self._hang = hang
        self.border_title = "The cycle: each waits for the next" if hang.is_cycle else "Each waits for the next"
        self._lay_out()

    def _rows(self, width: int) -> tuple[list[Text], range]:
        is_cycle, rows = self._hang.is_cycle, []
        for index, link in enumerate(self._hang.links):
            side = "│   " if is_cycle else ""
            arrow = f"{side}└▶ " if index else "╭─▶ " if is_cycle else ""
            parts = folded(Text(one_line(link.clause)), width - len(arrow), 0, _MOST_ROWS_OF_A_LINE)
            margins = chain([arrow], repeat(side.ljust(len(arrow))))
            rows += [Text.assemble((margin, palette.BAD), part) for margin, part in zip(margins, parts, strict=False)]
        return [*rows, Text.assemble(("╰──────╯", palette.BAD))] if is_cycle else rows, range(0)


class Overview(Widget):
    """One row for each item, with the rows shared out among the panels."""

    def __init__(self) -> None:
        super().__init__()
        self._panels: Mapping[str, Sequence[Item]] = {}

    def show(self, panels: Mapping[str, Sequence[Item]]) -> None:
        self._panels = panels
        self.refresh()

    def render(self) -> Text:
        width, height = self.content_size
        return Text("\n", no_wrap=True).join(self._rows(width, height))

    def _rows(self, width: int, height: int) -> Iterator[Text]:
        for key, (name, share) in enumerate(self._shares(height).items(), 1):
            items = self._panels[name]
            rows = _most_relevant(name, items, share)
            left_out = sum(item.count for item in items) - (share - (name == "machines" and share > 1))
            for index, row in enumerate(rows or [_NOTHING.copy()]):
                label = "" if index else f"{key} {name}"
                hidden = f" +{left_out:,}" if index == share - 1 and left_out > 0 else ""
                row.truncate(max(1, width - _LABEL_WIDTH - len(hidden)), overflow="ellipsis", pad=True)
                yield Text.assemble((label.ljust(_LABEL_WIDTH), palette.KEYWORD), row, (hidden, palette.KEYWORD))

    def _shares(self, height: int) -> dict[str, int]:
        shares = dict.fromkeys(self._panels, 1)
        spare = height - len(PANELS)
        while spare > 0 and (wanting := [name for name in shares if _wanted(name, self._panels[name]) > shares[name]]):
            shares[min(wanting, key=lambda name: (shares[name], name != "machines"))] += 1
            spare -= 1
        return shares


def _wanted(name: str, items: Sequence[Item]) -> int:
    return len(items) + (name == "machines" and bool(items))


def _most_relevant(name: str, items: Sequence[Item], count: int) -> list[Text]:
    if name == "output":
        return [_headline(item) for item in items[-count:]]
    ranked = sorted(
        range(len(items)), key=lambda i: (not items[i].is_current, not items[i].status, items[i].tone == "quiet")
    )
    if name == "machines" and items and count > 1:
        # The running machine's fields matter most, so they get a row of their own.
        rows = [_headline(items[index]) for index in ranked[: count - 1]]
        return [rows[0], _summary(items[ranked[0]]), *rows[1:]]
    return [_headline(items[index]) + _summary(items[index]) for index in sorted(ranked[:count])]


def _summary(item: Item) -> Text:
    return Text.assemble((one_line(f"  {item.summary}").rstrip(), palette.QUIET))

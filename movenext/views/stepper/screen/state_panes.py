"""The state under the code: a pane for each panel, or on a small screen one overview of them all."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from movenext.views.stepper.screen import palette
from movenext.views.stepper.snapshot import Hang
from movenext.views.stepper.wording import PANELS, Item, clause, one_line

_LABEL_WIDTH = len("4 machines ")


def _headline(item: Item) -> Text:
    name_style = "bold" if item.is_current else ""
    parts = [(item.name, name_style), (item.status, palette.TONES[item.tone]), (item.rest, "")]
    return Text(" ").join(Text.assemble((one_line(text), style)) for text, style in parts if text)


def full_text(items: Sequence[Item]) -> Text:
    lines = []
    for item in items:
        lines.append(_headline(item))
        lines += [Text.assemble((f"  {one_line(detail)}", palette.QUIET)) for detail in item.details]
    return Text("\n").join(lines)


def drawn(hang: Hang) -> Text:
    """A cycle is closed by a line from its last link back to its first."""
    first, later = ("╭─▶ ", "│   └▶ ") if hang.is_cycle else ("", "└▶ ")
    lines = [Text.assemble((later if i else first, palette.BAD), clause(link)) for i, link in enumerate(hang.links)]
    closing = [Text.assemble(("╰───────╯", palette.BAD))] if hang.is_cycle else []
    return Text("\n").join([*lines, *closing])


class TextPane(VerticalScroll):
    def __init__(self, id: str, title: str) -> None:
        super().__init__(id=id)
        self.border_title = title
        self.text = Text()
        self._body = Static()

    def compose(self) -> ComposeResult:
        yield self._body

    def show(self, text: Text) -> None:
        if text != self.text:
            self.text = text
            self._body.update(text)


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
            rows = _most_telling(name, items, share)
            for index, row in enumerate(rows or [Text()]):
                label = "" if index else f"{key} {name}"
                hidden = f" +{len(items) - share}" if index == share - 1 and len(items) > share else ""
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


def _most_telling(name: str, items: Sequence[Item], count: int) -> list[Text]:
    if name == "output":
        return [_headline(item) for item in items[-count:]]
    ranked = sorted(
        range(len(items)), key=lambda i: (not items[i].is_current, not items[i].status, items[i].tone == "quiet")
    )
    if name == "machines" and items and count > 1:
        # The fields of the machine at work are the point of the exercise, so they get a row of their own.
        rows = [_headline(items[index]) for index in ranked[: count - 1]]
        return [rows[0], _details(items[ranked[0]]), *rows[1:]]
    return [_headline(items[index]) + _details(items[index]) for index in sorted(ranked[:count])]


def _details(item: Item) -> Text:
    return Text.assemble((one_line(f"  {'; '.join(item.details)}"), palette.QUIET))

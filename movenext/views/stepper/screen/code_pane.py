"""A pane of C# with the current line highlighted, and a cursor for choosing a line to run to."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from movenext.views.highlighting import Kind, highlight
from movenext.views.stepper.screen import palette
from movenext.views.stepper.screen.folding import folded
from movenext.views.terminal.text import safe

_STYLES: dict[Kind, str] = {
    "keyword": palette.KEYWORD,
    "async": f"bold {palette.KEYWORD}",
    "literal": palette.LITERAL,
    "comment": palette.QUIET,
}
_NARROW = 64
"""In fewer columns than this, indentation is halved."""
_MOST_ROWS_OF_LIT_LINE = 3


def _highlighted(lines: Sequence[str]) -> list[Text]:
    code = "\n".join(safe(line).expandtabs(4) for line in lines)
    return [Text.assemble(*((text, _STYLES.get(kind, "")) for kind, text in line)) for line in highlight(code)]


def _indent_of(line: Text) -> int:
    return len(line.plain) - len(line.plain.lstrip(" "))


class CodePane(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move_cursor(-1)"),
        Binding("down", "move_cursor(1)"),
        Binding("pageup", "move_cursor(-10)"),
        Binding("pagedown", "move_cursor(10)"),
        Binding("enter", "choose"),
    ]

    class CursorMoved(Message):
        def __init__(self, pane: "CodePane") -> None:
            super().__init__()
            self.pane = pane

    class Chosen(CursorMoved):
        """The message that the user chose to run to the line under the cursor."""

    def __init__(self, title: str) -> None:
        super().__init__(id=title.lower())
        self.border_title = title
        self.lit = 0
        self.cursor = 1
        self._counterparts: Collection[int] = ()
        self._code: Sequence[str] = ()
        self._lines: list[Text] = []
        self._top = self._followed = 1
        self._line_of_row: list[int] = []

    def show(self, code: Sequence[str], lit: int) -> None:
        if code != self._code:
            self._code, self._lines = code, _highlighted(code)
            self.cursor = self._top = self._followed = 1
        self.lit, self._counterparts = lit, ()
        self.cursor = self._followed = lit or self.cursor
        self.refresh()

    def show_counterparts(self, lines: Sequence[int]) -> None:
        """Marks the lines that correspond to the one under the other pane's cursor."""
        self._counterparts = set(lines)
        self._followed = lines[0] if lines else self._followed
        self.refresh()

    def action_move_cursor(self, by: int) -> None:
        self.cursor = self._followed = max(1, min(len(self._lines), self.cursor + by))
        self.post_message(self.CursorMoved(self))
        self.refresh()

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and offset.y < len(self._line_of_row):
            self.action_move_cursor(self._line_of_row[offset.y] - self.cursor)
            if event.chain == 2:
                self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self.action_move_cursor(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move_cursor(-1)

    def render(self) -> Text:
        width, height = self.content_size
        self._keep_in_view(height)
        rows = list(islice(self._rows(width, height), height))
        self._line_of_row = [number for number, _ in rows]
        return Text("\n", no_wrap=True).join(row for _, row in rows)

    def _keep_in_view(self, height: int) -> None:
        """Scrolls only when it must, so that the eye can follow a short step."""
        margin = min(_MOST_ROWS_OF_LIT_LINE - 1, (height - 1) // 2)
        if not self._top + margin <= self._followed < self._top + height - margin:
            self._top = self._followed - (height - 1) // 2
        self._top = max(1, min(self._top, len(self._lines) - height + 1 + (margin if self._top > 1 else 0)))

    def _rows(self, width: int, height: int) -> Iterator[tuple[int, Text]]:
        visible = self._lines[self._top - 1 : self._top - 1 + height]
        digits = len(str(len(self._lines)))
        room = max(1, width - digits - 2)
        is_narrow = width < _NARROW
        margin = min((_indent_of(line) for line in visible if line.plain.strip()), default=0) if is_narrow else 0
        for number, line in enumerate(visible, self._top):
            indent = _indent_of(line)
            kept = min((indent - margin) // 2 if is_narrow else indent, room // 2)
            code = line[indent:]
            parts = folded(code, room - kept, 2, _MOST_ROWS_OF_LIT_LINE if number == self.lit else 1)
            for index, part in enumerate(parts):
                gutter = (
                    f"{'▶' if number == self.lit else ' '}{number:>{digits}} " if index == 0 else " " * (digits + 2)
                )
                row = Text.assemble((gutter, palette.ACCENT if number == self.lit else palette.QUIET), " " * kept, part)
                row.truncate(width, overflow="ellipsis", pad=True)
                row.stylize(self._background(number))
                yield number, row

    def _background(self, number: int) -> str:
        if number == self.lit:
            return palette.LIT_LINE
        if number == self.cursor and self.has_focus:
            return palette.CURSOR_LINE
        return palette.COUNTERPART_LINE if number in self._counterparts else ""

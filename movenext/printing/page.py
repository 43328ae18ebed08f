"""The lines of the output, each with the source line that it came from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from movenext.semantics.tree import Node
from movenext.source.text import NOWHERE, SourceText, Span

INDENT = "    "


class Line(Struct, gc=False):
    indent: str
    """Kept apart and shared, since in deeply nested code it is most of the output."""
    text: str
    source_line: int
    """0 if it stands for nothing that the user wrote."""


class Page:
    def __init__(self, source: SourceText, keeps_places: bool) -> None:
        self.source = source
        self.keeps_places = keeps_places
        self.lines = [Line("", "", 0)]
        self.places: dict[Node, int] = {}
        """The index of the line on which each statement starts. Only stepping through the code needs them."""
        self.indent = ""
        self._embedded: list[Page] = []
        self._line_at: dict[int, int] = {}
        """The source line of each offset so far. Many generated lines share one span."""

    def text(self) -> str:
        """Without blank lines at its end."""
        parts: list[str] = []
        for line in self.lines:
            parts += (line.indent, line.text, "\n") if line.text.strip() else ("\n",)
        while parts and not parts[-1].strip():
            parts.pop()
        parts[-1:] = *map(str.rstrip, parts[-1:]), "\n"
        return "".join(parts)

    def line(self, text: str, span: Span = NOWHERE, of: Node | None = None) -> None:
        """Starts a line, or several, which is the place of the statement `of`."""
        if self.keeps_places and of is not None:
            self.mark(of)
        source_line = self._line_at.get(span.start)
        if source_line is None:
            source_line = self._line_at[span.start] = self.source.line_of(span.start)
        if "\n" not in text and not self._embedded:
            self.lines.append(Line(self.indent, text, source_line))
            return
        first = len(self.lines)
        self.lines += [Line(self.indent, part, source_line) for part in text.split("\n")]
        self._locate_embedded(text, first)

    def embed(self, inner: Page) -> str:
        """The text of `inner`, to go inside an expression. Its statements get their places when that is printed."""
        self._embedded.append(inner)
        return "\n".join(line.indent + line.text for line in inner.lines[1:])

    def _locate_embedded(self, text: str, first: int) -> None:
        position, embedded, self._embedded = 0, self._embedded, []
        for inner in embedded:
            opening = inner.lines[1].text
            if (found := text.find(opening, position)) < 0:
                continue
            offset = first + text.count("\n", 0, found) - 1
            self.places.update({node: offset + place for node, place in inner.places.items()})
            for line, own in zip(self.lines[offset + 2 :], inner.lines[2:], strict=False):
                line.source_line = own.source_line or line.source_line
            position = found + len(opening)

    def outdented(self, text: str, span: Span) -> None:
        self.line(text, span)
        self.lines[-1].indent = self.indent.removeprefix(INDENT)

    def gap(self) -> None:
        if self.lines[-1].text.strip() not in ("", "{"):
            self.line("")

    def write(self, text: str, span: Span = NOWHERE) -> None:
        """Goes on with the last line."""
        first, is_broken, rest = text.partition("\n")
        index, embedded, self._embedded = len(self.lines) - 1, self._embedded, []
        self.lines[-1].text += first
        if is_broken:
            self.line(rest, span)
        self._embedded = embedded
        self._locate_embedded(text, index)

    def copy(self, span: Span, margin: str = "") -> None:
        """Goes on with the last line, in the user's own words."""
        source_line, last = self.source.line_of(span.start), self.lines[-1]
        first, *rest = self.source[span].split("\n")
        last.text += first
        if first.strip():
            last.source_line = last.source_line or source_line
        self.lines += [Line(margin, text, number) for number, text in enumerate(rest, source_line + 1)]

    def comments(self, spans: list[Span]) -> None:
        for span in spans:
            is_conditional = self.source.text[span.start] == "#"
            for number, text in enumerate(self.source[span].split("\n")):
                shown = ("// " if is_conditional else " " * (number > 0)) + text.strip()
                self.lines.append(Line(self.indent, shown, self.source.line_of(span.start) + number))

    def interleave(self, comments: list[Span]) -> None:
        """Puts each after the last line that was made from the code just before it."""
        if not comments:
            return
        last_made_from = {line.source_line: index for index, line in enumerate(self.lines)}
        made_from = sorted(last_made_from)
        following: dict[int, list[Span]] = {}
        for comment in comments:
            nearest = made_from[bisect_right(made_from, self.source.line_of(comment.start)) - 1]
            following.setdefault(last_made_from[nearest], []).append(comment)
        printed, self.lines, moved_to = self.lines, [], []
        for index, line in enumerate(printed):
            moved_to.append(len(self.lines))
            self.lines.append(line)
            if index in following:
                with self.indented(line.indent + line.text.removesuffix(line.text.lstrip())):
                    self.comments(following[index])
        moved_to.append(len(self.lines))
        self.places = {node: moved_to[place] for node, place in self.places.items()}

    def mark(self, node: Node) -> None:
        """`node` is about to be printed."""
        if self.keeps_places:
            self.places.setdefault(node, len(self.lines))

    def insert(self, index: int, lines: list[str]) -> None:
        count = len(lines)
        self.lines[index:index] = [Line("", text, 0) for text in lines]
        self.places = {node: place + count if place >= index else place for node, place in self.places.items()}

    @contextmanager
    def indented(self, indent: str | None = None) -> Iterator[None]:
        """One step further, unless `indent` says how far."""
        outer = self.indent
        self.indent = outer + INDENT if indent is None else indent
        yield
        self.indent = outer

    def open_brace(self, span: Span = NOWHERE) -> None:
        self.line("{", span)
        self.indent += INDENT

    def close_brace(self, span: Span = NOWHERE) -> None:
        """At the end of `span`."""
        self.indent = self.indent.removesuffix(INDENT)
        self.line("}", span if span is NOWHERE else Span(span.end - 1, span.end))

    @contextmanager
    def braces(self) -> Iterator[None]:
        self.open_brace()
        yield
        self.close_brace()

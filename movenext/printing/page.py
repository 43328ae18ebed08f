"""The lines of the output, each with the source line that it came from."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager

from movenext.semantics.tree import Node
from movenext.source.text import NOWHERE, SourceText, Span

INDENT = "    "


class Page:
    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.lines = [""]
        self.source_lines = [0]
        self.places: dict[Node, int] = {}
        """The index of the line on which each statement starts."""
        self.indent = ""
        self._embedded: list[Page] = []
        self._line_at: dict[int, int] = {}
        """The source line of each offset so far. Many generated lines share one span."""

    def line(self, text: str, span: Span = NOWHERE) -> None:
        """Starts a line, or several."""
        source_line = self._line_at.get(span.start)
        if source_line is None:
            source_line = self._line_at[span.start] = self.source.line_of(span.start)
        if "\n" not in text and not self._embedded:
            self.lines.append(self.indent + text)
            self.source_lines.append(source_line)
            return
        first, parts = len(self.lines), text.split("\n")
        self.lines += [self.indent + part for part in parts]
        self.source_lines += [source_line] * len(parts)
        self._locate_embedded(text, first)

    def embed(self, inner: Page) -> str:
        """The text of `inner`, to go inside an expression. Its statements get their places when that is printed."""
        self._embedded.append(inner)
        return "\n".join(inner.lines[1:])

    def _locate_embedded(self, text: str, first: int) -> None:
        position, embedded, self._embedded = 0, self._embedded, []
        for inner in embedded:
            if (found := text.find(inner.lines[1], position)) < 0:
                continue
            position = found
            offset = first + text.count("\n", 0, position) - 1
            self.places.update({node: offset + place for node, place in inner.places.items()})
            for index, source_line in enumerate(inner.source_lines[2 : len(self.lines) - offset], offset + 2):
                self.source_lines[index] = source_line or self.source_lines[index]
            position += len(inner.lines[1])

    def outdented(self, text: str, span: Span) -> None:
        self.line(text, span)
        self.lines[-1] = self.lines[-1].removeprefix(INDENT)

    def gap(self) -> None:
        if self.lines[-1].strip() not in ("", "{"):
            self.line("")

    def write(self, text: str, span: Span = NOWHERE) -> None:
        """Goes on with the last line."""
        first, is_broken, rest = text.partition("\n")
        index, embedded, self._embedded = len(self.lines) - 1, self._embedded, []
        self.lines[-1] += first
        if is_broken:
            self.line(rest, span)
        self._embedded = embedded
        self._locate_embedded(text, index)

    def copy(self, span: Span, margin: str = "") -> None:
        """Goes on with the last line, in the user's own words."""
        source_line = self.source.line_of(span.start)
        first, *rest = self.source[span].split("\n")
        self.lines[-1] += first
        if first.strip():
            self.source_lines[-1] = self.source_lines[-1] or source_line
        for number, text in enumerate(rest, source_line + 1):
            self.lines.append(margin + text)
            self.source_lines.append(number)

    def comments(self, spans: list[Span]) -> None:
        for span in spans:
            is_conditional = self.source.text[span.start] == "#"
            for number, text in enumerate(self.source[span].split("\n")):
                self.lines.append(self.indent + ("// " if is_conditional else " " * (number > 0)) + text.strip())
                self.source_lines.append(self.source.line_of(span.start) + number)

    def interleave(self, comments: list[Span]) -> None:
        """Puts each after the last line that was made from the code just before it."""
        if not comments:
            return
        last_made_from = {source_line: index for index, source_line in enumerate(self.source_lines)}
        made_from = sorted(last_made_from)
        following: dict[int, list[Span]] = {}
        for comment in comments:
            nearest = made_from[bisect_right(made_from, self.source.line_of(comment.start)) - 1]
            following.setdefault(last_made_from[nearest], []).append(comment)
        printed = zip(self.lines, self.source_lines, strict=True)
        self.lines, self.source_lines, moved_to = [], [], []
        for index, (line, source_line) in enumerate(printed):
            moved_to.append(len(self.lines))
            self.lines.append(line)
            self.source_lines.append(source_line)
            if index in following:
                with self.indented(line[: len(line) - len(line.lstrip())]):
                    self.comments(following[index])
        moved_to.append(len(self.lines))
        self.places = {node: moved_to[place] for node, place in self.places.items()}

    def mark(self, node: Node) -> None:
        """`node` is about to be printed."""
        self.places.setdefault(node, len(self.lines))

    def insert(self, index: int, lines: list[str]) -> None:
        count = len(lines)
        self.lines[index:index] = lines
        self.source_lines[index:index] = [0] * count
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

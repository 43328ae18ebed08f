"""The lines of the output, each with the source line that it came from."""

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

    def line(self, text: str, span: Span = NOWHERE) -> None:
        """Starts a line, or several."""
        source_line = self.source.line_of(span.start)
        for part in text.split("\n"):
            self.lines.append(self.indent + part)
            self.source_lines.append(source_line)

    def outdented(self, text: str, span: Span) -> None:
        self.line(text, span)
        self.lines[-1] = self.lines[-1].removeprefix(INDENT)

    def gap(self) -> None:
        if self.lines[-1].strip() not in ("", "{"):
            self.line("")

    def write(self, text: str, span: Span = NOWHERE) -> None:
        """Goes on with the last line."""
        first, is_broken, rest = text.partition("\n")
        self.lines[-1] += first
        if is_broken:
            self.line(rest, span)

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
            self.line("\n ".join(map(str.strip, self.source[span].split("\n"))), span)

    def mark(self, node: Node) -> None:
        """`node` is about to be printed."""
        self.places.setdefault(node, len(self.lines))

    def insert(self, index: int, lines: list[str]) -> None:
        self.lines[index:index] = lines
        self.source_lines[index:index] = [0] * len(lines)
        self.places = {node: place + len(lines) * (place >= index) for node, place in self.places.items()}

    @contextmanager
    def indented(self, indent: str | None = None) -> Iterator[None]:
        """One step further, unless `indent` says how far."""
        outer = self.indent
        self.indent = outer + INDENT if indent is None else indent
        yield
        self.indent = outer

    @contextmanager
    def braces(self, span: Span = NOWHERE) -> Iterator[None]:
        self.line("{", span)
        with self.indented():
            yield
        self.line("}", Span(span.end - 1, span.end))

"""What printing gives: the text, its machines, and how its lines relate to the source's."""

from functools import cached_property

import msgspec

from movenext.printing.page import Page
from movenext.semantics.tree import Node
from movenext.source.text import Span


class PrintedMachine(msgspec.Struct, frozen=True):
    name: str
    kind: str
    """`struct` or `class`."""
    fields: dict[str, str]
    """The type of each."""
    function: str
    """The name of the user's method or local function, or of the member around a lambda."""
    line: int
    """Where that function starts in the source."""


class SourceMap:
    """Lines count from 1."""

    def __init__(self, source_lines: list[int]) -> None:
        self._source_lines = source_lines

    def source_line(self, output_line: int) -> int | None:
        """None for a line that stands for nothing the user wrote."""
        is_known = 1 <= output_line <= len(self._source_lines)
        return (self._source_lines[output_line - 1] or None) if is_known else None

    def output_lines(self, source_line: int) -> list[int]:
        return self._output_lines.get(source_line, [])

    def pairs(self) -> list[tuple[int, int]]:
        """Each output line that has a source line, with that line, in the order of the output."""
        return [(output, source) for output, source in enumerate(self._source_lines, 1) if source]

    def to_json(self) -> list[dict[str, int]]:
        return [{"output_line": output, "source_line": source} for output, source in self.pairs()]

    @cached_property
    def _output_lines(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for output, source in self.pairs():
            found.setdefault(source, []).append(output)
        return found


class Printed:
    def __init__(self, page: Page, machines: list[tuple[Span, PrintedMachine]]) -> None:
        self.text = page.text()
        self.machines = [machine for _, machine in machines]
        self.machine_of = dict(machines)
        """By the span of its function."""
        self.source_map = SourceMap([line.source_line for line in page.lines])
        self._places, self._source = page.places, page.source

    def line_of(self, node: Node) -> int | None:
        """The line of a statement of the printed program, or else the first line made from the same source line."""
        if node in self._places:
            return self._places[node] + 1
        return next(iter(self.source_map.output_lines(self._source.line_of(node.span.start))), None)

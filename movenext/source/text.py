"""The text that is compiled, and positions in it."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from msgspec import Struct


class Span(Struct, frozen=True, gc=False, order=True):
    """A half-open range of offsets into `SourceText.text`."""

    start: int
    end: int


NOWHERE = Span(-1, -1)
"""The span of generated code that stands for nothing the user wrote."""


class SourceText:
    """Text with `\\n` line ends. Lines and columns count from 1."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    def line_of(self, offset: int) -> int:
        """The line that holds `offset`, or 0 for generated code."""
        return bisect_right(self._line_starts, offset)

    def column_of(self, offset: int) -> int:
        return offset - self._line_starts[self.line_of(offset) - 1] + 1

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

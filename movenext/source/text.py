"""The text that is compiled, and positions in it.

All the files of a program share one range of offsets, as in Go's `token.FileSet`, so a span needs no file of its own.
"""

from bisect import bisect_right, insort
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from operator import attrgetter

from msgspec import Struct


class Span(Struct, frozen=True, gc=False, order=True):
    """A half-open range of offsets into a `SourceText`."""

    start: int
    end: int

    def shifted(self, distance: int) -> "Span":
        return Span(self.start + distance, self.end + distance)


NOWHERE = Span(-1, -1)
"""The span of generated code that stands for nothing the user wrote."""

_START = attrgetter("start")


class SourceFile:
    """Text with `\\n` line ends, whose first character has the offset `start`. Lines and columns count from 1."""

    def __init__(self, text: str, path: str | None = None, start: int = 0) -> None:
        self.text = text
        self.path = path
        """None for a paste."""
        self.start = start
        self.span = Span(start, start + len(text))

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines[:-1]), initial=self.start))


class SourceText:
    """One file or several."""

    def __init__(self, text: str, files: Sequence[SourceFile] = ()) -> None:
        self.text = text
        """The user's files, with a line break between each two. An offset into them is an index into this."""
        self.files = list(files) or [SourceFile(text)]

    def include(self, file: SourceFile) -> None:
        """Makes known a file that is not the user's. It starts after the end of `text`, and overlaps no other."""
        if file not in self.files:
            insort(self.files, file, key=_START)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def file_of(self, offset: int) -> SourceFile:
        """Generated code counts as the first file's."""
        return self.files[bisect_right(self.files, offset, lo=1, key=_START) - 1]

    def line_of(self, offset: int) -> int:
        """The number, within its file, of the line that holds `offset`, or 0 for generated code."""
        file = self.files[0] if len(self.files) == 1 else self.file_of(offset)
        return bisect_right(file.line_starts, offset)

    def column_of(self, offset: int) -> int:
        return offset - self.file_of(offset).line_starts[self.line_of(offset) - 1] + 1

    def line_at(self, offset: int) -> str:
        return self.file_of(offset).lines[self.line_of(offset) - 1]

    def __getitem__(self, span: Span) -> str:
        file = self.file_of(span.start)
        return file.text[span.start - file.start : span.end - file.start]

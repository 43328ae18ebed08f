"""The numbered source that stands beside a picture, so that its line numbers mean something."""

from collections.abc import Iterable

from msgspec import Struct

from movenext.source.text import SourceFile, SourceText, Span
from movenext.views.diagrams.text import as_text
from movenext.views.terminal.text import wrapped_code

_MOST_LINES_WHOLE = 60
_CELLS = 84
_LEFT_OUT = "..."


class Row(Struct, frozen=True):
    number: int | None
    """The line number. None for a wrapped line's continuation, and for a row that is not code."""
    text: str


def listing(source: SourceText, drawn: Iterable[Span]) -> list[Row]:
    """All of a short source. Of a long one, the lines of what is drawn, each with its neighbours."""
    wanted: dict[SourceFile, set[int]] = {}
    if len(source.files) == 1 and len(source.lines) <= _MOST_LINES_WHOLE:
        wanted[source.files[0]] = set(range(1, len(source.lines) + 1))
    for span in set(drawn):
        if 0 <= span.start < len(source.text):
            lines = range(source.line_of(span.start) - 1, source.line_of(span.end) + 2)
            wanted.setdefault(source.file_of(span.start), set()).update(lines)
    rows: list[Row] = []
    for file in filter(wanted.__contains__, source.files):
        if len(source.files) > 1 and file.path:
            rows += (Row(None, piece) for piece in wrapped_code(as_text(f"// {file.path}"), _CELLS))
        rows += _rows(file, wanted[file])
    return rows


def _rows(file: SourceFile, wanted: set[int]) -> list[Row]:
    rows: list[Row] = []
    for number, line in enumerate(file.text.rstrip().split("\n"), 1):
        if number in wanted:
            first, *rest = wrapped_code(as_text(line.expandtabs(4).rstrip()), _CELLS)
            rows += Row(number, first), *(Row(None, piece) for piece in rest)
        elif rows[-1:] != [Row(None, _LEFT_OUT)]:
            rows.append(Row(None, _LEFT_OUT))
    return rows

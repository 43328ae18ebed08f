"""What the steps of tidying share: a view of the code alone, and edits that leave a note for the user."""

from collections.abc import Callable, Iterator, Sequence

from movenext.source.paste import Edit, Paste, TidyNote
from movenext.source.text import SourceText, Span


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Each line, with the offset at which it starts."""
    start = 0
    for line in text.split("\n"):
        yield start, line
        start += len(line) + 1


def removal(text: str, start: int, end: int) -> Edit:
    """An edit that deletes the text but keeps its line breaks."""
    return Span(start, end), "\n" * text.count("\n", start, end)


def with_note(paste: Paste, edits: Sequence[Edit], message: str, respell: Callable[[str], str] | None = None) -> Paste:
    """Makes the edits, with one note, at the first of them, that lists the other lines."""
    if not edits:
        return paste
    source = SourceText(paste.text)
    lines = sorted({line for span, _ in edits for line in _lines_touched(source, span)}) or [1]
    where = f" (lines {_ranges(lines)})" if len(lines) > 1 else ""
    return paste.rewritten(edits, TidyNote(lines[0], f"{message}{where}."), respell=respell)


def _lines_touched(source: SourceText, span: Span) -> range:
    text = source[span]
    if text.isspace():
        return range(0)
    start, end = span.end - len(text.lstrip()), span.start + len(text.rstrip())
    return range(source.line_of(start), source.line_of(max(start, end - 1)) + 1)


def _ranges(lines: list[int]) -> str:
    runs: list[list[int]] = []
    for line in lines:
        if runs and runs[-1][1] == line - 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    shown = [str(first) if first == last else f"{first}-{last}" for first, last in runs[:8]]
    return ", ".join(shown) + (" and more" if len(runs) > 8 else "")

"""A diagnostic, with its source line and a caret."""

from click import style

from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.views.diagrams.text import cells
from movenext.views.terminal.text import safe

_CONTEXT = 60
"""Characters shown on each side of the caret, since a pasted line can be of any length."""
_MOST_SHOWN = 20


def render_error(error: SourceError, file: str) -> str:
    shown = [_render(diagnostic, file) for diagnostic in error.diagnostics[:_MOST_SHOWN]]
    if (more := len(error.diagnostics) - _MOST_SHOWN) > 0:
        shown.append(f"...and {more} more")
    return "\n".join(shown)


def _render(diagnostic: Diagnostic, file: str) -> str:
    file = diagnostic.file or file
    if diagnostic.cause == "usage" or not file:
        return f"{style('movenext:', bold=True)} {safe(diagnostic.message)}"
    place = style(f"{safe(file)}:{diagnostic.line}:{diagnostic.column}:", bold=True)
    code = f"{diagnostic.code}: " if diagnostic.code else ""
    headline = f"{place} {code}{safe(diagnostic.message)}"
    if not diagnostic.source_line:
        return headline
    line, at = diagnostic.source_line.replace("\t", " "), diagnostic.column - 1
    before = safe(("..." if at > _CONTEXT else "") + line[max(0, at - _CONTEXT) : at])
    after = safe(line[at : at + _CONTEXT] + ("..." if len(line) > at + _CONTEXT else ""))
    return f"{headline}\n    {before}{after}\n    {' ' * cells(before)}{style('^', fg='red', bold=True)}"

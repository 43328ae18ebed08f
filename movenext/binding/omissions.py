"""Where a paste may have left out the code that would make it compile."""

import re
from bisect import bisect_left

from movenext import syntax
from movenext.source.text import Span

_ELISION = re.compile(r"\.\.\.|…")
_CONDITIONAL_TEXT = re.compile(r"^[ \t]*#[ \t]*(if|endif)\b", re.MULTILINE)


def may_omit_code(unit: syntax.CompilationUnit, span: Span, is_complete: bool) -> bool:
    """An `#if` may hide code, and a comment may stand for some. In a complete program, only one with `...` may."""
    if unit.paste.notes or _CONDITIONAL_TEXT.search(unit.source[span]):
        return True
    comments = unit.comments[bisect_left(unit.comments, span) : bisect_left(unit.comments, Span(span.end, span.end))]
    return any(not is_complete or _ELISION.search(unit.source[comment]) for comment in comments)

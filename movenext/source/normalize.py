"""Normalizes line ends and invisible characters, in every text before it is parsed."""

import re

from movenext.source.masking import masked
from movenext.source.paste import Paste
from movenext.source.text import Span

_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a"


def normalized(text: str) -> Paste:
    """With `\\n` line ends, and no zero-width characters in the code. C# itself takes a no-break space as a space."""
    paste = Paste(text, text)
    if "\r" in text:
        line_ends = list(re.finditer(r"\r+\n|\r", text))
        edits = [(Span(*match.span()), "\n") for match in line_ends]
        paste = paste.rewritten(edits, respell=lambda code: code.replace("\n", line_ends[0][0]))
    if text.startswith("\ufeff"):
        paste = paste.rewritten([(Span(0, 1), "")])
    if any(char in paste.text for char in _INVISIBLE):
        matches = re.finditer(f"[{_INVISIBLE}]+", masked(paste.text))
        paste = paste.rewritten((Span(*match.span()), "") for match in matches)
    return paste

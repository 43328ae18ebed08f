"""The C# in a Razor component."""

import re

from msgspec.structs import replace

from movenext.source.masking import braces
from movenext.source.paste import Edit, Paste
from movenext.source.text import Span
from movenext.source.tidy.editing import disclosed, removal

_PART = r"""(?mx)
      @\*(?s:.*?)(?:\*@|\Z)
    | (?P<block>(?<![\w@])@(?:code|functions)\s*+\{)
    | ^[ \t]*+@inject[ \t]++(?P<service>[\w.]++(?:<[\w.<>,?\[\] ]+>)?\??[ \t]++\w++)
    | ^[ \t]*+@(?P<using>using[ \t]++(?:static[ \t]++)?[\w.]++)[ \t;]*+$
"""


def keep_code(paste: Paste) -> Paste:
    text = paste.text
    parts = re.compile(_PART)
    edits: list[Edit] = []
    markup = position = 0
    has_block = False
    while part := parts.search(text, position):
        position = part.end()
        if part["block"]:
            has_block = True
            edits.append(removal(text, markup, part.end()))
            markup = position = _block_end(text, part.end())
        elif part.lastgroup:
            start, end = part.span(part.lastgroup)
            span, line_breaks = removal(text, markup, start)
            before, after = ("private ", " { get; set; }") if part["service"] else ("", ";")
            edits += (span, line_breaks + before), (Span(end, end), after)
            markup = end
    if not has_block:
        return paste
    edits.append(removal(text, markup, len(text)))
    message = "Read this as a Razor component: @code holds its members, @inject is a property, and markup is left out"
    return replace(disclosed(paste, edits, message), is_razor=True)


def _block_end(text: str, start: int) -> int:
    depth = 1
    for brace in braces(text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    return len(text)

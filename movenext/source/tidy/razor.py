"""The C# in a Razor component."""

import re
from itertools import count

from msgspec.structs import replace

from movenext.source.masking import braces
from movenext.source.paste import RENDER, Edit, Paste
from movenext.source.text import Span
from movenext.source.tidy.editing import removal, with_note
from movenext.source.tidy.razor_markup import code_in

_PART = r"""(?mx)
      @\*(?s:.*?)(?:\*@|\Z)
    | (?P<block>(?<![\w@])@(?:code|functions)\s*+\{)
    | ^[ \t]*+@inject[ \t]++(?P<service>[\w.]++(?:<[\w.<>,?\[\] ]+>)?\??[ \t]++\w++)
    | ^[ \t]*+@(?P<using>using[ \t]++(?:static[ \t]++)?[\w.]++)[ \t;]*+$
"""


def keep_code(paste: Paste, with_markup: bool = True) -> Paste:
    text = paste.text
    parts = re.compile(_PART)
    edits: list[Edit] = []
    names = (f"{RENDER}{number if number > 1 else ''}" for number in count(1))

    def translate(start: int, end: int) -> None:
        pieces = code_in(text, start, end) if with_markup else []
        for index, piece in enumerate(pieces):
            span, line_breaks = removal(text, start, piece.span.start)
            opening = f"{pieces[index - 1].after} " if index else ""
            header = "" if index else f"private void {next(names)}() {{ "
            edits.append((span, f"{opening}{line_breaks}{header}{piece.before}"))
            start = piece.span.end
        span, line_breaks = removal(text, start, end)
        edits.append((span, (f"{pieces[-1].after} }} " if pieces else "") + line_breaks))

    markup = position = 0
    has_block = False
    while part := parts.search(text, position):
        position = part.end()
        if part["block"]:
            has_block = True
            translate(markup, part.start())
            edits.append(removal(text, *part.span()))
            markup = position = _block_end(text, part.end())
        elif part.lastgroup:
            start, end = part.span(part.lastgroup)
            before, after = ("private ", " { get; set; }") if part["service"] else ("", ";")
            span, line_breaks = removal(text, markup, start)
            edits += (span, line_breaks + before), (Span(end, end), after)
            markup = end
    if not has_block:
        return paste
    translate(markup, len(text))
    message = "Read this as a Razor component: @code holds its members, @inject is a property, and of the markup"
    message += " only the C# is kept" if with_markup else " nothing is kept"
    return replace(with_note(paste, edits, message), is_razor=True)


def _block_end(text: str, start: int) -> int:
    depth = 1
    for brace in braces(text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    return len(text)

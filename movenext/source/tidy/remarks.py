"""Arrows with which people point at a line."""

import re

from movenext.source.masking import masked
from movenext.source.paste import Paste
from movenext.source.text import Span
from movenext.source.tidy.editing import with_note

_REMARK = r"""(?mx)
      (?: <[-–—]{2,}+(?![\w(]) | <-{3,}+ | <=={1,}+ | <<<++ | <[–—] | [←⟵⇐⬅◀👈] ).*
    | (?<=[;{}]) [ \t]*+ (?: <[-=<] | [-=]++> | --[ ] | [→⟶⇒➡–—❌✅⚠💥] | \#[ ] | \^ ).*
    | (?<=[),]) [ \t]++ <-[ ][A-Za-z]++(?:[ ][A-Za-z].*|[!?.]*+$)
    | ^[ \t]*+ (?: \^[\^~-]++ | ~~++ | [↑⬆☝] | \^[ ][A-Za-z]++[ ][A-Za-z]++ ) [^;\n]*+$
"""
_POINTER = r"(?m)^[ \t]*+(?:--++>|==++>|->|>>>++|[→⟶➡👉▶►]\ufe0f?)(?=[ \t])"


def remove_arrows(paste: Paste) -> Paste:
    pointers = [(Span(*match.span()), " " * len(match[0])) for match in re.finditer(_POINTER, masked(paste.text))]
    paste = with_note(paste, pointers, "Removed an arrow that points at the line")
    remarks = [(Span(*match.span()), "") for match in re.finditer(_REMARK, masked(paste.text))]
    return with_note(paste, remarks, "Left out an arrow and the remark after it")

"""Masks comments and strings with regular expressions, for text that the scanner may reject."""

import re
from collections.abc import Iterator

_NOT_CODE = r"""(?mx)
      (?P<blank> (?<!:)//.* | /\*(?s:.*?)(?:\*/|\Z)
        | ^[ \t]*+\#(?:if|elif|else|endif|define|undef|region|endregion|pragma|nullable)\b.* )
    | (?P<quotes>"{3,}+)(?s:.*?)(?:(?P=quotes)|\Z)
    | @\$?"(?:[^"]++|"")*+"
    | "(?:[^"\\\n]++|\\.)*+"
    | ["“”„](?:[^"“”„\\\n]++|\\.)*+["“”]
    | ['‘’](?:[^'\\\n]|\\\w{0,5}.)['‘’]
"""


def masked(text: str) -> str:
    """`text` with its comments and directives as spaces, and its strings as runs of `"`. No offset changes."""

    def mask(match: re.Match[str]) -> str:
        if match["blank"]:
            return "\n".join(" " * len(line) for line in match[0].split("\n"))
        return '"' * len(match[0])

    return re.sub(_NOT_CODE, mask, text)


def braces(text: str, start: int) -> Iterator[re.Match[str]]:
    """The braces from `start` on that are in code."""
    found = re.compile(_NOT_CODE + "|[{}]").finditer(text, start)
    return (match for match in found if match[0] in ("{", "}"))

"""Fitting a user's text into a diagram. Pictures use a monospace font, so sizes never depend on what is installed."""

import re
from unicodedata import east_asian_width

from movenext.views.terminal.text import safe

CELL = 7.3
"""Pixels across a character of a 12 pixel font. The common monospace fonts need 7.23 at most."""
LINE = 16
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_BETWEEN_WORDS = re.compile(r"(?<!\bline)(?<!\(call)(?<![a-z]\]) (?!ms\b)")
_INSIDE_A_WORD = (re.compile(r"(?<=[.( ])"), re.compile(r"(?<=[a-z])(?=[A-Z])"), re.compile(""))
"""The places at which a long word may break, from best to worst."""


def one_line(text: str) -> str:
    return as_text(" ".join(text.split()))


def as_text(text: str) -> str:
    """The text, with the characters that SVG cannot hold escaped."""
    # A C# string holds a character beyond U+FFFF as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return _NOT_IN_XML.sub(lambda match: f"\\u{ord(match[0]):04x}", safe(text))


def shortened(text: str, most: int = 140) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(2 if east_asian_width(each) in "WF" else 1 for each in text)


def width_of(lines: list[str]) -> float:
    return CELL * max(map(cells, lines), default=0)


def wrapped(text: str, most: int) -> list[str]:
    """Lines of at most `most` cells. A word that is too long breaks after a dot or before a capital if it can."""
    lines: list[str] = []
    for word in _BETWEEN_WORDS.split(one_line(text)):
        for index, piece in enumerate(_pieces(word, most)):
            if lines and cells(joined := lines[-1] + " " * (not index) + piece) <= most:
                lines[-1] = joined
            else:
                lines.append(piece)
    return [line.strip() for line in lines]


def _pieces(word: str, most: int, level: int = 0) -> list[str]:
    if cells(word) <= most or level == len(_INSIDE_A_WORD):
        return [word] if word else []
    return [part for piece in _INSIDE_A_WORD[level].split(word) for part in _pieces(piece, most, level + 1)]

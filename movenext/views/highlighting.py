"""C# as lines of tokens. Each view inserts a token as plain text, so no markup is ever passed around."""

from functools import cache, lru_cache
from typing import Literal

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String, _TokenType

Kind = Literal["", "indent", "keyword", "async", "type", "literal", "comment"]
Line = list[tuple[Kind, str]]

_KINDS: tuple[tuple[_TokenType, Kind], ...] = (
    (Keyword, "keyword"),
    (Name.Class, "type"),
    (Name.Function, "type"),
    (String, "literal"),
    (Number, "literal"),
    (Comment, "comment"),
)
_LEXER = get_lexer_by_name("csharp")


@cache
def _kind_of(token: _TokenType) -> Kind:
    return next((kind for family, kind in _KINDS if token[: len(family)] == family), "")


@lru_cache(maxsize=4)
def highlight(code: str) -> list[Line]:
    """A line's texts add up to exactly that line of `code`."""
    lines: list[Line] = [[]]
    # The lexer ends a comment only at a line end.
    for _, token, text in _LEXER.get_tokens_unprocessed(code + "\n"):
        kind = "async" if text in ("async", "await") else _kind_of(token)
        for index, part in enumerate(text.split("\n")):
            if index:
                lines.append([])
            _append(lines[-1], kind, part)
    return lines[:-1]


def _append(line: Line, kind: Kind, text: str) -> None:
    if not line and (spaces := len(text) - len(text.lstrip(" "))):
        line.append(("indent", text[:spaces]))
        text = text[spaces:]
    if line and line[-1][0] == kind:
        line[-1] = kind, line[-1][1] + text
    elif text:
        line.append((kind, text))

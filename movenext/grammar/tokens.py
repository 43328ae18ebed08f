"""Tokens, and the sets of them that looking ahead asks about."""

from typing import Any

from msgspec import Struct

from movenext.source.diagnostics import SpanError
from movenext.source.text import Span

END = "$END"


class Token(Struct, gc=False):
    type: str
    """A terminal of csharp.lark; for a keyword or punctuation, its text."""
    text: str
    span: Span
    value: Any = None
    """What a name, a literal or a piece of an interpolated string stands for."""
    partner: int = -1
    """For an opening bracket, the index of the token that closes it. The last token stands in for a missing one."""


def syntax_error(span: Span, message: str) -> SpanError:
    return SpanError(span, message, cause="syntax")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PREDEFINED = words("bool byte char decimal double float int long object sbyte short string uint ulong ushort void")
_MODIFIERS = words("abstract const extern internal override private protected public sealed virtual volatile")
_KEYWORDS = words(
    """as base break case catch checked class continue default delegate do else enum event explicit finally fixed for
    foreach goto if implicit in interface is lock namespace new operator out params readonly ref return sizeof
    stackalloc static struct switch this throw try typeof unchecked unsafe using while"""
)
RESERVED = (
    {keyword: keyword for keyword in _KEYWORDS}
    | dict.fromkeys(_PREDEFINED, "PREDEFINED")
    | dict.fromkeys(_MODIFIERS, "MODIFIER")
    | dict.fromkeys(("true", "false", "null"), "LITERAL")
)
"""The terminal of each word that cannot be a name."""

CLOSERS = {"(": ")", "[": "]", "{": "}"}

STARTS_OPERAND = words(
    """NAME LITERAL PREDEFINED STRING_START ( ! ~ base checked default delegate new sizeof stackalloc this typeof
    unchecked"""
)
"""Tokens that start an expression and cannot be read as a binary operator."""
STARTS_EXPRESSION = STARTS_OPERAND | words("[ + - ++ -- ^ & * .. throw ref static")
FOLLOWS_TYPE_ARGUMENTS = words("( ) ] } : ; , . ? ?? == != | ^ && || & [ => is as HOLE_END HOLE_FORMAT") | {END}
FOLLOWS_MODIFIER = words("MODIFIER static readonly unsafe new ref class struct interface enum delegate event")
CONTINUES_CONSTANT = words("+ - * / % << .")

CONTEXTUAL_MODIFIERS = words("async file partial required scoped")
QUERY_WORDS = words("ascending by descending equals group into join let on orderby select where")
INFIX_WORDS = QUERY_WORDS | words("and from or when with")
"""Names that are keywords when they come after an expression or a pattern."""

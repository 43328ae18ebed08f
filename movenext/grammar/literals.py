"""Decodes the values of literals and identifiers."""

import math
import re
import struct
import unicodedata

from movenext.grammar.tokens import syntax_error
from movenext.source.text import Span
from movenext.syntax import Literal, LiteralKind

_ESCAPE = r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{1,4}|.?)"
_ESCAPED = dict(zip("'\"\\0abefnrtv", "'\"\\\0\a\b\x1b\f\n\r\t\v", strict=True))
_INTEGER = r"(0x[0-9a-f_]*[0-9a-f]|0b[01_]*[01]|[0-9](?:[0-9_]*[0-9])?)(u?l?|lu)"
_REAL = r"([0-9_]*(?:\.[0-9][0-9_]*)?(?:e[+-]?[0-9][0-9_]*)?)([fdm]?)"
_INTEGER_BITS: dict[LiteralKind, int] = {"int": 31, "uint": 32, "long": 63, "ulong": 64}
_INTEGER_KINDS: dict[str, tuple[LiteralKind, ...]] = {
    "": ("int", "uint", "long", "ulong"),
    "u": ("uint", "ulong"),
    "l": ("long", "ulong"),
    "ul": ("ulong",),
    "lu": ("ulong",),
}
_REAL_KINDS: dict[str, LiteralKind] = {"": "double", "d": "double", "f": "float", "m": "decimal"}
_NAME_CATEGORIES = ("Lu", "Ll", "Lt", "Lm", "Lo", "Nl", "Nd", "Pc", "Mn", "Mc", "Cf")


def keyword_literal(text: str, span: Span) -> Literal:
    return Literal(span, "null", None) if text == "null" else Literal(span, "bool", text == "true")


def number(text: str, span: Span) -> Literal:
    if len(text) < 10 and text.isdigit():
        return Literal(span, "int", int(text))
    if match := re.fullmatch(_INTEGER, text.lower()):
        return _integer(match[1].replace("_", ""), match[2], span)
    if match := re.fullmatch(_REAL, text.lower()):
        return _real(match[1].replace("_", ""), _REAL_KINDS[match[2]], span)
    raise syntax_error(span, "this is not a valid number")


def _integer(digits: str, suffix: str, span: Span) -> Literal:
    base = {"0x": 16, "0b": 2}.get(digits[:2], 10)
    digits = (digits if base == 10 else digits[2:]).lstrip("0") or "0"
    # No base needs more than 64 digits, and Python refuses to convert thousands.
    if len(digits) <= 64:
        value = int(digits, base)
        for kind in _INTEGER_KINDS[suffix]:
            if value.bit_length() <= _INTEGER_BITS[kind]:
                return Literal(span, kind, value)
    raise syntax_error(span, "this number is too large for any integer type")


def _real(digits: str, kind: LiteralKind, span: Span) -> Literal:
    value = float(digits)
    if kind == "float":
        value = struct.unpack("f", struct.pack("f", value))[0] if value < 2.0**128 - 2.0**103 else math.inf
    if value > (2.0**96 if kind == "decimal" else 1.7976931348623157e308):
        raise syntax_error(span, f"this number is too large for a {kind}")
    return Literal(span, kind, digits if kind == "decimal" else value)


def character(body: str, span: Span) -> Literal:
    value = code_units(unescape(body, span))
    if len(value) != 1:
        raise syntax_error(span, "a character literal holds exactly one character; a string needs double quotes")
    return Literal(span, "char", value)


def string(value: str, span: Span, is_utf8: bool) -> Literal:
    if is_utf8:
        paired = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Literal(span, "utf8", paired.encode())
    return Literal(span, "string", code_units(value))


def code_units(text: str) -> str:
    """`text` as .NET holds it, with two surrogates for each character beyond U+FFFF."""
    if text.isascii():
        return text
    return "".join(char if char <= "\uffff" else _surrogates(ord(char) - 0x10000) for char in text)


def _surrogates(offset: int) -> str:
    return chr(0xD800 + (offset >> 10)) + chr(0xDC00 + (offset & 0x3FF))


def unescape(text: str, span: Span) -> str:
    if "\\" not in text:
        return text

    def escaped(match: re.Match[str]) -> str:
        letter, digits = match[0][1:2], match[0][2:]
        if digits and int(digits, 16) <= 0x10FFFF:
            return chr(int(digits, 16))
        if letter not in _ESCAPED:
            raise syntax_error(span, f"'{match[0]}' is not an escape sequence; a backslash is written '\\\\'")
        return _ESCAPED[letter]

    return re.sub(_ESCAPE, escaped, text)


def dedent_raw(pieces: list[str], span: Span) -> list[str]:
    """The text between the holes of a raw string, without its first and last lines and the indentation of the last."""
    if not any("\n" in piece for piece in pieces):
        return pieces
    opening, first_break, _ = pieces[0].partition("\n")
    _, last_break, indentation = pieces[-1].rpartition("\n")
    if not (first_break and last_break) or opening.strip() or indentation.strip():
        raise syntax_error(span, "the quotes of a raw string that has several lines must be on lines of their own")
    dedented = []
    for index, piece in enumerate(pieces):
        first, *lines = piece.split("\n")
        for count, line in enumerate(lines, 1):
            is_blank = not line.strip() and (count < len(lines) or index == len(pieces) - 1)
            if not (line.startswith(indentation) or is_blank):
                raise syntax_error(span, "a line of this raw string is indented less than its closing quotes")
        dedented.append("\n".join([first, *(line[len(indentation) :] for line in lines)]))
    dedented[0] = dedented[0][len(opening) + 1 :]
    dedented[-1] = dedented[-1][:-1]
    return dedented


def identifier(text: str, span: Span) -> str:
    """The name that `text` spells, when it has an `@`, escapes or characters beyond ASCII."""
    name = unescape(text.removeprefix("@"), span)
    for index, char in enumerate(name):
        if unicodedata.category(char) not in _NAME_CATEGORIES or (index == 0 and char.isdigit()):
            start = span.start + max(text.find(char), 0)
            raise syntax_error(Span(start, start + 1), unexpected_character(char))
    return "".join(char for char in name if unicodedata.category(char) != "Cf")


def unexpected_character(char: str) -> str:
    if char.isascii() and char.isprintable():
        return f"unexpected character '{char}'"
    shown = f"'{char}' " if char.isprintable() else ""
    return f"unexpected character {shown}(U+{ord(char):04X})"

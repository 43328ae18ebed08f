"""Constants that have no spelling of the user's."""

import math
from decimal import Decimal

from movenext.semantics import core
from movenext.semantics.types import Type

_ESCAPES = {"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\0": r"\0"}
_SUFFIXES: dict[Type, str] = {core.INT: "", core.UINT: "u", core.LONG: "L", core.ULONG: "UL"}


def escaped_text(text: str, quote: str = '"') -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")  # Joins each surrogate pair.
    return "".join(f"\\{quote}" if character == quote else _escaped(character) for character in text)


def _escaped(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isprintable():
        return character
    return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08x}"


def spell(value: bool | int | float | Decimal | str, type: Type) -> str | None:
    """None where only a cast can give the value that type."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return f'"{escaped_text(value)}"'
    if type == core.DECIMAL:
        return f"{Decimal(value):f}m"
    if type in (core.FLOAT, core.DOUBLE) or not isinstance(value, int):
        return _real(float(value), "float" if type == core.FLOAT else "double")
    if type == core.CHAR:
        return "'" + escaped_text(chr(value), "'") + "'"
    return f"{value}{_SUFFIXES[type]}" if type in _SUFFIXES else None


def _real(value: float, keyword: str) -> str:
    if math.isnan(value):
        return f"{keyword}.NaN"
    if math.isinf(value):
        return f"{keyword}.{'Positive' if value > 0 else 'Negative'}Infinity"
    return f"{value!r}f" if keyword == "float" else repr(value)

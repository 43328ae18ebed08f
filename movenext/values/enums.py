"""The names of an enum's values."""

from functools import lru_cache

from movenext.semantics.expressions import Literal
from movenext.semantics.hierarchy import underlying_type
from movenext.semantics.symbols import Field
from movenext.semantics.types import NamedType
from movenext.values.exceptions import FORMAT, thrown
from movenext.values.number_text import bits_of, width_of
from movenext.values.numbers import EnumValue


@lru_cache(maxsize=256)
def enum_members(type: NamedType) -> dict[str, EnumValue]:
    """In .NET's order, which is that of their unsigned values."""
    definition = type.definition
    members = [
        (name, EnumValue(type, member.constant.value))
        for name in definition.member_names()
        for member in definition.members(name)
        if isinstance(member, Field) and isinstance(member.constant, Literal)
    ]
    return dict(sorted(members, key=lambda member: bits_of(member[1])))


def enum_name(value: EnumValue) -> str | None:
    return next((name for name, member in enum_members(value.type).items() if member == value), None)


def enum_text(value: EnumValue, format: str | None = None) -> str:
    match (format or "G").upper():
        case "G" if "flags" not in value.type.definition.modifiers:
            names = enum_name(value)
        case "G" | "F":
            names = enum_name(value) or _flag_names(value)
        case "D":
            names = None
        case "X":
            return f"{bits_of(value):0{width_of(underlying_type(value.type)) // 4}X}"
        case _:
            raise thrown(FORMAT, 'Format string can be only "G", "g", "X", "x", "F", "f", "D" or "d".')
    return names or int.__repr__(value)


def _flag_names(value: EnumValue) -> str | None:
    names, left = [], bits_of(value)
    for name, member in reversed(enum_members(value.type).items()):
        bits = bits_of(member)
        if bits and left & bits == bits:
            names.append(name)
            left &= ~bits
    return None if left else ", ".join(reversed(names))

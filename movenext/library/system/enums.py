"""`Enum`."""

import re
from collections.abc import Callable

from movenext.library.declaration import extend
from movenext.library.system.arguments import Checked, invalid, require
from movenext.library.system.characters import to_upper
from movenext.library.system.reflection import type_object
from movenext.library.system.scalars import declare_formattable
from movenext.semantics import core
from movenext.semantics.hierarchy import kind_of, underlying_type
from movenext.semantics.types import NamedType, Type
from movenext.values.arithmetic import range_of
from movenext.values.enums import enum_members, enum_name
from movenext.values.equality import compare
from movenext.values.numbers import EnumValue
from movenext.values.objects import Reference, Value
from movenext.values.sequences import array_of

enum = extend(core.ENUM, "IComparable, IFormattable")
declare_formattable(enum)
enum.member("int CompareTo(object target)")(compare)
Checked(enum)("static Type GetUnderlyingType(Type enumType)")(
    lambda type: type_object(underlying_type(_enum_type(type.subject)))
)


@enum.member("bool HasFlag(Enum flag)")
def has_flag(value: int, flag: int) -> bool:
    require(flag, "flag")
    return value & flag == flag


def _enum_type(type: Type) -> NamedType:
    if not isinstance(type, NamedType) or kind_of(type) != "enum":
        raise invalid("Type provided must be an Enum.", "enumType")
    return type


def _both_ways(generic: str, reflective: str) -> Callable[[Callable[..., Value]], None]:
    """Declares two overloads: one that takes the enum as a type argument, and one that takes a `Type`."""

    def attach(behaviour: Callable[..., Value]) -> None:
        def by_type_object(type: Value, *arguments: Value) -> Value:
            require(type, "enumType")
            return behaviour(_enum_type(type.subject), *arguments)

        enum.member(f"static {generic}", types=True)(lambda types, *rest: behaviour(_enum_type(*types), *rest))
        enum.member(f"static {reflective}")(by_type_object)

    return attach


def _read(type: NamedType, text: str, ignore_case: bool) -> EnumValue | None:
    if re.fullmatch(r"[+-]?[0-9]{1,20}", text.strip()):
        return EnumValue(type, int(text)) if int(text) in (range_of(type) or ()) else None
    fold = to_upper if ignore_case else str
    members = {fold(name): member for name, member in enum_members(type).items()}
    bits = 0
    for name in fold(text).split(","):
        if name.strip() not in members:
            return None
        bits |= members[name.strip()]
    return EnumValue(type, bits)


def parse(type: NamedType, text: str, ignore_case: bool) -> EnumValue:
    require(text, "value")
    if not text.strip():
        raise invalid("Must specify valid information for parsing in the string.", "value")
    if (value := _read(type, text, ignore_case)) is None:
        raise invalid(f"Requested value '{text}' was not found.")
    return value


def try_parse(type: NamedType, text: str | None, *rest: Value) -> bool:
    result: Reference = rest[-1]
    value = _read(type, text or "", ignore_case=rest[0] is True)
    result.set(value or EnumValue(type, 0))
    return value is not None


_both_ways(
    "TEnum Parse<TEnum>(string value, bool ignoreCase = false)",
    "object Parse(Type enumType, string value, bool ignoreCase = false)",
)(parse)
for _case in ("", "bool ignoreCase, "):
    _both_ways(
        f"bool TryParse<TEnum>(string value, {_case}out TEnum result)",
        f"bool TryParse(Type enumType, string value, {_case}out object result)",
    )(try_parse)
_both_ways("TEnum[] GetValues<TEnum>()", "Array GetValues(Type enumType)")(
    lambda type: array_of(type, [*enum_members(type).values()])
)
_both_ways("string[] GetNames<TEnum>()", "string[] GetNames(Type enumType)")(
    lambda type: array_of(core.STRING, [*enum_members(type)])
)
_both_ways("string GetName<TEnum>(TEnum value)", "string GetName(Type enumType, object value)")(
    lambda type, value: enum_name(EnumValue(type, value)) if isinstance(value, int) else None
)
_both_ways("bool IsDefined<TEnum>(TEnum value)", "bool IsDefined(Type enumType, object value)")(
    lambda type, value: value in enum_members(type) or value in enum_members(type).values()
)

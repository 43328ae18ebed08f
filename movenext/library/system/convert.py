"""`Convert`."""

import base64
import math
import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked, at_most, invalid, non_negative
from movenext.library.system.characters import parse_char
from movenext.library.system.encoding import byte_array
from movenext.library.system.number_parsing import from_bits, parse_boolean, parse_number
from movenext.semantics import core
from movenext.semantics.types import NamedType, StandInType
from movenext.values.arithmetic import convert
from movenext.values.exceptions import FORMAT, INVALID_CAST, thrown
from movenext.values.number_text import bits_of
from movenext.values.numbers import type_of
from movenext.values.objects import Array, Object, Value
from movenext.values.text import to_text
from movenext.values.type_names import full_name

_BASES = {2: "b", 8: "o", 10: "d", 16: "x"}
_SOURCES = ("object value", "string value", "object value, IFormatProvider provider")

converter = declare("System", "static class Convert")
checked = Checked(converter)


def change_type(type: NamedType, value: Value, provider: Value = None) -> Value:
    """Unlike a cast, it rounds, and always checks for overflow."""
    if isinstance(value, Object) and isinstance(value.type, StandInType):
        value = to_text(value)
    if isinstance(value, Object):
        name = full_name(type_of(value))
        raise thrown(INVALID_CAST, f"Unable to cast object of type '{name}' to type 'System.IConvertible'.")
    if type == core.BOOL:
        return parse_boolean(value) if isinstance(value, str) else bool(value)
    if isinstance(value, str):
        return parse_char(value) if type == core.CHAR else parse_number(type, value)
    if type not in core.INTEGER_RANGES:
        return convert(value or 0, type)
    # Converting from a decimal gives the message that names the type.
    return convert(Decimal(round(value or 0) if math.isfinite(value or 0) else 2**64), type)


def _check_base(base: int) -> None:
    if base not in _BASES:
        raise invalid("Invalid Base.")


def _from_base(type: NamedType, text: str | None, base: int) -> Value:
    _check_base(base)
    if text is None or base == 10:
        return change_type(type, text)
    digits = text.lower().removeprefix("0x" if base == 16 else "")
    readable = re.match(f"[{'0123456789abcdef'[:base]}]+", digits)
    if not readable:
        raise thrown(FORMAT, "Could not find any recognizable digits.")
    if readable[0] != digits:
        raise thrown(FORMAT, "Additional non-parsable characters are at the end of the string.")
    return from_bits(type, int(digits, base))


for _keyword, _type in core.KEYWORD_TYPES.items():
    if _type in core.NUMERIC_TYPES or _type == core.BOOL:
        _head = f"static {_keyword} To{_type.definition.name}"
        converter.member(*(f"{_head}({source})" for source in _SOURCES))(partial(change_type, _type))
        if _type in core.INTEGER_RANGES and _type != core.CHAR:
            converter.member(f"{_head}(string value, int fromBase)")(partial(_from_base, _type))

converter.member(*(f"static string ToString({source})" for source in _SOURCES))(lambda value, _=None: to_text(value))


@converter.member(*(f"static string ToString({type} value, int toBase)" for type in ("byte", "short", "int", "long")))
def to_base(number: int, base: int) -> str:
    _check_base(base)
    return format(number if base == 10 else bits_of(number), _BASES[base])


@checked("static object ChangeType(object value, Type conversionType)")
def change_to(value: Value, type: Value) -> Value:
    target = type.subject
    if target in core.NUMERIC_TYPES or target == core.BOOL:
        return change_type(target, value)
    return to_text(value) if target == core.STRING else value


def _declare_encoder(name: str, encode: Callable[[bytes], str]) -> None:
    checked(f"static string {name}(byte[] inArray)")(lambda array: encode(bytes(array.items)))
    checked(f"static string {name}(ReadOnlySpan<byte> bytes)")(lambda span: encode(bytes(span)))

    @checked(f"static string {name}(byte[] inArray, int offset, int length)")
    def encode_part(array: Array, offset: int, length: int) -> str:
        non_negative(length, "length")
        non_negative(offset, "offset")
        at_most(offset, len(array.items) - length, "offset")
        return encode(bytes(array.items[offset : offset + length]))


_declare_encoder("ToBase64String", lambda data: base64.b64encode(data).decode())
_declare_encoder("ToHexString", lambda data: data.hex().upper())
_declare_encoder("ToHexStringLower", bytes.hex)


@checked("static byte[] FromBase64String(string s)")
def from_base64(text: str) -> Array:
    try:
        return byte_array(base64.b64decode("".join(text.split()), validate=True))
    except ValueError:
        raise thrown(
            FORMAT,
            "The input is not a valid Base-64 string as it contains a non-base 64 character, more than two padding "
            "characters, or an illegal character among the padding characters.",
        ) from None

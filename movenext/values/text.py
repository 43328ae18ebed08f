"""`ToString` for every kind of value, and composite formatting."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from movenext.semantics.hierarchy import ancestors
from movenext.semantics.types import Type
from movenext.values.cultures import culture_in_force
from movenext.values.dispatch import call, library_method, user_method
from movenext.values.enums import enum_text
from movenext.values.exceptions import FORMAT, thrown
from movenext.values.number_text import decimal_text, float_text, format_number
from movenext.values.numbers import Char, EnumValue, Integer, NewString, Single
from movenext.values.objects import Object, Tuple, Value
from movenext.values.strand import reserve
from movenext.values.type_names import full_name
from movenext.values.unknown import Unknown

_PLAIN: dict[type, Callable[[Value], str]] = {
    **dict.fromkeys((int, *Integer.__subclasses__()), int.__repr__),
    type(None): lambda _: "",
    str: str,
    NewString: str,
    bool: str,
    Char: chr,
    EnumValue: enum_text,
    float: float_text,
    Single: float_text,
    Decimal: decimal_text,
}
_IGNORE_FORMATS = (type(None), str, NewString, bool, Char)
_FORMAT_ITEM = r"\{\{|\}\}|\{([0-9]{1,7}) *(?:, *(-?[0-9]{1,7}) *)?(?::([^{}]*))?\}|\{[0-9]*|\}"


def to_text(value: Value, format: str | None = None) -> str:
    """`ToString`, with null as the empty string.

    Any `format`, even an interpolation's empty one, goes to `IFormattable`.
    """
    plain = _PLAIN.get(type(value))
    if plain is None:
        return _object_text(value, format) or ""
    if type(value) in _IGNORE_FORMATS or (not format and plain is int.__repr__):
        return plain(value)
    if type(value) is EnumValue:
        return enum_text(value, format)
    text = format_number(value, format) if format else plain(value)
    return culture.write_number(text, format) if (culture := culture_in_force()) else text


@lru_cache(maxsize=1024)
def _is_formattable(type: Type) -> bool:
    return any(full_name(ancestor) == "System.IFormattable" for ancestor in ancestors(type))


def _object_text(value: Object, format: str | None) -> Value:
    if isinstance(value, Unknown):
        return value.text
    if format is not None and _is_formattable(value.type):
        return call(value, "ToString", format or None, None)
    if override := user_method(value, "ToString", 0):
        return text.text if isinstance(text := override(value), Unknown) else text
    method = library_method(value.type, "ToString", 0)
    return method.implementation(value) if method and method.implementation else default_text(value)


def default_text(value: Value) -> str:
    """`object.ToString`, as a type that does not override it has it."""
    if not isinstance(value, Object):
        return to_text(value)
    if isinstance(value, Tuple):
        return f"({join(', ', value.fields)})"
    return value.text if isinstance(value, Unknown) else full_name(value.type)


def join(separator: str, values: Iterable[Value]) -> str:
    texts, size = [], 0
    for value in values:
        texts.append(value if type(value) is str else to_text(value))
        size += len(texts[-1]) + len(separator)
        reserve(max(size, len(texts)))
    return separator.join(texts)


def align(text: str, alignment: int) -> str:
    reserve(abs(alignment))
    return text.rjust(alignment) if alignment > 0 else text.ljust(-alignment)


def format_composite(format: str, arguments: Sequence[Value]) -> str:
    """`string.Format`."""
    pieces, end, size = [], 0, 0
    for item in re.finditer(_FORMAT_ITEM, format):
        text = _item_text(item, arguments)
        reserve(size := size + len(text))
        pieces += [format[end : item.start()], text]
        end = item.end()
    return "".join(pieces) + format[end:]


def _item_text(item: re.Match[str], arguments: Sequence[Value]) -> str:
    if item[0] in ("{{", "}}"):
        return item[0][0]
    if item[1] is None:
        raise thrown(FORMAT, f"Input string was not in a correct format. {_describe_malformed(item)}")
    if int(item[1]) >= len(arguments):
        raise thrown(
            FORMAT,
            "Index (zero based) must be greater than or equal to zero and less than the size of the argument list.",
        )
    return align(to_text(arguments[int(item[1])], item[3] or ""), int(item[2] or 0))


def _describe_malformed(item: re.Match[str]) -> str:
    if item[0] == "}" and item.end() < len(item.string):
        reason = "Unexpected closing brace without a corresponding opening brace."
    elif item[0] == "{" and item.end() < len(item.string):
        reason = "Expected an ASCII digit."
    else:
        reason = "Format item ends prematurely."
    return f"Failure to parse near offset {item.end()}. {reason}"

"""`StringBuilder`."""

from movenext.library.declaration import declare
from movenext.library.system import strings
from movenext.library.system.arguments import (
    INDEX_MUST_BE_AT_MOST,
    INDEX_MUST_BE_LESS,
    Checked,
    non_negative,
    out_of_range,
)
from movenext.library.system.console import PRINTED_TYPES
from movenext.library.system.strings import JOINED, declare_formatting, join_all, text_of
from movenext.semantics.types import Type
from movenext.values.objects import Mutable, Value
from movenext.values.strand import reserve
from movenext.values.text import format_composite, to_text

_FIRST_CAPACITY = 16
_LARGEST_CHUNK = 8000

builder = declare("System.Text", "sealed class StringBuilder")
checked = Checked(builder)


class StringBuilder(Mutable):
    type = builder.type
    is_corrupted_by_races = True

    def __init__(self, capacity: int) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.capacity = capacity

    @property
    def text(self) -> str:
        self.pieces = ["".join(self.pieces)]
        return self.pieces[0]

    def append(self, text: str) -> "StringBuilder":
        self.length += len(text)
        if self.length > self.capacity:
            reserve(self.length)
            self.capacity = max(self.length, self.capacity + min(self.capacity, _LARGEST_CHUNK))
        self.pieces.append(text)
        return self

    def rewrite(self, text: str) -> "StringBuilder":
        self.pieces, self.length = [], 0
        return self.append(text)

    def splice(self, start: int, stop: int, text: str) -> "StringBuilder":
        return self.rewrite(self.text[:start] + text + self.text[stop:])


@builder.member("StringBuilder()", "StringBuilder(string value, int capacity = 0)")
def create(type: Type, text: str | None = None, capacity: int = 0) -> StringBuilder:
    non_negative(capacity, "capacity")
    return StringBuilder(max(capacity or _FIRST_CAPACITY, len(text or ""))).append(text or "")


@builder.member(*(f"StringBuilder Insert(int index, {type} value)" for type in PRINTED_TYPES))
def insert(builder: StringBuilder, index: int, value: Value) -> StringBuilder:
    if not 0 <= index <= builder.length:
        raise out_of_range("index", INDEX_MUST_BE_AT_MOST)
    return builder.splice(index, index, to_text(value))


@builder.member("StringBuilder Remove(int startIndex, int length)")
def remove(builder: StringBuilder, start: int, length: int) -> StringBuilder:
    non_negative(length, "length")
    non_negative(start, "startIndex")
    if start + length > builder.length:
        raise out_of_range("length", INDEX_MUST_BE_AT_MOST)
    return builder.splice(start, start + length, "")


@builder.member("char this[int index] { set; }")
def set_char(builder: StringBuilder, index: int, unit: int) -> None:
    if not 0 <= index < builder.length:
        raise out_of_range("index", INDEX_MUST_BE_LESS)
    builder.splice(index, index + 1, chr(unit))


@builder.member("int Length { set; }")
def set_length(builder: StringBuilder, length: int) -> None:
    non_negative(length, "value")
    reserve(length)
    while builder.length > length:
        last = builder.pieces.pop()
        builder.length -= len(last)
        if builder.length < length:
            builder.append(last[: length - builder.length])
    builder.append("\0" * (length - builder.length))


@builder.member("StringBuilder Append(char value, int repeatCount)")
def append_repeated(builder: StringBuilder, unit: int, count: int) -> StringBuilder:
    non_negative(count, "repeatCount")
    return builder.append(strings.repeat(builder.type, unit, count))


builder.member("StringBuilder(int capacity)")(lambda type, capacity: create(type, None, capacity))
builder.member("override string ToString()")(lambda builder: builder.text)
builder.member("string ToString(int startIndex, int length)")(
    lambda builder, *part: strings.substring(builder.text, *part)
)
builder.member("bool Equals(StringBuilder sb)")(
    lambda builder, other: isinstance(other, StringBuilder) and builder.text == other.text
)
builder.member("int Length { get; }")(lambda builder: builder.length)
builder.member("int Capacity { get; }")(lambda builder: builder.capacity)
builder.member("char this[int index] { get; }")(lambda builder, index: strings.char_at(builder.text, index))
builder.member("StringBuilder Clear()")(lambda builder: builder.rewrite(""))
builder.member(*(f"StringBuilder Append({type} value)" for type in (*PRINTED_TYPES, "StringBuilder")))(
    lambda builder, value: builder.append(to_text(value))
)
builder.member("StringBuilder Append(char[] value)", "StringBuilder Append(ReadOnlySpan<char> value)")(
    lambda builder, units: builder.append(text_of(units))
)
checked("StringBuilder Append(string value, int startIndex, int count)")(
    lambda builder, *part: builder.append(strings.substring(*part))
)
checked("StringBuilder Append(char[] value, int startIndex, int charCount)")(
    lambda builder, units, *part: builder.append(strings.substring(text_of(units), *part))
)
builder.member("StringBuilder AppendLine()", "StringBuilder AppendLine(string value)")(
    lambda builder, text=None: builder.append(f"{text or ''}\n")
)
for _name, _ending in (("Append", ""), ("AppendLine", "\n")):
    checked(f"StringBuilder {_name}(IFormatProvider? provider, FormattableString handler)")(
        lambda builder, provider, text, ending=_ending: builder.append(
            format_composite(text.format, text.arguments) + ending
        )
    )
checked(
    "StringBuilder Replace(string oldValue, string? newValue)", "StringBuilder Replace(char oldChar, char newChar)"
)(lambda builder, old, new: builder.rewrite(strings.replace(builder.text, old, new)))
checked("StringBuilder Replace(string oldValue, string? newValue, int startIndex, int count)")(
    lambda builder, old, new, start, count: builder.splice(
        start, start + count, strings.replace(strings.substring(builder.text, start, count), old, new)
    )
)
for _values in JOINED:
    _head = "StringBuilder AppendJoin" + "<T>" * ("<T>" in _values)
    checked(f"{_head}(string? separator, {_values})", f"{_head}(char separator, {_values})")(
        lambda builder, separator, values: builder.append(join_all(separator, values))
    )
declare_formatting(checked, "StringBuilder AppendFormat(", StringBuilder.append)
declare_formatting(
    checked, "StringBuilder AppendFormat(IFormatProvider? provider, ", lambda builder, _, text: builder.append(text)
)

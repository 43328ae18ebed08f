"""`string`."""

import re
from collections.abc import Callable

from movenext.library.collections.enumerables import Enumerator
from movenext.library.declaration import declare_enum, extend
from movenext.library.system.arguments import Checked, at_most, invalid, non_negative, out_of_range, section
from movenext.library.system.characters import WHITE_SPACE, to_lower, to_upper
from movenext.library.system.scalars import comparable_interfaces, declare_comparable
from movenext.library.system.string_comparison import as_text, declare_comparisons, folded
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import INDEX_OUT_OF_RANGE, thrown
from movenext.values.numbers import Char, NewString
from movenext.values.objects import Array, Value
from movenext.values.sequences import array_of, collect, iterate
from movenext.values.strand import reserve
from movenext.values.text import format_composite, join

_REMOVE_EMPTY, _TRIM = 1, 2
declare_enum("System", "StringSplitOptions", flags=True, **{"None": 0}, RemoveEmptyEntries=1, TrimEntries=2)

string = extend(core.STRING, f"IEnumerable<char>, {comparable_interfaces('string')}")
checked = Checked(string)
declare_comparable(string, "string")
declare_comparisons(string)


def text_of(units: Value) -> str:
    """The string of an array or a span of chars."""
    return "" if units is None else "".join(map(chr, units))


string.member("String(char[] value)", "String(ReadOnlySpan<char> value)")(lambda type, units: _new(text_of(units)))
string.member("static string Empty { get; }")(lambda: "")
string.member("int Length { get; }")(len)
string.member("override string ToString()", "string ToString(IFormatProvider provider)")(lambda text, _=None: text)
string.member("IEnumerator<char> GetEnumerator()")(lambda text: Enumerator(core.CHAR, iterate(text)))
string.member("char[] ToCharArray()")(lambda text: array_of(core.CHAR, collect(text)))
string.member("static bool IsNullOrEmpty(string value)")(lambda text: not text)
string.member("static bool IsNullOrWhiteSpace(string value)")(lambda text: not (text and text.strip(WHITE_SPACE)))
checked("static string Create(IFormatProvider? provider, FormattableString handler)")(
    lambda provider, text: format_composite(text.format, text.arguments)
)
checked("static string Intern(string str)")(lambda text: text)
checked("string ReplaceLineEndings()", "string ReplaceLineEndings(string replacementText)")(
    lambda text, ending="\n": join(ending, re.split("\r\n|[\n\r\f\x85\u2028\u2029]", text))
)
for _name, _change in (("ToUpper", to_upper), ("ToLower", to_lower)):
    string.member(f"string {_name}()", f"string {_name}(CultureInfo culture)", f"string {_name}Invariant()")(
        lambda text, culture=None, change=_change: change(text)
    )


@string.member("static ReadOnlySpan<char> op_Implicit(string value)")
def as_span(text: str | None) -> Value:
    from movenext.library.system.spans import span_of_text

    return span_of_text(text)


def _new(text: str) -> str:
    return NewString(text) if len(text) == 1 else text


@string.member("String(char c, int count)")
def repeat(type: Type, unit: int, count: int) -> str:
    non_negative(count, "count")
    reserve(count)
    return _new(chr(unit) * count)


@string.member("char this[int index] { get; }")
def char_at(text: str, index: int) -> Char:
    if not 0 <= index < len(text):
        raise thrown(INDEX_OUT_OF_RANGE)
    return Char(ord(text[index]))


@string.member("string Substring(int startIndex)", "string Substring(int startIndex, int length)")
def substring(text: str, start: int, length: int | None = None) -> str:
    non_negative(start, "startIndex")
    if start > len(text):
        raise out_of_range("startIndex", "startIndex cannot be larger than length of string.")
    if length is None:
        return text[start:]
    non_negative(length, "length")
    if start + length > len(text):
        raise out_of_range("length", "Index and length must refer to a location within the string.")
    return text[start : start + length]


checked("String(char[] value, int startIndex, int length)")(
    lambda type, units, start, length: _new(substring(text_of(units), start, length))
)
string.member("char[] ToCharArray(int startIndex, int length)")(
    lambda text, start, length: array_of(core.CHAR, collect(substring(text, start, length)))
)


@string.member("string Remove(int startIndex)", "string Remove(int startIndex, int count)")
def remove(text: str, start: int, count: int | None = None) -> str:
    if count is None:
        return text.removesuffix(substring(text, start))
    non_negative(start, "startIndex")
    non_negative(count, "count")
    at_most(count, len(text) - start, "count")
    return text[:start] + text[start + count :]


@checked("string Insert(int startIndex, string value)")
def insert(text: str, start: int, value: str) -> str:
    at_most(start % 2**32, len(text), "startIndex")
    return join(value, [text[:start], text[start:]])


@checked(
    "string Replace(char oldChar, char newChar)",
    "string Replace(string oldValue, string? newValue)",
    "string Replace(string oldValue, string? newValue, StringComparison comparisonType)",
)
def replace(text: str, old: Value, new: Value, comparison: int = 0) -> str:
    if old == "":
        raise invalid("The value cannot be an empty string.", "oldValue")
    old, kept, start = folded(old, comparison), [], 0
    for part in folded(text, comparison).split(old):
        kept.append(text[start : start + len(part)])
        start += len(part) + len(old)
    return join(as_text(new) or "", kept)


def _declare_trim(name: str, trim: Callable[[str, str], str]) -> None:
    string.member(f"string {name}()")(lambda text: trim(text, WHITE_SPACE))
    string.member(f"string {name}(params char[] trimChars)")(
        lambda text, units: trim(text, text_of(units) or WHITE_SPACE)
    )


_declare_trim("Trim", str.strip)
_declare_trim("TrimStart", str.lstrip)
_declare_trim("TrimEnd", str.rstrip)


def _declare_padding(name: str, pad: Callable[[str, int, str], str]) -> None:
    @string.member(f"string {name}(int totalWidth)", f"string {name}(int totalWidth, char paddingChar)")
    def padded(text: str, width: int, unit: int = ord(" ")) -> str:
        non_negative(width, "totalWidth")
        reserve(width)
        return pad(text, width, chr(unit))


_declare_padding("PadLeft", str.rjust)
_declare_padding("PadRight", str.ljust)


def split(text: str, separator: Value, count: int, options: int) -> Array:
    non_negative(count, "count")
    if separator is None or isinstance(separator, Array):
        separators = [as_text(item) for item in separator or ()] or [*WHITE_SPACE]
    else:
        separators = [as_text(separator)]
    pattern = "|".join([re.escape(item) for item in separators if item])
    parts: list[str] = []
    start = 0
    for match in re.finditer(pattern, text) if pattern else ():
        part = text[start : match.start()].strip(WHITE_SPACE if options & _TRIM else "")
        is_kept = part or not options & _REMOVE_EMPTY
        if count <= 1 or (is_kept and len(parts) == count - 1):
            break
        parts += [part] if is_kept else []
        start = match.end()
    last = text[start:].strip(WHITE_SPACE if options & _TRIM else "")
    return array_of(core.STRING, [*parts, last] if count and (last or not options & _REMOVE_EMPTY) else parts)


_ALL_PARTS = 2**31
string.member("string[] Split(params char[] separator)")(lambda text, units: split(text, units, _ALL_PARTS, 0))
for _separator, _default in (("char", " = 0"), ("string", " = 0"), ("char[]", ""), ("string[]", "")):
    string.member(f"string[] Split({_separator} separator, StringSplitOptions options{_default})")(
        lambda text, separator, options: split(text, separator, _ALL_PARTS, options)
    )
    string.member(f"string[] Split({_separator} separator, int count, StringSplitOptions options = 0)")(split)

JOINED = ("params string[] value", "params object[] values", "IEnumerable<string> values", "IEnumerable<T> values")
"""The overloads of `Join`, `Concat` and `AppendJoin`."""


def join_all(separator: Value, values: Value) -> str:
    return join(as_text(separator) or "", iterate(values))


for _values in JOINED:
    _generic = "<T>" * ("<T>" in _values)
    checked(*(f"static string Join{_generic}({type} separator, {_values})" for type in ("string?", "char")))(join_all)
    checked(f"static string Concat{_generic}({_values})")(lambda values: join_all("", values))

checked("static string Join(string? separator, string[] value, int startIndex, int count)")(
    lambda separator, texts, start, count: join_all(separator, texts.items[section(len(texts.items), start, count)])
)

FORMATTED = ("object arg0", "object arg0, object arg1", "object arg0, object arg1, object arg2")
"""The overloads of `Format`, `WriteLine` and `AppendFormat` that take their arguments one by one."""


def declare_formatting(declare_one: Checked, head: str, use: Callable[..., Value]) -> None:
    """`head` is a signature up to its format. `use` takes what comes before the format, then the formatted text."""
    for count, parameters in enumerate(FORMATTED, 1):
        declare_one(f"{head}string format, {parameters})")(
            lambda *given, count=count: use(*given[: -count - 1], format_composite(given[-count - 1], given[-count:]))
        )
    declare_one(f"{head}string format, params object[] args)")(
        lambda *given: use(*given[:-2], format_composite(given[-2], given[-1].items))
    )


declare_formatting(checked, "static string Format(", lambda text: text)
declare_formatting(checked, "static string Format(IFormatProvider? provider, ", lambda provider, text: text)

"""`char`, and the invariant culture's rules for case and white space."""

import unicodedata
from collections.abc import Callable

from movenext.library.declaration import extend
from movenext.library.system.arguments import Checked, out_of_range
from movenext.library.system.scalars import comparable_interfaces, declare_comparable
from movenext.semantics import core
from movenext.values.exceptions import FORMAT, thrown
from movenext.values.numbers import Char

WHITE_SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_CASELESS = "ıİſ"
"""The characters whose other case is an ASCII letter. The invariant culture leaves them unchanged."""


def _map_case(text: str, change: Callable[[str], str]) -> str:
    if text.isascii():
        return change(text)
    return "".join([unit if unit in _CASELESS or len(change(unit)) > 1 else change(unit) for unit in text])


def to_upper(text: str) -> str:
    return _map_case(text, str.upper)


def to_lower(text: str) -> str:
    return _map_case(text, str.lower)


def code_units(text: str) -> str:
    """Python's text as C#'s, where a character beyond 16 bits is two."""
    return "".join(
        [
            unit if unit <= "\uffff" else chr(0xD7C0 + (ord(unit) >> 10)) + chr(0xDC00 + ord(unit) % 1024)
            for unit in text
        ]
    )


def _in_category(*categories: str) -> Callable[[str], bool]:
    return lambda unit: unicodedata.category(unit).startswith(categories)


_TESTS: dict[str, Callable[[str], bool]] = {
    "Digit": _in_category("Nd"),
    "Letter": _in_category("L"),
    "LetterOrDigit": _in_category("L", "Nd"),
    "Number": _in_category("N"),
    "Upper": _in_category("Lu"),
    "Lower": _in_category("Ll"),
    "Punctuation": _in_category("P"),
    "Symbol": _in_category("S"),
    "Separator": _in_category("Z"),
    "Control": _in_category("Cc"),
    "Surrogate": _in_category("Cs"),
    "HighSurrogate": lambda unit: "\ud800" <= unit <= "\udbff",
    "LowSurrogate": lambda unit: "\udc00" <= unit <= "\udfff",
    "WhiteSpace": lambda unit: unit in WHITE_SPACE,
}
_ASCII_TESTS: dict[str, Callable[[str], bool]] = {
    "": str.isascii,
    "Digit": str.isdigit,
    "Letter": str.isalpha,
    "LetterOrDigit": str.isalnum,
    "LetterUpper": str.isupper,
    "LetterLower": str.islower,
    "HexDigit": lambda unit: unit in "0123456789abcdefABCDEF",
}

char = extend(core.CHAR, comparable_interfaces("char"))
checked = Checked(char)
char.constants(core.CHAR, MinValue=0, MaxValue=0xFFFF)
declare_comparable(char, "char")


def _unit_at(text: str, index: int) -> str:
    if not 0 <= index < len(text):
        raise out_of_range("index")
    return text[index]


for _name, _test in _TESTS.items():
    char.member(f"static bool Is{_name}(char c)")(lambda unit, test=_test: test(chr(unit)))
    checked(f"static bool Is{_name}(string s, int index)")(lambda text, index, test=_test: test(_unit_at(text, index)))
for _name, _test in _ASCII_TESTS.items():
    char.member(f"static bool IsAscii{_name}(char c)")(lambda unit, test=_test: unit < 128 and test(chr(unit)))
for _name, _change in (("ToUpper", to_upper), ("ToLower", to_lower)):
    char.member(
        f"static char {_name}(char c)",
        f"static char {_name}(char c, CultureInfo culture)",
        f"static char {_name}Invariant(char c)",
    )(lambda unit, culture=None, change=_change: Char(ord(change(chr(unit)))))

char.member("override string ToString()", "static string ToString(char c)")(lambda unit: chr(unit))
char.member("static double GetNumericValue(char c)")(lambda unit: unicodedata.numeric(chr(unit), -1.0))
char.member("static bool IsBetween(char c, char minInclusive, char maxInclusive)")(
    lambda c, low, high: low <= c <= high
)


@checked("static char Parse(string s)")
def parse_char(text: str) -> Char:
    if len(text) != 1:
        raise thrown(FORMAT, "String must be exactly one character long.")
    return Char(ord(text))


@char.member("static bool IsSurrogatePair(char highSurrogate, char lowSurrogate)")
def is_surrogate_pair(high: int, low: int) -> bool:
    return _TESTS["HighSurrogate"](chr(high)) and _TESTS["LowSurrogate"](chr(low))


@char.member("static int ConvertToUtf32(char highSurrogate, char lowSurrogate)")
def to_code_point(high: int, low: int) -> int:
    if not is_surrogate_pair(high, low):
        raise out_of_range("lowSurrogate" if _TESTS["HighSurrogate"](chr(high)) else "highSurrogate")
    return (high - 0xD7C0 << 10) + low % 1024


@checked("static int ConvertToUtf32(string s, int index)")
def code_point_at(text: str, index: int) -> int:
    unit = _unit_at(text, index)
    return (
        to_code_point(ord(unit), ord(text[index + 1 : index + 2] or unit)) if _TESTS["Surrogate"](unit) else ord(unit)
    )


@char.member("static string ConvertFromUtf32(int utf32)")
def from_code_point(point: int) -> str:
    if not 0 <= point <= 0x10FFFF or 0xD800 <= point <= 0xDFFF:
        raise out_of_range(
            "utf32",
            "A valid UTF32 value is between 0x000000 and 0x10ffff, inclusive, and should not include surrogate "
            "codepoint values (0x00d800 ~ 0x00dfff).",
        )
    return code_units(chr(point))

"""Comparing strings and searching them. Every culture is the invariant one, which compares by ordinal."""

from collections.abc import Callable

from movenext.library.declaration import LibraryType, declare_enum
from movenext.library.system.arguments import INDEX_MUST_BE_AT_MOST, INDEX_MUST_BE_LESS, Checked, out_of_range
from movenext.library.system.characters import to_upper
from movenext.values.equality import compare_ordinal
from movenext.values.numbers import EnumValue
from movenext.values.objects import Array, Value

COMPARISONS = [
    f"{base}{case}" for base in ("CurrentCulture", "InvariantCulture", "Ordinal") for case in ("", "IgnoreCase")
]
"""In the order of their values, so the odd ones ignore case."""
declare_enum("System", "StringComparison", flags=False, **{name: value for value, name in enumerate(COMPARISONS)})

COUNT_OUT_OF_RANGE = "Count must be positive and count must refer to a location within the string/array/collection."


def as_text(value: Value) -> Value:
    """A `char` as a string. A string, or null, is left as it is."""
    return chr(value) if isinstance(value, int) else value


def folded(value: Value, comparison: int) -> Value:
    """A string or a char, as the `StringComparison` sees it."""
    text = as_text(value)
    return to_upper(text) if text and comparison % 2 else text


def compare_strings(left: str | None, right: str | None, comparison: int = 0) -> int:
    return compare_ordinal(folded(left, comparison), folded(right, comparison))


def strings_equal(left: str | None, right: Value, comparison: int = 0) -> bool:
    return bool(folded(left, comparison) == folded(right, comparison))


def _bounds(options: tuple[Value, ...]) -> tuple[list[int], int]:
    """Splits the last arguments of a search into its start and count, and its `StringComparison`."""
    if options and isinstance(options[-1], EnumValue):
        return [*options[:-1]], options[-1]
    return [*options], 0


def index_of(text: str, value: Value, *options: Value) -> int:
    bounds, comparison = _bounds(options)
    start = bounds[0] if bounds else 0
    end = start + bounds[1] if bounds[1:] else len(text)
    if not 0 <= start <= len(text):
        raise out_of_range("startIndex", INDEX_MUST_BE_AT_MOST)
    if not start <= end <= len(text):
        raise out_of_range("count", COUNT_OUT_OF_RANGE)
    return int(folded(text, comparison).find(folded(value, comparison), start, end))


def last_index_of(text: str, value: Value, *options: Value) -> int:
    bounds, comparison = _bounds(options)
    if bounds and text and not 0 <= bounds[0] < len(text) + isinstance(value, str):
        raise out_of_range("startIndex", INDEX_MUST_BE_LESS)
    return int(folded(text, comparison).rfind(folded(value, comparison), 0, bounds[0] + 1 if bounds else None))


def index_of_any(text: str, units: Array, start: int) -> int:
    return min((found for unit in units.items if (found := index_of(text, unit, start)) >= 0), default=-1)


def _test(holds: Callable[[str, str], bool]) -> Callable[..., bool]:
    return lambda text, value, comparison=0: holds(folded(text, comparison), folded(value, comparison))


def declare_comparisons(string: LibraryType) -> None:
    checked = Checked(string)
    how = "StringComparison comparisonType"
    for sought in ("string value", "char value"):
        for name, holds in (("Contains", str.__contains__), ("StartsWith", str.startswith), ("EndsWith", str.endswith)):
            checked(f"bool {name}({sought})", f"bool {name}({sought}, {how})")(_test(holds))
        for options in ("", ", int startIndex", f", {how}", f", int startIndex, {how}"):
            checked(f"int IndexOf({sought}{options})")(index_of)
            checked(f"int LastIndexOf({sought}{options})")(last_index_of)
        checked(f"int IndexOf({sought}, int startIndex, int count)")(index_of)
    checked("int IndexOfAny(char[] anyOf, int startIndex = 0)")(index_of_any)
    checked("int LastIndexOfAny(char[] anyOf)")(
        lambda text, units: max((text.rfind(chr(unit)) for unit in units.items), default=-1)
    )
    string.member(
        f"bool Equals(string value, {how})",
        "static bool Equals(string a, string b)",
        f"static bool Equals(string a, string b, {how})",
    )(strings_equal)
    string.member(
        "static int Compare(string strA, string strB)",
        "static int Compare(string strA, string strB, bool ignoreCase)",
        f"static int Compare(string strA, string strB, {how})",
        "static int CompareOrdinal(string strA, string strB)",
    )(compare_strings)

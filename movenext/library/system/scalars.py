"""The members that every ordered library struct has."""

import operator
from collections.abc import Callable

from movenext.library.declaration import LibraryType
from movenext.values.equality import Scalar, compare, default_equals, default_hash_code
from movenext.values.objects import Value
from movenext.values.text import to_text

_OPERATORS = {
    "Equality": operator.eq,
    "Inequality": operator.ne,
    "LessThan": operator.lt,
    "LessThanOrEqual": operator.le,
    "GreaterThan": operator.gt,
    "GreaterThanOrEqual": operator.ge,
}


def comparable_interfaces(name: str) -> str:
    return f"IComparable, IComparable<{name}>, IEquatable<{name}>"


def declare_comparable(owner: LibraryType, name: str) -> None:
    owner.member("override bool Equals(object obj)", f"bool Equals({name} other)")(default_equals)
    owner.member("override int GetHashCode()")(default_hash_code)
    owner.member("int CompareTo(object value)", f"int CompareTo({name} value)")(compare)


def declare_formattable(owner: LibraryType, format: Callable[[Value, str | None], str] = to_text) -> None:
    """Every culture formats as the invariant one does."""
    owner.member("override string ToString()", "string ToString(IFormatProvider provider)")(
        lambda value, provider=None: format(value, None)
    )
    owner.member("string ToString(string format)", "string ToString(string format, IFormatProvider provider)")(
        lambda value, text, provider=None: format(value, text)
    )


def declare_scalar(owner: LibraryType, format: Callable[[Value, str | None], str]) -> None:
    """For a type whose values are `Scalar`s: equality, order, their operators and `ToString`."""
    name = owner.definition.name
    declare_comparable(owner, name)
    declare_formattable(owner, format)
    owner.member(f"static int Compare({name} t1, {name} t2)")(compare)
    for word, test in _OPERATORS.items():
        owner.member(f"static bool op_{word}({name} left, {name} right)")(_on_ranks(test))


def _on_ranks(test: Callable[[int, int], bool]) -> Callable[[Scalar, Scalar], bool]:
    return lambda left, right: test(left.rank, right.rank)

"""`Equals`, `GetHashCode` and `CompareTo` for every kind of value, and keys that let a Python dict honour them."""

import struct
import zlib
from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from typing import TypeAlias

from movenext.semantics import core
from movenext.semantics.hierarchy import kind_of
from movenext.values.dispatch import call, library_method, user_method
from movenext.values.exceptions import ARGUMENT, thrown
from movenext.values.numbers import BoxedInt, Char, NewString, Single, type_of
from movenext.values.objects import Object, StructInstance, Tuple, Value
from movenext.values.strand import NotModeled, current_strand
from movenext.values.type_names import short_name
from movenext.values.unknown import Unknown

Comparison: TypeAlias = Callable[[Value, Value], int]

_SUBTRACTED = frozenset({core.CHAR, core.BYTE, core.SBYTE, core.SHORT, core.USHORT})
"""The types whose `CompareTo` returns the difference, not just its sign."""
_ROOTS = frozenset({core.OBJECT.definition, core.VALUE_TYPE.definition})


class Scalar(Object):
    """An immutable library struct that one integer identifies and orders, such as a `TimeSpan`."""

    @property
    def rank(self) -> int:
        raise NotImplementedError


def _override(value: Object, name: str, arity: int) -> Callable[..., Value] | None:
    if own := user_method(value, name, arity):
        return own
    method = library_method(value.type, name, arity)
    is_override = method and ("override" in method.modifiers or name == "CompareTo" or kind_of(value.type) == "struct")
    return method.implementation if method and is_override and method.container not in _ROOTS else None


def equals(left: Value, right: Value) -> bool:
    """`EqualityComparer<T>.Default.Equals`."""
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        current_strand().undecided_comparisons += left is not right
        return left is right
    if not isinstance(left, Object):
        return default_equals(left, right)
    if right is None:
        return False
    typed = user_method(left, "IEquatable.Equals", 1) if type_of(right) == left.type else None
    override = typed or _override(left, "Equals", 1)
    return bool(override(left, right)) if override else default_equals(left, right)


def default_equals(left: Value, right: Value) -> bool:
    """`object.Equals`, as a type that does not override it has it."""
    if left is right:
        return True
    if left is None or right is None or type_of(left) != type_of(right):
        return False
    if not isinstance(left, Object):
        return bool(left == right or (left != left and right != right))
    if isinstance(left, Scalar):
        return bool(left.rank == right.rank)
    if not isinstance(left, StructInstance):
        return False
    for mine, theirs in zip(left.fields, right.fields, strict=True):  # noqa: SIM110 (keeps user code off the C stack)
        if not equals(mine, theirs):
            return False
    return True


def hash_code(value: Value) -> int:
    if isinstance(value, Unknown):
        return value.rank
    override = _override(value, "GetHashCode", 0) if isinstance(value, Object) else None
    return int(override(value)) if override else default_hash_code(value)


def default_hash_code(value: Value) -> int:
    """Numbers hash as on .NET. Where .NET's result differs from run to run, this one is merely repeatable."""
    if value is None:
        return 0
    if isinstance(value, str):
        return _signed(zlib.crc32(value.encode("utf-8", "surrogatepass")))
    if isinstance(value, Char):
        return _signed(value | value << 16)
    if isinstance(value, int):
        return _signed(value) if type_of(value) not in (core.LONG, core.ULONG) else _fold(value)
    if isinstance(value, Single):
        return int(struct.unpack("i", struct.pack("f", value or 0.0))[0])
    if isinstance(value, float | Decimal):
        return _fold(struct.unpack("q", struct.pack("d", float(value) or 0.0))[0]) if value == value else 0x7FF00000
    if isinstance(value, Scalar):
        return _fold(value.rank)
    return combine_hashes(value.fields) if isinstance(value, StructInstance) else identity_hash(value)


def identity_hash(value: Object) -> int:
    identities = current_strand().identities
    return identities.setdefault(value, len(identities) + 1) * 54267293 % 2**26


def combine_hashes(values: Iterable[Value], combined: int = 17) -> int:
    for value in values:
        combined = _signed(combined * -1521134295 + hash_code(value))
    return combined


def _signed(number: int) -> int:
    return (number + 2**31) % 2**32 - 2**31


def _fold(number: int) -> int:
    return _signed(number ^ number >> 32)


def compare(left: Value, right: Value) -> int:
    """`Comparer<T>.Default.Compare`."""
    if left is None or right is None:
        return (left is not None) - (right is not None)
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        ranks = [each.rank if isinstance(each, Unknown) else 0 for each in (left, right)]
        return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1])
    if isinstance(left, Object) and not isinstance(left, Scalar | Tuple):
        if not _override(left, "CompareTo", 1):
            raise thrown(ARGUMENT, "At least one object must implement IComparable.")
        return int(call(left, "CompareTo", right))
    if type_of(left) != type_of(right):
        raise thrown(ARGUMENT, f"Object must be of type {short_name(type_of(left))}.")
    if isinstance(left, str):
        return compare_ordinal(left, right)
    if isinstance(left, Tuple):
        return compare_in_turn(left.fields, right.fields)
    if isinstance(left, Scalar):
        left, right = left.rank, right.rank
    elif type(left) is not int and type_of(left) in _SUBTRACTED:
        return int(left - right)
    return int((left > right) - (left < right) or (left == left) - (right == right))


def compare_ordinal(left: str | None, right: str | None) -> int:
    """The difference of the first code units that differ, or else of the lengths."""
    if left is None or right is None:
        return compare(left, right)
    differences = (ord(mine) - ord(theirs) for mine, theirs in zip(left, right, strict=False) if mine != theirs)
    return next(differences, len(left) - len(right))


def compare_in_turn(left: Iterable[Value], right: Iterable[Value]) -> int:
    for mine, theirs in zip(left, right, strict=False):
        if order := compare(mine, theirs):
            return order
    return 0


def comparison_of(comparer: Value) -> Comparison:
    """What an `IComparer<T>` does. Null is the default one."""
    return compare if comparer is None else lambda left, right: int(call(comparer, "Compare", left, right))


def equality_of(comparer: Value) -> Callable[[Value, Value], bool]:
    """What an `IEqualityComparer<T>` does. Null is the default one."""
    return equals if comparer is None else lambda left, right: bool(call(comparer, "Equals", left, right))


class _Key:
    __slots__ = ("comparer", "hash", "value")

    def __init__(self, value: Value, comparer: Value) -> None:
        self.value = value
        self.comparer = comparer
        code = hash_code(value) if comparer is None else call(comparer, "GetHashCode", value)
        self.hash: int = 0 if isinstance(code, Unknown) else code

    def __hash__(self) -> int:
        return self.hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and equality_of(self.comparer)(self.value, other.value)


def key_of(value: Value, comparer: Value = None) -> Hashable:
    """Two keys are equal in Python exactly when their values are in C#, under an `IEqualityComparer<T>` or none."""
    kind = type(value)
    if comparer is not None:
        return None if value is None else _Key(value, comparer)
    if kind is int or kind is str or kind is NewString or value is None:
        plain: Hashable = value
        return plain
    if not isinstance(value, Object):
        return int(value) if kind is BoxedInt else (type_of(value), value if value == value else None)
    if isinstance(value, Scalar):
        return kind.__name__, value.rank
    if isinstance(value, Tuple):
        return (Tuple, *[key_of(field) for field in value.fields])
    return _Key(value, None) if isinstance(value, StructInstance) or _override(value, "GetHashCode", 0) else value


def is_same_object(left: Value, right: Value) -> bool:
    """Reference equality. A boxed `bool` has no identity here, since Python has only one `True`."""
    if left is right and type(left) is bool:
        raise NotModeled("comparing two boxed bools by reference")
    return left is right

"""Going through any `IEnumerable` from library code."""

from collections.abc import Iterable, Iterator
from types import GeneratorType, TracebackType

from movenext.semantics.core import NUMERIC_TYPES
from movenext.semantics.hierarchy import is_value_type, without_nullable
from movenext.semantics.types import ArrayType, Type
from movenext.values.dispatch import call, library_method, user_method
from movenext.values.exceptions import NULL_REFERENCE, Thrown, thrown
from movenext.values.numbers import Char, type_of
from movenext.values.objects import Array, Value, copied
from movenext.values.strand import reserve

_RESERVE_EVERY = 4096


class Disposing(BaseException):
    """Thrown into a Python generator to end it as `Dispose` does.

    `GeneratorExit` will not do: the garbage collector sends that too, and must not run C#'s `finally` blocks.
    """


def is_copied(type: Type) -> bool:
    """Whether a collection must hand out copies of its elements of this type."""
    return is_value_type(type) and without_nullable(type) not in NUMERIC_TYPES


def array_of(element: Type, items: list[Value]) -> Array:
    return Array(ArrayType(element), items)


def iterate(sequence: Value) -> Iterator[Value]:
    """Enumerates a C# sequence, and disposes the enumerator at its end.

    To stop early, or to call user code between items, use `Enumerating`.
    """
    if isinstance(sequence, str):
        return (Char(ord(unit)) for unit in sequence)
    if isinstance(sequence, Array):
        return map(copied, sequence.items) if is_copied(sequence.type.element) else iter(sequence.items)
    if sequence is None:
        raise thrown(NULL_REFERENCE)
    if isinstance(sequence, Iterable):
        return iter(sequence)
    return _drain(sequence)


def _drain(sequence: Value) -> Iterator[Value]:
    enumerator = call(sequence, "GetEnumerator")
    try:
        while call(enumerator, "MoveNext"):
            yield call(enumerator, "get_Current")
    except (Thrown, Disposing):
        _dispose(enumerator)
        raise
    _dispose(enumerator)


def _dispose(enumerator: Value) -> None:
    if enumerator is not None and (
        user_method(enumerator, "Dispose", 0) or library_method(type_of(enumerator), "Dispose", 0)
    ):
        call(enumerator, "Dispose")


def stop(iterator: Iterator[Value]) -> None:
    """Disposes whatever a suspended generator is in the middle of."""
    if isinstance(iterator, GeneratorType) and not iterator.gi_running:
        try:
            iterator.throw(Disposing())
        except Disposing:
            return


class Enumerating:
    """The enumerator of a `foreach`, which is disposed however the loop ends."""

    __slots__ = ("_iterator",)

    def __init__(self, sequence: Value) -> None:
        self._iterator = iterate(sequence)

    def __enter__(self) -> Iterator[Value]:
        return self._iterator

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if error is None or isinstance(error, Thrown | Disposing):
            stop(self._iterator)


def collect(sequence: Value) -> list[Value]:
    """All of a sequence, which may be endless, within the limit on memory."""
    items: list[Value] = []
    for item in iterate(sequence):
        items.append(item)
        if not len(items) % _RESERVE_EVERY:
            reserve(len(items))
    return items

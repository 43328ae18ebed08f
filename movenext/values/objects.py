"""How C# values are held. Every value knows its own type, so generic code needs no boxing.

| C#                                   | Python                                               |
|--------------------------------------|------------------------------------------------------|
| `null`, an empty `Nullable<T>`       | `None` (a full `Nullable<T>` is just its value)      |
| `bool`, `int`, `double`, `decimal`   | `bool`, `int`, `float`, `Decimal`                    |
| other numbers, `char`, enums         | the subclasses of `int` and `float` in `numbers`     |
| `string`                             | `str`, with one character for each UTF-16 code unit  |
| everything else                      | an `Object`                                          |
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeAlias

import msgspec

from movenext.semantics.types import ArrayType, TupleType, Type

Value: TypeAlias = Any


class Object:
    """The base of every value that is not a plain Python one.

    A subclass sets `type` on the class or on the instance.
    """

    type: Type
    fields: list[Value]
    """The fields that the user's class declares.

    Any object may have them, since that class may derive from a library class.
    """


class Mutable(Object):
    """A library object whose members may change it, so that threads which share it can race."""

    is_corrupted_by_races = False


class Struct(Object):
    """A struct that can change, and so is copied wherever C# copies it."""

    is_boxed = False
    """Whether it is held as an `object` or an interface, and so is shared like any other object."""

    def copy(self) -> Self:
        raise NotImplementedError


def copied(value: Value) -> Value:
    return value.copy() if isinstance(value, Struct) and not value.is_boxed else value


def unboxed(value: Value) -> Value:
    """`copied`, where the static type is known to be a value type."""
    if not isinstance(value, Struct):
        return value
    copy = value.copy()
    if value.is_boxed:
        copy.is_boxed = False
    return copy


class Instance(Object):
    """An object of a class that is written in C#."""

    def __init__(self, type: Type, fields: list[Value]) -> None:
        self.type = type
        self.fields = fields


class StructInstance(Instance, Struct):
    def copy(self) -> Self:
        fields = [item.copy() if isinstance(item, Struct) and not item.is_boxed else item for item in self.fields]
        return type(self)(self.type, fields)


class Tuple(StructInstance):
    """A value tuple, whose `fields` are its elements."""

    type: TupleType


class Array(Object):
    type: ArrayType

    def __init__(self, type: ArrayType, items: list[Value], lengths: Sequence[int] = ()) -> None:
        self.type = type
        self.items = items
        """In row-major order."""
        self.lengths = lengths or (len(items),)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.items)


class Reference(msgspec.Struct, eq=False):
    """What a `ref`, `out` or `in` argument is passed as: a place in a list of locals, fields or elements."""

    storage: list[Value]
    index: int

    def get(self) -> Value:
        return self.storage[self.index]

    def set(self, value: Value) -> None:
        self.storage[self.index] = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reference) and other.storage is self.storage and other.index == self.index

    def __hash__(self) -> int:
        return hash((id(self.storage), self.index))


class Delegate(Object):
    """`invoke` takes the C# arguments. `method` and `target` say which delegates are equal."""

    def __init__(self, type: Type, invoke: Callable[..., Value], method: object = None, target: Value = None) -> None:
        self.type = type
        self.invoke = invoke
        self.method = invoke if method is None else method
        self.target = target

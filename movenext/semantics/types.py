"""Types as the binder sees them. A closed one also serves as an object's run-time type.

Types compare by structure. Nullable annotations on reference types are dropped.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

if TYPE_CHECKING:
    from movenext.semantics.symbols import TypeDefinition


class NamedType(Struct, frozen=True, cache_hash=True):
    definition: TypeDefinition
    arguments: tuple[Type, ...] = ()
    """One for each of `definition.all_type_parameters`: those of the enclosing types come first."""


class ArrayType(Struct, frozen=True):
    element: Type
    rank: int = 1


class ElementNames:
    """A tuple's element names. All are equal, because names do not make two tuple types differ."""

    __slots__ = ("names",)

    def __init__(self, *names: str | None) -> None:
        self.names = names

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ElementNames)

    def __hash__(self) -> int:
        return 0


class TupleType(Struct, frozen=True):
    elements: tuple[Type, ...]
    element_names: ElementNames = ElementNames()

    @property
    def names(self) -> tuple[str | None, ...]:
        return self.element_names.names or (None,) * len(self.elements)


class PointerType(Struct, frozen=True):
    element: Type


class StandInType(Struct, frozen=True):
    """A type that nobody declared. `name` is as the user wrote it, or None where nothing names it."""

    name: str | None = None
    arguments: tuple[Type, ...] = ()


class TypeParameter(Struct, eq=False):
    name: str
    variance: Literal["in", "out", None] = None
    constraint_types: tuple[Type, ...] = ()
    constraint_words: tuple[str, ...] = ()
    """Of `class`, `struct`, `unmanaged`, `notnull`, `new()` and `allows ref struct`."""


Type: TypeAlias = NamedType | ArrayType | TupleType | PointerType | StandInType | TypeParameter
Substitution: TypeAlias = Mapping[TypeParameter, Type]
_WITH_ARGUMENTS = (NamedType, StandInType)


def components(type: Type) -> tuple[Type, ...]:
    """The types that `type` is directly built from."""
    if isinstance(type, _WITH_ARGUMENTS):
        return type.arguments
    if isinstance(type, TupleType):
        return type.elements
    return () if isinstance(type, TypeParameter) else (type.element,)


def mentioned(type: Type) -> Iterator[Type]:
    """`type` and every type inside it."""
    yield type
    for component in components(type):
        yield from mentioned(component)


def is_open(type: Type) -> bool:
    return isinstance(type, TypeParameter) or any(map(is_open, components(type)))


def substitute(type: Type, substitution: Substitution) -> Type:
    if not substitution:
        return type
    if isinstance(type, NamedType):
        if not type.arguments:
            return type
        return NamedType(type.definition, tuple([substitute(part, substitution) for part in type.arguments]))
    if isinstance(type, TypeParameter):
        return substitution.get(type, type)
    parts = tuple([substitute(part, substitution) for part in components(type)])
    if isinstance(type, ArrayType):
        return ArrayType(parts[0], type.rank)
    if isinstance(type, TupleType):
        return TupleType(parts, type.element_names)
    return PointerType(parts[0]) if isinstance(type, PointerType) else StandInType(type.name, parts)


def substitution_of(type: Type) -> dict[TypeParameter, Type]:
    """What the type parameters in the members of `type` stand for."""
    if isinstance(type, NamedType) and type.arguments:
        parameters, arguments = type.definition.all_type_parameters, type.arguments
        return {parameters[0]: arguments[0]} if len(arguments) == 1 else dict(zip(parameters, arguments, strict=True))
    return {}

"""How types relate: value or reference, base classes, interfaces and subtyping."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import cast

from movenext.semantics import core
from movenext.semantics.symbols import Method, Property, TypeDefinition
from movenext.semantics.types import (
    ArrayType,
    NamedType,
    StandInType,
    TupleType,
    Type,
    TypeParameter,
    components,
    substitute,
    substitution_of,
)

_IMPLICIT_BASES = {"class": core.OBJECT, "struct": core.VALUE_TYPE, "enum": core.ENUM, "delegate": core.DELEGATE}


def kind_of(type: Type) -> str | None:
    return type.definition.kind if isinstance(type, NamedType) else None


def library_name(type: Type) -> str | None:
    return type.definition.name if isinstance(type, NamedType) and type.definition.origin == "library" else None


def has_attribute(type: Type, name: str) -> bool:
    return isinstance(type, NamedType) and name in type.definition.attributes


def is_value_type(type: Type) -> bool:
    if isinstance(type, NamedType):
        return type.definition.kind in ("struct", "enum")
    if isinstance(type, TypeParameter):
        words = type.constraint_words
        return "struct" in words or "unmanaged" in words or any(map(is_value_type, type.constraint_types))
    return isinstance(type, TupleType)


def is_reference_type(type: Type) -> bool:
    """An unconstrained type parameter is neither this nor a value type. A stand-in counts as a class."""
    if isinstance(type, NamedType):
        return type.definition.kind in ("class", "interface", "delegate")
    if isinstance(type, TypeParameter):
        return "class" in type.constraint_words or any(
            kind_of(bound) != "interface" and is_reference_type(bound) for bound in type.constraint_types
        )
    return isinstance(type, ArrayType | StandInType)


def is_nullable(type: Type) -> bool:
    return isinstance(type, NamedType) and type.definition is core.NULLABLE


def without_nullable(type: Type) -> Type:
    return type.arguments[0] if isinstance(type, NamedType) and type.definition is core.NULLABLE else type


def underlying_type(type: Type) -> Type:
    """The integer type behind an enum. Any other type is its own."""
    if isinstance(type, NamedType) and type.definition.kind == "enum":
        return type.definition.enum_type or core.INT
    return type


def _written_supertypes(type: Type) -> Sequence[Type]:
    if isinstance(type, NamedType):
        substitution, declared = substitution_of(type), type.definition.supertypes
        return [substitute(supertype, substitution) for supertype in declared] if substitution else declared
    if isinstance(type, TupleType):
        return core.ITUPLE, core.COMPARABLE, core.COMPARABLE_OF.of(type), core.EQUATABLE.of(type)
    return type.constraint_types if isinstance(type, TypeParameter) else ()


def _base_of_array(type: ArrayType) -> Type:
    return core.ARRAY_OF.of(type.element) if type.rank == 1 else core.ARRAY


def base_of(type: Type) -> Type | None:
    """The base class, which is a `StandInType` where nobody declared it."""
    if isinstance(type, NamedType):
        definition = type.definition
        if definition is core.OBJECT.definition or definition.kind == "interface":
            return None
        if definition.kind != "struct" and (written := definition.supertypes) and kind_of(written[0]) != "interface":
            return substitute(written[0], substitution_of(type))
        return _IMPLICIT_BASES[definition.kind]
    if isinstance(type, ArrayType):
        return _base_of_array(type)
    if (written := _written_supertypes(type)) and kind_of(written[0]) != "interface":
        return written[0]
    return core.VALUE_TYPE if is_value_type(type) else core.OBJECT


def lineage(type: Type) -> Iterator[Type]:
    """`type`, then its base classes."""
    current: Type | None = type
    while current is not None:
        yield current
        current = base_of(current)


def ancestors(type: Type) -> list[Type]:
    """`type`, its base classes, then all of its interfaces, each once."""
    if isinstance(type, NamedType) and type.definition.origin == "library":
        substitution = substitution_of(type)
        return [substitute(ancestor, substitution) for ancestor in _library_ancestors(type.definition)]
    if isinstance(type, ArrayType):
        return [type, *ancestors(_base_of_array(type))]
    return _find_ancestors(type)


@cache
def _library_ancestors(definition: TypeDefinition) -> list[Type]:
    """Only the library's can be kept: the user's types get their supertypes while they are being bound."""
    return _find_ancestors(definition.type)


def _find_ancestors(type: Type) -> list[Type]:
    found = list(lineage(type))
    for ancestor in found:
        found.extend(supertype for supertype in _written_supertypes(ancestor) if supertype not in found)
    return found


def ancestor_of(type: Type, definition: TypeDefinition) -> NamedType | None:
    """`type` seen as `definition`: for `List<int>` and `IEnumerable<T>`, that is `IEnumerable<int>`."""
    if isinstance(type, NamedType) and type.definition is definition:
        return type
    return next(iter(_seen_as(type, definition)), None)


def _seen_as(type: Type, definition: TypeDefinition) -> list[NamedType]:
    """Several where `type` implements one generic interface more than once."""
    if isinstance(type, ArrayType):
        type = _base_of_array(type)
    if isinstance(type, NamedType) and type.definition.origin == "library":
        found = [a for a in _library_ancestors(type.definition) if getattr(a, "definition", None) is definition]
        return [cast(NamedType, substitute(ancestor, substitution_of(type))) for ancestor in found]
    return [a for a in ancestors(type) if isinstance(a, NamedType) and a.definition is definition]


def is_subtype(type: Type, target: Type) -> bool:
    """Whether a value of `type` is a `target` by identity, boxing or reference conversion."""
    if type == target or target == core.OBJECT:
        return True
    if isinstance(target, ArrayType):
        return isinstance(type, ArrayType) and type.rank == target.rank and _varies(type.element, target.element)
    if isinstance(type, ArrayType) and kind_of(target) == "interface" and (wanted := components(target)):
        # A `string[]` is an `object[]`, and so even an `IList<object>`.
        type = ArrayType(wanted[0], type.rank) if _varies(type.element, wanted[0]) else type
    if not isinstance(target, NamedType):
        return target in ancestors(type)
    return any(_is_variant(ancestor, target) for ancestor in _seen_as(type, target.definition))


def _varies(type: Type, target: Type) -> bool:
    return type == target or (is_reference_type(type) and is_subtype(type, target))


def _is_variant(type: NamedType, target: NamedType) -> bool:
    return all(
        _varies(have, want) if p.variance == "out" else _varies(want, have) if p.variance == "in" else have == want
        for p, have, want in zip(type.definition.all_type_parameters, type.arguments, target.arguments, strict=True)
    )


def have_same_signature(one: Method | Property, one_owner: Type, other: Method | Property, other_owner: Type) -> bool:
    """Whether `one` could override, implement or hide `other`, names aside."""
    own, others = (each.type_parameters if isinstance(each, Method) else () for each in (one, other))
    if len(own) != len(others) or len(one.parameters) != len(other.parameters):
        return False
    own_types = substitution_of(one_owner)
    other_types = substitution_of(other_owner) | dict(zip(others, own, strict=True))
    return all(
        a.ref_kind == b.ref_kind and substitute(a.type, own_types) == substitute(b.type, other_types)
        for a, b in zip(one.parameters, other.parameters, strict=True)
    )


def invoke_method(type: Type) -> Method | None:
    """The `Invoke` of a delegate type, in terms of the delegate's own type parameters."""
    if isinstance(type, NamedType) and type.definition.kind == "delegate":
        return next((member for member in type.definition.members("Invoke") if isinstance(member, Method)), None)
    return None

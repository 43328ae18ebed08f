"""Member lookup through base classes, interfaces and constraints."""

from collections.abc import Callable, Sequence

from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.caching import cached_for_library
from movenext.semantics.hierarchy import ancestor_of, ancestors, have_same_signature, kind_of, lineage
from movenext.semantics.symbols import Declared, Method, Property, TypeDefinition
from movenext.semantics.types import (
    ArrayType,
    NamedType,
    StandInType,
    TupleType,
    Type,
    TypeParameter,
    substitute,
    substitution_of,
)


@cached_for_library
def lookup(type: Type, name: str) -> Sequence[tuple[Declared, Type]]:
    """The members of that name, each with the type that declares it. Most derived first; none hidden or overridden."""
    return _lookup(type, name)


def _lookup(type: Type, name: str, counts: Callable[[Declared], bool] | None = None) -> list[tuple[Declared, Type]]:
    found: list[tuple[Declared, Type]] = []
    for owner in _searched(type):
        if not isinstance(owner, NamedType) or not (declared := owner.definition.members(name)):
            continue
        if counts and not (declared := [*filter(counts, declared)]):
            continue
        if found and _lacks_accessor_of(found[0][0], declared[0]):
            found.clear()
        nearer = list(found)
        found += [(m, owner) for m in declared if not any(_hides(*near, m, owner) for near in nearer)]
    return found


def lookup_from(
    within: TypeDefinition | None, type: Type, name: str, through: Type | None = None
) -> Sequence[tuple[Declared, Type]]:
    """Like `lookup`, but a member that code `within` cannot reach hides nothing, and comes last."""
    found = lookup(type, name)
    if not found or (isinstance(type, NamedType) and type.definition.is_native):
        return found
    if barred := [pair for pair in found if not is_accessible(pair[0], within, through)]:
        return _lookup(type, name, lambda member: is_accessible(member, within, through)) + barred
    return found


def _lacks_accessor_of(near: Declared, far: Declared) -> bool:
    """An override may leave one accessor alone. The inherited property has both, and its calls are virtual."""
    if not (isinstance(near, Property) and isinstance(far, Property) and "override" in near.modifiers):
        return False
    return bool((far.getter and not near.getter) or (far.setter and not near.setter))


def is_accessible(member: Declared, within: TypeDefinition | None, through: Type | None = None) -> bool:
    """Whether code `within` may use `member`, on an instance of `through` if given. Only lookup depends on it."""
    owner = member.container
    if owner is within or owner is None or owner.is_native or owner.kind not in ("class", "struct"):
        return True
    if "public" in member.modifiers or "internal" in member.modifiers:
        return True
    while within and within is not owner:
        if "protected" in member.modifiers and ancestor_of(within.type, owner):
            if through is None or "static" in member.modifiers or ancestor_of(through, within):
                return True
        within = within.container
    return within is owner


def _searched(type: Type) -> list[Type]:
    if kind_of(type) == "interface":
        return [*ancestors(type), core.OBJECT]
    if isinstance(type, TupleType):
        return [core.COMPARABLE_OF.of(type), *lineage(type)]
    if isinstance(type, TypeParameter):
        return sorted(ancestors(type), key=lambda ancestor: ancestor == core.OBJECT)
    return list(lineage(type))


def _hides(near: Declared, near_owner: Type, far: Declared, far_owner: Type) -> bool:
    if isinstance(near, Method | Property) and isinstance(far, Method | Property) and type(near) is type(far):
        return have_same_signature(near, near_owner, far, far_owner)
    return True


def first_declaration(method: Method, owner: Type) -> tuple[Method, Type]:
    """The method that an override or an explicit implementation goes back to, with its type. Else `method` itself."""
    if method.explicit_interface:
        searched = [substitute(method.explicit_interface, substitution_of(owner))]
    else:
        searched = list(lineage(owner)) if "override" in method.modifiers else []
    for type in searched:
        for member in type.definition.members(method.name) if isinstance(type, NamedType) else ():
            if isinstance(member, Method) and "override" not in member.modifiers:
                if have_same_signature(method, owner, member, type):
                    return member, type
    return method, owner


@cached_for_library
def has_unknown_ancestor(type: Type) -> bool:
    return any(isinstance(ancestor, StandInType) for ancestor in ancestors(type))


def is_fully_known(type: Type) -> bool:
    """Whether the snippet declares `type` whole, so that a member which lookup misses cannot exist."""
    for ancestor in _searched(type):
        if isinstance(ancestor, TypeParameter) or ancestor in (core.OBJECT, core.VALUE_TYPE, core.ENUM):
            continue
        if not isinstance(ancestor, NamedType) or ancestor.definition.origin not in ("source", "anonymous"):
            return False
        if "partial" in ancestor.definition.modifiers:
            return False
    return type not in (core.OBJECT, core.VALUE_TYPE, core.ENUM)


def element_type_of(collection: Type) -> Type | None:
    """What an array, a span or an `IEnumerable<T>` holds."""
    if isinstance(collection, ArrayType):
        return collection.element
    if isinstance(collection, NamedType) and collection.definition.name in ("Span", "ReadOnlySpan"):
        return collection.arguments[0] if collection.arguments else None
    enumerable = ancestor_of(collection, catalog.definition("IEnumerable", 1))
    return enumerable.arguments[0] if enumerable else None

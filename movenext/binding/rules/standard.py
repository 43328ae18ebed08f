"""The standard conversions between types: all but the user-defined ones and those that depend on the expression."""

from movenext.binding.rules.members import has_unknown_ancestor
from movenext.semantics import core
from movenext.semantics.caching import cached_for_library
from movenext.semantics.expressions import ConversionKind
from movenext.semantics.hierarchy import (
    ancestors,
    is_nullable,
    is_reference_type,
    is_subtype,
    is_value_type,
    kind_of,
    underlying_type,
    without_nullable,
)
from movenext.semantics.types import (
    ArrayType,
    NamedType,
    StandInType,
    TupleType,
    Type,
    TypeParameter,
    components,
)


def _wider_than(source: NamedType, values: range) -> set[Type]:
    integers = (t for t, r in core.INTEGER_RANGES.items() if r.start <= values.start and values.stop <= r.stop)
    return {type for type in (*integers, core.FLOAT, core.DOUBLE, core.DECIMAL) if type not in (source, core.CHAR)}


_WIDENS_TO: dict[Type, set[Type]] = {
    **{type: _wider_than(type, values) for type, values in core.INTEGER_RANGES.items()},
    core.FLOAT: {core.DOUBLE},
}


def is_number_like(type: Type) -> bool:
    return underlying_type(type) in core.NUMERIC_TYPES


def mentions_stand_in(type: Type) -> bool:
    if isinstance(type, NamedType):
        return any(map(mentions_stand_in, type.arguments))
    return isinstance(type, StandInType) or any(map(mentions_stand_in, components(type)))


@cached_for_library
def implicit_kind(source: Type, target: Type) -> ConversionKind | None:
    """`nullable` stands for any conversion to a nullable type, which may take two steps."""
    if source == target:
        return "identity"
    if source in (core.VOID, core.UNTYPED):
        return None
    if source in core.NUMERIC_TYPES and target in core.NUMERIC_TYPES:
        return "numeric" if target in _WIDENS_TO.get(source, ()) else None
    if is_nullable(target) and not isinstance(source, StandInType):
        inner = implicit_kind(without_nullable(source), without_nullable(target))
        return "nullable" if inner and is_value_type(source) else None
    if isinstance(source, TupleType) and isinstance(target, TupleType):
        fits = len(source.elements) == len(target.elements) and all(
            map(implicit_kind, source.elements, target.elements)
        )
        return "tuple" if fits else None
    if not is_value_type(target) and is_subtype(without_nullable(source), target):
        return "reference" if is_reference_type(source) else "box"
    return "stand-in" if _might_convert(source, target) else None


def _might_convert(source: Type, target: Type) -> bool:
    """Whether some declaration of the stand-ins in these types would make the conversion legal."""
    if isinstance(source, StandInType) or isinstance(target, StandInType):
        return True
    if _is_undeclared_exception(source) and is_subtype(target, core.EXCEPTION):
        return True
    is_users = isinstance(target, NamedType) and target.definition.origin == "source"
    if kind_of(target) == "interface" or (is_users and kind_of(target) == "class"):
        is_partial = isinstance(source, NamedType) and "partial" in source.definition.modifiers
        if (has_unknown_ancestor(source) and not is_subtype(target, source)) or (
            is_partial and is_users and kind_of(target) == "interface"
        ):
            return True
    if not (mentions_stand_in(source) or mentions_stand_in(target)):
        return False
    return any(might_be_same(ancestor, target) for ancestor in ancestors(source))


def _is_undeclared_exception(type: Type) -> bool:
    """Whether it is an undeclared exception, whose real base may be any subclass of `Exception`."""
    is_invented = isinstance(type, NamedType) and type.definition.is_native and not type.definition.signatures
    return is_invented and is_subtype(type, core.EXCEPTION)


def might_be_same(first: Type, second: Type) -> bool:
    if first == second or isinstance(first, StandInType) or isinstance(second, StandInType):
        return True
    if isinstance(first, NamedType):
        same_shape = isinstance(second, NamedType) and first.definition is second.definition
    else:
        same_shape = type(first) is type(second) and not isinstance(first, TypeParameter)
    parts, others = components(first), components(second)
    return same_shape and len(parts) == len(others) and all(map(might_be_same, parts, others))


def explicit_kind(source: Type, target: Type) -> ConversionKind | None:
    if kind := implicit_kind(source, target):
        return kind
    if is_number_like(source) and is_number_like(target):
        return "numeric"
    if (is_nullable(source) or is_nullable(target)) and is_value_type(source) and is_value_type(target):
        return "nullable" if explicit_kind(without_nullable(source), without_nullable(target)) else None
    if isinstance(source, TupleType) and isinstance(target, TupleType):
        fits = len(source.elements) == len(target.elements) and all(
            map(explicit_kind, source.elements, target.elements)
        )
        return "tuple" if fits else None
    return "cast" if _may_hold(source, without_nullable(target)) else None


def _may_hold(source: Type, target: Type) -> bool:
    if is_subtype(target, source):
        return True
    if isinstance(source, ArrayType) and isinstance(target, ArrayType):
        return _may_hold(source.element, target.element)
    if "interface" in (kind_of(source), kind_of(target)):
        return all(kind_of(type) not in ("struct", "enum") for type in (source, target))
    return is_reference_type(source) and has_unknown_ancestor(target)

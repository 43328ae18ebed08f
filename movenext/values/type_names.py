"""Types as .NET's reflection spells them: ``System.Collections.Generic.List`1[System.Int32]``."""

from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import ArrayType, NamedType, PointerType, StandInType, TupleType, Type, components

_WIDEST_TUPLE = 7


def short_name(type: Type) -> str:
    """`Type.Name`."""
    match type:
        case NamedType(definition):
            return _with_arity(definition.name, len(definition.type_parameters))
        case ArrayType(element, rank):
            return f"{short_name(element)}[{',' * (rank - 1)}]"
        case TupleType():
            return _with_arity("ValueTuple", len(type_arguments(type)))
        case PointerType(element):
            return f"{short_name(element)}*"
        case StandInType(name, arguments):
            return _with_arity(name or "Object", len(arguments))
    return type.name


def namespace_of(type: Type) -> str:
    if isinstance(type, ArrayType | PointerType):
        return namespace_of(type.element)
    if isinstance(type, NamedType):
        return type.definition.namespace
    return "System" if isinstance(type, TupleType) else ""


def full_name(type: Type) -> str:
    """`Type.ToString()`."""
    if isinstance(type, ArrayType):
        return f"{full_name(type.element)}[{',' * (type.rank - 1)}]"
    name = _containers(type.definition) + short_name(type) if isinstance(type, NamedType) else short_name(type)
    if namespace := namespace_of(type):
        name = f"{namespace}.{name}"
    arguments = type_arguments(type)
    return f"{name}[{','.join(map(full_name, arguments))}]" if arguments else name


def type_arguments(type: Type) -> tuple[Type, ...]:
    """The type arguments as reflection lists them. A long tuple keeps its later elements in an eighth."""
    if isinstance(type, TupleType) and len(type.elements) > _WIDEST_TUPLE:
        return (*type.elements[:_WIDEST_TUPLE], TupleType(type.elements[_WIDEST_TUPLE:]))
    return () if isinstance(type, ArrayType | PointerType) else components(type)


def _containers(definition: TypeDefinition) -> str:
    outer = definition.container
    return f"{_containers(outer)}{short_name(outer.type)}+" if outer else ""


def _with_arity(name: str, arity: int) -> str:
    return f"{name}`{arity}" if arity else name

"""Types as people read them."""

from collections.abc import Callable

from movenext.semantics import core
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import ArrayType, NamedType, PointerType, StandInType, TupleType, Type, TypeParameter

_KEYWORDS: dict[Type, str] = {type: keyword for keyword, type in core.KEYWORD_TYPES.items()}

UNKNOWN_SPELLING = "Unknown"


def _own_name(definition: TypeDefinition, arguments: tuple[str, ...]) -> str:
    own = arguments[len(arguments) - len(definition.type_parameters) :]
    return f"{definition.name}<{', '.join(own)}>" if own else definition.name


def display(type: Type, name_of: Callable[[TypeDefinition, tuple[str, ...]], str] = _own_name) -> str:
    """`type` in C#'s notation. `name_of` spells a definition, given all of its type arguments already spelled."""
    if isinstance(type, NamedType):
        if not type.arguments:
            return _KEYWORDS.get(type) or name_of(type.definition, ())
        spelled = tuple([display(argument, name_of) for argument in type.arguments])
        return f"{spelled[0]}?" if type.definition is core.NULLABLE else name_of(type.definition, spelled)
    match type:
        case ArrayType():
            ranks = ""
            element: Type = type
            while isinstance(element, ArrayType):
                ranks, element = f"{ranks}[{',' * (element.rank - 1)}]", element.element
            return display(element, name_of) + ranks
        case TupleType(elements):
            named = zip(elements, type.names, strict=True)
            return f"({', '.join(display(e, name_of) + (f' {name}' if name else '') for e, name in named)})"
        case StandInType(name, arguments):
            listed = f"<{', '.join(display(argument, name_of) for argument in arguments)}>" if arguments else ""
            return (name or UNKNOWN_SPELLING) + listed
        case PointerType(element):
            return f"{display(element, name_of)}*"
        case TypeParameter(name):
            return name

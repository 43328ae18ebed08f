"""Exception types that nobody declared. They must be real classes, to be thrown and caught."""

from movenext.semantics import core
from movenext.semantics.symbols import Method, TypeDefinition, Variable
from movenext.semantics.types import ArrayType, NamedType, Type
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import Array


def undeclared_exception(name: str) -> NamedType:
    definition = TypeDefinition(name, "class", "library", supertypes=(core.EXCEPTION,))
    definition.add(
        Method(
            name=".ctor",
            container=definition,
            modifiers=frozenset({"public"}),
            kind="constructor",
            parameters=(Variable("arguments", ArrayType(core.OBJECT), "parameter", is_params=True),),
            return_type=core.VOID,
            implementation=_create,
        )
    )
    return definition.type


def _create(type: Type, arguments: Array | None) -> ExceptionObject:
    given = arguments.items if arguments else []
    message = next((value for value in given if isinstance(value, str)), None)
    return ExceptionObject(type, message, next((value for value in given if isinstance(value, ExceptionObject)), None))

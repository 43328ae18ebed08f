"""Exception types that nobody declared. They must be real classes, to be thrown and caught."""

from movenext.library.dotnet_types import default_message
from movenext.library.standins.values import leave_gap
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.symbols import Method, TypeDefinition, Variable
from movenext.semantics.types import ArrayType, NamedType, Type
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import Array
from movenext.values.type_names import full_name


def undeclared_exception(name: str, base: Type, namespace: str) -> NamedType:
    definition = TypeDefinition(name, "class", "library", namespace=namespace, supertypes=(base,))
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
    if not given:
        message = default_message(full_name(type))
    if message is None and current_world().is_complete:
        leave_gap(f"the message of {display(type)}")
    return ExceptionObject(type, message, next((value for value in given if isinstance(value, ExceptionObject)), None))

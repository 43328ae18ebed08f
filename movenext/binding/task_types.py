"""What a function's return type means when the function is async or an iterator."""

from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.hierarchy import library_name
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import NamedType, StandInType, Type

_BUILDERS = {"Task": "AsyncTaskMethodBuilder", "ValueTask": "AsyncValueTaskMethodBuilder"}
_SEQUENCES = ("IEnumerable", "IEnumerator")
_ASYNC_SEQUENCES = ("IAsyncEnumerable", "IAsyncEnumerator")


def is_async_sequence(type: Type) -> bool:
    return library_name(type) in _ASYNC_SEQUENCES


def yielded_type(return_type: Type) -> Type | None:
    """What an iterator with this return type yields, or None if an iterator cannot have it."""
    if isinstance(return_type, NamedType) and library_name(return_type) in _SEQUENCES + _ASYNC_SEQUENCES:
        return return_type.arguments[0] if return_type.arguments else core.OBJECT
    return core.UNKNOWN if isinstance(return_type, StandInType) else None


def async_result_type(return_type: Type) -> Type:
    """What `return` takes in an async function."""
    if isinstance(return_type, NamedType) and return_type.definition.type_parameters:
        return return_type.arguments[-1]
    if isinstance(return_type, StandInType) and return_type.arguments:
        return return_type.arguments[-1]
    return core.VOID


def builder_of(return_type: Type, chosen: TypeDefinition | None = None) -> Type | None:
    """The builder of an async function, if it can have this return type. `chosen` is from its own attribute."""
    if return_type == core.VOID:
        return catalog.definition("AsyncVoidMethodBuilder").type
    if is_async_sequence(return_type):
        return catalog.definition("AsyncIteratorMethodBuilder").type
    result = async_result_type(return_type)
    arguments = () if result == core.VOID else (result,)
    if custom := chosen or (return_type.definition.builder if isinstance(return_type, NamedType) else None):
        outer = custom.all_type_parameters[: len(custom.all_type_parameters) - len(custom.type_parameters)]
        return custom.of(*outer, *arguments) if len(custom.type_parameters) == len(arguments) else None
    # An undeclared return type, such as `UniTask`, is taken to behave as a task does.
    name = "Task" if isinstance(return_type, StandInType) else library_name(return_type)
    return catalog.definition(_BUILDERS[name], len(arguments)).of(*arguments) if name in _BUILDERS else None

"""Finding a library type by name. Its module is imported only then, which keeps start-up short."""

from functools import cache
from importlib import import_module

from movenext.library import collections, programs, system, tasks, threading
from movenext.semantics.symbols import TypeDefinition

_MODULES = {
    name: f"{area.__name__}.{module}"
    for area in (system, collections, tasks, threading, programs)
    for module, names in area.TYPES.items()
    for name in names.split()
}
_ALWAYS_LOADED = ("Object", "String", "Int32", "Exception", "Array", "Enum", "Nullable", "Task")
"""`semantics.core` hands these types out without asking here, so their modules must have run."""

_declared: dict[str, list[TypeDefinition]] = {}
_load = cache(import_module)


def register(definition: TypeDefinition) -> None:
    _declared.setdefault(definition.name, []).append(definition)


def load_core() -> None:
    """Gives the types of `semantics.core` their members."""
    for name in _ALWAYS_LOADED:
        named(name)


def named(name: str) -> list[TypeDefinition]:
    """The top-level types of that name, of any arity and namespace."""
    if name in _MODULES:
        _load(_MODULES[name])
    return _declared.get(name, [])


def definition(name: str, arity: int = 0) -> TypeDefinition:
    """A type that is known to exist."""
    for found in named(name):
        if len(found.type_parameters) == arity:
            return found
    raise LookupError(f"the library has no {name} with {arity} type parameters")


def extension_classes(method_name: str) -> list[TypeDefinition]:
    """The static classes that have an extension method of that name."""
    names = (name for area in (system, collections, tasks, threading) for name in area.EXTENSION_CLASSES)
    return [found for name in names if (found := definition(name)).members(method_name)]


def all_definitions() -> list[TypeDefinition]:
    return [found for name in sorted(_MODULES) for found in named(name)]

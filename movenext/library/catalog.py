"""Finding a library type by name. Its module is imported only then, which keeps start-up short."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from movenext.library import collections, io, json, parallelism, system, tasks, threading
from movenext.semantics.symbols import Model, TypeDefinition

_MODULES: dict[str, str] = {}
MODEL_FILES: dict[str, list[Path]] = {}
"""The C# files that declare a type of each name, or an extension method `.Name`. `binding.models` compiles them."""
_ALWAYS_LOADED = ("Object", "String", "Int32", "Exception", "Array", "Enum", "Nullable", "Task")
"""The modules that are always imported, since `semantics.core` hands their types out without a lookup."""

_declared: dict[str, list[TypeDefinition]] = {}
_load = cache(import_module)


def compile_model(path: Path) -> Model:
    """Compiles a C# model. The binder, which is a later layer, installs its own function here."""
    raise LookupError(f"{path.name} cannot be compiled until the binder has been imported")


def add_package(package: str, types: Mapping[str, str]) -> None:
    """`types` has each module or `.cs` file of the package, and the names that it declares."""
    folder = Path(import_module(package).__path__[0])
    for module, names in types.items():
        for name in names.split():
            if module.endswith(".cs"):
                MODEL_FILES.setdefault(name, []).append(folder / module)
            else:
                _MODULES[name] = f"{package}.{module}"


for _area in (system, collections, tasks, threading, parallelism, io, json):
    add_package(_area.__name__, _area.TYPES)


def register(definition: TypeDefinition) -> None:
    _declared.setdefault(definition.name, []).append(definition)


def load_core() -> None:
    """Gives the types of `semantics.core` their members."""
    for name in _ALWAYS_LOADED:
        named(name)


def models_of(name: str) -> list[Model]:
    return [compile_model(path) for path in MODEL_FILES.get(name, ())]


def named(name: str) -> list[TypeDefinition]:
    """The top-level types of that name, of any arity and namespace."""
    if name in MODEL_FILES:
        models_of(name)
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
    """Every type that is modeled in Python."""
    return [found for name in sorted(_MODULES) for found in named(name) if found.is_native]

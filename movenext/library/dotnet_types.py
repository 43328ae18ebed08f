"""The names that .NET's own libraries declare, which tell what is not modeled from what a paste leaves out.

`dotnet_types.txt.gz` has a line for each public top-level type of Microsoft.NETCore.App 10.0, as reflection lists them:
its full name with its arity, its extension methods after a dot, and, in the namespaces where types are modeled, its
other public members. Those of a class include what it inherits, since its model may leave a base out. An exception
instead has its base after a colon, and its default message after a tab. The file is read only for code that names
something which is not modeled.

    System.Threading.Tasks.TaskExtensions .Unwrap
    System.Lazy`1 IsValueCreated ToString Value
"""

from collections.abc import Container
from functools import cache
from pathlib import Path

from movenext.semantics.hierarchy import ancestors
from movenext.semantics.standins import words
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import NamedType, Type

IMPLICIT_USINGS = words(
    "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks"
)


@cache
def _lines() -> list[str]:
    import gzip

    return gzip.decompress(Path(__file__).with_suffix(".txt.gz").read_bytes()).decode().splitlines()


@cache
def _members() -> dict[str, dict[str, str]]:
    """The listed members, by the type's name with its arity, and then by its namespace."""
    found: dict[str, dict[str, str]] = {}
    for line in _lines():
        full_name, _, members = line.partition("\t")[0].partition(" ")
        namespace, _, name = full_name.rpartition(".")
        found.setdefault(name, {})[namespace] = members
    return found


@cache
def _extension_methods() -> frozenset[str]:
    lists = (members for namespaces in _members().values() for members in namespaces.values() if "." in members)
    return frozenset(name[1:] for members in lists for name in members.split() if name[0] == ".")


@cache
def _listed_namespaces() -> frozenset[str]:
    """Those whose types have their members listed."""
    lists = (pair for namespaces in _members().values() for pair in namespaces.items())
    return frozenset(namespace for namespace, members in lists if members[:1].isalpha())


def _namespaces(name: str, arity: int) -> dict[str, str]:
    return _members().get(f"{name}`{arity}" if arity else name, {})


def is_public_type(name: str, arity: int = 0, imported: Container[str] | None = None) -> bool:
    """`name` may be qualified, or go on to a nested type or a member. A simple one must be `imported`, if given."""
    parts = name.split(".")
    for at, part in enumerate(parts):
        written = ".".join(parts[:at])
        for namespace in _namespaces(part, arity if at == len(parts) - 1 else 0):
            if namespace == written or (not written and (imported is None or namespace in imported)):
                return True
    return False


def _is_modeled(definition: TypeDefinition) -> bool:
    """False for an exception type that the library knows only by name."""
    return bool(definition.signatures or definition.model)


def lists_members(definition: TypeDefinition) -> bool:
    listed = _namespaces(definition.name, len(definition.type_parameters)).get(definition.namespace)
    return _is_modeled(definition) and definition.container is None and bool(listed)


def is_any_member(name: str) -> bool:
    """Whether some type has it. A modeled type may inherit it from a base that the model leaves out."""
    lists = (members for namespaces in _members().values() for members in namespaces.values() if name in members)
    return any(name in members.replace(".", "").split() for members in lists)


def exception_named(name: str) -> tuple[str, str] | None:
    """The namespace of .NET's exception type of that simple name, and the simple name of its base."""
    bases = ((namespace, members.partition(":")[2]) for namespace, members in _namespaces(name, 0).items())
    return next(((namespace, base.split()[0].rpartition(".")[2]) for namespace, base in bases if base), None)


def default_message(exception: str) -> str | None:
    """The default message of the exception type with that full name."""
    return next((line.partition("\t")[2] or None for line in _lines() if line.startswith(f"{exception} ")), None)


def has_member(type: Type, name: str) -> bool:
    """Whether the real counterpart of a library type has that member, or may get it as one of .NET's extensions."""
    return has_own_member(type, name) or name in _extension_methods()


def has_own_member(type: Type, name: str) -> bool:
    for ancestor in ancestors(type):
        if isinstance(ancestor, NamedType) and (definition := ancestor.definition).origin == "library":
            if definition.container or (not _is_modeled(definition) and exception_named(definition.name)):
                return True
            members = _namespaces(definition.name, len(definition.type_parameters)).get(definition.namespace)
            # A type in a namespace whose members are not listed is given the benefit of the doubt.
            is_unlisted = definition.kind != "interface" and definition.namespace not in _listed_namespaces()
            if (members == "" and is_unlisted) or name in (members or "").split():
                return True
    return False

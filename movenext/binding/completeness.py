"""Whether a program leaves anything out. A name from .NET's own libraries is no hole in it, modeled or not."""

from collections.abc import Iterator

from movenext import syntax
from movenext.binding.compilation import Compilation
from movenext.binding.declarations.types import dotted
from movenext.binding.rules.members import has_unknown_ancestor
from movenext.library.dotnet_types import IMPLICIT_USINGS, has_member, is_public_type
from movenext.library.real_io import is_io_type, is_real_io
from movenext.semantics import core
from movenext.semantics.expressions import StandIn
from movenext.semantics.tree import walk
from movenext.semantics.types import StandInType


def names_only_dotnet(compilation: Compilation) -> bool:
    imported = imported_namespaces(compilation)
    uses = _stand_ins(compilation)
    return names_only_dotnet_types(compilation, imported) and all(is_dotnets(node, imported) for node in uses)


def names_only_dotnet_types(compilation: Compilation, imported: frozenset[str]) -> bool:
    return all(
        name == "dynamic" or is_public_type(name, arity, imported) for name, arity in compilation.undeclared_types
    )


def does_real_io(compilation: Compilation) -> bool:
    uses = (is_real_io(node.site, node.receiver.type if node.receiver else None) for node in _stand_ins(compilation))
    return any(is_io_type(name) for name, _ in compilation.undeclared_types) or any(uses)


def _stand_ins(compilation: Compilation) -> Iterator[StandIn]:
    return (node for body in compilation.bodies.values() for node in walk(body) if type(node) is StandIn)


def imported_namespaces(compilation: Compilation) -> frozenset[str]:
    nodes = syntax.walk(compilation.unit)
    targets = (node.target for node in nodes if isinstance(node, syntax.UsingDirective))
    return IMPLICIT_USINGS | {dotted(target) for target in targets if isinstance(target, syntax.NamedType)}


def is_dotnets(node: StandIn, imported: frozenset[str]) -> bool:
    """A member of an undeclared type goes with that type, which is judged where it is named."""
    site = node.site
    if isinstance(site.owner, StandInType):
        return is_public_type(f"{site.owner.name}.{site.name}", 0, imported) or is_public_type(
            site.owner.name or "", len(site.owner.arguments), imported
        )
    if site.form not in ("read", "call") or not site.name:
        return True
    if holder := site.owner or (node.receiver.type if node.receiver else None):
        return holder == core.DYNAMIC or has_unknown_ancestor(holder) or has_member(holder, site.name)
    return site.base is not None or is_public_type(site.name, len(site.type_arguments), imported)

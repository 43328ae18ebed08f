"""Which method a virtual or interface call reaches, given the receiver's run-time type."""

from collections.abc import Iterator
from typing import TypeAlias, cast

from movenext.interpreter.layouts import Layouts, is_users
from movenext.library import catalog
from movenext.semantics.hierarchy import ancestors, have_same_signature, is_subtype, lineage
from movenext.semantics.symbols import Method
from movenext.semantics.types import NamedType, Type, components, substitute, substitution_of
from movenext.values.dispatch import instance_methods, library_method

Target: TypeAlias = tuple[Method, Type]
"""A method, and the closed type that declares it."""

_OVERRIDABLE = frozenset({"virtual", "abstract", "override"})


def is_virtual(method: Method) -> bool:
    return method.container.kind == "interface" or not _OVERRIDABLE.isdisjoint(method.modifiers)


class Overrides:
    def __init__(self, layouts: Layouts) -> None:
        self._layouts = layouts

    def resolve(self, type: Type, method: Method, owner: Type) -> Target:
        if method.container.kind == "interface":
            return self._implementation(type, (method, owner))
        return self._override(type, (method, owner))

    def by_name(self, type: Type, name: str, arity: int) -> Target | None:
        """The target of the library's call by name: what implements a library interface, or else the best match."""
        if name == "IEquatable.Equals":
            return self._typed_equals(type)
        is_machine = isinstance(type, NamedType) and type.definition.origin == "machine"
        if is_machine and name == "MoveNext":
            return self._declared(type, name)[0], type
        is_objects = name in ("ToString", "Equals", "GetHashCode") and arity == (name == "Equals")
        if not is_objects and (implementation := self._implementation_by_name(type, name, arity)):
            return implementation
        found = [
            (method, ancestor)
            for ancestor in ancestors(type)
            for method in self._declared(ancestor, name)
            if len(method.parameters) == arity and not method.is_static and "abstract" not in method.modifiers
            if method.container.kind != "interface" and not method.type_parameters
        ]
        if is_objects:
            found = [target for target in found if "override" in target[0].modifiers]
        return min(found, key=lambda target: _rank(target[0]), default=None)

    def _implementation_by_name(self, type: Type, name: str, arity: int) -> Target | None:
        """The user's implementation of a library interface's member.

        A generic interface wins over a non-generic one.
        """
        interfaces = [a for a in ancestors(type) if isinstance(a, NamedType) and a.definition.kind == "interface"]
        for interface in sorted(interfaces, key=lambda each: not each.arguments):
            for method in () if is_users(interface) else instance_methods(interface.definition, name, arity):
                if is_users((found := self._implementation(type, (method, interface)))[1]):
                    return found
        return None

    def _typed_equals(self, type: Type) -> Target | None:
        """What `EqualityComparer<T>.Default` prefers to `Equals(object)`."""
        equatable = catalog.definition("IEquatable", 1)
        for ancestor in ancestors(type):
            is_equatable = isinstance(ancestor, NamedType) and ancestor.definition is equatable
            if is_equatable and is_subtype(type, components(ancestor)[0]):
                found = self._implementation(type, (cast(Method, equatable.members("Equals")[0]), ancestor))
                return found if is_users(found[1]) else None
        return None

    def _declared(self, type: Type, name: str) -> list[Method]:
        return self._layouts.methods(type.definition, name) if isinstance(type, NamedType) else []

    def _alike(self, type: Type, target: Target) -> Iterator[Method]:
        """The methods of `type` itself that have the signature of `target`."""
        wanted, owner = target
        return (each for each in self._declared(type, wanted.name) if have_same_signature(each, type, wanted, owner))

    def _override(self, type: Type, target: Target) -> Target:
        derived: list[Type] = []
        for ancestor in lineage(type):
            if ancestor == target[1]:
                break
            derived.append(ancestor)
        found = _in_library(type, target) if not is_users(target[1]) else target
        for ancestor in reversed(derived):
            for method in self._alike(ancestor, target):
                if "override" in method.modifiers:
                    found = method, ancestor
                elif "virtual" in method.modifiers or "abstract" in method.modifiers:
                    # A `new virtual` starts another slot, which any override below it belongs to.
                    return found
        return found

    def _implementation(self, type: Type, target: Target) -> Target:
        wanted, interface = target
        implemented = [a for a in ancestors(type) if isinstance(a, NamedType) and a.definition is wanted.container]
        if interface not in implemented:
            interface = next((variant for variant in implemented if is_subtype(variant, interface)), interface)
            target = wanted, interface
        is_listed = False
        for ancestor in lineage(type):
            if not (isinstance(ancestor, NamedType) and is_users(ancestor)):
                break
            is_listed = is_listed or _lists(ancestor, interface)
            if is_listed and (found := self._explicit(ancestor, target)):
                return found
            for method in self._alike(ancestor, target) if is_listed else ():
                if "public" in method.modifiers and not method.explicit_interface:
                    return self._override(type, (method, ancestor)) if is_virtual(method) else (method, ancestor)
        defaults = [found for a in ancestors(type) if is_users(a) and (found := self._explicit(a, target))]
        for found in defaults:
            if not any(other[1] != found[1] and is_subtype(other[1], found[1]) for other in defaults):
                return found
        return target if is_users(interface) and "abstract" not in wanted.modifiers else _in_library(type, target)

    def _explicit(self, type: Type, target: Target) -> Target | None:
        for method in self._alike(type, target):
            if method.explicit_interface and substitute(method.explicit_interface, substitution_of(type)) == target[1]:
                return method, type
        return None


def _rank(method: Method) -> tuple[bool, bool]:
    return "override" not in method.modifiers, "public" not in method.modifiers


def _lists(type: NamedType, interface: Type) -> bool:
    """Whether `type` names the interface itself, rather than only inheriting it from its base class."""
    written = (substitute(supertype, substitution_of(type)) for supertype in type.definition.supertypes)
    return any(
        isinstance(supertype, NamedType)
        and supertype.definition.kind == "interface"
        and interface in ancestors(supertype)
        for supertype in written
    )


def _in_library(type: Type, target: Target) -> Target:
    wanted = target[0]
    method = library_method(type, wanted.name, len(wanted.parameters))
    if method is None or (method.container is wanted.container and wanted.implementation):
        return target
    return method, next(a for a in ancestors(type) if isinstance(a, NamedType) and a.definition is method.container)

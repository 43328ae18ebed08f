"""Calling a member by name on a value of any type, the user's or the library's."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain

from movenext.semantics.hierarchy import ancestors
from movenext.semantics.symbols import Method, Property, TypeDefinition
from movenext.semantics.types import NamedType, Type
from movenext.values.exceptions import NULL_REFERENCE, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Value
from movenext.values.strand import NotModeled, current_strand

EXPLICIT = "explicit_"
"""The name prefix of an explicit interface implementation in the library, which an interface call prefers."""


def user_method(value: Value, name: str, arity: int) -> Callable[..., Value] | None:
    """The user's own override or implementation, if `value` has one. It takes the receiver first."""
    type = type_of(value)
    if isinstance(type, NamedType) and not type.definition.is_native:
        return current_strand().code.method(type, name, arity)
    return None


@lru_cache(maxsize=4096)
def library_method(type: Type, name: str, arity: int) -> Method | None:
    """The nearest library member of that name and arity, so `List<T>.Count` also serves `ICollection<T>.Count`."""
    for ancestor in ancestors(type):
        if isinstance(ancestor, NamedType) and ancestor.definition.origin == "library":
            explicit = instance_methods(ancestor.definition, EXPLICIT + name, arity)
            for method in chain(explicit, instance_methods(ancestor.definition, name, arity)):
                if method.implementation:
                    return method
    return None


def instance_methods(definition: TypeDefinition, name: str, arity: int) -> Iterator[Method]:
    """The instance methods of that name and arity that the type itself declares. A getter is named `get_X`."""
    is_accessor = name.startswith(("get_", "set_"))
    for member in definition.members(("this[]" if name[4:] == "Item" else name[4:]) if is_accessor else name):
        method = (member.getter if name[0] == "g" else member.setter) if isinstance(member, Property) else member
        if isinstance(method, Method) and len(method.parameters) == arity and not method.is_static:
            yield method


def call(value: Value, name: str, *arguments: Value) -> Value:
    """A virtual or interface call. A getter is named `get_X`."""
    if value is None:
        raise thrown(NULL_REFERENCE)
    if override := user_method(value, name, len(arguments)):
        return override(value, *arguments)
    method = library_method(type_of(value), name, len(arguments))
    if method is None or method.implementation is None:
        raise NotModeled(f"calling {name} on this kind of value")
    return method.implementation(value, *arguments)

"""`Type`, as far as names and ancestry go."""

from movenext.library.declaration import declare
from movenext.runtime import current_world
from movenext.semantics import core
from movenext.semantics.hierarchy import base_of, is_subtype, is_value_type, kind_of, lineage
from movenext.semantics.types import ArrayType, Type
from movenext.values.numbers import type_of
from movenext.values.objects import Object, Value
from movenext.values.sequences import array_of
from movenext.values.strand import NotModeled
from movenext.values.type_names import full_name, namespace_of, short_name, type_arguments

_CORE_ASSEMBLY = "System.Private.CoreLib, Version=10.0.0.0, Culture=neutral, PublicKeyToken=7cec85d7bea7798e"

reflected = declare("System", "abstract class Type")


class TypeObject(Object):
    type = reflected.type

    def __init__(self, subject: Type) -> None:
        self.subject = subject


class _TypeObjects(dict[Type, TypeObject]):
    """One for each type in a run, so that they compare and lock by reference."""


def type_object(type: Type) -> TypeObject:
    known = current_world().state(_TypeObjects)
    return known.get(type) or known.setdefault(type, TypeObject(type))


def type_object_or_null(type: Type | None) -> TypeObject | None:
    return None if type is None else type_object(type)


def _qualified_name(type: Type) -> str:
    """Unlike `ToString()`, it names the assembly of each type argument, which is known only for C#'s own types."""
    arguments = type_arguments(type)
    if not arguments:
        return full_name(type)
    if not all(each in core.NUMERIC_TYPES or each in (core.BOOL, core.STRING, core.OBJECT) for each in arguments):
        raise NotModeled("the assembly names in the FullName of a generic type")
    listed = ",".join(f"[{full_name(each)}, {_CORE_ASSEMBLY}]" for each in arguments)
    return f"{full_name(type).partition('[')[0]}[{listed}]"


_PROPERTIES: dict[str, Value] = {
    "string Name": short_name,
    "string FullName": _qualified_name,
    "string Namespace": lambda type: namespace_of(type) or None,
    "Type BaseType": lambda type: type_object_or_null(core.ARRAY if isinstance(type, ArrayType) else base_of(type)),
    "bool IsValueType": is_value_type,
    "bool IsClass": lambda type: not is_value_type(type) and kind_of(type) != "interface",
    "bool IsInterface": lambda type: kind_of(type) == "interface",
    "bool IsEnum": lambda type: kind_of(type) == "enum",
    "bool IsArray": lambda type: isinstance(type, ArrayType),
    "bool IsPrimitive": lambda type: type == core.BOOL or (type in core.NUMERIC_TYPES and type != core.DECIMAL),
    "bool IsGenericType": lambda type: bool(type_arguments(type)),
}
for _property, _read in _PROPERTIES.items():
    reflected.member(f"{_property} {{ get; }}")(lambda type, read=_read: read(type.subject))

reflected.member("override string ToString()")(lambda type: full_name(type.subject))
reflected.member("Type[] GetGenericArguments()", "Type[] GenericTypeArguments { get; }")(
    lambda type: array_of(reflected.type, [*map(type_object, type_arguments(type.subject))])
)
reflected.member("Type GetElementType()")(
    lambda type: type_object(type.subject.element) if isinstance(type.subject, ArrayType) else None
)
reflected.member("bool IsAssignableFrom(Type c)")(
    lambda type, other: other is not None and is_subtype(other.subject, type.subject)
)
reflected.member("bool IsAssignableTo(Type targetType)")(
    lambda type, other: other is not None and is_subtype(type.subject, other.subject)
)
reflected.member("bool IsSubclassOf(Type c)")(
    lambda type, other: other is not None and other.subject in [*lineage(type.subject)][1:]
)
reflected.member("bool IsInstanceOfType(object o)")(
    lambda type, value: value is not None and is_subtype(type_of(value), type.subject)
)

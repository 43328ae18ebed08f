"""How a type maps to JSON under a `JsonSerializerOptions`: its members, their names, and what a collection holds."""

import re
from collections.abc import Iterator
from typing import cast

from msgspec import Struct

from movenext.library import catalog
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import ancestor_of, lineage, without_nullable
from movenext.semantics.symbols import Field, Method, Property
from movenext.semantics.types import NamedType, StandInType, Type, substitute, substitution_of
from movenext.values.dispatch import call
from movenext.values.objects import Value
from movenext.values.strand import NotModeled, current_strand
from movenext.values.unknown import UnknownUsed

TEXT_FORMATS = {
    "DateTime": "yyyy-MM-ddTHH:mm:ss.FFFFFFFK",
    "DateTimeOffset": "yyyy-MM-ddTHH:mm:ss.FFFFFFFzzz",
    "DateOnly": "yyyy-MM-dd",
    "TimeSpan": "c",
    "Guid": "D",
}
"""The library's types that are written as strings."""
_NAMED = "JsonPropertyName="
_NAMES_ENUMS = "JsonConverter=JsonStringEnumConverter"
_MODELED_ATTRIBUTES = re.compile(
    r"JsonPropertyName(=[^\0]*)?|JsonIgnore(=(Always|Never|WhenWriting(Null|Default)))?"
    r"|JsonConverter(=JsonStringEnumConverter)?"
)
_CONDITIONS = ("Never", "Always", "WhenWritingDefault", "WhenWritingNull")
"""`JsonIgnoreCondition`."""


class Slot(Struct):
    """A property or a field."""

    name: str
    member: Property | Field
    type: Type

    @property
    def is_settable(self) -> bool:
        if isinstance(self.member, Field):
            return "readonly" not in self.member.modifiers
        return _is_public(self.member.setter)

    def _index(self, owner: Value) -> int:
        return [field for field, _ in current_strand().code.fields(owner.type)].index(cast(Field, self.member))

    def get(self, owner: Value) -> Value:
        if isinstance(self.member, Field):
            return owner.fields[self._index(owner)]
        return call(owner, f"get_{self.member.name}")

    def set(self, owner: Value, value: Value) -> None:
        if isinstance(self.member, Field):
            owner.fields[self._index(owner)] = value
        else:
            call(owner, f"set_{self.member.name}", value)


class Contracts:
    def __init__(self, options: Value) -> None:
        self._options = options
        self.option("NamesEnums")  # It refuses any other converter.
        self._slots: dict[Type, list[Slot]] = {}

    def option(self, name: str) -> Value:
        return call(self._options, f"get_{name}")

    def ignores(self, slot: Slot) -> str:
        """The name of the condition under which it is left out."""
        if "JsonIgnore" not in (attributes := slot.member.attributes):
            return _CONDITIONS[int(self.option("DefaultIgnoreCondition"))]
        return next((each for each in _CONDITIONS if f"JsonIgnore={each}" in attributes), "Always")

    def names_enum(self, type: NamedType, slot: Slot | None) -> bool:
        _refuse_attributes(type.definition.attributes)
        own = slot.member.attributes if slot and without_nullable(slot.type) == type else ()
        return bool(self.option("NamesEnums")) or _NAMES_ENUMS in (*type.definition.attributes, *own)

    def slots(self, type: Type) -> list[Slot]:
        """A derived class's come before its base's, and properties before fields."""
        if type not in self._slots:
            found: dict[str, Slot] = {}
            for owner in lineage(type):
                for slot in () if owner in (core.OBJECT, core.VALUE_TYPE) else self._declared(owner):
                    found.setdefault(slot.member.name, slot)
            self._slots[type] = [slot for slot in found.values() if self.ignores(slot) != "Always"]
        return self._slots[type]

    def _declared(self, owner: Type) -> Iterator[Slot]:
        if isinstance(owner, StandInType) and not current_world().is_complete:
            raise UnknownUsed(f"JSON for {display(owner)}")
        if not isinstance(owner, NamedType) or owner.definition.origin == "library":
            raise NotModeled(f"JSON for {display(owner)}")
        members = [member for member in owner.definition.declared if isinstance(member, Property | Field | Method)]
        _refuse_attributes(owner.definition.attributes, *(member.attributes for member in members))
        # A record's positional properties are declared last, but come first.
        members.sort(key=lambda member: (isinstance(member, Field), member.span.start))
        for member in members:
            if isinstance(member, Method) or member.is_static or "public" not in member.modifiers:
                continue
            if self.option("IncludeFields") if isinstance(member, Field) else _is_readable(member):
                yield Slot(self._name(member), member, substitute(member.type, substitution_of(owner)))

    def _name(self, member: Property | Field) -> str:
        for attribute in member.attributes:
            if attribute.startswith(_NAMED):
                return attribute.removeprefix(_NAMED)
        policy = self.option("PropertyNamingPolicy")
        return member.name if policy is None else str(call(policy, "ConvertName", member.name))


def _is_public(accessor: Method | None) -> bool:
    return accessor is not None and accessor.modifiers.isdisjoint(("private", "protected", "internal"))


def _is_readable(property: Property) -> bool:
    return _is_public(property.getter) and not property.parameters


def _refuse_attributes(*lists: tuple[str, ...]) -> None:
    for attribute in (each for attributes in lists for each in attributes if each.startswith("Json")):
        if not _MODELED_ATTRIBUTES.fullmatch(attribute):
            raise NotModeled(f"this use of [{attribute.partition('=')[0]}]")


def entry_types(type: Type) -> tuple[Type, ...] | None:
    """A dictionary's key and value."""
    views = (ancestor_of(type, catalog.definition(name, 2)) for name in ("IDictionary", "IReadOnlyDictionary"))
    return next((view.arguments for view in views if view), None)


def element_type(type: Type) -> Type | None:
    sequence = ancestor_of(type, catalog.definition("IEnumerable", 1))
    return sequence.arguments[0] if sequence else None

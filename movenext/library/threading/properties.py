"""Properties with no behaviour of their own: plain settings, as in `ParallelOptions`, and those of another type."""

from movenext.library import catalog
from movenext.library.declaration import LibraryType
from movenext.semantics.symbols import Property
from movenext.semantics.types import Type
from movenext.values.objects import Object, Value


class Settings(Object):
    def __init__(self, type: Type, **values: Value) -> None:
        self.type = type
        self.values = values


def declare_setting(owner: LibraryType, type: str, name: str) -> None:
    """A property of a `Settings`, whose constructor gives it its first value."""
    owner.member(f"{type} {name} {{ get; }}")(lambda settings: settings.values[name])
    owner.member(f"{type} {name} {{ set; }}")(lambda settings, value: settings.values.update({name: value}))


def static_property(type_name: str, name: str) -> Value:
    found = catalog.definition(type_name).members(name)[0]
    assert isinstance(found, Property) and found.getter and found.getter.implementation
    return found.getter.implementation()

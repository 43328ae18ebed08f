"""Properties with no behaviour of their own: plain settings, as in `ParallelOptions`, and those of another type."""

from collections.abc import Callable
from functools import partial

from movenext.library import catalog
from movenext.library.declaration import LibraryType
from movenext.runtime.waitable import current_thread
from movenext.semantics.symbols import Property
from movenext.semantics.types import Type
from movenext.values import delegates
from movenext.values.objects import Object, Value


class Settings(Object):
    def __init__(self, type: Type, **values: Value) -> None:
        self.type = type
        self.values = values

    def get(self, name: str) -> Value:
        current_thread().touch((self, name), is_write=False)
        return self.values[name]

    def set(self, name: str, value: Value) -> None:
        current_thread().touch((self, name))
        self.values[name] = value

    def raise_event(self, name: str, arguments: Value) -> None:
        if handlers := self.get(name):
            handlers.invoke(self, arguments)


def declare_reading(owner: LibraryType, *properties: str) -> None:
    """Read-only properties of a `Settings`, each as in `bool IsBusy`. Its constructor gives them their first values."""
    for each in properties:
        owner.member(f"{each} {{ get; }}")(partial(Settings.get, name=each.split()[-1]))


def declare_setting(owner: LibraryType, type: str, name: str) -> None:
    declare_reading(owner, f"{type} {name}")
    owner.member(f"{type} {name} {{ set; }}")(lambda settings, value: settings.set(name, value))


def declare_event(owner: LibraryType, type: str, name: str) -> None:
    """Its handlers are the setting of that name."""

    def change(how: Callable[[Value, Value], Value], settings: Settings, handler: Value) -> None:
        current_thread().touch((settings, name))
        settings.values[name] = how(settings.values[name], handler)

    owner.member(f"event {type} {name} {{ add; }}")(partial(change, delegates.combine))
    owner.member(f"event {type} {name} {{ remove; }}")(partial(change, delegates.remove))


def static_property(type_name: str, name: str, *value: Value) -> Value:
    """Gets it, or with a `value` sets it."""
    found = catalog.definition(type_name).members(name)[0]
    assert isinstance(found, Property)
    accessor = found.setter if value else found.getter
    assert accessor and accessor.implementation
    return accessor.implementation(*value)

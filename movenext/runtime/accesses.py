"""The reads and writes at which a schedule can switch threads, as events for the stepper."""

from __future__ import annotations

from typing import TYPE_CHECKING

from movenext.runtime.rendering import render
from movenext.runtime.waitable import Waitable
from movenext.semantics.types import NamedType
from movenext.trace.events import Accessed
from movenext.values.objects import Instance, Reference, Value

if TYPE_CHECKING:
    from movenext.runtime.threads import Thread


class _Locations(dict[object, int]):
    pass


def record_access(thread: Thread, location: object, is_write: bool) -> None:
    """Records a read or write of a variable or collection.

    Tasks and locks have events of their own, and reading a closure is only a step on the way to a variable.
    """
    if not (thread.site and thread.site.line) or isinstance(location, Waitable):
        return
    if isinstance(location, Reference) and _is_closure(location.get()):
        return
    numbers = thread.world.state(_Locations)
    value = render(location.get()) if isinstance(location, Reference) else ""
    thread.emit(Accessed, numbers.setdefault(location, len(numbers) + 1), is_write, value)


def _is_closure(value: Value) -> bool:
    type = value.type if isinstance(value, Instance) else None
    return isinstance(type, NamedType) and type.definition.origin == "closure"

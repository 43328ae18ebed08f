"""The reads and writes at which a schedule can switch threads, as events for the stepper."""

from __future__ import annotations

from typing import TYPE_CHECKING

from movenext.runtime.rendering import render
from movenext.runtime.waitable import Waitable
from movenext.trace.events import Accessed
from movenext.values.objects import Reference

if TYPE_CHECKING:
    from movenext.runtime.threads import Thread


class _Locations(dict[object, int]):
    pass


def record_access(thread: Thread, location: object, is_write: bool) -> None:
    """A task, a lock or the like has events of its own."""
    if thread.site and thread.site.line and not isinstance(location, Waitable):
        numbers = thread.world.state(_Locations)
        value = render(location.get()) if isinstance(location, Reference) else ""
        thread.emit(Accessed, numbers.setdefault(location, len(numbers) + 1), is_write, value)

"""What the trace shows of a plain iterator. No builder drives one, so each of its statements reports on it."""

from movenext.runtime.calls import MachineShape
from movenext.runtime.rendering import render
from movenext.runtime.threads import Thread
from movenext.trace import events
from movenext.trace.subjects import Fields
from movenext.values.objects import Instance

_DISPOSED = -2


class _Shown:
    """Takes the place of the `MachineShape` in the machine's hidden last field."""

    def __init__(self, id: int, shape: MachineShape) -> None:
        self.id = id
        self.shape = shape
        self.fields: Fields = ()


def record_iterator(thread: Thread, machine: Instance, has_ended: bool) -> None:
    shown = machine.fields[-1]
    if isinstance(shown, MachineShape):
        shown = machine.fields[-1] = _Shown(thread.world.new_id("iterator"), shown)
    fields = tuple(zip(shown.shape.field_names, map(render, machine.fields), strict=False))
    if has_ended or fields != shown.fields:
        shown.fields, site, state = fields, shown.shape.site, machine.fields[0]
        details = shown.id, site.function, state, fields, has_ended or state == _DISPOSED
        thread.emit_at(site, events.IteratorChanged, *details)

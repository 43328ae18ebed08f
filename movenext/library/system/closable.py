"""What streams, readers and writers share: they refuse to work once closed, and the trace says where that was."""

from movenext.runtime.waitable import current_thread, span_of
from movenext.semantics.display import display
from movenext.source.text import NOWHERE
from movenext.trace import events
from movenext.values.exceptions import OBJECT_DISPOSED, thrown
from movenext.values.objects import Object


class Closable(Object):
    refusal: str
    object_name: str | None = None
    is_open = True
    _closed_at = NOWHERE

    def close(self) -> None:
        thread = current_thread()
        thread.world.note(self)
        if self.is_open:
            self.is_open, self._closed_at = False, span_of(thread.site)

    def check_open(self) -> None:
        if self.is_open:
            return
        thread = current_thread()
        if thread.is_tracing:
            thread.emit(events.Misused, "disposed", display(self.type), self._closed_at)
        raise thrown(OBJECT_DISPOSED, self.refusal, ObjectName=self.object_name)

"""What the blocking primitives share: a queue of waiting threads, and a base class for named, disposable resources."""

from collections.abc import Callable

from movenext.runtime.cancellation import CancellationToken
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import INFINITE, Resource, Waitable, current_thread
from movenext.semantics.types import Type
from movenext.trace import events
from movenext.trace.subjects import Kind
from movenext.values.exceptions import OBJECT_DISPOSED, thrown
from movenext.values.objects import Object
from movenext.values.type_names import full_name


class Waiters:
    """Blocked threads, oldest first."""

    def __init__(self) -> None:
        self._threads: dict[Thread, None] = {}

    def __len__(self) -> int:
        return len(self._threads)

    def wait(self, on: Waitable, how: str, timeout: int = INFINITE, token: CancellationToken | None = None) -> bool:
        thread = current_thread()
        self._threads[thread] = None
        try:
            return thread.block(on, how, timeout, token)
        finally:
            self._threads.pop(thread, None)

    def wait_until(
        self,
        condition: Callable[[], object],
        on: Waitable,
        how: str,
        timeout: int = INFINITE,
        token: CancellationToken | None = None,
    ) -> bool:
        """Blocks until a condition holds.

        It is tested again at each wake-up, since another thread may have come first.
        """
        clock = current_thread().world.clock
        deadline = clock.now + timeout
        while not condition():
            if not self.wait(on, how, timeout if timeout < 0 else max(0, deadline - clock.now), token):
                return False
        return True

    def wake_one(self) -> Thread | None:
        while self._threads:
            thread = next(iter(self._threads))
            del self._threads[thread]
            if thread.wake():
                return thread
        return None

    def wake_all(self) -> None:
        while self.wake_one():
            pass


def named_here(what: str, verb: str = "made") -> str:
    """Names an object after the line that makes it: `the semaphore made on line 3`."""
    site = current_thread().site
    return f"the {what} {verb} on line {site.line}" if site and site.line else f"the {what}"


class Primitive(Object, Resource):
    is_disposed = False

    def __init__(self, type: Type, kind: Kind, what: str) -> None:
        super().__init__(kind, named_here(what))
        self.type = type

    def look(self) -> None:
        """Call before a read that is allowed after `Dispose`."""
        current_thread().touch(self, is_write=False)

    def use(self, is_write: bool = True) -> Thread:
        """Call before any other operation."""
        thread = current_thread()
        thread.touch(self, is_write)
        if self.is_disposed:
            raise thrown(OBJECT_DISPOSED, ObjectName=full_name(self.type))
        return thread

    def dispose(self) -> None:
        current_thread().touch(self)
        self.is_disposed = True

    def record_returned(self, holder: Waitable, permits: int) -> None:
        """Records a release of permits. Those that nobody held are one event, however many there are."""
        for _ in range(max(1, min(permits, len(self.holders)))):
            self.record_released(holder)

    def report_not_held(self) -> None:
        thread = current_thread()
        if thread.is_tracing:
            thread.emit(events.Misused, "lock-not-held", self.name)

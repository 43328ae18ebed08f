"""Cancellation sources, their tokens and the callbacks registered on them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from movenext.runtime.timers import Timer
from movenext.runtime.types import CANCELLATION_REGISTRATION, CANCELLATION_SOURCE, CANCELLATION_TOKEN
from movenext.runtime.waitable import Waitable, current_thread, current_world
from movenext.semantics.types import Type
from movenext.trace import events
from movenext.trace.waits import Stall
from movenext.values.exceptions import AGGREGATE, OPERATION_CANCELED, Catching, ExceptionObject, Thrown, thrown
from movenext.values.objects import Object


class CancellationToken(Object):
    """A source has one token object, so tokens are equal when they are identical. One that has no source is false."""

    type = CANCELLATION_TOKEN

    def __init__(self, source: CancellationSource | None) -> None:
        self.source = source

    def __bool__(self) -> bool:
        return self.source is not None

    @property
    def is_canceled(self) -> bool:
        if self.source is None:
            return False
        current_world().note(self.source, is_write=False)
        return self.source.is_canceled

    def exception(self) -> ExceptionObject:
        return ExceptionObject(OPERATION_CANCELED, CancellationToken=self)

    def throw_if_canceled(self) -> None:
        if self.is_canceled:
            raise Thrown(self.exception())

    def register(self, callback: Callable[[], object]) -> Registration:
        """If the token is already canceled, the callback runs at once."""
        registration = Registration(self)
        if self.is_canceled:
            callback()
        elif self.source and not self.source.is_disposed:
            current_world().note(self.source.callbacks)
            self.source.callbacks[registration] = callback
        return registration

    def waits_for(self) -> Sequence[Waitable]:
        """What else may end a wait that this token can cancel."""
        return (self.source,) if self.source else ()


class Registration(Object, Waitable):
    type = CANCELLATION_REGISTRATION
    kind = "callback"
    name = "the cancellation callback"
    runner: Waitable | None = None
    """The thread that is in the callback."""
    on_return: Sequence[Callable[[], object]] = ()

    def __init__(self, token: CancellationToken) -> None:
        self.token = token

    def unregister(self) -> bool:
        source = self.token.source
        if source is None:
            return False
        # Two registrations commute, as two reads do.
        current_world().note(source.callbacks, is_write=False)
        return source.callbacks.pop(self, None) is not None

    @property
    def is_running_elsewhere(self) -> bool:
        return self.runner not in (None, current_thread())

    def dispose(self) -> None:
        """Unlike `unregister`, it waits for a callback that another thread has begun."""
        self.unregister()
        if self.is_running_elsewhere:
            thread = current_thread()
            self.on_return = [*self.on_return, thread.wake]
            try:
                thread.block(self, "Dispose")
            finally:
                self.on_return = [action for action in self.on_return if action != thread.wake]

    def run(self, callback: Callable[[], object]) -> ExceptionObject | None:
        self.runner = current_thread()
        with Catching() as caught:
            callback()
        self.runner = None
        for action in self.on_return:
            action()
        return caught.exception

    def waits_for(self) -> Sequence[Waitable]:
        return (self.runner,) if self.runner else ()

    def describe(self) -> str:
        return "has not returned"


class CancellationSource(Object, Waitable):
    kind = "event"
    name = "the cancellation token"
    is_canceled = False
    is_disposed = False
    _timer: Timer | None = None

    def __init__(self, type: Type = CANCELLATION_SOURCE) -> None:
        self.type = type
        self.token = CancellationToken(self)
        self.callbacks: dict[Registration, Callable[[], object]] = {}
        self._links: list[Registration] = []

    def link_to(self, parent: CancellationToken) -> None:
        self._links.append(parent.register(self.cancel))

    def cancel(self, stops_at_first_exception: bool = False) -> None:
        if self.request():
            self.run_callbacks(stops_at_first_exception)

    def request(self) -> bool:
        """Sets the flag. False if it was already set."""
        thread = current_thread()
        thread.touch(self)
        if self.is_canceled:
            return False
        self.is_canceled = True
        if self._timer:
            self._timer.stop()
        if thread.is_tracing:
            thread.emit(events.CancellationRequested, len(self.callbacks))
        return True

    def run_callbacks(self, stops_at_first_exception: bool = False) -> None:
        failures = []
        current_world().note(self.callbacks)
        while self.callbacks:
            newest, callback = self.callbacks.popitem()
            failure = newest.run(callback)
            current_world().note(self.callbacks)
            if failure:
                if stops_at_first_exception:
                    raise Thrown(failure)
                failures.append(failure)
        if failures:
            raise thrown(AGGREGATE, None, failures[0], InnerExceptions=failures)

    def cancel_after(self, delay: int) -> None:
        current_world().note(self)
        if not self.is_canceled:
            self._timer = self._timer or Timer("CancelAfter", self.cancel)
            self._timer.start(delay)

    def try_reset(self) -> bool:
        if not self.is_canceled:
            self.cancel_after(-1)
            self.callbacks.clear()
        return not self.is_canceled

    def dispose(self) -> None:
        current_thread().touch(self)
        self.is_disposed = True
        if self._timer:
            self._timer.stop()
        for link in self._links:
            link.dispose()

    def waits_for(self) -> Sequence[Waitable]:
        parents = [parent for link in self._links for parent in link.token.waits_for()]
        return [self._timer, *parents] if self._timer else parents

    def can_be_signaled_from_outside(self) -> bool:
        return True

    def stall(self) -> Stall:
        return "uncanceled"

    def describe(self) -> str:
        return "is never canceled"


NO_TOKEN = CancellationToken(None)

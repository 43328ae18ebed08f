"""Wait handles: events, `Mutex` and `Semaphore`, and waiting for several at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import cast

from movenext.library import catalog
from movenext.library.declaration import declare, declare_enum
from movenext.library.system.arguments import invalid, non_negative, out_of_range
from movenext.library.system.exceptions import declare_exception
from movenext.library.threading.timeouts import Timeout, milliseconds, timed
from movenext.library.threading.waiting import Primitive
from movenext.runtime.cancellation import CancellationToken
from movenext.runtime.threads import Thread
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import INFINITE, Waitable, current_thread, current_world, note_resources
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.trace.subjects import Kind
from movenext.values.exceptions import (
    DEFAULT_MESSAGES,
    SEMAPHORE_FULL,
    SYNCHRONIZATION_LOCK,
    SYSTEM,
    define_exception,
    thrown,
)
from movenext.values.objects import Array, Reference

WAIT_TIMEOUT = 258

ABANDONED_MUTEX = define_exception(
    "System.Threading.AbandonedMutexException", SYSTEM, "The wait completed due to an abandoned mutex."
)
declare_exception(ABANDONED_MUTEX)


class Handle(Primitive):
    def __init__(self, type: Type, kind: Kind, what: str) -> None:
        super().__init__(type, kind, what)
        self.waits: dict[Callable[[], None], None] = {}
        """The pending waits. Each is a function that takes the handle if it can, and then ends its wait."""

    def admits(self, thread: Thread) -> bool:
        raise NotImplementedError

    def admit(self, thread: Thread) -> None:
        """Consumes whatever a successful wait does, such as a permit or an auto-reset signal."""
        raise NotImplementedError

    def was_abandoned(self) -> bool:
        """Whether its owner exited while holding it. This is asked once, on the thread that waited."""
        return False

    def serve_waiters(self) -> None:
        for serve in list(self.waits):
            serve()

    def wait(self, how: str, timeout: int, token: CancellationToken | None = None) -> bool:
        return _Wait([self], needs_all=True).block(how, timeout, token) != WAIT_TIMEOUT


class _Wait(Waitable):
    kind = "event"

    def __init__(self, handles: list[Handle], needs_all: bool) -> None:
        self.name = f"{'all' if needs_all else 'any'} of {len(handles)} wait handles"
        self.thread = current_thread()
        self._handles = handles
        self._needs_all = needs_all
        self._result = WAIT_TIMEOUT

    def try_to_end(self) -> bool:
        note_resources(self._handles)
        ready = [handle for handle in self._handles if handle.admits(self.thread)]
        if len(ready) < (len(self._handles) if self._needs_all else 1):
            return False
        for handle in ready if self._needs_all else ready[:1]:
            handle.admit(self.thread)
        self._result = self._handles.index(ready[0])
        return True

    def _serve(self) -> None:
        if self.thread.state == "blocked" and self.try_to_end():
            self.thread.wake()

    def block(self, how: str, timeout: int, token: CancellationToken | None = None) -> int:
        """The index of the handle that ended the wait."""
        for handle in self._handles:
            handle.use()
        if token:
            token.throw_if_canceled()
        if not self.try_to_end():
            for handle in self._handles:
                handle.waits[self._serve] = None
            try:
                self.thread.block(self if self._handles[1:] else self._handles[0], how, timeout, token)
            finally:
                for handle in self._handles:
                    handle.waits.pop(self._serve, None)
        is_of_any = not self._needs_all
        abandoned = [at for at, handle in enumerate(self._handles) if handle.was_abandoned()]
        if abandoned:
            mutex = self._handles[abandoned[0]] if is_of_any else None
            raise thrown(ABANDONED_MUTEX, MutexIndex=abandoned[0] if is_of_any else -1, Mutex=mutex)
        return self._result

    def waits_for(self) -> Sequence[Waitable]:
        return [handle for handle in self._handles if not handle.admits(self.thread)]

    def describe(self) -> str:
        return "is not signaled"


class Event(Handle):
    def __init__(self, type: Type, is_set: bool, is_manual: bool, what: str = "event") -> None:
        super().__init__(type, "event", what)
        self.is_set = is_set
        self._is_manual = is_manual

    def admits(self, thread: Thread) -> bool:
        return self.is_set

    def admit(self, thread: Thread) -> None:
        self.is_set = self._is_manual

    def set(self, how: str = "Set") -> None:
        self.is_set = True
        self.record_signaled(how)
        self.serve_waiters()


class Mutex(Handle):
    depth = 0
    _is_abandoned = False

    def admits(self, thread: Thread) -> bool:
        return not self.holders or thread in self.holders

    def admit(self, thread: Thread) -> None:
        self.depth += 1
        if self.depth == 1:
            self.record_acquired(thread, thread.site)
            thread.on_exit.append(self._abandon)

    def give_up(self) -> None:
        owner = cast(Thread, self.holders[0])
        owner.on_exit.remove(self._abandon)
        self.depth = 0
        self.record_released(owner)
        self.serve_waiters()

    def _abandon(self) -> None:
        self._is_abandoned = True
        self.give_up()

    def was_abandoned(self) -> bool:
        if is_inherited := self._is_abandoned and current_thread() in self.holders:
            self._is_abandoned = False
        return is_inherited


class Semaphore(Handle):
    count = maximum = 0

    def admits(self, thread: Thread) -> bool:
        return self.count > 0

    def admit(self, thread: Thread) -> None:
        self.count -= 1
        self.record_acquired(thread.actor, thread.site)


wait_handle = declare(THREADING, "abstract class WaitHandle : IDisposable")
wait_handle.constants(core.INT, WaitTimeout=WAIT_TIMEOUT)
wait_handle.member("void Dispose()", "void Close()")(Handle.dispose)


@wait_handle.member("bool WaitOne()", *timed("bool WaitOne({})"), *timed("bool WaitOne({}, bool exitContext)"))
def wait_one(handle: Handle, timeout: Timeout = INFINITE, exits_context: bool = False) -> bool:
    return handle.wait("WaitOne", milliseconds(timeout))


def _several(name: str, result: str) -> tuple[str, ...]:
    start = f"static {result} {name}(WaitHandle[] waitHandles"
    return f"{start})", *timed(f"{start}, {{}})")


def _wait_for_several(handles: Array, how: str, needs_all: bool, timeout: Timeout) -> int:
    if not handles.items:
        raise invalid("Waithandle array may not be empty.", "waitHandles")
    return _Wait(list(handles.items), needs_all).block(how, milliseconds(timeout))


@wait_handle.member(*_several("WaitAll", "bool"))
def wait_all(handles: Array, timeout: Timeout = INFINITE) -> bool:
    return _wait_for_several(handles, "WaitHandle.WaitAll", True, timeout) != WAIT_TIMEOUT


@wait_handle.member(*_several("WaitAny", "int"))
def wait_any(handles: Array, timeout: Timeout = INFINITE) -> int:
    return _wait_for_several(handles, "WaitHandle.WaitAny", False, timeout)


declare_enum(THREADING, "EventResetMode", AutoReset=0, ManualReset=1)
event = declare(THREADING, "class EventWaitHandle : WaitHandle")
manual_event = declare(THREADING, "sealed class ManualResetEvent : EventWaitHandle")
auto_event = declare(THREADING, "sealed class AutoResetEvent : EventWaitHandle")


@event.member("EventWaitHandle(bool initialState, EventResetMode mode)")
@manual_event.member("ManualResetEvent(bool initialState)")
@auto_event.member("AutoResetEvent(bool initialState)")
def create_event(type: Type, is_set: bool, mode: int = 0) -> Event:
    return Event(type, is_set, is_manual=mode == 1 or type == manual_event.type)


@event.member("bool Set()")
def set_event(handle: Event) -> bool:
    handle.use()
    handle.set()
    return True


@event.member("bool Reset()")
def reset_event(handle: Event) -> bool:
    handle.use()
    handle.is_set = False
    return True


class FollowingEvent(Event):
    """A wait handle that another object, such as a token or a task, sets."""

    def __init__(self, name: str, followed: Callable[[], Sequence[Waitable]]) -> None:
        super().__init__(manual_event.type, is_set=False, is_manual=True)
        self.name = name
        self._followed = followed

    def waits_for(self) -> Sequence[Waitable]:
        return self._followed()


class _TokenEvents(dict[CancellationToken, Event]):
    pass


def token_handle(token: CancellationToken) -> Event:
    """`CancellationToken.WaitHandle`."""
    handles = current_world().state(_TokenEvents)
    if token not in handles:
        handles[token] = FollowingEvent("the wait handle of the cancellation token", token.waits_for)
        token.register(handles[token].set)
    return handles[token]


mutex = declare(THREADING, "sealed class Mutex : WaitHandle")


class _NamedMutexes(dict[str, Mutex]):
    pass


@mutex.member(
    "Mutex()",
    "Mutex(bool initiallyOwned)",
    "Mutex(bool initiallyOwned, string name)",
    "Mutex(bool initiallyOwned, string name, out bool createdNew)",
)
def create_mutex(type: Type, is_owned: bool = False, name: str | None = None, is_new: Reference | None = None) -> Mutex:
    made, named = Mutex(type, "lock", "mutex"), current_world().state(_NamedMutexes)
    handle = named.setdefault(name, made) if name else made
    handle.is_disposed = False
    if is_new is not None:
        is_new.set(handle is made)
    if is_owned and handle is made:
        handle.admit(current_thread())
    return handle


@mutex.member("void ReleaseMutex()")
def release_mutex(handle: Mutex) -> None:
    thread = handle.use()
    if thread not in handle.holders:
        handle.report_not_held()
        raise thrown(catalog.definition("ApplicationException").type, DEFAULT_MESSAGES[SYNCHRONIZATION_LOCK])
    handle.depth -= 1
    if not handle.depth:
        handle.give_up()


semaphore = declare(THREADING, "sealed class Semaphore : WaitHandle")


@semaphore.member("Semaphore(int initialCount, int maximumCount)")
def create_semaphore(type: Type, count: int, maximum: int) -> Semaphore:
    non_negative(count, "initialCount")
    if maximum < 1:
        raise out_of_range("maximumCount", "Positive number required.")
    if count > maximum:
        raise invalid(
            "The initial count for the semaphore must be greater than or equal to zero and less than the maximum count."
        )
    handle = Semaphore(type, "semaphore", "semaphore")
    handle.count, handle.maximum = count, maximum
    return handle


@semaphore.member("int Release()", "int Release(int releaseCount)")
def release_semaphore(handle: Semaphore, count: int = 1) -> int:
    thread, previous = handle.use(), handle.count
    if count < 1:
        raise out_of_range("releaseCount", "Positive number required.")
    if previous + count > handle.maximum:
        raise thrown(SEMAPHORE_FULL)
    handle.count += count
    handle.record_returned(thread.actor, count)
    handle.serve_waiters()
    return previous


@wait_handle.member("static bool SignalAndWait(WaitHandle toSignal, WaitHandle toWaitOn)")
def signal_and_wait(signaled: Handle, awaited: Handle) -> bool:
    if isinstance(signaled, Event):
        set_event(signaled)
    elif isinstance(signaled, Mutex):
        release_mutex(signaled)
    elif isinstance(signaled, Semaphore):
        release_semaphore(signaled)
    return awaited.wait("SignalAndWait", INFINITE)

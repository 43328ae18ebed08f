"""`Monitor`, and so the `lock` statement, with `Lock` and `SpinLock`."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import invalid, require
from movenext.library.threading.timeouts import Timeout, milliseconds, timed
from movenext.library.threading.waiting import Waiters, named_here
from movenext.runtime.threads import Thread
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import INFINITE, Resource, current_thread, current_world, span_of
from movenext.semantics.types import Type
from movenext.source.text import NOWHERE
from movenext.trace import events
from movenext.values.exceptions import SYNCHRONIZATION_LOCK, Catching, Thrown, thrown
from movenext.values.objects import Object, Reference, Value


class OwnedLock(Resource):
    """A reentrant lock that a thread owns. `exit` hands it to the longest waiter."""

    def __init__(self) -> None:
        super().__init__("lock", named_here("lock", "first taken"))
        self._contenders = Waiters()
        self._depth = 0
        self._entered_at = NOWHERE
        self._pulses: Resource | None = None
        self._sleepers = Waiters()

    def is_held(self) -> bool:
        return current_thread() in self.holders

    def enter(self, how: str, timeout: int = INFINITE) -> bool:
        thread = current_thread()
        thread.approach(self) if timeout == INFINITE else thread.touch(self)
        if not self.holders:
            self._give_to(thread)
        elif thread in self.holders:
            self._depth += 1
        else:
            return self._contenders.wait(self, how, timeout)
        return True

    def _give_to(self, thread: Thread) -> None:
        site = thread.site
        self._depth, self._entered_at = 1, span_of(site)
        self.record_acquired(thread, site)
        if thread.world.chooser:
            thread.world.chooser.note_lock(self, is_held=True)

    def exit(self, complaint: str | None = None) -> None:
        thread = self._owner(complaint)
        self._depth -= 1
        if not self._depth:
            self.record_released(thread)
            if thread.world.chooser:
                thread.world.chooser.note_lock(self, is_held=False)
            if successor := self._contenders.wake_one():
                self._give_to(successor)

    def _owner(self, complaint: str | None = None) -> Thread:
        thread = current_thread()
        thread.touch(self)
        if thread not in self.holders:
            if thread.is_tracing:
                thread.emit(events.Misused, "lock-not-held", self.name, self._entered_at if self.holders else NOWHERE)
            raise thrown(SYNCHRONIZATION_LOCK, complaint)
        return thread

    def _pulse_signal(self) -> Resource:
        self._pulses = self._pulses or Resource("event", f"a Pulse of {self.name}")
        return self._pulses

    def wait(self, timeout: int) -> bool:
        """`Monitor.Wait`: releases the lock however often it was entered, and afterwards enters it as often again."""
        self._owner()
        depth, self._depth = self._depth, 1
        self.exit()
        was_pulsed = False
        with Catching() as interruption:
            was_pulsed = self._sleepers.wait(self._pulse_signal(), "Monitor.Wait", timeout)
        while not self.is_held():
            with Catching() as later:
                self.enter("Monitor.Wait")
            interruption.exception = interruption.exception or later.exception
        self._depth = depth
        if interruption.exception:
            raise Thrown(interruption.exception)
        return was_pulsed

    def pulse(self, wakes_all: bool) -> None:
        self._owner()
        self._pulse_signal().record_signaled("PulseAll" if wakes_all else "Pulse")
        self._sleepers.wake_all() if wakes_all else self._sleepers.wake_one()


class _Monitors(dict[int, tuple[Value, OwnedLock]]):
    """The monitor of each object, by its identity. The object is kept alive so that its id is not reused."""


def _monitor_of(gate: Value) -> OwnedLock:
    require(gate, None)
    monitors = current_world().state(_Monitors)
    if id(gate) not in monitors:
        monitors[id(gate)] = gate, OwnedLock()
    return monitors[id(gate)][1]


def _enter_noting(lock: OwnedLock, how: str, timeout: int, taken: Reference) -> None:
    if taken.get():
        raise invalid("Argument must be initialized to false", "lockTaken")
    taken.set(lock.enter(how, timeout))


monitor = declare(THREADING, "static class Monitor")


@monitor.member("static void Enter(object obj)", "static void Enter(object obj, ref bool lockTaken)")
def enter(gate: Value, taken: Reference | None = None) -> None:
    if taken is None:
        _monitor_of(gate).enter("lock")
    else:
        _enter_noting(_monitor_of(gate), "lock", INFINITE, taken)


@monitor.member("static bool TryEnter(object obj)", *timed("static bool TryEnter(object obj, {})"))
def try_enter(gate: Value, timeout: Timeout = 0) -> bool:
    return _monitor_of(gate).enter("Monitor.TryEnter", milliseconds(timeout))


@monitor.member(
    "static void TryEnter(object obj, ref bool lockTaken)",
    *timed("static void TryEnter(object obj, {}, ref bool lockTaken)"),
)
def try_enter_noting(gate: Value, *rest: Value) -> None:
    _enter_noting(_monitor_of(gate), "Monitor.TryEnter", milliseconds(rest[0]) if rest[1:] else 0, rest[-1])


@monitor.member("static void Exit(object obj)")
def exit_monitor(gate: Value) -> None:
    _monitor_of(gate).exit()


@monitor.member("static bool IsEntered(object obj)")
def is_entered(gate: Value) -> bool:
    return _monitor_of(gate).is_held()


@monitor.member("static bool Wait(object obj)", *timed("static bool Wait(object obj, {})"))
def wait(gate: Value, timeout: Timeout = INFINITE) -> bool:
    return _monitor_of(gate).wait(milliseconds(timeout))


@monitor.member("static void Pulse(object obj)")
def pulse(gate: Value) -> None:
    _monitor_of(gate).pulse(wakes_all=False)


@monitor.member("static void PulseAll(object obj)")
def pulse_all(gate: Value) -> None:
    _monitor_of(gate).pulse(wakes_all=True)


class LockObject(Object):
    """A `Lock`, a `Lock.Scope` or a `SpinLock`. The lock is made on first use, to be named after that line."""

    def __init__(self, type: Type, lock: OwnedLock | None = None) -> None:
        self.type = type
        self._lock = lock

    @property
    def lock(self) -> OwnedLock:
        self._lock = self._lock or OwnedLock()
        return self._lock


lock_type = declare(THREADING, "sealed class Lock")
scope = lock_type.nested("ref struct Scope")
spin_lock = declare(THREADING, "struct SpinLock")


@lock_type.member("Lock()")
@spin_lock.member("SpinLock()", "SpinLock(bool enableThreadOwnerTracking)")
def create(type: Type, tracks_owner: bool = True) -> LockObject:
    return LockObject(type)


@spin_lock.member("static SpinLock default()")
def default_spin_lock() -> LockObject:
    return LockObject(spin_lock.type)


@lock_type.member("void Enter()")
def enter_lock(gate: LockObject) -> None:
    gate.lock.enter("lock")


@lock_type.member("Lock.Scope EnterScope()")
def enter_scope(gate: LockObject) -> LockObject:
    gate.lock.enter("lock")
    return LockObject(scope.type, gate.lock)


@lock_type.member("bool TryEnter()", *timed("bool TryEnter({})"))
def try_enter_lock(gate: LockObject, timeout: Timeout = 0) -> bool:
    return gate.lock.enter("Lock.TryEnter", milliseconds(timeout))


@spin_lock.member("void Enter(ref bool lockTaken)")
def enter_spin_lock(gate: LockObject, taken: Reference) -> None:
    _enter_noting(gate.lock, "SpinLock.Enter", INFINITE, taken)


@spin_lock.member("void TryEnter(ref bool lockTaken)", *timed("void TryEnter({}, ref bool lockTaken)"))
def try_enter_spin_lock(gate: LockObject, *rest: Value) -> None:
    _enter_noting(gate.lock, "SpinLock.TryEnter", milliseconds(rest[0]) if rest[1:] else 0, rest[-1])


@spin_lock.member("bool IsHeld { get; }")
def is_taken(gate: LockObject) -> bool:
    current_thread().touch(gate.lock, is_write=False)
    return bool(gate.lock.holders)


@lock_type.member("void Exit()")
@scope.member("void Dispose()")
@spin_lock.member("void Exit()", "void Exit(bool useMemoryBarrier)")
def exit_lock(gate: LockObject, uses_barrier: bool = True) -> None:
    gate.lock.exit("The calling thread does not hold the lock.")


@lock_type.member("bool IsHeldByCurrentThread { get; }")
@spin_lock.member("bool IsHeldByCurrentThread { get; }")
def is_held(gate: LockObject) -> bool:
    return gate.lock.is_held()

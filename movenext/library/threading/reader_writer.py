"""`ReaderWriterLockSlim`. A waiting writer keeps new readers out."""

from collections import Counter
from functools import partial
from typing import Literal

from movenext.library.declaration import declare, declare_enum
from movenext.library.system.exceptions import declare_exception
from movenext.library.threading.timeouts import Timeout, milliseconds, timed
from movenext.library.threading.waiting import Primitive, Waiters
from movenext.runtime.threads import Thread
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import INFINITE, current_thread
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import SYNCHRONIZATION_LOCK, define_exception, thrown
from movenext.values.numbers import EnumValue

Mode = Literal["Read", "UpgradeableRead", "Write"]

LOCK_RECURSION = define_exception("System.Threading.LockRecursionException", core.EXCEPTION)
declare_exception(LOCK_RECURSION)
_POLICY = declare_enum(THREADING, "LockRecursionPolicy", NoRecursion=0, SupportsRecursion=1)

_WORDS: dict[Mode, str] = {"Read": "read", "UpgradeableRead": "upgradeable", "Write": "write"}
_REFUSALS: dict[tuple[Mode, Mode], str] = {
    ("Read", "Read"): "Recursive read lock acquisitions not allowed in this mode.",
    ("Write", "Write"): "Recursive write lock acquisitions not allowed in this mode.",
    ("UpgradeableRead", "UpgradeableRead"): "Recursive upgradeable lock acquisitions not allowed in this mode.",
    ("Write", "Read"): "A read lock may not be acquired with the write lock held in this mode.",
    ("Write", "UpgradeableRead"): "Upgradeable lock may not be acquired with write lock held in this mode.",
    ("Read", "UpgradeableRead"): "Upgradeable lock may not be acquired with read lock held.",
    ("Read", "Write"): "Write lock may not be acquired with read lock held. This pattern is prone to deadlocks. "
    "Please ensure that read locks are released before taking a write lock. "
    "If an upgrade is necessary, use an upgrade lock in place of the read lock.",
}
"""By the mode that is held and the one that is wanted."""


class ReaderWriterLock(Primitive):
    def __init__(self, type: Type, is_recursive: int = 0) -> None:
        super().__init__(type, "lock", "reader-writer lock")
        self.is_recursive = is_recursive
        self.held: dict[Mode, Counter[Thread]] = {mode: Counter() for mode in _WORDS}
        self.waiting: Counter[Mode] = Counter()
        self._waiters = Waiters()

    def _admits(self, thread: Thread, mode: Mode) -> bool:
        others = {held for held, threads in self.held.items() if len(threads) > (thread in threads)}
        if mode == "Write":
            return not others
        is_blocked = "Write" in others or (self.waiting["Write"] > 0 and thread not in self.holders)
        return not is_blocked and (mode == "Read" or mode not in others)

    def _check_recursion(self, thread: Thread, mode: Mode) -> None:
        held = [other for other, threads in self.held.items() if thread in threads]
        if mode == "Write" and "UpgradeableRead" in held:
            held = [other for other in held if other == "Write"]
        if not self.is_recursive or (held == ["Read"] and mode != "Read"):
            for other in held:
                if refusal := _REFUSALS.get((other, mode)):
                    raise thrown(LOCK_RECURSION, refusal)

    def enter(self, timeout: Timeout = INFINITE, *, mode: Mode) -> bool:
        thread, duration = self.use(), milliseconds(timeout)
        self._check_recursion(thread, mode)
        self.waiting[mode] += 1
        entered = False
        try:
            entered = self._waiters.wait_until(lambda: self._admits(thread, mode), self, f"Enter{mode}Lock", duration)
        finally:
            self.waiting[mode] -= 1
            if not entered and not thread.world.has_ended:
                self._waiters.wake_all()
        if entered:
            self.held[mode][thread] += 1
            self.record_acquired(thread)
        return entered

    def exit(self, *, mode: Mode) -> None:
        thread = self.use()
        if thread not in self.held[mode]:
            self.report_not_held()
            raise thrown(SYNCHRONIZATION_LOCK, f"The {_WORDS[mode]} lock is being released without being held.")
        self.held[mode] -= Counter([thread])
        self.record_released(thread)
        self._waiters.wake_all()

    def dispose(self) -> None:
        thread = current_thread()
        thread.touch(self)
        if self._waiters or thread in self.holders:
            raise thrown(
                SYNCHRONIZATION_LOCK,
                "The lock is being disposed while still being used. "
                "It either is being held by a thread and/or has active waiters waiting to acquire the lock.",
            )
        self.is_disposed = True

    def is_held(self, *, mode: Mode) -> bool:
        return current_thread() in self.held[mode]

    def depth(self, *, mode: Mode) -> int:
        return self.held[mode][current_thread()]

    def count_waiting(self, *, mode: Mode) -> int:
        self.look()
        return self.waiting[mode]


lock = declare(THREADING, "class ReaderWriterLockSlim : IDisposable")
lock.member("ReaderWriterLockSlim()", "ReaderWriterLockSlim(LockRecursionPolicy recursionPolicy)")(ReaderWriterLock)
lock.member("LockRecursionPolicy RecursionPolicy { get; }")(lambda gate: EnumValue(_POLICY, gate.is_recursive))
lock.member("void Dispose()")(ReaderWriterLock.dispose)

for each in _WORDS:
    entering = partial(ReaderWriterLock.enter, mode=each)
    lock.member(f"void Enter{each}Lock()", *timed(f"bool TryEnter{each}Lock({{}})"))(entering)
    lock.member(f"void Exit{each}Lock()")(partial(ReaderWriterLock.exit, mode=each))
    lock.member(f"bool Is{each}LockHeld {{ get; }}")(partial(ReaderWriterLock.is_held, mode=each))
    short = each.removesuffix("ableRead")
    lock.member(f"int Recursive{short}Count {{ get; }}")(partial(ReaderWriterLock.depth, mode=each))
    lock.member(f"int Waiting{short}Count {{ get; }}")(partial(ReaderWriterLock.count_waiting, mode=each))


@lock.member("int CurrentReadCount { get; }")
def read_count(gate: ReaderWriterLock) -> int:
    gate.look()
    return len(gate.held["Read"])

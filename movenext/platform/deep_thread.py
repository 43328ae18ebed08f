"""A thread with a large stack. The caller's thread watches its memory, and passes interruptions on to it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar, cast

from movenext.platform.memory import retained_size

Result = TypeVar("Result")

SHALLOW_PLACE: str | None = None
"""The name of the platform, if its stack is so small that a stack overflow says nothing about the user's code."""

_STACK_SIZE = 160 << 20
"""Holds the recursion that `tuning` allows. Only the part that is used takes memory. Windows allows under 256 MB."""
_SECONDS_BETWEEN_CHECKS = 0.05
_SECONDS_TO_UNWIND = 1
_ROOM_TO_UNWIND = 32 << 20
_starting = threading.Lock()


def is_current() -> bool:
    return isinstance(threading.current_thread(), _DeepThread)


def call(work: Callable[[], Result]) -> Result:
    """Runs `work` on a new thread with a large stack.

    An exception from a signal handler, such as `KeyboardInterrupt` or a timeout, ends the work too.
    """
    thread = _DeepThread(work)
    try:
        thread.start()
        while not thread.has_ended.wait(_SECONDS_BETWEEN_CHECKS):
            thread.check_memory()
    except BaseException as interruption:
        if thread.is_alive():
            thread.throw(KeyboardInterrupt)
            thread.has_ended.wait(_SECONDS_TO_UNWIND)
        # The work may raise a `KeyboardInterrupt` of its own, which carries its partial result.
        if not (isinstance(interruption, KeyboardInterrupt) and thread.errors):
            raise
    if thread.errors:
        raise thread.errors.pop()
    return thread.results.pop()


@contextmanager
def growing_at_most(size: int, holder: object) -> Iterator[None]:
    """Raises `MemoryError` in the block soon after `holder` keeps more than `size` bytes alive.

    Use it inside `call`.
    """
    thread = cast(_DeepThread[object], threading.current_thread())
    thread.budget = _MemoryBudget(size, holder)
    try:
        yield
    finally:
        thread.budget = None


class _MemoryBudget:
    """A memory limit on one object.

    Measuring the object is slow, so that is done only once the process has grown by the limit. The growth alone is not
    proof, since another thread may have caused it.
    """

    def __init__(self, size: int, holder: object) -> None:
        self._size = size
        self._holder = holder
        self._checks = self._ceiling = 0

    def is_spent(self) -> bool:
        self._checks += 1
        if self._checks == 1:
            return False  # Most runs end before a second check, and so avoid importing psutil.
        from movenext.platform.processes import resident_bytes

        used = resident_bytes()
        self._ceiling = self._ceiling or used + self._size
        if used <= self._ceiling:
            return False
        held = retained_size(self._holder, self._size)
        self._ceiling = used + max(self._size - held, self._size // 2, _ROOM_TO_UNWIND)
        return held > self._size


class _DeepThread(threading.Thread, Generic[Result]):
    def __init__(self, work: Callable[[], Result]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.results: list[Result] = []
        self.errors: list[BaseException] = []
        self.has_ended = threading.Event()
        self.budget: _MemoryBudget | None = None

    def start(self) -> None:
        with _starting:
            usual = threading.stack_size(_STACK_SIZE)
            try:
                super().start()
            finally:
                threading.stack_size(usual)

    def run(self) -> None:
        try:
            self.results.append(self._work())
        except BaseException as error:
            self.errors.append(error)
        finally:
            self.has_ended.set()

    def check_memory(self) -> None:
        """Throws again if the work goes on growing, since Python drops an exception that lands in a finalizer."""
        if (budget := self.budget) and budget.is_spent() and budget is self.budget:
            self.throw(MemoryError)

    def throw(self, error: type[BaseException]) -> None:
        import ctypes

        if not self.has_ended.is_set():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), ctypes.py_object(error))

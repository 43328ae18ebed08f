"""A thread with a large stack. The caller's thread watches its memory, and passes interruptions on to it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar, cast

from movenext.platform.weighing import weight

Result = TypeVar("Result")

SHALLOW_PLACE: str | None = None
"""Names a platform whose stack is too small for running out of it to say anything about the code."""

_STACK_SIZE = 160 << 20
"""Holds the recursion that `tuning` allows. Only the part that is used takes memory. Windows allows under 256 MB."""
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_TO_UNWIND = 1
_starting = threading.Lock()


def is_current() -> bool:
    return isinstance(threading.current_thread(), _DeepThread)


def call(work: Callable[[], Result]) -> Result:
    """Whatever a signal handler raises meanwhile, such as `KeyboardInterrupt` or a timeout, ends the work too."""
    thread = _DeepThread(work)
    try:
        thread.start()
        while not thread.has_ended.wait(_SECONDS_BETWEEN_LOOKS):
            thread.check_memory()
    except BaseException as interruption:
        if thread.is_alive():
            thread.throw(KeyboardInterrupt)
            thread.has_ended.wait(_SECONDS_TO_UNWIND)
        # The work's own version of Ctrl-C may carry what it had found.
        if not (isinstance(interruption, KeyboardInterrupt) and thread.errors):
            raise
    if thread.errors:
        raise thread.errors.pop()
    return thread.results.pop()


@contextmanager
def growing_at_most(size: int, holder: object) -> Iterator[None]:
    """Within `call`: the block gets a `MemoryError` soon after `holder` has come to keep `size` bytes alive."""
    thread = cast(_DeepThread[object], threading.current_thread())
    thread.allowance = _Allowance(size, holder)
    try:
        yield
    finally:
        thread.allowance = None


class _Allowance:
    """Weighing the holder is slow, so it waits until the process has grown. That alone could be another thread."""

    def __init__(self, size: int, holder: object) -> None:
        self._size = size
        self._holder = holder
        self._looks = self._ceiling = 0

    def is_spent(self) -> bool:
        self._looks += 1
        if self._looks == 1:
            return False  # Most runs end before a second look, and are spared the import.
        from movenext.platform.processes import resident_bytes

        used = resident_bytes()
        self._ceiling = self._ceiling or used + self._size
        if used <= self._ceiling:
            return False
        held = weight(self._holder, self._size)
        self._ceiling = used + max(self._size - held, self._size // 2)
        return held > self._size


class _DeepThread(threading.Thread, Generic[Result]):
    def __init__(self, work: Callable[[], Result]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.results: list[Result] = []
        self.errors: list[BaseException] = []
        self.has_ended = threading.Event()
        self.allowance: _Allowance | None = None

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
        if (allowance := self.allowance) and allowance.is_spent() and allowance is self.allowance:
            self.allowance = None
            self.throw(MemoryError)

    def throw(self, error: type[BaseException]) -> None:
        import ctypes

        if not self.has_ended.is_set():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), ctypes.py_object(error))

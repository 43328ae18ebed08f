"""The thread on which code is compiled and run, while the caller's thread watches over it.

A main thread's stack, 2 MB on Windows, would overflow well inside the limits, and that ends the process.
"""

import gc
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar, cast

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_STACK_SIZE = 160 << 20
"""Only the part that is used takes memory. Windows allows just under 256 MB."""
_SECONDS_BETWEEN_LOOKS = 0.05
_ALLOCATIONS_PER_COLLECTION = 100_000
_starting = threading.Lock()


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Nearly all that an import, a stage or a run allocates lives to its end, so collecting early only costs time."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], _ALLOCATIONS_PER_COLLECTION))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class _Allowance:
    """Bytes by which the process may grow. They count from the first look, so a short run costs nothing."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._ceiling = 0

    def is_spent(self) -> bool:
        import psutil

        used = psutil.Process().memory_info().rss
        self._ceiling = self._ceiling or used + self._size
        return used > self._ceiling


class _DeepThread(threading.Thread):
    allowance: _Allowance | None = None

    def start(self) -> None:
        with _starting:
            usual = threading.stack_size(_STACK_SIZE)
            try:
                super().start()
            finally:
                threading.stack_size(usual)

    def check_memory(self) -> None:
        if (allowance := self.allowance) and allowance.is_spent() and allowance is self.allowance:
            self.allowance = None
            self.throw(MemoryError)

    def throw(self, error: type[BaseException]) -> None:
        import ctypes

        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), ctypes.py_object(error))


def on_deep_stack(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Runs `function` on a thread with a large stack, and waits for it. The calls that it makes stay on that thread."""

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if isinstance(threading.current_thread(), _DeepThread):
            return function(*arguments, **keywords)
        results: list[Result] = []
        errors: list[BaseException] = []
        has_ended = threading.Event()

        def work() -> None:
            try:
                with collecting_rarely():
                    results.append(function(*arguments, **keywords))
            except BaseException as error:
                errors.append(error)
            finally:
                has_ended.set()

        thread = _DeepThread(target=work, daemon=True)
        try:
            thread.start()
            while not has_ended.wait(_SECONDS_BETWEEN_LOOKS):
                thread.check_memory()
        except KeyboardInterrupt:
            if has_ended.is_set() or not thread.is_alive():
                raise
            # Python gives Ctrl-C to the main thread only.
            thread.throw(KeyboardInterrupt)
            has_ended.wait()
        if errors:
            raise errors.pop()
        return results[0]

    return call


@contextmanager
def growing_at_most(size: int) -> Iterator[None]:
    """Within `on_deep_stack`: the block gets a `MemoryError` soon after the process has grown by `size` bytes."""
    thread = cast(_DeepThread, threading.current_thread())
    thread.allowance = _Allowance(size)
    try:
        yield
    finally:
        thread.allowance = None

"""Running independent jobs on several cores."""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")

_job: Callable[[int], Any]


def map_in_workers(job: Callable[[int], Result], count: int, workers: int) -> Iterator[Result]:
    """`job(0)`, `job(1)` and so on, in order. A worker inherits `job` where forking is safe, and else unpickles it."""
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start, (job,))
    try:
        yield from pool.map(_call, range(count))
    finally:
        pool.shutdown(cancel_futures=True)


def _start(job: Callable[[int], Any]) -> None:
    global _job
    _job = job
    # Ctrl-C ends a worker without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A collection would copy every inherited page.
    gc.freeze()


def _call(index: int) -> Any:
    return _job(index)

"""10,000 requests, each load in a process of its own."""

import subprocess
import sys
import time
from collections.abc import Iterator

import psutil

from benchmarks.measure import Figure

_LOADS = [("starvation-fixed",), ("connection-pool",), ("starvation",), ("starvation", "--rate", "500")]
_SECONDS_BETWEEN_LOOKS = 0.02


def _cost(example: str, *options: str) -> tuple[float, float]:
    """Seconds, and the most megabytes resident."""
    command = [sys.executable, "-m", "movenext", "load", f"example:{example}", "--requests", "10000", *options]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        assert process.wait() == 0, command
    return time.perf_counter() - start, peak / 1e6


def figures() -> Iterator[Figure]:
    for load in _LOADS:
        seconds, megabytes = _cost(*load)
        yield Figure(f"`{' '.join(load)}`: time", seconds, "s", at_most=5)
        yield Figure(f"`{' '.join(load)}`: memory", megabytes, "MB", at_most=300)

"""Timing and weighing, and the figure that a benchmark reports."""

import statistics
import time
import tracemalloc
from collections.abc import Callable

from msgspec import Struct


class Figure(Struct, frozen=True):
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def misses_goal(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_seconds(action: Callable[[], object], repeats: int = 5) -> float:
    """After one call to warm up."""
    action()
    return statistics.median(seconds(action) for _ in range(repeats))


def time_ratio(action: Callable[[], object], baseline: Callable[[], object], repeats: int = 5) -> float:
    """The two take turns, so that whatever else the machine is doing slows both."""
    action()
    baseline()
    return statistics.median(seconds(action) / seconds(baseline) for _ in range(repeats))


def peak_megabytes(action: Callable[[], object]) -> float:
    """The most that Python had allocated at once during `action`."""
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()

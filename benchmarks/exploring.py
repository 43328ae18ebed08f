"""The schedule search: its speed on the race cases, and its memory over a long search."""

import gc
import sys
import time
from collections.abc import Iterator
from itertools import islice

import movenext
from benchmarks import inputs
from benchmarks.measure import Figure, median_seconds
from movenext.analysis.search.attempts import Attempts
from movenext.analysis.search.reduced import ReducedSearch
from movenext.analysis.search.sampling import sample
from movenext.examples import example
from movenext.pipeline import Snippet
from movenext.platform.stack import on_deep_stack

_COUNTERS = """
int count = 0;
void Add() { for (int i = 0; i < 3; i++) count++; }
Task.WaitAll(Task.Run(Add), Task.Run(Add), Task.Run(Add));
"""


@on_deep_stack
def _memory_growth(first: int, last: int) -> float:
    snippet = Snippet(_COUNTERS)
    search = iter(ReducedSearch(Attempts(snippet, snippet.entries[0], True, sys.maxsize)))
    blocks = []
    for count in (first, last - first):
        assert sum(1 for _ in islice(search, count)) == count, "the search ended early"
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    return blocks[1] / blocks[0]


def figures() -> Iterator[Figure]:
    schedules, durations = 0, []
    for path in sorted((inputs.CASES / "races").glob("*.cs")):
        start = time.perf_counter()
        exploration = movenext.explore(path.read_text("utf-8"), seconds=60)
        durations.append(time.perf_counter() - start)
        assert exploration.exhaustive, path.name
        schedules += exploration.schedules
    yield Figure("Schedules of the race cases", schedules / sum(durations), "a second", at_least=1000)
    yield Figure("The slowest race case, exhausted", max(durations), "s", at_most=2)
    wide = Snippet(example("fan-out").source)
    yield Figure("`explain`'s sample of `fan-out`", median_seconds(lambda: sample(wide, wide.entries[0])) * 1000, "ms")
    growth = _memory_growth(1_000, 100_000)
    yield Figure("Live blocks of memory after 100,000 schedules, against 1,000", growth, "times", at_most=1.05)

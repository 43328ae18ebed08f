"""The interpreter and the modeled runtime, against CPython and against the time that they model."""

import asyncio
from collections.abc import Iterator
from functools import partial

import movenext
from benchmarks import inputs
from benchmarks.measure import Figure, median_seconds, time_ratio

_TURNS = 300_000
_AWAITS = 30_000
_LOOP = f"""
int total = 0;
for (int i = 0; i < {_TURNS}; i++) total = Mix(total, i);
Console.WriteLine(total);
static int Mix(int total, int i) => (total + i * 3) % 1009;
"""
_BLOCKING_CASES = ("sync-over-async", "thread-sleep", "semaphore-wait-blocking", "set-min-threads-blocking")


def _mix(total: int, i: int) -> int:
    return (total + i * 3) % 1009


def _python_loop() -> None:
    total = 0
    for i in range(_TURNS):
        total = _mix(total, i)


async def _python_awaits() -> None:
    for _ in range(_AWAITS):
        await asyncio.sleep(0)


def figures() -> Iterator[Figure]:
    loop = time_ratio(partial(movenext.run, _LOOP), _python_loop)
    yield Figure("An integer loop with calls, against CPython's", loop, "times", at_most=4)
    for awaited, goal in (("Task.Yield()", 3), ("Task.Delay(1)", 5)):
        run = partial(movenext.run, inputs.awaits_in_a_loop(_AWAITS, awaited))
        ratio = time_ratio(run, lambda: asyncio.run(_python_awaits()))
        yield Figure(f"`await {awaited}`, against `asyncio.sleep(0)`", ratio, "times", at_most=goal)
    for name in _BLOCKING_CASES:
        for cores in (2, 8):
            run = partial(movenext.run, (inputs.CASES / "load" / f"{name}.cs").read_text(), cores=cores)
            speedup = run().elapsed_ms / 1000 / median_seconds(run, 3)
            yield Figure(f"`{name}` on {cores} cores, against its modeled time", speedup, "times as fast", at_least=20)

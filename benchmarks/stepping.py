"""The stepper's view model, on traces of over 100,000 events."""

import random
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Figure, seconds
from movenext.pipeline import Snippet
from movenext.views.stepper import Stepper

_SHAPES = {
    "one long loop": "for (int i = 0; i < 5500; i++) { await Task.Yield(); Console.WriteLine(i); }",
    "3,500 calls pending at once": """
        await Task.WhenAll(Enumerable.Range(0, 3500).Select(WorkAsync));
        static async Task WorkAsync(int i) { await Task.Delay(1 + i % 50); Console.WriteLine(i); }
    """,
}
_SAMPLES = 300


def figures() -> Iterator[Figure]:
    for shape, source in _SHAPES.items():
        snippet = Snippet(source)
        stepper = Stepper(snippet)
        name = f"{shape} ({len(stepper.run.trace):,} events)"
        yield Figure(f"Running and indexing {name}", seconds(partial(Stepper, snippet)) * 1000, "ms")
        starts = random.Random(0).sample(range(1, stepper.navigation.end), _SAMPLES)
        for direction, by in (("forward", 1), ("back", -1)):
            times = []
            for start in starts:
                stepper.at(start)
                times.append(seconds(partial(stepper.at, start + by)))
            slow = sorted(times)[_SAMPLES * 99 // 100 - 1]
            yield Figure(f"A step {direction} in {shape}, 99th percentile", slow * 1000, "ms", at_most=16)

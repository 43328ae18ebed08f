"""The cost of ten times the input."""

from collections.abc import Callable, Iterator
from functools import partial

import movenext
from benchmarks import inputs
from benchmarks.measure import Figure, peak_megabytes, time_ratio
from movenext.examples import example

_WORKLOADS: dict[str, tuple[int, Callable[[int], object]]] = {
    "`parse`, methods": (50, lambda n: movenext.parse(inputs.application(n))),
    "`lower`, methods": (50, lambda n: movenext.lower(inputs.application(n))),
    "`lower`, awaits in one method": (100, lambda n: movenext.lower(inputs.many_awaits(n))),
    "`lower`, nested `try` and `finally`": (10, lambda n: movenext.lower(inputs.nested_finallies(n))),
    "`lower`, `await using`": (10, lambda n: movenext.lower(inputs.await_usings(n))),
    "`explain`, methods": (10, lambda n: movenext.explain(inputs.application(n))),
    "`explain`, tasks": (100, lambda n: movenext.explain(inputs.many_tasks(n))),
    "`explain`, endpoints": (20, lambda n: movenext.explain(inputs.endpoints(n))),
    "`explain`, handlers": (20, lambda n: movenext.explain(inputs.handlers(n))),
    "`explain`, deadlocks": (10, lambda n: movenext.explain(inputs.deadlocks(n))),
    "`explain`, awaits in one method": (50, lambda n: movenext.explain(inputs.dependent_awaits(n))),
    "`explain`, blocking waits": (20, lambda n: movenext.explain(inputs.blocking_waits(n))),
    "`explain`, depth of calls": (30, lambda n: movenext.explain(inputs.chain_of_calls(n))),
    "`run`, tasks": (1000, lambda n: movenext.run(inputs.many_tasks(n))),
    "`run` with its trace, awaits": (1000, lambda n: movenext.run(inputs.awaits_in_a_loop(n)).trace),
    "`load`, requests": (1000, lambda n: movenext.load(example("starvation-fixed").source, requests=n)),
}


def figures() -> Iterator[Figure]:
    for name, (size, work) in _WORKLOADS.items():
        small, large, label = partial(work, size), partial(work, size * 10), f"{name} ({size:,} to {size * 10:,})"
        yield Figure(f"{label}: time", time_ratio(large, small), "times", at_most=12)
        yield Figure(f"{label}: memory", peak_megabytes(large) / peak_megabytes(small), "times", at_most=12)

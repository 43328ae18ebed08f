"""`explain` in process, with all five hosts and every fix, over the pasted cases."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import movenext
from benchmarks.measure import Figure, median_seconds

_CASES = Path(__file__).parents[1] / "tests" / "cases" / "pasted"


def _milliseconds(case: Path) -> float:
    source, label = case.read_text("utf-8"), json.loads(case.with_suffix(".json").read_text("utf-8"))
    return 1000 * median_seconds(lambda: movenext.explain(source, label["host"] if label["give_host"] else None), 1)


def figures() -> Iterator[Figure]:
    cases = sorted(_CASES.glob("*.cs"))
    with patch("movenext.analysis.sampling.sample", return_value=None):
        alone = [_milliseconds(case) for case in cases]
    yield Figure("explain without the schedule sample, median", statistics.median(alone), "ms", at_most=100)
    yield Figure("explain without the schedule sample, worst", max(alone), "ms", at_most=1000)
    whole = [_milliseconds(case) for case in cases]
    yield Figure("explain, median", statistics.median(whole), "ms", at_most=100)
    yield Figure("explain, worst", max(whole), "ms")

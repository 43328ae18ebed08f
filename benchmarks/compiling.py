"""Parsing and lowering the files under the folder that MOVENEXT_BENCHMARK_FILES names, or else the lowering cases."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import movenext
from benchmarks.inputs import CASES
from benchmarks.measure import Figure, median_seconds


def figures() -> Iterator[Figure]:
    folder = Path(os.environ.get("MOVENEXT_BENCHMARK_FILES", CASES / "lowering"))
    sources = [path.read_text("utf-8-sig", "replace") for path in sorted(folder.rglob("*.cs"))]
    lines = sum(source.count("\n") for source in sources)

    def rate(function: Callable[[str], object]) -> float:
        return lines / median_seconds(lambda: [function(source) and None for source in sources], 3)

    size = f"{len(sources)} files, {lines:,} lines"
    yield Figure(f"`parse`, {size}", rate(movenext.parse), "lines/s", at_least=15_000)
    yield Figure(f"`lower`, {size}", rate(movenext.lower), "lines/s", at_least=4_000)

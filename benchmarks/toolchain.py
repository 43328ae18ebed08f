"""Against Mono's `mcs` and `mono`, on C# 7 programs that the process has not seen before."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

import movenext
from benchmarks import inputs, processes
from benchmarks.measure import Figure, seconds

_PROGRAMS = 7
_GOALS = {1: (20, 10, None, 1), 4: (20, 10, None, 1), 40: (3, 3, None, None)}
"""By the number of methods, in the order of `_speedups`."""


def _speedups(methods: int, seed: int, folder: Path) -> dict[str, float]:
    source, file, assembly = inputs.application(methods, seed), str(folder / "a.cs"), str(folder / "a.exe")
    Path(file).write_text(source)
    compiling = seconds(partial(processes.execute, "mcs", f"-out:{assembly}", file))
    both = compiling + seconds(partial(processes.execute, "mono", assembly))
    return {
        "`lower` in a warm process, against `mcs`": compiling / seconds(partial(movenext.lower, source)),
        "`explain` in a warm process, against both": both / seconds(partial(movenext.explain, source)),
        "`lower` as a whole process, against `mcs`": compiling / seconds(partial(processes.movenext, "lower", file)),
        "`explain` as a whole process, against both": both / seconds(partial(processes.movenext, "explain", file)),
    }


def figures() -> Iterator[Figure]:
    if not shutil.which("mcs"):
        click.echo("Skipped: `mcs` is not on PATH (Debian has it in mono-mcs).", err=True)
        return
    movenext.explain(inputs.application(4, seed=1000))
    with tempfile.TemporaryDirectory() as folder:
        for methods, goals in _GOALS.items():
            lines = inputs.application(methods).count("\n")
            rounds = [_speedups(methods, seed, Path(folder)) for seed in range(_PROGRAMS)]
            for name, goal in zip(rounds[0], goals, strict=True):
                median = statistics.median(each[name] for each in rounds)
                yield Figure(f"{name}, {lines} lines", median, "times as fast", at_least=goal)

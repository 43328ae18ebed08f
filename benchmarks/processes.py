"""Whole processes with a warm cache, against `python -c "import lark, click"`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Figure, time_ratio

_EXAMPLE = "example:ui-deadlock"
_COMMANDS: dict[str, tuple[list[str], float | None]] = {
    "lower": (["lower", _EXAMPLE], 3),
    "explain": (["explain", _EXAMPLE], 4),
    "run": (["run", _EXAMPLE], None),
    "step --plain": (["step", "--plain", _EXAMPLE], None),
    "diagram": (["diagram", "--kind", "sequence", _EXAMPLE], None),
    "explore": (["explore", "example:lost-update"], None),
    "load": (["load", "example:starvation"], None),
    "examples": (["examples"], None),
}
_REPORT_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def execute(*command: str, **variables: str) -> str:
    # An installed package has its bytecode on disk.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment |= variables
    return subprocess.run(command, env=environment, input="", capture_output=True, text=True, check=True).stdout


movenext = partial(execute, sys.executable, "-m", "movenext")


def figures() -> Iterator[Figure]:
    baseline = partial(execute, sys.executable, "-c", "import lark, click")
    for name, (arguments, goal) in _COMMANDS.items():
        yield Figure(f"`{name}`", time_ratio(partial(movenext, *arguments), baseline, 9), "times", at_most=goal)
    if sys.platform == "linux":
        for name in ("lower", "explain"):
            kilobytes = execute(sys.executable, "-c", _REPORT_PEAK, sys.executable, "-m", "movenext", name, _EXAMPLE)
            yield Figure(f"`{name}`, peak resident memory", int(kilobytes) / 1000, "MB", at_most=100)

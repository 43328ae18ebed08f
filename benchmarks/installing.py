"""The first command after `pip install`, with an empty cache folder, against later ones."""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Figure, seconds
from benchmarks.processes import execute

_PROJECT = Path(__file__).parent.parent


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        execute(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, str(_PROJECT))
        # -P keeps the current folder, which may be the project, off the import path.
        command = sys.executable, "-P", "-m", "movenext", "explain", "example:ui-deadlock"
        explain = partial(execute, *command, PYTHONPATH=folder, XDG_CACHE_HOME=folder)
        first, *later = [seconds(explain) for _ in range(8)]
    yield Figure("The first `explain`, against a later one", first / statistics.median(later), "times", at_most=1.5)

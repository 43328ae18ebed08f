"""Diagrams of the gallery, from source text and in a warm process, and `docs`."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, median_seconds, seconds
from movenext.examples import gallery
from movenext.pipeline import Snippet
from movenext.views.diagrams import KINDS, draw

_BLOCKS = 100
_COMMANDS = ("diagram", "diagram --kind sequence", "lower", "run", "explain")


def _drawn(source: str, kind: str, format: str) -> str:
    return draw(Snippet(source), kind, format)


def _docs_seconds() -> float:
    """Each block has a fence of its own, and the process is a new one."""
    pairs = islice(zip(cycle(gallery()), cycle(_COMMANDS)), _BLOCKS)
    page = "".join(f"```csharp\n{example.source}```\n<!-- movenext {command} -->\n\n" for example, command in pairs)
    with TemporaryDirectory() as folder:
        Path(folder, "page.md").write_text(page, "utf-8")
        command = [sys.executable, "-m", "movenext", "docs", "page.md"]
        return seconds(partial(subprocess.run, command, cwd=folder, check=True, capture_output=True))


def figures() -> Iterator[Figure]:
    for kind, formats in KINDS.items():
        slowest, name, format = max(
            (median_seconds(partial(_drawn, example.source, kind, format), 3), example.name, format)
            for example in gallery()
            for format in formats
        )
        yield Figure(f"The slowest `{kind}` diagram (`{name}`, {format})", slowest * 1000, "ms", at_most=100)
    yield Figure(f"`docs` on {_BLOCKS} blocks, a fifth of them `explain`", _docs_seconds(), "s", at_most=5)

"""The playground, from an edit to its answer, over HTTP and through a warm worker. A long run's steps come later."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

from benchmarks.measure import Figure, median_seconds
from movenext.examples import gallery


@contextmanager
def serving() -> Iterator[str]:
    """The address of a playground of its own."""
    command = [sys.executable, "-m", "movenext", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http://"))
        finally:
            server.terminate()


def _milliseconds(connection: HTTPConnection, source: str) -> float:
    edits = count()

    def edit() -> None:
        # Each text is new, so that nothing is answered from a cache.
        question = {"ask": "explain", "text": f"// {next(edits)}\n{source}"}
        connection.request("POST", "/answer", json.dumps(question).encode())
        assert json.load(connection.getresponse())["answer"]["result"]["report"]["hosts"]

    return 1000 * median_seconds(edit)


def figures() -> Iterator[Figure]:
    with serving() as url:
        connection = HTTPConnection(urlsplit(url).netloc)
        times = {example.name: _milliseconds(connection, example.source) for example in gallery()}
    slowest = max(times, key=times.__getitem__)
    yield Figure("Edit to answer, median of the gallery", statistics.median(times.values()), "ms", at_most=150)
    yield Figure(f"Edit to answer, slowest of the gallery (`{slowest}`)", times[slowest], "ms", at_most=150)
    slow = sum(time > 150 for time in times.values())
    yield Figure(f"Examples over 150 ms, of {len(times)}", slow, "examples")

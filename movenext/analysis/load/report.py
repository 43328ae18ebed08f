"""What a load showed. Every time in it is modeled."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from movenext.trace.run import Outcome
from movenext.trace.subjects import HostName


class Bottleneck(Struct, frozen=True):
    kind: Literal["none", "threads", "connections", "semaphore", "lock", "cpu", "ui-thread"]
    name: str
    """The name as it reads in a sentence: `the thread pool`."""
    evidence: str


class Failure(Struct, frozen=True):
    exception: str
    count: int
    message: str
    """The message of the first such failure. `line` is also the first one's."""
    line: int


class Moment(Struct, frozen=True):
    """The peak readings in the slice of the run that starts at `time_ms`."""

    time_ms: float
    threads: int
    blocked: int
    queued: int
    latency_ms: int | None
    """The latency of the requests that ended in this slice, if any did."""


class LoadReport(Struct, frozen=True, kw_only=True):
    host: HostName
    entry: str
    cores: int
    requests: int
    rate: float | None
    outcome: Outcome
    """How the whole run ended. A request that fails does not end it."""
    ending: str
    """Why the run did not complete."""
    succeeded: int
    failed: int
    unfinished: int
    elapsed_ms: int
    p50_ms: int | None
    """The median time from a request's arrival to its end, among those that ended."""
    p95_ms: int | None
    p99_ms: int | None
    throughput: float | None
    """Successes a second. None if no time passed."""
    peak_threads: int
    peak_blocked: int
    peak_queue: int
    cpu_use: float
    """From 0 to 1, over all the cores and the whole run."""
    bottleneck: Bottleneck
    failures: list[Failure]
    timeline: list[Moment]
    assumptions: list[str]

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = msgspec.to_builtins(self)
        return result | {"times": "modeled"}

    def __repr__(self) -> str:
        return f"<LoadReport: {self.requests} requests, p95 {self.p95_ms} ms, bottleneck: {self.bottleneck.kind}>"

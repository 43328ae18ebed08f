"""Sending the requests, and summing up what the meter read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, inf
from time import monotonic
from typing import TYPE_CHECKING

from msgspec import Struct

from movenext.analysis.assumptions import assumptions
from movenext.analysis.load.bottleneck import bottleneck
from movenext.analysis.load.report import Failure, LoadReport
from movenext.analysis.load.timeline import timeline
from movenext.frameworks.adonet import pool as connections
from movenext.library.standins.assumptions import Assumptions
from movenext.runtime.hosts import Load
from movenext.runtime.meter import Meter
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.trace.subjects import HostName

if TYPE_CHECKING:
    from movenext.pipeline import Snippet

MOST_REQUESTS = 1_000_000
_LOWEST_RATE = 0.01
_SECONDS_PER_REPORT = 0.2


class Progress(Struct, frozen=True):
    ended: int
    requests: int
    elapsed_ms: int
    """Modeled time, not real time."""


def load(
    snippet: Snippet,
    requests: int = 100,
    rate: float | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> LoadReport:
    """Calls the first entry point `requests` times, at once or at `rate` a second."""
    _check(requests, rate)
    is_host_unknown = not (snippet.options.host or snippet.options.framework) and snippet.host == "console"
    host, entry = "aspnetcore" if is_host_unknown else snippet.host, snippet.entries[0]
    meter = Meter(progress and _reporter(progress, requests))
    run = snippet.modeled(snippet.run_entry(entry, "outcome", host=host, load=Load(requests, rate, meter)))
    # Work that outlives the last response is no part of how long they took.
    elapsed = meter.responses[-1][0] if len(meter.responses) == requests else run.elapsed_ms
    latencies, failed = sorted(latency for _, latency in meter.responses), meter.failures.total()
    cpu_use = meter.core_ms / (meter.now * snippet.cores) if meter.now else 0.0
    place = f"line {run.ending.line}: " if run.ending.line else ""
    return LoadReport(
        host=host,
        entry=entry.name,
        cores=snippet.cores,
        requests=requests,
        rate=rate,
        outcome=run.outcome,
        ending=place + (f"{run.exception}: " if run.exception else "") + run.ending.message,
        succeeded=len(latencies) - failed,
        failed=failed,
        unfinished=requests - len(latencies),
        elapsed_ms=elapsed,
        p50_ms=_percentile(latencies, 50),
        p95_ms=_percentile(latencies, 95),
        p99_ms=_percentile(latencies, 99),
        throughput=round((len(latencies) - failed) * 1000 / elapsed, 1) if elapsed else None,
        peak_threads=max((reading.threads for reading in meter.readings), default=0),
        peak_blocked=max((reading.blocked for reading in meter.readings), default=0),
        peak_queue=max((reading.queued for reading in meter.readings), default=0),
        cpu_use=round(cpu_use, 3),
        bottleneck=bottleneck(meter, requests, cpu_use),
        failures=[
            Failure(type, count, meter.first_failures[type].message, meter.first_failures[type].line)
            for type, count in meter.failures.most_common()
        ],
        timeline=timeline(meter, elapsed),
        assumptions=_assumptions(snippet, host, meter),
    )


def _check(requests: int, rate: float | None) -> None:
    if not (isinstance(requests, int) and 1 <= requests <= MOST_REQUESTS):
        message = f"requests must be a whole number from 1 to {MOST_REQUESTS:,}, not {requests!r}"
        raise SourceError(Diagnostic(message, cause="usage"))
    if rate is not None and not _LOWEST_RATE <= rate < inf:
        raise SourceError(Diagnostic(f"rate must be a number from {_LOWEST_RATE} up, not {rate!r}", cause="usage"))


def _reporter(progress: Callable[[Progress], None], requests: int) -> Callable[[Meter], None]:
    reported = monotonic()

    def report(meter: Meter) -> None:
        nonlocal reported
        if monotonic() - reported >= _SECONDS_PER_REPORT:
            reported = monotonic()
            progress(Progress(len(meter.responses), requests, meter.now))

    return report


def _percentile(ordered: Sequence[int], percent: int) -> int | None:
    """The percentile by nearest rank, so that it is a latency that some request had."""
    return ordered[ceil(len(ordered) * percent / 100) - 1] if ordered else None


def _assumptions(snippet: Snippet, host: HostName, meter: Meter) -> list[str]:
    """What was assumed. That is read from a trace, for which one request will do."""
    entry = snippet.entries[0]
    about_host, *told = assumptions(snippet, entry, snippet.run_entry(entry, host=host, load=Load(1)).trace)
    if host != snippet.host:
        about_host = f"The host is {host}, because nothing shows another (--host changes that)."
    if ("semaphore", connections.NAME) in meter.waiting_ms:
        size = Assumptions(snippet.options.assume).connections
        told.append(f"The connection pool {connections.behaviour(size)} (--assume connections=N changes that).")
    return [about_host, *told]

"""The bottleneck is whatever was waited for longest, summed over all that waited."""

from movenext.analysis.load.report import Bottleneck
from movenext.frameworks.adonet import pool as connections
from movenext.runtime.meter import Meter

_NEGLIGIBLE = 0.1
"""The share of the requests' time below which a wait is no bottleneck."""
_NEGLIGIBLE_MS = 25
"""The same in milliseconds for each request. The model is not that exact about what plain code costs."""


def bottleneck(meter: Meter, requests: int, cpu_use: float) -> Bottleneck:
    blocking = _blocking(meter)
    (kind, name), waited = next(iter(meter.waiting_ms.most_common(1)), (("threads", ""), 0))
    if waited <= max(_NEGLIGIBLE * sum(latency for _, latency in meter.responses), _NEGLIGIBLE_MS * requests):
        return Bottleneck("none", "none", f"Requests hardly waited for one another.{blocking}")
    wait = f"{waited / requests:,.0f} ms for each request"
    cores = f"The cores were {cpu_use:.0%} busy."
    if kind == "threads":
        return Bottleneck(kind, "the thread pool", f"Work queued for a thread, {wait}.{blocking} {cores}")
    if kind == "cpu":
        return Bottleneck(kind, "the CPU", f"Work waited for a core, {wait}. {cores}")
    if kind == "ui-thread":
        return Bottleneck(kind, "the UI thread", f"Work queued for it, {wait}.{blocking}")
    if name == connections.NAME:
        return Bottleneck("connections", name, f"Queries waited for a connection, {wait}.{blocking}")
    return Bottleneck(kind, name, f"Work waited for it, {wait}.{blocking}")


def _blocking(meter: Meter) -> str:
    peak = max((reading.blocked for reading in meter.readings), default=0)
    if not peak:
        return ""
    ((place, _),) = meter.blocked_ms.most_common(1)
    threads = "One thread was" if peak == 1 else f"Up to {peak:,} threads were"
    return f" {threads} blocked{', mostly' if len(meter.blocked_ms) > 1 else ''} in {place}."

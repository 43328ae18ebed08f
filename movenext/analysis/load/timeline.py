"""A load's readings, in equal slices of time."""

from bisect import bisect_left, bisect_right

from movenext.analysis.load.report import Moment
from movenext.runtime.meter import Meter

SLICES = 120


def timeline(meter: Meter, elapsed_ms: int) -> list[Moment]:
    if not elapsed_ms:
        return []
    latencies: dict[int, int] = {}
    for ended, latency in meter.responses:
        index = min(ended * SLICES // elapsed_ms, SLICES - 1)
        latencies[index] = max(latency, latencies.get(index, 0))
    times, moments = [reading.time for reading in meter.readings], []
    for index in range(SLICES):
        start, end = index * elapsed_ms / SLICES, (index + 1) * elapsed_ms / SLICES
        stop = bisect_right(times, end) if index == SLICES - 1 else bisect_left(times, end)
        during = meter.readings[bisect_right(times, start) - 1 : stop]
        threads, blocked, queued = map(max, zip(*((r.threads, r.blocked, r.queued) for r in during), strict=True))
        moments.append(Moment(round(start, 2), threads, blocked, queued, latencies.get(index)))
    return moments

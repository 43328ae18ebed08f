"""The words and numbers that the terminal, the picture and the page share."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from movenext.analysis.load import LoadReport
from movenext.analysis.wording import counted, duration, type_name

Named: TypeAlias = Sequence[tuple[str, LoadReport]]
"""Each report with the name of its file. All had the same requests."""


def time(ms: int | None) -> str:
    return "-" if ms is None else duration(ms)


def heading(report: LoadReport) -> str:
    pace = f"at {report.rate:,g} a second" if report.rate else "at once"
    return f"{counted(report.requests, 'request')} {pace}. All times are modeled, not measured."


def verdict(report: LoadReport) -> str:
    if report.outcome == "deadlock":
        return f"Deadlock: {report.unfinished:,} of {report.requests:,} never finish"
    if report.outcome != "completed":
        return f"{'Crashed' if report.outcome == 'exception' else 'Stopped'}, with {report.unfinished:,} unfinished"
    failed = f"; {report.failed:,} failed" if report.failed else ""
    return ("No bottleneck" if report.bottleneck.kind == "none" else f"Bottleneck: {report.bottleneck.name}") + failed


def is_healthy(report: LoadReport) -> bool:
    return report.outcome == "completed" and report.bottleneck.kind == "none" and not report.failed


def diagnosis(report: LoadReport) -> Iterator[str]:
    if report.ending:
        yield report.ending
    if report.outcome == "completed" or report.bottleneck.kind != "none":
        yield report.bottleneck.evidence
    for failure in report.failures:
        place = f" on line {failure.line}" if failure.line else ""
        yield f"{failure.count:,} failed with {type_name(failure.exception)}{place}: {failure.message}"


def rows(report: LoadReport) -> dict[str, str]:
    return {
        "Host": f"{report.host}, {counted(report.cores, 'core')}",
        "Latency p50": time(report.p50_ms),
        "Latency p95": time(report.p95_ms),
        "Latency p99": time(report.p99_ms),
        "Throughput": "-" if report.throughput is None else f"{report.throughput:,.1f} /s",
        "Total time": time(report.elapsed_ms),
        "Peak threads": f"{report.peak_threads:,}",
        "Peak blocked": f"{report.peak_blocked:,}",
        "Peak queue": f"{report.peak_queue:,}",
        "CPU use": f"{report.cpu_use:.0%}",
        "Failed": f"{report.failed:,}",
        "Unfinished": f"{report.unfinished:,}",
        "Bottleneck": "deadlock" if report.outcome == "deadlock" else report.bottleneck.kind,
    }

"""What the page's tabs show of a schedule search and of a load test."""

from msgspec import Struct

from movenext.analysis.load import load
from movenext.analysis.search.exploration import Result, explore
from movenext.pipeline import Snippet
from movenext.trace.run import Outcome
from movenext.views import exploration as told
from movenext.views.load import figures
from movenext.views.load.picture import draw_load
from movenext.views.web.flags import without_flags

_LONGEST_OUTPUT = 2_000


class ShownResult(Struct, frozen=True):
    outcome: Outcome
    headline: str
    message: str
    output: str
    story: list[str]
    entry: int
    schedule: str


class Explored(Struct, frozen=True):
    verdict: str
    extent: str
    results: list[ShownResult]
    more: int


class LoadTested(Struct, frozen=True):
    status: str
    verdict: str
    sentences: list[str]
    figures: dict[str, str]
    chart: str
    assumptions: list[str]


def explored(snippet: Snippet, seconds: float) -> Explored:
    def shown(result: Result) -> ShownResult:
        output = result.stdout[:_LONGEST_OUTPUT] + ("…" if result.stdout[_LONGEST_OUTPUT:] else "")
        words = told.headline(result, exploration), without_flags(result.record.ending.message), output, result.story
        return ShownResult(result.outcome, *words, snippet.entries.index(result.entry), result.schedule)

    exploration = explore(snippet, seconds)
    results = list(map(shown, told.worst_results(exploration)))
    more = len(exploration.results) - len(results)
    return Explored(told.verdict(exploration), without_flags(told.extent(exploration)), results, more)


def load_tested(snippet: Snippet, requests: int, rate: float | None) -> LoadTested:
    report = load(snippet, requests, rate)
    return LoadTested(
        status="completed" if figures.is_healthy(report) else "error",
        verdict=figures.verdict(report),
        sentences=list(map(without_flags, figures.diagnosis(report))),
        figures=figures.rows(report),
        chart=draw_load([(report.entry, report)]),
        assumptions=list(map(without_flags, report.assumptions)),
    )

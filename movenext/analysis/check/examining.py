"""Running one slice. The result is plain data, which a worker process can send back."""

from collections.abc import Iterator

from msgspec import Struct

from movenext.analysis.check.report import Finding
from movenext.analysis.coverage.gaps import passed_over, reasons_for_gaps
from movenext.analysis.coverage.search import Search, search_of
from movenext.analysis.coverage.sites import Sites
from movenext.analysis.diagnosis import Diagnosis, diagnoses_of, first_failing_reordering
from movenext.analysis.observation import Analysis
from movenext.analysis.report import PassedOver
from movenext.analysis.step_limits import ENDLESS
from movenext.binding.codebase.slices import Slice
from movenext.excerpts import Survey
from movenext.library.standins.assumptions import spelled
from movenext.pipeline import Snippet, reporting
from movenext.platform.stack import on_deep_stack
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.limits import DEFAULT_LIMITS
from movenext.source.text import Span
from movenext.trace.run import Outcome
from movenext.trace.subjects import HOSTS_WITH_A_CONTEXT, HostName

_LIMITS = {"steps": ENDLESS}
_LIMITS_IN_A_LARGE_CODEBASE = {"steps": 5_000, "call_depth": 300}
_OF_NO_HARM_IN_A_TEST = ("sync-over-async", "blocking-in-async")


class Examination(Struct):
    findings: list[Finding] = []
    outcomes: list[tuple[Outcome, HostName]] = []
    """One for each entry."""
    reached: set[Span] = set()
    unreached: dict[Span, str] = {}
    """Each with the reason."""
    problems: list[Diagnostic] = []
    passed_over: list[PassedOver] = []


@on_deep_stack
def examine(survey: Survey, slice: Slice) -> Examination:
    """If the slice cannot be run, its entries are tried one by one, so that one bad entry does not lose the others."""
    source = survey.codebase.source
    try:
        with reporting(source):
            return _examine(survey, slice)
    except SourceError as error:
        cause = error.diagnostics[0]
        if cause.cause == "usage":
            raise
    if len(slice.roots) > 1:
        return _together([examine(survey, survey.from_root(slice, root)) for root in slice.roots])
    [root] = slice.roots
    message = f"{survey.name_of(root)} could not be run: {cause.message}"
    problem = Diagnostic.at(source, survey.codebase.span_of(root), message, cause.cause)
    unreached = dict.fromkeys(Sites(survey.excerpt(slice).bound).waits, "its entry could not be run")
    return Examination(unreached=unreached, problems=[problem])


def _examine(survey: Survey, slice: Slice) -> Examination:
    excerpt: Snippet = survey.excerpt(slice)
    endless = []
    if excerpt.options.limits.steps == DEFAULT_LIMITS.steps:
        # No entry is followed further than an endless one would be, unless the user says how far.
        excerpt = excerpt.limited(**(_LIMITS if survey.is_small else _LIMITS_IN_A_LARGE_CODEBASE))
        endless = [each.name for each in excerpt.entries]
    analysis = Analysis(excerpt, endless, survey.sought_in(slice) | {each.method for each in excerpt.entries})
    analysis.is_of_a_large_codebase = not survey.is_small
    search = search_of(analysis)
    reordered = first_failing_reordering(search)
    # A fault that does not depend on the caller is reported only by the slice whose entry is nearest to it.
    is_thorough = survey.is_small or excerpt.host in HOSTS_WITH_A_CONTEXT
    diagnoses = diagnoses_of(
        search, reordered, lambda each: is_thorough or each.ends_run or search.analysis.covers_site(each.span)
    )
    causes = {each.fault.span for each in diagnoses if each.fault.id != "ui-blocked"}
    told = [each for each in diagnoses if each.fault.id != "ui-blocked" or each.fault.span not in causes]
    told = [
        each for each in told if each.fault.id not in _OF_NO_HARM_IN_A_TEST or not survey.is_a_test(each.fault.span)
    ]
    endings = {
        seen.entry.driver: (seen.run.outcome, seen.run.host)
        for seen in (*search.runs, reordered)
        if seen and search.ends_badly(seen)
    }
    entries: dict[object, tuple[Outcome, HostName]] = {
        seen.entry.driver: ("completed", seen.run.host) for seen in search.usual
    }
    entries |= endings.items()
    gaps = reasons_for_gaps(search)
    return Examination(
        [_finding(each, survey, slice) for each in told],
        list(entries.values()),
        search.sites.waits.keys() & search.reached.keys(),
        gaps,
        [*_too_long(search)] if gaps or survey.is_small else [],
        passed_over(search),
    )


def _finding(diagnosis: Diagnosis, survey: Survey, slice: Slice) -> Finding:
    fault, seen, source = diagnosis.fault, diagnosis.need.seen, survey.codebase.source
    at = fault.span.start if fault.span.start >= 0 else seen.entry.span.start
    assume = () if survey.is_small else tuple(spelled(setting, source) for setting in seen.entry.turned)
    # The guesses of a run are of use only from the same start.
    method = seen.entry.method
    start = method if assume and seen.entry.is_fallback else survey.root_leading_to(method, slice)
    return Finding(
        fault.id,
        source.file_of(at).path or "",
        source.line_of(at),
        source.column_of(at),
        fault.message,
        diagnosis.guesses,
        survey.name_of(start),
        seen.run.host,
        assume,
    )


def _too_long(search: Search) -> Iterator[Diagnostic]:
    """The entries that were stopped at a limit, except for loops that are written never to end."""
    snippet = search.analysis.snippet
    for seen in search.usual:
        if seen.run.ending.limit and not search.analysis.limits.is_written_to_go_on(seen.entry):
            yield Diagnostic.at(
                snippet.source, seen.entry.span, f"{seen.entry.name} was stopped: {seen.run.ending.message}", "limit"
            )


def _together(parts: list[Examination]) -> Examination:
    whole = Examination()
    for part in parts:
        whole.findings += part.findings
        whole.outcomes += part.outcomes
        whole.reached |= part.reached
        whole.unreached |= part.unreached
        whole.problems += part.problems
        whole.passed_over += part.passed_over
    return whole

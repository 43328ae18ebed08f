"""An explanation, or an error, in the one shape that the page lays out."""

from collections.abc import Sequence

from msgspec import Struct

from movenext.analysis.guesses import on_condition
from movenext.analysis.report import Explanation, Finding, Fix, Guess, Step
from movenext.pipeline import Snippet
from movenext.source.diagnostics import Cause, Diagnostic, SourceError
from movenext.trace.events import Guessed
from movenext.trace.run import Outcome
from movenext.trace.subjects import HostName
from movenext.views.answers import covered, why_passed_over
from movenext.views.stepper import Moment
from movenext.views.web.flags import without_flags

_MOST_DIAGNOSTICS = 20
_ERROR_HEADLINES: dict[Cause, str] = {
    "syntax": "Syntax error",
    "semantic": "Compile error",
    "not-modeled": "Valid C# that is not modeled",
    "limit": "Past a limit",
    "input": "Cannot be run",
    "usage": "Cannot be run",
    "internal": "A fault in movenext, not in your code",
}


class ShownFix(Struct, frozen=True):
    title: str
    result: str
    caveat: str
    changes: list[str]
    """Each starts with `-` or `+`."""
    source: str


class ShownFinding(Struct, frozen=True):
    id: str
    line: int
    remarks: Sequence[Step]
    fixes: list[ShownFix]
    step: int | None
    """When it arose, if that was in the run that is shown."""


class Report(Struct, frozen=True):
    status: str
    """An outcome, `finding` for a run that completed with one, `possible`, `unknown` or `error`."""
    headline: str
    subline: str
    host: str | None
    hosts: dict[HostName, Outcome] = {}
    remarks: Sequence[Step] = ()
    findings: Sequence[ShownFinding] = ()
    guesses: Sequence[Guess] = ()
    given: dict[str, str] = {}
    """What each guess that the user has set says, by its `line:column`."""
    coverage: str = ""
    unreached: Sequence[Step] = ()
    assumptions: Sequence[str] = ()
    mistakes: Sequence[tuple[int, int]] = ()
    """The line and column of each error."""


def report_of(snippet: Snippet, explanation: Explanation, moments: Sequence[Moment]) -> Report:
    verdict, run = explanation.verdict, explanation.shown
    return Report(
        status=_status(explanation),
        headline=without_flags(verdict.headline),
        subline=f"The host is {run.host}, because {explanation.host_reason}.",
        host=run.host,
        hosts=explanation.hosts,
        remarks=_plain([*verdict.steps, *(Step(0, text) for text in verdict.depends), *_entries(explanation)]),
        findings=[_shown_finding(finding, explanation, moments) for finding in explanation.findings],
        guesses=explanation.guesses,
        given={
            f"{event.line}:{snippet.source.column_of(event.span.start)}": event.claim
            for event in run.trace
            if type(event) is Guessed and event.is_given
        },
        coverage=covered(explanation.coverage),
        unreached=_plain(
            [Step(gap.line, f"Not reached, because {gap.reason}.") for gap in explanation.coverage.unreached]
        ),
        # The first is the host, which the subline already gives.
        assumptions=[*map(why_passed_over, explanation.passed_over), *map(without_flags, explanation.assumptions[1:])],
    )


def _status(explanation: Explanation) -> str:
    if explanation.answer == "fault":
        return "finding" if explanation.shown.outcome == "completed" else explanation.shown.outcome
    return "completed" if explanation.answer == "clear" else explanation.answer


def _plain(remarks: Sequence[Step]) -> list[Step]:
    return [Step(each.line, without_flags(each.text)) for each in remarks]


def _entries(explanation: Explanation) -> list[Step]:
    if len(explanation.entries) == 1:
        return []
    return [Step(entry.line, f"Run from {entry.name}: {entry.outcome}.") for entry in explanation.entries]


def _shown_finding(finding: Finding, explanation: Explanation, moments: Sequence[Moment]) -> ShownFinding:
    """A finding for the page, without what the verdict or an earlier finding has already said."""
    step = next((each.step for each in moments if (each.id, each.line) == (finding.id, finding.line)), None)
    if finding.cause:
        remark = Step(finding.line, f"{finding.message} The fix for {finding.cause} removes this too.")
        return ShownFinding(finding.id, finding.line, [remark], [], step)
    message = Step(finding.line, on_condition(finding.message, finding.guesses))
    remarks = [] if finding.steps == explanation.verdict.steps else [message, *finding.steps]
    if finding.advice:
        remarks.append(Step(0, f"To fix it (not run): {finding.advice}"))
    return ShownFinding(finding.id, finding.line, _plain(remarks), list(map(_shown_fix, finding.fixes)), step)


def _shown_fix(fix: Fix) -> ShownFix:
    changes = [f"{sign} {text}" for _, sign, text in fix.changes if sign != " "]
    return ShownFix(fix.title, fix.result, without_flags(fix.caveat), changes, fix.source)


def report_of_error(error: SourceError, host: str | None) -> Report:
    diagnostics = error.diagnostics[:_MOST_DIAGNOSTICS]
    first = diagnostics[0]
    return Report(
        status="error" if first.cause in ("syntax", "semantic", "internal") else "limit",
        headline=_ERROR_HEADLINES[first.cause] + (f" (line {first.line})" if _line_of(first) else ""),
        subline=_sentence(first),
        host=host,
        remarks=[Step(_line_of(each), _sentence(each)) for each in diagnostics],
        mistakes=[(each.line, each.column) for each in diagnostics if _line_of(each)],
    )


def _line_of(diagnostic: Diagnostic) -> int:
    return 0 if diagnostic.source_line is None else diagnostic.line


def _sentence(diagnostic: Diagnostic) -> str:
    return without_flags(diagnostic.message) + (f" ({diagnostic.code})" if diagnostic.code else "")

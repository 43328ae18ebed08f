"""The main job: run a snippet, say how it ends and why, and try the fixes."""

from collections import Counter

from movenext.analysis.assumptions import assumptions
from movenext.analysis.faults import Fault
from movenext.analysis.findings import faults_in
from movenext.analysis.fixes.checking import Checked, Key, check, key_of
from movenext.analysis.narration.verdict import verdict_of
from movenext.analysis.observation import STEPS_OF_AN_ENDLESS_RUN, Analysis, Observation
from movenext.analysis.report import EntryResult, Explanation, Finding
from movenext.analysis.sampling import unlucky_run
from movenext.analysis.unrun import left_unrun
from movenext.analysis.wording import capital
from movenext.options import HOST_NAMES
from movenext.pipeline import Snippet, reporting
from movenext.platform.stack import on_deep_stack
from movenext.trace.run import Outcome
from movenext.trace.subjects import HostName

__all__ = ["Explanation", "explain"]

_STEPS_ON_OTHER_HOSTS = 40_000
"""For code that is written never to end."""
_FAULTS_WITH_FIXES = 8
"""Each fix compiles the snippet again, so this keeps the cost of a long file linear."""


@on_deep_stack
def explain(snippet: Snippet) -> Explanation:
    with reporting(snippet.source):
        return _explain(Analysis(snippet))


def _explain(analysis: Analysis) -> Explanation:
    snippet, principal = analysis.snippet, analysis.principal
    snippet.modeled(principal.run)
    observations = [each for each in analysis.observations if not each.run.ending.not_modeled]
    unlucky = None
    if principal.run.outcome == "completed" and not snippet.options.schedule:
        unlucky = next(filter(None, map(unlucky_run, observations)), None)
    shown = unlucky or principal
    faults = faults_in([shown, *(each for each in observations if each is not shown)])
    findings = _findings(analysis, faults)
    if faults and shown.run.outcome == "completed":
        shown = faults[0][0]
    own = [fault for seen, fault in faults if seen is shown]
    return Explanation(
        verdict_of(shown, own, is_sometimes=unlucky is not None),
        principal.run,
        shown.run,
        snippet.entries.index(shown.entry),
        snippet.host_reason,
        tuple(map(_entry_result, analysis.observations)),
        findings,
        {host: _outcome_on(host, principal) for host in HOST_NAMES},
        _assumptions(analysis),
        unlucky.run if unlucky else None,
    )


def _assumptions(analysis: Analysis) -> list[str]:
    observations = analysis.observations
    trace = (event for seen in observations for event in seen.run.trace)
    told = assumptions(analysis.snippet, [seen.entry for seen in observations], trace)
    for seen in observations:
        if seen.run.ending.not_modeled:
            told.append(f"{capital(seen.entry.name)} was not run to its end: {seen.run.ending.message}.")
        elif not seen.is_whole:
            told.append(f"Only the first {len(seen.run.trace):,} events of the run were searched for faults.")
    return told + left_unrun(analysis)


def _entry_result(seen: Observation) -> EntryResult:
    return EntryResult(seen.entry.name, seen.outline.source.line_of(seen.entry.span.start), seen.run.outcome)


def _findings(analysis: Analysis, faults: list[tuple[Observation, Fault]]) -> list[Finding]:
    """Each cause with its effects after it, and first the one that ends the run."""
    known: Counter[Key] = Counter(key_of(analysis, fault) for _, fault in faults)
    pending = list(faults)
    groups: list[tuple[bool, list[Finding]]] = []
    while pending:
        seen, fault = pending.pop(0)
        fixes = _checked_fixes(seen, fault, known) if len(groups) < _FAULTS_WITH_FIXES else []
        effects = [other for _, other in pending if _is_effect(analysis, other, fault, fixes)]
        pending = [each for each in pending if each[1] not in effects]
        offered = tuple(each.fix for each in fixes)
        advice = "" if fixes else fault.advice
        group = [Finding(fault.id, fault.line, fault.message, tuple(fault.steps), offered, None, advice)]
        group += [
            Finding(each.id, each.line, each.message, tuple(each.steps), offered[:1], fault.id, advice)
            for each in effects
        ]
        groups.append((not any(each.ends_run for each in (fault, *effects)), group))
    return [finding for _, group in sorted(groups, key=lambda each: each[0]) for finding in group]


def _is_effect(analysis: Analysis, other: Fault, cause: Fault, fixes: list[Checked]) -> bool:
    """The cause's best fix removes it too, or it is the freeze that the cause's own wait brings."""
    is_removed = bool(fixes) and not fixes[0].left[key_of(analysis, other)]
    changed = {line for each in fixes[:1] for line, mark, _ in each.fix.changes if mark == "-"}
    is_alike = other.id == cause.id and other.line in changed
    return is_removed or is_alike or (other.id, other.span) == ("ui-blocked", cause.span)


def _checked_fixes(seen: Observation, fault: Fault, known: Counter[Key]) -> list[Checked]:
    checked = filter(None, (check(seen, fault, remedy, known) for remedy in fault.remedies() if remedy))
    return list({each.fix.source: each for each in checked}.values())


def _outcome_on(host: HostName, principal: Observation) -> Outcome:
    snippet = principal.analysis.snippet
    if host == snippet.host:
        return principal.run.outcome
    if principal.run.outcome != "completed" and principal.analysis.is_written_to_go_on(principal.entry):
        snippet = snippet.limited(steps=_STEPS_ON_OTHER_HOSTS)
    elif principal.run.outcome == "limit":
        snippet = snippet.limited(steps=STEPS_OF_AN_ENDLESS_RUN)
    outcomes = (snippet.run_entry(entry, "outcome", host=host).outcome for entry in snippet.entries)
    return next((outcome for outcome in outcomes if outcome != "completed"), "completed")

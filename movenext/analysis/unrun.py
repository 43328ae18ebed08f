"""The async code that no run reached, and that the verdict therefore says nothing about."""

from movenext import syntax
from movenext.analysis.blocking_waits import blocked_task
from movenext.analysis.observation import Analysis
from movenext.analysis.wording import listed, on_lines
from movenext.syntax.naming import last_name
from movenext.trace import events

_WAITS = (events.CallContinued, events.CallSuspended, events.TaskWaited)


def left_unrun(analysis: Analysis) -> list[str]:
    uncalled = _uncalled(analysis)
    told = (
        [f"Not run, because nothing in the paste calls it: {listed(uncalled)} (--entry runs it)."] if uncalled else []
    )
    if lines := _unreached_waits(analysis, uncalled):
        told.append(
            f"No run got to the wait{'s' * (len(lines) > 1)} {on_lines(lines)}, so a fault there would not show."
        )
    return told


def _uncalled(analysis: Analysis) -> list[str]:
    outline, observations = analysis.outline, analysis.observations
    known = {call.started.name for seen in observations for call in seen.history.calls.values()}
    known |= {seen.entry.name for seen in observations} | {"DisposeAsync"}
    named = (each for each in outline.functions.values() if each.is_async and each.member is each)
    unrun = [each.name for each in named if each.name not in known]
    mentioned = set(map(last_name, (*outline.all(syntax.Name), *outline.all(syntax.MemberAccess)))) if unrun else set()
    return [name for name in unrun if name not in mentioned]


def _unreached_waits(analysis: Analysis, uncalled: list[str]) -> set[int]:
    """Only where every run completes: it is plain that nothing runs after a hang or an exception."""
    outline, observations = analysis.outline, analysis.observations
    if not all(seen.is_whole and seen.run.outcome == "completed" for seen in observations):
        return set()
    reached = {event.line for seen in observations for kind in _WAITS for event in seen.history.of(kind)}
    uses = (*outline.all(syntax.MemberAccess), *outline.all(syntax.Invocation))
    waits = [*outline.all(syntax.Await), *(each for each in uses if blocked_task(outline, each))]
    return {
        outline.line(wait)
        for wait in waits
        if outline.function_of(wait).member.name not in uncalled
        and reached.isdisjoint(range(outline.line(wait), outline.source.line_of(wait.span.end) + 1))
    }

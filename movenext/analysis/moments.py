"""The findings of one run, without their fixes, each at the moment when it shows. For views that step."""

from msgspec import Struct

from movenext.analysis.faults import Fault
from movenext.analysis.findings import faults_in
from movenext.analysis.observation import Analysis, Observation
from movenext.analysis.outline import contains
from movenext.pipeline import Snippet
from movenext.semantics.program import Entry
from movenext.trace import events
from movenext.trace.run import Run

_TELLING = (events.Misused, events.ThreadBlocked, events.ComputeStarted, events.Acquired, events.CallSuspended)


class TimedFinding(Struct, frozen=True):
    id: str
    line: int
    message: str
    index: int
    """The position in the run's trace."""


def findings(snippet: Snippet, entry: Entry, run: Run) -> list[TimedFinding]:
    """The findings of `run`, which may have any detail but `outcome`."""
    seen = Observation(Analysis(snippet), entry, run, is_whole=run.ending.limit != "events")
    return [TimedFinding(fault.id, fault.line, fault.message, _moment(run, fault)) for _, fault in faults_in([seen])]


def _moment(run: Run, fault: Fault) -> int:
    inside = [
        index
        for index, event in enumerate(run.trace)
        if contains(event.span, fault.span) or contains(fault.span, event.span)
    ]
    telling = [index for index in inside if isinstance(run.trace[index], _TELLING)]
    return (telling or inside or [len(run.trace) - 1])[0]

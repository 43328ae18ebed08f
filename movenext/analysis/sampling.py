"""Whether a run that completes does so only by luck."""

from movenext.analysis.narration.exceptions import root_of
from movenext.analysis.observation import Observation
from movenext.analysis.search.sampling import sample

TIMEOUTS = (
    "System.TimeoutException",
    "System.OperationCanceledException",
    "System.Threading.Tasks.TaskCanceledException",
)


def failing_reordering(seen: Observation) -> Observation | None:
    """A run of the same entry, on another schedule, that hangs or throws. A timeout that fires is doing its job."""
    run = sample(seen.snippet_to_reorder, seen.entry) if seen.is_whole else None
    if run is None or (run.ending.exception and root_of(run.ending.exception).type in TIMEOUTS):
        return None
    return seen.analysis.observe(seen.entry, run.schedule)

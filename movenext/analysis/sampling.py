"""Whether a run that completes does so only by luck."""

from movenext.analysis.observation import Observation
from movenext.analysis.search import sample


def unlucky_run(seen: Observation) -> Observation | None:
    """A run of the same entry, on another schedule, that hangs or throws."""
    run = sample(seen.specimen.snippet, seen.entry) if seen.is_whole else None
    return seen.specimen.observe(seen.entry, run.schedule) if run else None

"""Whether a run that completes does so only by luck."""

from movenext.analysis.observation import Observation


def unlucky_run(seen: Observation) -> Observation | None:
    """A run of the same entry, on another schedule, that hangs or throws."""
    return None

"""The few schedules that `explain` tries, which are always the same ones."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from movenext.analysis.search.attempts import Attempt, Attempts
from movenext.analysis.search.reduced import ReducedSearch
from movenext.platform.stack import on_deep_stack
from movenext.trace.run import Run

if TYPE_CHECKING:
    from movenext.pipeline import Snippet
    from movenext.semantics.program import Entry

MOST_SCHEDULES = 20
_MOST_IN_ORDER = 10
_MOST_EFFORT = 12_000
"""The effort for all schedules together. A long program gets fewer, so that the answer still comes at once."""


@on_deep_stack
def sample(snippet: Snippet, entry: Entry) -> Run | None:
    """A run that deadlocks or throws, if one of the schedules gives one. It has no trace, but can be replayed.

    The clock moves only when no thread can run, so no timeout beats quick code and no I/O ends before it is awaited.
    """
    attempts = Attempts(snippet, entry, races_clock=False, most_effort=_MOST_EFFORT)
    for attempt in islice(_schedules(attempts), MOST_SCHEDULES):
        if attempt.run and attempt.run.outcome in ("deadlock", "exception"):
            return attempt.run
        attempts.most_effort -= attempt.chooser.effort
        # The runs are much alike, so the next would be given up before it got to where it differs.
        if attempts.most_effort < attempt.chooser.effort:
            break
    return None


def _schedules(attempts: Attempts) -> Iterator[Attempt]:
    search = ReducedSearch(attempts)
    yield from islice(search, _MOST_IN_ORDER)
    if not search.is_complete:
        from movenext.analysis.search.priorities import at_random

        yield from at_random(attempts)

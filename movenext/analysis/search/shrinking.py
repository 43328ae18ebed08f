"""Taking the departures that do not matter out of a schedule."""

from __future__ import annotations

from collections.abc import Iterator

from movenext.analysis.search.attempts import Attempt, Attempts
from movenext.analysis.search.bounded import Following
from movenext.platform.stack import on_deep_stack
from movenext.runtime.chooser import Departures
from movenext.trace.run import Run


def result_of(run: Run) -> tuple[str, str | None, str, str]:
    """What two runs must share to count as having the same result."""
    return run.outcome, run.exception, run.stdout, run.stderr


@on_deep_stack
def shrink(attempts: Attempts, found: Attempt, most_effort: int) -> Attempt:
    """The simplest schedule with the same result that turns up within about `most_effort` in all."""
    assert found.run
    wanted, candidates = result_of(found.run), _simpler(found.chooser.departures)
    while most_effort > 0 and (planned := next(candidates, None)) is not None:
        chooser = Following(attempts.races_clock, planned)
        chooser.preempts_when_all = found.chooser.preempts_when_all
        attempt = attempts.make(chooser)
        most_effort -= attempt.chooser.effort
        if attempt.run and result_of(attempt.run) == wanted and attempt.complexity < found.complexity:
            found, candidates = attempt, _simpler(attempt.chooser.departures)
    return found


def _simpler(departures: Departures) -> Iterator[Departures]:
    listed = list(departures.items())
    for kept in range(len(listed)):
        if kept & (kept - 1) == 0 or kept == len(listed) - 1:
            yield dict(listed[:kept])
    for dropped in range(len(listed) - 1):
        # Without it, the later choices may come a little sooner or later.
        for shift in (0, -1, 1):
            yield dict(listed[:dropped] + [(position + shift, index) for position, index in listed[dropped + 1 :]])

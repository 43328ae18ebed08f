"""Every distinct result that some schedule gives."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from movenext.analysis.search.attempts import Attempt, Attempts
from movenext.analysis.search.bounded import simplest_first
from movenext.analysis.search.priorities import at_random
from movenext.analysis.search.reduced import ReducedSearch
from movenext.analysis.search.shrinking import result_of, shrink
from movenext.analysis.search.story import what_had_to_happen
from movenext.platform.stack import on_deep_stack
from movenext.runtime.chooser import Chooser
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.trace.run import Run

if TYPE_CHECKING:
    from movenext.pipeline import Snippet
    from movenext.trace.events import Event

MODEL = (
    "sequential consistency, with preemption at shared reads and writes and at synchronization; "
    "any queued work may start, and any timer or I/O may end, at any time"
)
MOST_RESULTS = 500
"""How many results are kept of each outcome, for each entry point."""
_MOST_PREEMPTIONS = 2
_RUNS_PER_BOUND = 100
_BOUNDED_SHARE = 0.2
_SYSTEMATIC_SHARE = 0.75
"""The share of the time for the systematic search. The rest goes to random schedules."""
_EFFORT_PER_RUN = 500_000
_EFFORT_TO_SHRINK = 20_000
_SECONDS_PER_REPORT = 0.2

Shortfall = Literal["time", "interrupted", "long-runs", "many-results"]


class Progress(Struct, frozen=True):
    schedules: int
    results: int
    seconds: float


class Result:
    """A run, on the simplest schedule that was found for its outcome and output."""

    def __init__(self, attempts: Attempts, found: Attempt) -> None:
        assert found.run
        self._attempts = attempts
        self.found = found
        self.entry = attempts.entry
        self.host = found.run.host
        self.outcome, self.exception, self.stdout = found.run.outcome, found.run.exception, found.run.stdout
        self.stderr = found.run.stderr

    @cached_property
    def record(self) -> Run:
        run = shrink(self._attempts, self.found, _EFFORT_TO_SHRINK).run
        assert run
        return run

    @property
    def schedule(self) -> str:
        """The schedule as text, which is empty for the default one."""
        return self.record.schedule

    @property
    def exit_code(self) -> int | None:
        return self.record.exit_code

    @property
    def elapsed_ms(self) -> int:
        return self.record.elapsed_ms

    @cached_property
    def story(self) -> list[str]:
        """Sentences on what had to happen for this result."""
        return what_had_to_happen(self._attempts.snippet, self.entry, self.schedule)

    @cached_property
    def trace(self) -> tuple[Event, ...]:
        return self._attempts.snippet.replay(self.entry, self.schedule).trace

    def to_json(self) -> dict[str, Any]:
        return self.record.to_json() | {"entry": self.entry.name, "story": self.story}

    def __repr__(self) -> str:
        return f"<Result: {self.exception or self.outcome}, printing {self.stdout!r}>"


class Exploration:
    def __init__(self, snippet: Snippet, results: list[Result], schedules: int, shortfall: Shortfall | None) -> None:
        self.snippet = snippet
        self.host = snippet.host
        self.results = results
        self.schedules = schedules
        """How many schedules were run."""
        self.shortfall = shortfall
        """Why there may be other results."""
        self.exhaustive = shortfall is None
        self.model = MODEL

    @cached_property
    def assumptions(self) -> list[str]:
        """What was guessed in order to run a fragment."""
        snippet = self.snippet
        if not (snippet.bound.is_fragment or snippet.unit.paste.notes):
            return []
        from movenext.analysis.assumptions import assumptions

        firsts = {result.entry: result for result in reversed(self.results)}
        traces = [(entry, firsts[entry].trace) for entry in snippet.entries if entry in firsts]
        return list(dict.fromkeys(chain.from_iterable(assumptions(snippet, *each) for each in traces)))

    def to_json(self) -> dict[str, Any]:
        return {
            "host": self.host,
            "results": [result.to_json() for result in self.results],
            "exhaustive": self.exhaustive,
            "shortfall": self.shortfall,
            "schedules": self.schedules,
            "model": self.model,
            "assumptions": self.assumptions,
        }

    def __repr__(self) -> str:
        extent = "exhaustive" if self.exhaustive else "not exhaustive"
        return f"<Exploration: {len(self.results)} results in {self.schedules} schedules, {extent}>"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search, with what had been found by then."""

    def __init__(self, exploration: Exploration) -> None:
        self.exploration = exploration


@on_deep_stack
def explore(snippet: Snippet, seconds: float = 10, progress: Callable[[Progress], None] | None = None) -> Exploration:
    """Searches each entry point for its share of `seconds`. Ctrl-C raises `Interrupted`."""
    if not seconds > 0:
        raise SourceError(Diagnostic(f"seconds must be more than 0, not {seconds!r}", cause="usage"))
    searches = [_Search(Attempts(snippet, entry, True, _EFFORT_PER_RUN)) for entry in snippet.entries]
    started = reported = monotonic()
    schedules, shortfall = 0, None
    try:
        for position, search in enumerate(searches):
            for _ in search.run((started + seconds - monotonic()) / (len(searches) - position)):
                schedules += 1
                if progress and monotonic() - reported >= _SECONDS_PER_REPORT:
                    reported = monotonic()
                    progress(Progress(schedules, sum(len(each.results) for each in searches), reported - started))
            shortfall = shortfall or search.shortfall
    except KeyboardInterrupt:
        shortfall = "interrupted"
    results = [result for search in searches for result in search.results.values()]
    exploration = Exploration(snippet, results, schedules, shortfall)
    if shortfall == "interrupted":
        raise Interrupted(exploration)
    return exploration


class _Search:
    """The search of one entry point."""

    def __init__(self, attempts: Attempts) -> None:
        self._attempts = attempts
        self._kept = dict.fromkeys(("completed", "deadlock", "exception", "limit"), 0)
        self.results: dict[object, Result] = {}
        self.shortfall: Shortfall | None = None

    def run(self, seconds: float) -> Iterator[None]:
        """Yields after each schedule."""
        for attempt in self._schedules(seconds):
            if attempt.run:
                self._keep(attempt, self._attempts.snippet.modeled(attempt.run))
            yield

    def _schedules(self, seconds: float) -> Iterator[Attempt]:
        attempts, started = self._attempts, monotonic()

        def within(share: float, schedules: Iterator[Attempt]) -> Iterator[Attempt]:
            while monotonic() < started + share * seconds and (attempt := next(schedules, None)):
                yield attempt

        yield Attempt(Chooser(), attempts.snippet.run_entry(attempts.entry, "outcome"))
        yield from within(_BOUNDED_SHARE, simplest_first(attempts, _MOST_PREEMPTIONS, _RUNS_PER_BOUND))
        reduced = ReducedSearch(attempts)
        yield from within(_SYSTEMATIC_SHARE, iter(reduced))
        if not reduced.is_complete:
            self.shortfall = "long-runs" if reduced.was_cut_short else "time"
            yield from within(1, at_random(attempts))

    def _keep(self, attempt: Attempt, run: Run) -> None:
        known = self.results.get(result_of(run))
        if known:
            known.found = min(known.found, attempt, key=lambda each: each.complexity)
        elif self._kept[run.outcome] < MOST_RESULTS:
            self._kept[run.outcome] += 1
            self.results[result_of(run)] = Result(self._attempts, attempt)
        else:
            self.shortfall = self.shortfall or "many-results"

"""Running one entry point again and again, each time under another chooser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from movenext.runtime.chooser import Abandoned, Chooser
from movenext.trace.run import Run

if TYPE_CHECKING:
    from movenext.pipeline import Snippet
    from movenext.semantics.program import Entry


class Attempt(Struct):
    chooser: Chooser
    run: Run | None
    """The run, or None if the chooser gave it up."""

    @property
    def complexity(self) -> tuple[int, int]:
        return self.chooser.preemptions, len(self.chooser.departures)


class Attempts:
    def __init__(self, snippet: Snippet, entry: Entry, races_clock: bool, most_effort: int) -> None:
        self.snippet = snippet
        self.entry = entry
        self.races_clock = races_clock
        self.most_effort = most_effort
        """The limit on effort in one run."""
        self.is_fragment = snippet.lowered.is_fragment

    def make(self, chooser: Chooser) -> Attempt:
        chooser.most_effort = self.most_effort
        try:
            return Attempt(chooser, self.snippet.run_entry(self.entry, "outcome", chooser=chooser))
        except Abandoned:
            return Attempt(chooser, None)

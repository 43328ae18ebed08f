"""What `lower` and `run` return."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from movenext.pipeline import Snippet

if TYPE_CHECKING:
    from movenext.printing import Printed
    from movenext.trace.events import Event
    from movenext.trace.run import Run


class Lowering:
    """It keeps no tree, so that those are freed at once and the garbage collector never has to search them."""

    def __init__(self, snippet: Snippet, printed: Printed) -> None:
        self.text = printed.text
        self.machines = printed.machines
        self.source_map = printed.source_map
        self._tidied = snippet.unit.paste.notes

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "machines": msgspec.to_builtins(self.machines),
            "source_map": self.source_map.to_json(),
            "tidied": msgspec.to_builtins(self._tidied),
        }

    def _repr_html_(self) -> str:
        from movenext.views.notebook import code_html

        return code_html(self.text)


class RunResult:
    """Recording costs time, so the trace is made when it is asked for, by running the same schedule again."""

    def __init__(self, snippet: Snippet) -> None:
        self.snippet = snippet
        self.entry, self.record = snippet.run("outcome")
        self.host = self.record.host
        self.outcome = self.record.outcome
        self.stdout = self.record.stdout
        self.stderr = self.record.stderr
        self.exception = self.record.exception
        self.exit_code = self.record.exit_code
        self.elapsed_ms = self.record.elapsed_ms
        self.schedule = self.record.schedule
        self.ending = self.record.ending

    @cached_property
    def _traced(self) -> Run:
        return self.snippet.replay(self.entry, self.schedule)

    @property
    def trace(self) -> tuple[Event, ...]:
        return self._traced.trace

    @property
    def trace_cut(self) -> str | None:
        """Why the trace stops before the run does, if it does."""
        ending = self._traced.ending
        return ending.message if ending.limit not in (None, self.ending.limit) else None

    @cached_property
    def assumptions(self) -> list[str]:
        """What was guessed in order to run a fragment. A whole program needs no guess."""
        snippet = self.snippet
        if not (snippet.bound.is_fragment or snippet.unit.paste.notes or snippet.options.assume):
            return []
        from movenext.analysis.assumptions import assumptions

        return assumptions(snippet, self.entry, self.trace)

    def to_json(self, trace: bool = False) -> dict[str, Any]:
        traced = {"trace": msgspec.to_builtins(self.trace), "trace_cut": self.trace_cut} if trace else {}
        return self.record.to_json() | {"assumptions": self.assumptions} | traced

    def __repr__(self) -> str:
        return repr(self.record)

    def _repr_html_(self) -> str:
        from movenext.views.diagrams.scene import scene_of
        from movenext.views.notebook import run_html

        traced = msgspec.structs.replace(self.record, trace=self.trace)
        return run_html(self.stdout + self.stderr, scene_of(self.snippet, self.entry, traced))

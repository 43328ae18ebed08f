"""What `lower` and `run` return."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from movenext.pipeline import Snippet

if TYPE_CHECKING:
    from movenext.printing import Printed
    from movenext.trace.events import Event


class Lowering:
    def __init__(self, snippet: Snippet, printed: Printed) -> None:
        self.snippet = snippet
        self.text = printed.text
        self.machines = printed.machines
        self.source_map = printed.source_map

    def to_json(self) -> dict[str, Any]:
        parts = {"text": self.text, "machines": self.machines, "source_map": self.source_map}
        result: dict[str, Any] = msgspec.to_builtins(parts | {"tidied": self.snippet.unit.paste.notes})
        return result


class RunResult:
    """Recording costs time, so the trace is made when it is asked for, by running the same schedule again."""

    def __init__(self, snippet: Snippet) -> None:
        self.snippet = snippet
        self.entry, self._run = snippet.run("outcome")
        self.host = self._run.host
        self.outcome = self._run.outcome
        self.stdout = self._run.stdout
        self.exception = self._run.exception
        self.exit_code = self._run.exit_code
        self.elapsed_ms = self._run.elapsed_ms
        self.schedule = self._run.schedule
        self.ending = self._run.ending

    @cached_property
    def trace(self) -> tuple[Event, ...]:
        return self.snippet.replay(self.entry, self.schedule).trace

    def to_json(self, trace: bool = False) -> dict[str, Any]:
        return self._run.to_json() | ({"trace": msgspec.to_builtins(self.trace)} if trace else {})

    def __repr__(self) -> str:
        return repr(self._run)

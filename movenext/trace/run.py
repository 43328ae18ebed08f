"""The result of running a program once."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from movenext.source.text import Span
from movenext.trace.events import Event
from movenext.trace.subjects import ExceptionInfo, HostName, Stack
from movenext.trace.waits import WaitGraph

Outcome = Literal["completed", "deadlock", "exception", "limit"]


class Ending(Struct, frozen=True, omit_defaults=True):
    """Why a run did not complete."""

    message: str = ""
    line: int = 0
    span: Span | None = None
    thread: int = 0
    stack: Stack = ()
    exception: ExceptionInfo | None = None
    limit: str | None = None
    """The field of `Limits` that was passed."""
    not_modeled: str | None = None
    """What stopped the run. The outcome is then `limit`, and says nothing about the program."""
    waits: WaitGraph | None = None


class Run(Struct, frozen=True):
    host: HostName
    outcome: Outcome
    stdout: str
    exception: str | None
    """The full name of the type."""
    exit_code: int | None
    """None if the process never exits."""
    elapsed_ms: int
    """Virtual time."""
    entry_ms: int | None
    """When the entry point, and the task that it returned, had ended."""
    schedule: str
    """Replays this run. Empty for the default schedule."""
    ending: Ending
    trace: tuple[Event, ...]
    stderr: str = ""
    reached: frozenset[Span] = frozenset()
    """Which of the sites that were watched for coverage it reached."""
    steps: int = 0

    def to_json(self, trace: bool = False) -> dict[str, Any]:
        fields = msgspec.structs.asdict(self)
        del fields["reached"], fields["steps"]
        if not trace:
            del fields["trace"]
        result: dict[str, Any] = msgspec.to_builtins(fields)
        return result

    def __repr__(self) -> str:
        return f"<Run on {self.host}: {self.exception or self.outcome} at {self.elapsed_ms} ms>"

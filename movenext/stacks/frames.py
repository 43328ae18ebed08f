"""What `stack` reports. Data only."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from movenext.source.diagnostics import Diagnostic

FrameKind = Literal["method", "lambda", "local function", "constructor", "accessor"]


class Frame(Struct, frozen=True):
    method: str
    """As the source names it. For a lambda, that of the function around it."""
    type: str
    kind: FrameKind
    state: int | None = None
    """Of its state machine, where the text gives one."""
    file: str | None = None
    line: int | None = None
    """Of its declaration, or None where there is no source."""
    await_line: int | None = None
    """Of the await or `yield` that `state` stands for."""
    reported_line: int | None = None
    """The line that the trace itself gives."""
    code: str | None = None
    """The source at `await_line`, or else at `reported_line`."""
    mismatch: str | None = None
    """How the source differs from the code that ran."""


class Folded(Struct, frozen=True):
    """Frames of the runtime's and the compiler's own, one after another."""

    count: int


class Stack(Struct, frozen=True):
    rows: list[Frame | Folded | str]
    """The frames, among the other lines of the text."""
    problems: list[Diagnostic]
    """The source files that could not be read."""

    @property
    def frames(self) -> list[Frame]:
        return [row for row in self.rows if isinstance(row, Frame)]

    def to_json(self) -> dict[str, Any]:
        return {"frames": msgspec.to_builtins(self.frames), "problems": msgspec.to_builtins(self.problems)}

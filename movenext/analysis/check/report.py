"""What `check` reports. Data only."""

from typing import Any

import msgspec
from msgspec import Struct

from movenext.analysis.report import Answer, Coverage, Guess, PassedOver
from movenext.source.diagnostics import Diagnostic
from movenext.trace.run import Outcome
from movenext.trace.subjects import HostName


class Finding(Struct, frozen=True):
    id: str
    file: str
    line: int
    column: int
    message: str
    guesses: tuple[Guess, ...]
    """What it needs to be true of the code that was not seen. Empty for a fault."""
    entry: str
    """One that reaches it, as `--entry` takes it."""
    host: HostName
    assume: tuple[str, ...]
    """What `--assume` takes to repeat the run that showed it, where a search might not find that run again."""


class Report(Struct, frozen=True):
    answer: Answer
    findings: list[Finding]
    coverage: Coverage
    outcome: Outcome
    """`deadlock` if any entry's is, and else the first that is not `completed`."""
    host: HostName
    """Of the entry that has that outcome."""
    problems: list[Diagnostic]
    """The files, members and entries that could not be read or run to their end."""
    ignored: int
    """How many findings were silenced."""
    passed_over: list[PassedOver]
    """One for each line that has a fault which is in doubt, and no finding."""
    files: int
    unread_files: int
    """How many files that were asked for could not be read or parsed."""
    entries: int

    def to_json(self) -> dict[str, Any]:
        result: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return result

    def __repr__(self) -> str:
        return f"<Report: {self.answer}, with {len(self.findings)} findings>"

"""What is wrong with the input, and where."""

from typing import Any, Literal

import msgspec

from movenext.source.text import SourceText, Span

Cause = Literal["syntax", "semantic", "not-modeled", "limit", "input", "usage", "internal"]
"""Valid C# that is not modeled is kept apart from C# that is wrong. `usage` is a bad option, and
`internal` is a fault in movenext itself."""


class Diagnostic(msgspec.Struct, frozen=True):
    message: str
    line: int = 1
    column: int = 1
    cause: Cause = "input"
    code: str | None = None
    """Roslyn's code for the same mistake, such as `CS4033`."""
    source_line: str | None = None
    file: str | None = None

    @classmethod
    def at(
        cls,
        source: SourceText,
        span: Span,
        message: str,
        cause: Cause,
        code: str | None = None,
    ) -> "Diagnostic":
        if span.start < 0:
            return cls(message, cause=cause, code=code)
        at = span.start
        line, column = source.line_of(at), source.column_of(at)
        return cls(message, line, column, cause, code, source.line_at(at), source.file_of(at).path)

    def __str__(self) -> str:
        code = f"{self.code}: " if self.code else ""
        file = f"{self.file}:" if self.file else ""
        return f"{file}{self.line}:{self.column}: {code}{self.message}"


class SourceError(Exception):
    """The input cannot be handled; `diagnostics` says why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    @classmethod
    def of_fault(cls, error: Exception) -> "SourceError":
        """For an exception that nothing expected, which is never blamed on the user."""
        if isinstance(error, MemoryError):
            return cls(Diagnostic("this needs more memory than the process is given", cause="limit"))
        what = " ".join(f"{type(error).__name__}: {error}".split())
        return cls(
            Diagnostic(f"movenext failed on this input, which is a fault in movenext ({what})", cause="internal")
        )

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def to_json(self) -> dict[str, Any]:
        return {"diagnostics": msgspec.to_builtins(self.diagnostics)}


class SpanError(Exception):
    """A mistake found by a stage that holds spans but no text. The pipeline turns it into a `SourceError`."""

    def __init__(
        self,
        span: Span,
        message: str,
        code: str | None = None,
        cause: Cause = "semantic",
    ) -> None:
        super().__init__(message)
        self.span = span
        self.message = message
        self.code = code
        self.cause: Cause = cause

    def located_in(self, source: SourceText) -> Diagnostic:
        return Diagnostic.at(source, self.span, self.message, self.cause, self.code)


class TaskForItsResultError(SpanError):
    """A task stands where its result should, or the reverse."""


class MissingTokenError(SpanError):
    """A syntax error that `token`, inserted at `offset`, would get the parser past."""

    def __init__(self, span: Span, message: str, token: str, offset: int) -> None:
        super().__init__(span, message, cause="syntax")
        self.token = token
        self.offset = offset

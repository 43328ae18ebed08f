"""Errors that are checked after binding, because most apply only if the program proves to be complete."""

from collections.abc import Iterator

from movenext.binding.compilation import Compilation
from movenext.binding.flow.assignment import unassigned_reads
from movenext.binding.omissions import may_omit_code
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


def late_errors(compilation: Compilation, is_whole: bool) -> list[SpanError]:
    """`is_whole` says that the code has the shape of a program."""
    errors: list[SpanError] = []
    is_complete = is_whole
    if compilation.has_stand_ins:
        from movenext.binding.misspellings import find_misspellings

        found = find_misspellings(compilation, is_whole)
        errors, is_complete, compilation.doubts = found.errors, found.is_complete, found.doubts
    return [*errors, *_missing_returns(compilation, is_complete), *_unassigned(compilation, is_complete)]


def _missing_returns(compilation: Compilation, is_complete: bool) -> Iterator[SpanError]:
    """CS0161. A fragment often omits the end of a method, so there only async methods are checked."""
    for method, (body, error) in compilation.missing_returns.items():
        is_checked = is_complete or (method.is_async and bool(body.statements))
        if is_checked and not may_omit_code(compilation.unit, body.span, is_complete):
            yield error


def _unassigned(compilation: Compilation, is_complete: bool) -> Iterator[SpanError]:
    for member, locals in compilation.declared_unassigned.items():
        body = compilation.bodies.get(member)
        for local, node in (unassigned_reads(body, locals) if body else {}).items():
            if not may_omit_code(compilation.unit, Span(*sorted([local.span.start, node.span.end])), is_complete):
                reason = f"{local.name} is read here, but may not have been given a value yet"
                yield SpanError(node.span, reason, "CS0165")

"""The awaits and waits that no run reached, among them those of code that could not be read."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from movenext.analysis.check.examining import Examination
from movenext.analysis.report import Coverage, Gap
from movenext.excerpts import Survey
from movenext.source.diagnostics import Diagnostic
from movenext.source.masking import masked
from movenext.source.text import SourceText

_WAIT = re.compile(r"\bawait\b|\.(?:Result\b|(?:Wait|WaitAll|WaitAny|WaitOne|GetResult)\()")
"""Finds awaits and waits in the text of code that could not be bound."""


def coverage_of(survey: Survey, examined: list[Examination]) -> Coverage:
    source, documents = survey.codebase.source, survey.workspace.documents
    reached = {span for each in examined for span in each.reached}
    missed = {span: why for each in reversed(examined) for span, why in each.unreached.items() if span not in reached}
    gaps = [Gap(source.line_of(span.start), why, source.file_of(span.start).path) for span, why in missed.items()]
    gaps = [gap for gap in (*gaps, *_unread(survey)) if documents[gap.file or ""].is_asked_for]
    count = sum(documents[source.file_of(span.start).path or ""].is_asked_for for span in reached)
    return Coverage(
        count, count + len(gaps), tuple(sorted(gaps, key=lambda gap: (gap.file or "", gap.line, gap.reason)))
    )


def unbound_members(survey: Survey) -> Iterator[Diagnostic]:
    """Only those that may have held a wait."""
    codebase = survey.codebase
    for method, error in codebase.failures.items():
        if survey.is_asked_for(method) and _waits_in(codebase.source[codebase.span_of(method)]):
            found = Diagnostic.at(
                codebase.source, max(error.span, codebase.span_of(method)), "", error.cause, error.code
            )
            yield replace(found, message=f"{error.message}, so {method.name} was not run")


def _unread(survey: Survey) -> Iterator[Gap]:
    codebase, workspace = survey.codebase, survey.workspace
    for method in codebase.failures:
        span = codebase.span_of(method)
        for at in _waits_in(codebase.source[span]):
            yield Gap(
                codebase.source.line_of(span.start + at), "its member could not be bound", codebase.path_of(method)
            )
    for path, document in workspace.documents.items():
        if path not in workspace.units:
            text = SourceText(document.text)
            yield from (Gap(text.line_of(at), "its file could not be parsed", path) for at in _waits_in(document.text))


def _waits_in(code: str) -> list[int]:
    return [match.start() for match in _WAIT.finditer(masked(code))]

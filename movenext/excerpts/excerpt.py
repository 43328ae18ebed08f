"""One slice of a codebase, as a snippet."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from hashlib import sha256
from typing import TYPE_CHECKING

from msgspec.structs import replace

from movenext.binding.codebase.completers import other_completers
from movenext.binding.codebase.excerpts import program_of
from movenext.binding.codebase.graph import CallGraph
from movenext.binding.codebase.slices import Slice
from movenext.frameworks.detection import Clue
from movenext.frameworks.framework import Application
from movenext.options import Options
from movenext.pipeline import Snippet, reporting
from movenext.platform.stack import on_deep_stack
from movenext.schedules import CodeLines
from movenext.source.paste import Edit
from movenext.source.text import SourceText
from movenext.trace.subjects import HOSTS_WITH_A_CONTEXT, HostName

if TYPE_CHECKING:
    from movenext.excerpts.focus import Focus


class Excerpt(Snippet):
    is_shallow = False

    @on_deep_stack
    def __init__(
        self,
        graph: CallGraph,
        slice: Slice,
        clue: Clue,
        options: Options,
        focus: Focus | None = None,
        source: SourceText | None = None,
    ) -> None:
        """Only one that is in `focus` can be edited."""
        self._graph, self.slice, self._clue, self._focus = graph, slice, clue, focus
        source = source or graph.codebase.source
        with reporting(source):
            program = program_of(slice, graph.codebase)
        self._begin(source.text, replace(program.unit, source=source), options)
        is_inferred = slice.project.path is not None and not (options.host or options.framework)
        doubts = is_inferred and clue.host in HOSTS_WITH_A_CONTEXT
        completers = partial(other_completers, graph, slice)
        self.bound = replace(program, unit=self.unit, doubts_the_uncalled=doubts, other_completers=completers)
        self.options = options

    @cached_property
    def _host_and_reason(self) -> tuple[HostName, str]:
        if self.options.host or self.options.framework:
            return super()._host_and_reason
        return self._clue.host, self._clue.reason

    def framework_on(self, host: HostName) -> Application:
        is_shown = host == self._clue.host and not self.options.framework
        return self._clue.framework if is_shown else super().framework_on(host)

    @cached_property
    def _code(self) -> CodeLines:
        codebase = self._graph.codebase
        files = {codebase.source.file_of(codebase.span_of(member).start) for member in self.slice.with_bodies}
        code = CodeLines(sorted(files, key=lambda file: file.start))
        # Every run takes a fingerprint of it, and whole files are long.
        code.text = sha256(code.text.encode(errors="replace")).hexdigest()
        return code

    @property
    def files(self) -> dict[str | None, str]:
        return dict(self._focus.texts.items()) if self._focus else {}

    @property
    def encodings(self) -> dict[str, str]:
        return {path: document.encoding for path, document in self._graph.codebase.workspace.documents.items()}

    def with_options(self, options: Options) -> Excerpt:
        return Excerpt(self._graph, self.slice, self._clue, options, self._focus, self.source)

    def edited(self, edits: Iterable[Edit], options: Options) -> Excerpt:
        assert self._focus
        return self._focus.edited(edits).excerpt(self._clue, options)

    def as_listing(self) -> Excerpt:
        return Excerpt(self._graph, self.slice, self._clue, self.options, self._focus, SourceText(self.text))

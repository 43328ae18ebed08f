"""Several files, parsed into one range of offsets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from movenext.grammar.parser import parse, parse_file
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.documents import Document, Documents
from movenext.source.limits import Limits
from movenext.source.normalize import normalized
from movenext.source.projects import Project
from movenext.source.text import SourceText
from movenext.syntax import CompilationUnit, UsingDirective

_UNLISTED_START = 2**32
"""Where the files start that are not in `source.text`."""


class Workspace:
    """A set of parsed files. `source.text` holds all of them, or only a few, which are then cheap to edit."""

    def __init__(
        self,
        paths: Sequence[Path],
        limits: Limits,
        *,
        debug: bool = False,
        encoding: str | None = None,
        will_focus: bool = False,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        documents = Documents(paths, limits, debug, encoding)
        self._limits = limits
        self._projects = documents.projects
        self.documents = {document.path: document for document in documents.found}
        self.problems = documents.problems
        """Why each file that has no unit could not be read or parsed."""
        if not documents.found and not self.problems:
            raise SourceError(Diagnostic(f"there is no C# file in {', '.join(map(str, paths))}", cause="usage"))
        self.units: dict[str, CompilationUnit] = {}
        start = _UNLISTED_START if will_focus else 0
        for count, document in enumerate(documents.found, 1):
            progress(f"Reading file {count:,} of {len(documents.found):,}")
            try:
                start = self._parse(document, start)
            except SourceError as error:
                self.problems.append(replace(error.diagnostics[0], file=document.path))

    def focused(self, texts: Mapping[str, str]) -> Workspace:
        """With these texts for those files, which then make up `source.text`. Raises `SourceError`."""
        focused = copy(self)
        vars(focused).pop("source", None)
        focused.documents, focused.units = dict(self.documents), dict(self.units)
        start = 0
        for path, text in texts.items():
            focused.documents[path] = replace(self.documents[path], text=text)
            start = focused._parse(focused.documents[path], start)
        return focused

    def _parse(self, document: Document, start: int) -> int:
        """Returns where the next file starts."""
        start += len(_heading(document.path))
        place = document.path, start, self._limits, document.project.symbols
        for paste in document.readings():
            try:
                unit = parse_file(paste, *place)
                break
            except SourceError as error:
                failure = error
        else:
            if not document.is_named:
                raise failure
            unit = parse_file(parse(document.text, self._limits).paste, *place)
        self.units[document.path] = unit
        return unit.span.end + 1

    @cached_property
    def source(self) -> SourceText:
        files = sorted((unit.source.files[0] for unit in self.units.values()), key=lambda file: file.start)
        text = "\n".join(_heading(file.path or "") + file.text for file in files if file.start < _UNLISTED_START)
        return SourceText(text, files)

    def references(self, project: Project) -> list[Project]:
        """The projects whose types it sees, itself first. Files with no project see them all."""
        found = [project] if project.path else [project, *self._projects.values()]
        for each in found:
            direct = (self._projects.get(path) for path in each.references)
            found += [other for other in dict.fromkeys(direct) if other and other not in found]
        return found

    def usings(self, project: Project) -> Iterable[UsingDirective]:
        """Those that its `.csproj` adds to every file."""
        for written in project.usings:
            try:
                yield from parse_file(normalized(f"using {written};"), "", 0).usings
            except SourceError:
                continue


def _heading(path: str) -> str:
    """Stands before each file, so that `source.text` can be read as a listing."""
    return f"// {' '.join(path.splitlines())}\n"

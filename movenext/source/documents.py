"""From the paths that the user names to the files that are compiled, each with its project."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from movenext.source import components
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.folders import files_under, parents_in_repository
from movenext.source.limits import Limits
from movenext.source.normalize import normalized
from movenext.source.paste import Paste
from movenext.source.projects import SOLUTIONS, Project, projects_in, read_project

_SOURCES = (".cs", ".razor")
_WIDEST_CHARACTER = 4
"""Bytes, in any encoding."""


class Document(Struct, frozen=True):
    path: str
    """As it is shown: relative, if the paths that were named are."""
    text: str
    project: Project
    is_asked_for: bool
    """The rest of its project, and the projects that it references, are read only to follow calls into them."""
    is_named: bool
    """It was named itself, so it may be a paste that needs tidying."""
    encoding: str
    namespace: str = ""
    imports: tuple[str, ...] = ()
    """The texts of the `_Imports.razor` files above a Razor component."""

    def readings(self) -> Iterator[Paste]:
        """The C# texts to try in turn. A component's last one leaves its markup out."""
        paste = normalized(self.text)
        if self.path.lower().endswith(".razor"):
            for with_markup in (True, False):
                yield components.as_class(paste, Path(self.path).stem, self.namespace, self.imports, with_markup)
        else:
            yield paste


class Documents:
    def __init__(self, paths: Sequence[Path], limits: Limits, debug: bool, encoding: str | None) -> None:
        self.problems: list[Diagnostic] = []
        """The files that could not be read."""
        self.projects: dict[Path, Project] = {}
        self._limits, self._debug, self._encoding = limits, debug, encoding
        self._is_relative = not any(path.is_absolute() for path in paths)
        self._unclaimed = Project()
        self._encodings: dict[Path, str] = {}
        self._owners: dict[Path, Project] = {}
        self._project_file_in = cache(lambda folder: min(folder.glob("*.csproj"), default=None))
        self._text = cache(self._read)
        named = [Path(os.path.abspath(path)) for path in paths]
        asked = {file for path in named for file in self._asked_for(path)}
        self.found = [
            self._document(path, text, path in asked, path in named)
            for path in sorted(asked | self._owners.keys())
            if path.name != components.IMPORTS and (text := self._text(path)) is not None
        ]

    def _asked_for(self, path: Path) -> Iterator[Path]:
        if not path.exists():
            raise SourceError(Diagnostic("there is no such file or folder", file=self._shown(path)))
        if path.suffix.lower() in SOLUTIONS:
            for project_file in projects_in(path):
                yield from self._files_of(project_file)
        elif path.suffix.lower() == ".csproj":
            yield from self._files_of(path)
        elif path.is_dir():
            self._load_project_around(path)
            files = list(files_under(path, (*_SOURCES, ".csproj")))
            for file in files:
                if file.suffix.lower() == ".csproj":
                    self._load(file)
            for file in files:
                if file.suffix.lower() != ".csproj" and (file in self._owners or not self._is_left_out(file)):
                    yield file
        else:
            self._load_project_around(path)
            yield path

    def _files_of(self, project_file: Path) -> list[Path]:
        project = self._load(project_file)
        return [file for file, owner in self._owners.items() if owner is project]

    def _load_project_around(self, path: Path) -> None:
        """Outside a repository, a `.csproj` far above is more likely a stray one."""
        folders = [path] if path.is_dir() else []
        folders += parents_in_repository(path) or path.parents[:3]
        if project_file := next(filter(None, map(self._project_file_in, folders)), None):
            self._load(project_file)

    def _is_left_out(self, file: Path) -> bool:
        """Of a file that no project claims: whether it lies in the folder of one."""
        return self._project_file_above(file) in self.projects

    def _project_file_above(self, file: Path) -> Path | None:
        return next(filter(None, map(self._project_file_in, file.parents)), None)

    def _load(self, path: Path) -> Project:
        if path in self.projects:
            return self.projects[path]
        try:
            project = read_project(path, self._debug)
        except SyntaxError as error:
            message = f"this is not valid XML ({error.msg}), so the settings of {path.name} are not used"
            file = Path(error.filename or path)
            self.problems.append(Diagnostic(message, error.lineno or 1, error.offset or 1, file=self._shown(file)))
            project = Project(path)
        except (OSError, ValueError) as error:
            self._report(path, f"cannot read this project: {getattr(error, 'strerror', None) or error}")
            project = Project(path)
        self.projects[path] = project
        for file in files_under(path.parent, _SOURCES) if project.takes_its_folder and path.exists() else ():
            if file not in project.removed and self._project_file_above(file) == self._project_file_in(path.parent):
                self._owners.setdefault(file, project)
        for reference in project.references:
            if reference.suffix.lower() == ".csproj":
                self._load(reference)
        for file in project.included:
            if file.suffix.lower() in _SOURCES and file not in project.removed:
                self._owners.setdefault(file, project)
        return project

    def _document(self, path: Path, text: str, is_asked_for: bool, is_named: bool) -> Document:
        project = self._owners.get(path, self._unclaimed)
        namespace, imports = "", []
        if path.suffix.lower() == ".razor" and project.path and path.is_relative_to(project.path.parent):
            folders = path.parent.relative_to(project.path.parent).parts
            namespace = ".".join([project.properties.get("rootnamespace") or project.path.stem, *folders])
            files = [folder / components.IMPORTS for folder in reversed(path.parents[: len(folders) + 1])]
            imports = [self._text(file) or "" for file in files if file.is_file()]
        return Document(
            self._shown(path),
            text,
            project,
            is_asked_for,
            is_named,
            self._encodings.get(path, "utf-8"),
            namespace,
            tuple(imports),
        )

    def _read(self, path: Path) -> str | None:
        try:
            if path.stat().st_size > self._limits.source_size * _WIDEST_CHARACTER:
                raise SourceError(Diagnostic(f"this file passes {self._limits.describe('source_size')}"))
            if not (path.is_file() or path.is_dir()):
                raise SourceError(Diagnostic("this is not a regular file"))
            return self._decoded(path, path.read_bytes())
        except OSError as error:
            self._report(path, f"cannot read this file: {error.strerror}")
        except SourceError as error:
            self._report(path, error.diagnostics[0].message)
        return None

    def _decoded(self, path: Path, data: bytes) -> str:
        """A UTF-8 byte order mark is kept, since a diff must show it."""
        if not self._encoding and 0 not in data and "\ufffd" not in (text := data.decode(errors="replace")):
            return text
        from movenext.source.decode import decode

        text, guess = decode(data, self._encoding)
        self._encodings[path] = self._encoding or guess or "utf-8"
        return text

    def _report(self, path: Path, message: str) -> None:
        self.problems.append(Diagnostic(message, file=self._shown(path)))

    def _shown(self, path: Path) -> str:
        return Path(os.path.relpath(path) if self._is_relative else path).as_posix()

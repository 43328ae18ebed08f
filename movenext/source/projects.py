"""What a `.csproj` or a solution says, read without MSBuild. A condition beyond `==` and `!=` is false."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree

from msgspec import Struct

SOLUTIONS = (".sln", ".slnx")

_COMPARISON = re.compile(r"\s*'([^']*)'\s*([=!])=\s*'([^']*)'\s*")
_TARGET = re.compile(r"(netcoreapp|netstandard|net)(\d+)\.?(\d*)(?:-([a-z]+))?")
_VERSIONS = {
    "NETFRAMEWORK": ("NET", ["20", "35", "40", "45", "451", "452", "46", "461", "462", "47", "471", "472", "48"]),
    "NETSTANDARD": ("NETSTANDARD", ["1_0", "1_1", "1_2", "1_3", "1_4", "1_5", "1_6", "2_0", "2_1"]),
    "NETCOREAPP": ("NETCOREAPP", ["1_0", "1_1", "2_0", "2_1", "2_2", "3_0", "3_1"]),
}


class Project(Struct, eq=False, dict=True):
    """Files that are compiled together."""

    path: Path | None = None
    """None for the files that no `.csproj` claims."""
    text: str = ""
    """The project file and the files that it imports, without comments."""
    sdk: str = ""
    properties: dict[str, str] = {}
    """By lower-case name, since MSBuild ignores case."""
    dependencies: list[str] = []
    """The names of the packages, frameworks and assemblies that it references."""
    references: list[Path] = []
    usings: list[str] = []
    """Each as it would follow `global using`."""
    included: list[Path] = []
    removed: set[Path] = set()

    def is_set(self, name: str) -> bool:
        return self.properties.get(name.lower(), "").lower() == "true"

    @property
    def takes_its_folder(self) -> bool:
        """A project from before the SDK lists each of its files."""
        if self.sdk:
            return self.properties.get("enabledefaultcompileitems", "").lower() != "false"
        return not self.included

    @cached_property
    def is_for_tests(self) -> bool:
        marks = ("microsoft.net.test.sdk", "xunit", "nunit", "mstest")
        return self.is_set("IsTestProject") or any(name.lower().startswith(marks) for name in self.dependencies)

    @property
    def symbols(self) -> set[str]:
        """The preprocessor symbols that it defines."""
        defined = re.findall(r"\w+", self.properties.get("defineconstants", ""))
        return {*defined, *_target_symbols(self.properties.get("targetframework", ""))}


def read_project(path: Path, debug: bool) -> Project:
    """Raises `OSError` or `SyntaxError`."""
    known = {"configuration": "Debug" if debug else "Release", "platform": "AnyCPU", "msbuildprojectname": path.stem}
    project = _Evaluation(path, known | {"defineconstants": "TRACE;DEBUG" if debug else "TRACE"}).project
    if targets := re.findall(r"[^;\s]+", project.properties.get("targetframeworks", "")):
        # MSBuild evaluates the file once for each target. The newest stands for them all.
        newest = max(targets, key=lambda target: ("NET" in (symbols := set(_target_symbols(target))), len(symbols)))
        return _Evaluation(path, known | {"targetframework": newest}).project
    return project


def projects_in(solution: Path) -> list[Path]:
    text = solution.read_text("utf-8", errors="replace")
    return [_beside(solution, written) for written in re.findall(r'"([^"\n]+\.csproj)"', text)]


class _Evaluation:
    def __init__(self, path: Path, properties: dict[str, str]) -> None:
        self.project = Project(path, properties=properties)
        self._path = path
        self._read: set[Path] = set()
        shared = (folder / "Directory.Build.props" for folder in path.parents)
        for file in filter(None, (next(filter(Path.is_file, shared), None), path)):
            self._import(file)

    def _import(self, file: Path) -> None:
        if file in self._read:
            return
        self._read.add(file)
        try:
            root = ElementTree.parse(file).getroot()
        except ElementTree.ParseError as error:
            line, column = error.position
            raise SyntaxError(error.msg.rpartition(": line ")[0], (str(file), line, column + 1, None)) from error
        self.project.text += re.sub(r"(?s)<!--.*?-->", "", file.read_text("utf-8", errors="replace"))
        self.project.sdk = root.get("Sdk", self.project.sdk).partition("/")[0]
        for group in self._children(root, file):
            if _tag(group) == "Import":
                if (imported := _beside(file, self._expand(group.get("Project", ""), file))).is_file():
                    self._import(imported)
            elif _tag(group) == "PropertyGroup":
                for each in self._children(group, file):
                    self.project.properties[_tag(each).lower()] = self._expand(each.text or "", file).strip()
            elif _tag(group) == "ItemGroup":
                for each in self._children(group, file):
                    self._add_item(each, file)

    def _add_item(self, item: ElementTree.Element, file: Path) -> None:
        project = self.project
        include, remove = (self._expand(item.get(name, ""), file) for name in ("Include", "Remove"))
        match _tag(item):
            case "Compile":
                project.removed |= set(self._matches(remove))
                project.removed -= set(included := list(self._matches(include)))
                project.included += included
            case "ProjectReference":
                project.references += self._matches(include)
            case "PackageReference" | "FrameworkReference" | "Reference" if include:
                project.dependencies.append(include.partition(",")[0])
            case "Using" if include:
                static = "static " if item.get("Static", "").lower() == "true" else ""
                project.usings.append(f"{alias} = {include}" if (alias := item.get("Alias")) else static + include)

    def _matches(self, patterns: str) -> Iterator[Path]:
        for pattern in filter(None, map(str.strip, patterns.replace("\\", "/").split(";"))):
            for found in sorted(glob.glob(pattern.replace("[", "[[]"), root_dir=self._path.parent, recursive=True)):
                yield _beside(self._path, found)

    def _children(self, parent: ElementTree.Element, file: Path) -> Iterator[ElementTree.Element]:
        return (child for child in parent if _holds(self._expand(child.get("Condition", ""), file)))

    def _expand(self, text: str, file: Path) -> str:
        known = self.project.properties | {"msbuildthisfiledirectory": f"{file.parent}/"}
        return re.sub(r"\$\((\w+)\)", lambda match: known.get(match[1].lower(), ""), text)


def _holds(condition: str) -> bool:
    def compares(text: str) -> bool:
        match = _COMPARISON.fullmatch(text)
        return match is not None and (match[1].lower() == match[3].lower()) == (match[2] == "=")

    choices = re.split(r"(?i)\bor\b", condition)
    return not condition.strip() or any(all(map(compares, re.split(r"(?i)\band\b", each))) for each in choices)


def _target_symbols(target: str) -> Iterator[str]:
    """`net8.0` defines NET, NET8_0, NET8_0_OR_GREATER, NET7_0_OR_GREATER and so on."""
    if not (match := _TARGET.match(target.lower())):
        return
    name, major, minor, platform = match.groups()
    version = f"{major}_{minor}" if minor else major
    family = name.upper() if name != "net" else "NETCOREAPP" if minor else "NETFRAMEWORK"
    prefix, versions = _VERSIONS[family]
    yield from (family, f"{name.upper()}{version}")
    if name == "net" and minor:
        yield "NET"
        yield from (f"NET{each}_0_OR_GREATER" for each in range(5, min(int(major), 99) + 1))
        version = versions[-1]
    yield from (f"{prefix}{each}_OR_GREATER" for each in versions if each <= version)
    if platform:
        yield platform.upper()


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _beside(file: Path, written: str) -> Path:
    return Path(os.path.normpath(file.parent / written.replace("\\", "/")))

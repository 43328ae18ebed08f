"""The members of `Path` that only work on text. The separator is `/`, as on Linux and macOS."""

import posixpath
from collections.abc import Callable

from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked, require
from movenext.values.numbers import Char
from movenext.values.objects import Array

path = declare("System.IO", "static class Path")


@Checked(path)("static string Combine(params string[] paths)")
def combine(paths: Array) -> str:
    for each in paths:
        require(each, "paths")
    return posixpath.join("", *filter(None, paths))


def _split_extension(text: str) -> tuple[str, str]:
    stem, dot, extension = posixpath.basename(text).rpartition(".")
    return (stem, dot + extension if extension else "") if dot else (extension, "")


_PARTS: dict[str, Callable[[str], str | None]] = {
    "FileName": posixpath.basename,
    "FileNameWithoutExtension": lambda text: _split_extension(text)[0],
    "Extension": lambda text: _split_extension(text)[1],
    "DirectoryName": lambda text: posixpath.dirname(text) if text.strip("/") else None,
}
for _name, _part in _PARTS.items():
    path.member(f"static string Get{_name}(string path)")(lambda text, part=_part: None if text is None else part(text))
for _name in ("DirectorySeparatorChar", "AltDirectorySeparatorChar"):
    path.member(f"static char {_name} {{ get; }}")(lambda: Char(ord("/")))


@Checked(path)("static string Join(params string[] paths)")
def join(paths: Array) -> str:
    joined = ""
    for each in filter(None, paths):
        joined += each if not joined or joined.endswith("/") or each.startswith("/") else f"/{each}"
    return joined

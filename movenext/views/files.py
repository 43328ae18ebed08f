"""The one writer of the user's files. A write that fails, or that is aimed at the wrong file, loses nothing."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from movenext.source.diagnostics import Diagnostic, SourceError

_OPENING_SIZE = 4096


class Format(Struct, frozen=True):
    """How to recognize an existing file of one format: by its suffix or by its opening."""

    name: str
    suffixes: tuple[str, ...]
    opening: bytes
    """A pattern for the start of what movenext writes, so that its own output is known under any name."""


FORMATS = {
    "html": Format("an HTML page", (".html", ".htm"), rb"\s*<!doctype html>.* movenext</title>"),
    "svg": Format("an SVG picture", (".svg",), rb'\s*<svg [^>]*class="movenext-'),
    "png": Format("a PNG picture", (".png",), rb"\x89PNG"),
    "mermaid": Format("a Mermaid diagram", (".mmd", ".mermaid"), rb'---\s+title: "[^\n]*\nconfig:'),
    "dot": Format("a Graphviz graph", (".dot", ".gv"), rb"digraph \{\s+graph \[label="),
    # Most .json files are something else.
    "perfetto": Format("a Perfetto trace", (), rb'\{"displayTimeUnit":'),
}


def write_as(format: str, path: Path, data: bytes, sources: Iterable[str] = ()) -> None:
    """Writes `data`, unless that would replace a file of another format, or one of its own `sources`."""
    with _reporting(path):
        if path.is_file():
            if any(os.path.exists(source) and path.samefile(source) for source in sources):
                raise _refusal(path, "it is the input")
            if not _holds(path, FORMATS[format]):
                raise _refusal(path, f"it exists and is not {FORMATS[format].name}; choose another name, or delete it")
    write(path, data)


def write(path: Path, data: bytes) -> None:
    """Writes all of the new content or none of it. The file keeps its links, its owner and its mode."""
    with _reporting(path):
        old = path.stat() if path.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            path.write_bytes(data)  # A pipe or a device, such as /dev/stdout.
        elif old and not old.st_mode & stat.S_IWUSR:
            raise _refusal(path, "it is read-only")
        elif old and old.st_nlink > 1:
            _overwrite(path, data)
        else:
            try:
                _replace(Path(os.path.realpath(path)), data, old)
            except PermissionError:
                # The file may be writable though its folder is not, or though it belongs to someone else.
                if old is None:
                    raise
                _overwrite(path, data)


def _holds(path: Path, format: Format) -> bool:
    # With hard links, a file has other names than the one that we see.
    if path.resolve().suffix.lower() in format.suffixes and path.stat().st_nlink == 1:
        return True
    with path.open("rb") as stream:
        opening = stream.read(_OPENING_SIZE)
    return not opening or bool(re.match(format.opening, opening, re.DOTALL))


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    """Renames a finished draft over the file, which is atomic."""
    draft = path.with_name(f".movenext-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if old:
                new = draft.stat()
                if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                    os.chown(draft, old.st_uid, old.st_gid)
                draft.chmod(stat.S_IMODE(old.st_mode))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _overwrite(path: Path, data: bytes) -> None:
    """Writes in place, for when a rename would change the file's links or owner. A failure restores the old content."""
    old = path.read_bytes()
    try:
        _write_in_place(path, data)
    except BaseException:
        _write_in_place(path, old)
        raise


def _write_in_place(path: Path, data: bytes) -> None:
    # Truncating comes last, so that the file never gives up the disk space that its old content needs.
    with path.open("r+b") as stream:
        stream.write(data)
        stream.truncate()


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(path, error.strerror) from None


def _refusal(path: Path, why: str | None) -> SourceError:
    return SourceError(Diagnostic(f"cannot write {path}: {why}", cause="usage"))

"""The current folder, outside which `docs` neither reads nor writes."""

import os
from collections.abc import Iterator
from pathlib import Path

from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.views import files

_MARKDOWN = (".md", ".markdown")


def inside(path: Path) -> Path:
    """The real path, with every link followed."""
    real = Path(os.path.realpath(path))
    if not real.is_relative_to(os.path.realpath(Path.cwd())):
        raise SourceError(Diagnostic(f"{path} is outside the current folder, and docs reads and writes only inside it"))
    return real


def markdown_files(path: Path) -> Iterator[Path]:
    """`path`, or for a folder the Markdown files below it, apart from hidden folders and `node_modules`."""
    if not inside(path).is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(_MARKDOWN))


def read(path: Path) -> bytes | None:
    """None if there is no such file."""
    real = inside(path)
    try:
        if real.exists() and not real.is_file():
            raise SourceError(Diagnostic(f"{path} is not an ordinary file"))
        return real.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SourceError(Diagnostic(f"cannot read {path}: {error.strerror}")) from None


def write(path: Path, data: bytes) -> None:
    try:
        inside(path).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SourceError(Diagnostic(f"cannot write {path}: {error.strerror}")) from None
    files.write(path, data)

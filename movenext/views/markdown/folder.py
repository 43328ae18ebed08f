"""The current folder, outside which `docs` neither reads nor writes."""

import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from movenext.source.diagnostics import Diagnostic, SourceError

_MARKDOWN = (".md", ".markdown")


def inside(path: Path) -> Path:
    """Where `path` really is, with every link followed."""
    real = Path(os.path.realpath(path))
    if not real.is_relative_to(os.path.realpath(Path.cwd())):
        raise SourceError(Diagnostic(f"{path} is outside the current folder, and docs reads and writes only inside it"))
    return real


def markdown_files(path: Path) -> Iterator[Path]:
    """`path`, or for a folder the Markdown files below it, apart from hidden folders and `node_modules`."""
    if not inside(path).is_dir():
        yield path
        return
    for folder, folders, files in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        yield from (Path(folder, name) for name in sorted(files) if name.lower().endswith(_MARKDOWN))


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
    """All at once, so that a reader sees the old file or the new one. A link stays a link, and the mode is kept."""
    real = inside(path)
    draft = real.with_name(f".movenext-{os.urandom(8).hex()}.tmp")
    try:
        # Replacing a file needs no permission to write to it.
        if real.exists() and not real.stat().st_mode & stat.S_IWUSR:
            raise SourceError(Diagnostic(f"cannot write {path}: it is read-only"))
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as stream:
                if real.exists():
                    shutil.copymode(real, draft)
                stream.write(data)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SourceError(Diagnostic(f"cannot write {path}: {error.strerror}")) from None

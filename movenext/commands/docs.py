from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from movenext.commands import common
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.views.markdown import folder
from movenext.views.terminal.errors import render_error
from movenext.views.terminal.text import safe


@click.command("docs", short_help="Refresh the generated blocks in Markdown.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--check", is_flag=True, help="Write nothing. Print a diff, and exit with 1, if a block is stale.")
def command(paths: tuple[Path, ...], check: bool) -> None:
    """Refresh the generated blocks in the Markdown files PATH, or in those below the folders PATH.

    A comment that holds a diagram, lower, explain or run command owns the block below it. It reads the C# fence
    above it, or the .cs file or example that it names:

    \b
      <!-- movenext diagram --kind sequence --host ui -->

    \b
    Example:
      movenext docs README.md docs --check
    """
    failures: list[Path] = []
    files: list[Path] = []
    for path in paths:
        with _reporting(path, failures):
            files += folder.markdown_files(path)
    is_stale = False
    pictures: dict[Path, bytes] = {}
    for file in dict.fromkeys(files):
        with _reporting(file, failures):
            for path, old, new in _changes(file, pictures):
                is_stale = True
                if check:
                    common.show(_diff(path, old, new))
                else:
                    folder.write(path, new)
                    common.show(f"Refreshed {safe(str(path))}")
    if failures:
        raise click.exceptions.Exit(common.CANNOT_HANDLE)
    if check and is_stale:
        common.show("Generated blocks are stale. Run this again without --check to refresh them.", err=True)
        raise click.exceptions.Exit(common.FOUND_A_FAULT)


@contextmanager
def _reporting(path: Path, failures: list[Path]) -> Iterator[None]:
    """One bad file does not keep the others from being refreshed."""
    try:
        yield
    except SourceError as error:
        common.show(render_error(error, str(path)), err=True)
        failures.append(path)


def _changes(file: Path, pictures: dict[Path, bytes]) -> list[tuple[Path, bytes, bytes]]:
    """The old and new bytes of `file` and its pictures, where they differ. `pictures` gathers those of all files."""
    from movenext.commands.directives import block_of
    from movenext.views.markdown.document import Document

    old = folder.read(file) or b""
    if b"movenext" not in old.replace(b"\0", b""):
        return []
    document, blocks, changes = Document(old), {}, []
    problems: list[Diagnostic] = []
    for directive in document.directives:
        try:
            block = block_of(directive, document, file.parent)
            if block.picture:
                path, drawn = block.picture
                if pictures.setdefault(folder.inside(path), drawn) != drawn:
                    raise document.error_at(directive.line, f"another directive draws a different picture into {path}")
                changes.append((path, folder.read(path) or b"", drawn))
            blocks[directive] = block.lines
        except SourceError as error:
            problems += error.diagnostics
    if problems:
        raise SourceError(*dict.fromkeys(problems))
    if folder.read(file) != old:
        raise SourceError(Diagnostic("this file was changed while its blocks were being made; run docs again"))
    changes.append((file, old, document.with_blocks(blocks)))
    return [change for change in dict.fromkeys(changes) if change[1] != change[2]]


def _diff(path: Path, old: bytes, new: bytes) -> str:
    from difflib import unified_diff

    if path.suffix.lower() == ".png":
        return safe(f"{path.as_posix()}: the picture is {'stale' if old else 'missing'}")
    before, after = ([line.decode(errors="replace") for line in data.splitlines()] for data in (old, new))
    name = path.as_posix()
    lines = list(unified_diff(before, after, name, f"{name} (refreshed)", lineterm=""))
    return safe("\n".join(lines or [f"{name}: the line endings of a generated block differ from its directive's"]))

"""Running a Markdown directive. It is a command line, which that very command parses and runs."""

import io
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from xml.etree import ElementTree

import click
from msgspec import Struct
from msgspec.structs import replace

from movenext.commands import common, diagram, explain, lower, run
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.views.diagrams import PICTURES, checked_format, png
from movenext.views.markdown import folder
from movenext.views.markdown.document import Directive, Document, Fence, fenced, image

_COMMANDS = {"diagram": diagram.command, "lower": lower.command, "explain": explain.command, "run": run.command}
_REFUSED = ("check", "html")
_COLUMNS = "100"
_PICTURE_MARKS = {"svg": b'class="movenext-diagram"', "png": png.MARK}


class Block(Struct, frozen=True):
    lines: list[str]
    picture: tuple[Path, bytes] | None = None
    """The file that the lines show."""


class _DirectiveError(Exception):
    pass


def block_of(directive: Directive, document: Document, base: Path) -> Block:
    """Paths are relative to `base`. A `SourceError` has its place in `document`."""
    try:
        return _block(directive, document, base)
    except click.ClickException as error:
        raise document.error_at(directive.line, error.format_message()) from None
    except _DirectiveError as error:
        raise document.error_at(directive.line, str(error)) from None


def _block(directive: Directive, document: Document, base: Path) -> Block:
    context = _parsed(directive.command_line)
    options = context.params
    file, *others = options.get("paths") or [options.get("file", "-")]
    if others:
        raise _DirectiveError("a directive names one file")
    fence = directive.fence if file == "-" else None
    if file == "-" and not fence:
        raise _DirectiveError("there is no C# fence above this directive; add one, or name a .cs file or example:NAME")
    if file == "-" and directive.unlabelled:
        raise _DirectiveError(
            f"the code on line {directive.unlabelled} is nearer than the C# fence that this directive would run, but "
            "does not say its language; put it in a fence marked csharp, or text if it is not what should run"
        )
    with _blaming_the_directive():
        language = "json" if options.get("as_json") else "text"
        picture = None
        if context.command is diagram.command:
            language = checked_format(options["kind"], diagram.format_for(options["output"], options["format"]))
            picture = _picture_path(options["output"], language, base)
            options |= {"format": "svg" if picture else language, "output": None}
        elif context.command is lower.command and not (options["as_json"] or options["side_by_side"]):
            language = "csharp"
        context.obj = common.Embedded(
            fence.text if fence else common.read_source(_located(file, base), options["limits"])
        )
    try:
        text = _output_of(context, with_remarks=language == "text")
    except SourceError as error:
        found = (_placed(each, directive, document, fence, file) for each in error.diagnostics)
        raise SourceError(*found) from None
    if picture is None:
        return Block(fenced("json" if language == "perfetto" else language, text))
    title = ElementTree.fromstring(text).findtext("{*}title", "")
    with _blaming_the_directive():
        return Block(image(title, picture.as_posix()), (base / picture, _picture(base / picture, text, language)))


def _picture(path: Path, svg: str, format: str) -> bytes:
    """What the file should hold, which is what it does hold if that shows the same."""
    present = folder.read(path) or b""
    if format == "png":
        return present if png.shows(present, svg) else png.rendered(svg)
    # Git may have given the picture Windows line endings.
    return present if present.replace(b"\r\n", b"\n") == svg.encode() else svg.encode()


def _parsed(command_line: str) -> click.Context:
    try:
        name, *arguments = shlex.split(command_line) or [""]
    except ValueError as error:
        raise _DirectiveError(f"cannot read this directive: {str(error).lower()}") from None
    if name not in _COMMANDS:
        raise _DirectiveError(f"a directive runs one of {', '.join(_COMMANDS)}; {name!r} is none of them")
    if "\0" in command_line or "\ufffd" in command_line:
        raise _DirectiveError("this directive holds a byte that is not text")
    context = _COMMANDS[name].make_context(name, arguments, help_option_names=[])
    for option in _REFUSED:
        if context.params.get(option):
            raise _DirectiveError(f"--{option} cannot be used in a directive")
    return context


def _located(file: str, base: Path) -> str:
    if file.startswith("example:"):
        return file
    real = folder.inside(base / file)
    if real.suffix.lower() != ".cs":
        raise _DirectiveError(f"{file} is not a .cs file; a directive names one, or example:NAME")
    if not real.is_file():
        raise _DirectiveError(f"there is no file {base / file}; a path starts from the Markdown file's folder")
    return str(real)


def _picture_path(output: Path | None, format: str, base: Path) -> Path | None:
    """The only file that a directive may write is a picture, and the only one that it may replace is one of ours."""
    if output is None:
        if format in PICTURES:
            raise _DirectiveError(f"Markdown shows a picture only from a file of its own; add -o NAME.{format}")
        return None
    if format not in PICTURES or folder.inside(base / output).suffix.lower() != f".{format}" or output.is_absolute():
        raise _DirectiveError(
            "in a directive, -o takes the relative path of an .svg or .png file, which is of that format"
        )
    if (present := folder.read(base / output)) and _PICTURE_MARKS[format] not in present:
        raise _DirectiveError(f"{output} was not drawn by movenext, so it is not replaced")
    return output


@contextmanager
def _blaming_the_directive() -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        raise _DirectiveError(error.diagnostics[0].message) from None


def _output_of(context: click.Context, with_remarks: bool) -> str:
    """What the command prints to a pipe. Its remarks on standard error would spoil a block that is not plain text."""
    printed, remarks = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", "\n") for _ in range(2))
    with redirect_stdout(printed), redirect_stderr(remarks), _fixed_width(), context:
        context.command.invoke(context)
    parts = (stream.detach().getvalue().decode() for stream in ([printed, remarks] if with_remarks else [printed]))
    return "\n".join(part.removesuffix("\n") for part in parts if part)


@contextmanager
def _fixed_width() -> Iterator[None]:
    before = os.environ.get("COLUMNS")
    os.environ["COLUMNS"] = _COLUMNS
    try:
        yield
    finally:
        del os.environ["COLUMNS"]
        os.environ.update({"COLUMNS": before} if before else {})


def _placed(found: Diagnostic, directive: Directive, document: Document, fence: Fence | None, file: str) -> Diagnostic:
    """A mistake in a fence is shown where it stands, and any other at the directive."""
    is_in_code = found.source_line is not None and (found.cause, found.line, found.column) != ("input", 1, 1)
    if fence and is_in_code and found.source_line is not None:
        line = min(fence.line + found.line - 1, len(document.lines))
        text = document.lines[line - 1].rstrip("\r\n")
        margin = len(text) - len(found.source_line) if text.endswith(found.source_line) else 0
        return replace(found, line=line, column=found.column + margin, source_line=text)
    message = f"{file}:{found}" if is_in_code else found.message
    return document.error_at(directive.line, message).diagnostics[0]

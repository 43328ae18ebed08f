"""The arguments, options and output that commands share."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click
import msgspec

from movenext.options import DEFAULT_CORES, HOST_NAMES, MAX_CORES, Options
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.limits import Limits
from movenext.views.terminal.text import safe, wrapped

if TYPE_CHECKING:
    from movenext.pipeline import Snippet

Command = TypeVar("Command", bound=Callable[..., Any])

FOUND_A_FAULT = 1
CANNOT_HANDLE = 2
ASSUMED = "  Assumed: "
_WIDEST_CHARACTER = 4
"""Bytes, in any encoding."""


def _read_limits(_context: click.Context, _parameter: click.Parameter, settings: tuple[str, ...]) -> Limits:
    limits = {}
    for setting in settings:
        name, _, number = setting.replace("-", "_").partition("=")
        # Messages write a limit with commas.
        number = number.replace(",", "")
        if name not in Limits.__struct_fields__ or not number.isdecimal():
            names = ", ".join(Limits.__struct_fields__).replace("_", "-")
            raise click.BadParameter(f"{setting!r} is not NAME=NUMBER, where NAME is one of {names}")
        limits[name] = number
    try:
        return Limits(**{name: int(number) for name, number in limits.items()})
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _remember(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """For the options that only this module acts on."""
    context.meta[f"{__name__}.{parameter.name}"] = value
    return value


def _remembered(name: str) -> Any:
    return click.get_current_context().meta.get(f"{__name__}.{name}")


def _files_read() -> list[str]:
    files: list[str] = click.get_current_context().meta.setdefault(f"{__name__}.files_read", [])
    return files


def _complete_file(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from movenext import examples

    if typed.startswith("example:"):
        return [f"example:{name}" for name in examples.names() if f"example:{name}".startswith(typed)]
    return [CompletionItem(typed, type="file")]


encoding_option = click.option(
    "--encoding", metavar="NAME", expose_value=False, callback=_remember, help="That of FILE.  [default: detected]"
)
json_option = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, callback=_remember, help="Print the result as JSON."
)
check_option = click.option("--check", is_flag=True, help="Exit with 1 on a deadlock, exception, limit or finding.")
debug_option = click.option("--debug", is_flag=True, help="Lower as a Debug build does.")
limit_option = click.option(
    "--limit", "limits", multiple=True, metavar="NAME=N", callback=_read_limits, help="Raise a limit, such as steps."
)
library_option = click.option(
    "--library", is_flag=True, help="Also ask whether each public async method would deadlock a caller that blocks."
)
strict_option = click.option("--strict", is_flag=True, help="In whole files, also report what may be deliberate.")
_entry_option = click.option("--entry", metavar="METHOD", help="The method to call.  [default: inferred]")
_schedule_option = click.option("--schedule", metavar="TEXT", help="Replay a schedule from `explore` or `explain`.")
_RUN_OPTIONS = (
    click.option("--host", type=click.Choice(HOST_NAMES), help="Where the code runs.  [default: inferred]"),
    click.option("--framework", metavar="NAME", help="Such as wpf or unity; it sets the host.  [default: inferred]"),
    _entry_option,
    click.option(
        "--cores", type=click.IntRange(1, MAX_CORES), metavar="N", help=f"Processors.  [default: {DEFAULT_CORES}]"
    ),
    click.option(
        "--assume",
        multiple=True,
        metavar="WHAT=HOW",
        help="Set a guess, as in 4:9=true, or what an undeclared call does: "
        "NAME=250ms, cpu:200ms, blocks:200ms, sync, throws, captures or never.",
    ),
    _schedule_option,
    debug_option,
    limit_option,
)


def file_argument(command: Command) -> Command:
    return click.argument("file", default="-", shell_complete=_complete_file)(encoding_option(command))


def paths_argument(command: Command) -> Command:
    argument = click.argument("paths", nargs=-1, metavar="[PATH]...", shell_complete=_complete_file)
    return argument(encoding_option(command))


def files_argument(command: Command) -> Command:
    argument = click.argument("files", nargs=-1, metavar="[FILE]...", shell_complete=_complete_file)
    return argument(encoding_option(command))


def host_options(command: Command) -> Command:
    """As `run_options`, without those that choose one run."""
    for option in reversed(_RUN_OPTIONS):
        command = command if option in (_entry_option, _schedule_option) else option(command)
    return command


def run_options(command: Command) -> Command:
    """The options of every command that runs code. They arrive as keywords that `Options` takes."""
    for option in reversed(_RUN_OPTIONS):
        command = option(command)
    return command


def read_source(file: str, limits: Limits, what: str = "C#") -> str:
    """`file` is a path, `-` for standard input, or `example:NAME`."""
    if file.startswith("example:"):
        from movenext.examples import example

        return example(file.removeprefix("example:")).source
    from movenext.source.decode import decode

    if file == "-" and sys.stdin is None:
        raise SourceError(Diagnostic("there is no standard input; name a file"))
    if file == "-" and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        click.echo(f"Paste {what}, then press {end} on a line of its own.", err=True)
    _files_read().append(file)
    most = limits.source_size * _WIDEST_CHARACTER
    try:
        with click.open_file(file, "rb") as stream:
            data = stream.read(most + 1)
    except OSError as error:
        # Windows calls opening a folder a matter of permission.
        why = "it is a folder; name a file in it" if os.path.isdir(file) else error.strerror
        raise SourceError(Diagnostic(f"cannot read this file: {why}")) from None
    if len(data) > most:
        raise SourceError(Diagnostic(f"this file passes {limits.describe('source_size')}", cause="limit"))
    text, guess = decode(data, chosen_encoding())
    if guess:
        show(
            wrapped(f"{_named(file)} is not Unicode, and was read as {guess} (--encoding changes that).", ASSUMED),
            err=True,
        )
    return text


def chosen_encoding() -> str | None:
    encoding: str | None = _remembered("encoding")
    return encoding


def _named(file: str) -> str:
    return "<stdin>" if file == "-" else file


class Embedded(msgspec.Struct, frozen=True):
    """As the object of a command's context: the text that stands for FILE. Whoever supplied it reports its errors."""

    text: str


@contextmanager
def opened(file: str = "-", *others: str, as_files: bool = False, **options: Any) -> Iterator[Snippet]:
    """The snippet at these paths. A `SourceError` inside the block is reported against them, and ends the command."""
    from movenext.pipeline import Snippet

    chosen = Options(**options)
    if embedded := click.get_current_context().find_object(Embedded):
        yield Snippet(embedded.text, chosen)
        return
    with reporting_against(file):
        as_files |= (chosen.entry or "").startswith(f"{Path(file).as_posix()}:")
        if "paths" in click.get_current_context().params and (as_files or others or _is_project(Path(file))):
            yield _excerpt([Path(each) for each in (file, *others)], chosen)
        else:
            yield Snippet(read_source(file, chosen.limits), chosen)


def _is_project(path: Path) -> bool:
    return os.path.isdir(path) or path.suffix.lower() in (".csproj", ".sln", ".slnx")


def _excerpt(paths: list[Path], options: Options) -> Snippet:
    from movenext.analysis.check import excerpt_to_show
    from movenext.commands.progress import status_line

    with status_line() as status:
        excerpt, problems = excerpt_to_show(paths, options, chosen_encoding(), status)
    _files_read().extend(filter(None, excerpt.files))
    show_problems(problems)
    return excerpt


@contextmanager
def reporting_against(file: str) -> Iterator[None]:
    from movenext.pipeline import StoppedRunError

    try:
        yield
    except SourceError as error:
        if isinstance(error, StoppedRunError) and not _remembered("as_json"):
            show_output(error.stdout)
        _fail(error, _named(file))


def fail_on(error: Exception) -> NoReturn:
    """Ends a command on an exception that it let through."""
    if isinstance(error, click.ClickException):
        if _remembered("as_json"):
            show_json(SourceError(Diagnostic(error.format_message(), cause="usage")).to_json())
        raise error
    if isinstance(error, OSError):
        _fail(SourceError(Diagnostic(str(error), cause="usage")), "", may_print=False)
    _fail(error if isinstance(error, SourceError) else SourceError.of_fault(error), "")


def _show_error(error: SourceError, file: str) -> None:
    from movenext.views.terminal.errors import render_error

    show(render_error(error, file), err=True)


def _fail(error: SourceError, file: str, may_print: bool = True) -> NoReturn:
    _show_error(error, file)
    if may_print and _remembered("as_json"):
        show_json(error.to_json() | {"file": file or None})
    raise click.exceptions.Exit(CANNOT_HANDLE) from None


def uses_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def show(text: str, *, err: bool = False) -> None:
    click.echo(text, err=err, nl=not text.endswith("\n"), color=False if os.environ.get("NO_COLOR") else None)


def show_output(stdout: str) -> None:
    """What the program printed, with nothing added unless the shell's prompt would follow it on the same line."""
    if sys.stdout.isatty():
        click.echo(safe(stdout), nl=stdout[-1:] not in ("", "\n"))
    else:
        click.echo("\r".join(map(safe, stdout.split("\r"))), nl=False)


def show_problems(problems: list[Diagnostic]) -> None:
    """The files that were passed over."""
    if problems:
        _show_error(SourceError(*problems), "")


def show_json(result: Any) -> None:
    import json

    click.echo(json.dumps(msgspec.to_builtins(result), indent=2))


def write_output(path: Path, content: str | bytes, format: str) -> None:
    """`format` is a key of `files.FORMATS`."""
    from movenext.views import files

    data = content.encode() if isinstance(content, str) else content
    files.write_as(format, path, data, _files_read())

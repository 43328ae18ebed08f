"""The `movenext` command. Each subcommand is a module of `commands`, imported only when it is used."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from movenext.platform.tuning import tuned

_COMMANDS = (
    "explain",
    "check",
    "stack",
    "lower",
    "run",
    "step",
    "diagram",
    "explore",
    "load",
    "docs",
    "serve",
    "examples",
)
# What a shell reports for SIGINT and SIGPIPE. Click would exit with 1, which here means that `--check` found a fault.
_INTERRUPTED = 130
_NOBODY_READS = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"movenext.commands.{cmd_name}").command
        return command

    @tuned()
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.exceptions.Exit:
            raise
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(_INTERRUPTED)
        except BrokenPipeError:
            # Python flushes standard output once more on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(_NOBODY_READS)
        except Exception as error:
            from movenext.commands.common import fail_on

            fail_on(error)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="movenext", prog_name="movenext")
def cli() -> None:
    """Paste C#. See the state machine it becomes, watch it run thread by thread, and learn why it hangs.

    FILE is a path, - or nothing for standard input, or example:NAME. PATH may also be a folder, a .csproj or a
    solution, and there may be several.

    \b
    Example:
      movenext explain example:ui-deadlock
    """


@tuned()
def main() -> None:
    # A stream that was closed is None.
    sys.stdout = sys.stdout or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    status = None

    # Registered first, so it runs after the exit handlers of whatever the command imports.
    @atexit.register
    def skip_teardown() -> None:
        """Freeing every module and object takes as long as compiling a paste, and the system does it at once."""
        if isinstance(status, int):
            with suppress(OSError):  # The ordinary exit then reports it.
                for stream in filter(None, (sys.stdout, sys.stderr)):
                    stream.flush()
                os._exit(status)

    try:
        cli(prog_name="movenext")
    except SystemExit as ending:
        status = ending.code
        # Or else leaving `tuned` would start a collection of all that was allocated.
        gc.freeze()
        raise

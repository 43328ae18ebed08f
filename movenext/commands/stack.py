"""`movenext stack`"""

from pathlib import Path

import click

from movenext.commands import common
from movenext.source.limits import Limits


@click.command("stack")
@click.argument("trace", default="-")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
@common.encoding_option
@common.limit_option
@common.json_option
def command(trace: str, paths: tuple[Path, ...], limits: Limits, as_json: bool) -> None:
    """Put a stack trace or dumpasync output in the terms of the source.

    TRACE is a file, or - for standard input. With the source's files, folders or projects, each frame
    gets its declaration, and each state its await.

    \b
    Example:
      movenext stack hang.txt src
    """
    from movenext.stacks import stack
    from movenext.views.terminal.stack import render_stack

    with common.reporting_against(trace):
        result = stack(common.read_source(trace, limits, "the trace"), paths, limits, common.chosen_encoding())
    common.show_problems(result.problems)
    if as_json:
        common.show_json(result.to_json())
    else:
        common.show(render_stack(result))

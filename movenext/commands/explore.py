from typing import Any

import click

from movenext.commands import common
from movenext.commands.progress import status_line


@click.command("explore", short_help="List every distinct result that some schedule gives.")
@common.paths_argument
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=10,
    show_default=True,
    metavar="N",
    help="How long to search.",
)
@common.check_option
@common.json_option
@common.run_options
def command(paths: tuple[str, ...], seconds: float, check: bool, as_json: bool, **options: Any) -> None:
    """Run FILE under other orders of threads, timers and I/O, and list each distinct outcome and output.

    Each comes with a schedule that --schedule replays in run, step, diagram and explain. Ctrl-C reports what has
    been found so far.

    \b
    Example:
      movenext explore example:lost-update
    """
    from movenext.analysis.search.exploration import Interrupted, Progress, explore
    from movenext.views.terminal.exploration import render_exploration

    if options["schedule"]:
        raise click.UsageError("explore tries every schedule; to replay one, give --schedule to run or step")
    with common.opened(*paths, **options) as snippet, status_line() as status:

        def report(so_far: Progress) -> None:
            found = f"schedules: {so_far.schedules:,}, results: {so_far.results:,}"
            status(f"Searching for {so_far.seconds:.0f} of {seconds:g} s (Ctrl-C stops). So far, {found}")

        try:
            exploration = explore(snippet, seconds, report)
        except Interrupted as interrupted:
            exploration = interrupted.exploration
        status("")
        if as_json:
            common.show_json(exploration.to_json())
        else:
            common.show(render_exploration(exploration))
    if check and any(result.outcome != "completed" for result in exploration.results):
        raise click.exceptions.Exit(common.FOUND_A_FAULT)

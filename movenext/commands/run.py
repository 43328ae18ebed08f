from typing import Any

import click

from movenext.commands import common
from movenext.views.terminal.text import safe, wrapped


@click.command("run", short_help="Print the program's output, then how it ended.")
@common.paths_argument
@click.option("--trace", is_flag=True, help="Also tell each scheduling event, with its reason.")
@common.check_option
@common.json_option
@common.run_options
def command(paths: tuple[str, ...], trace: bool, check: bool, as_json: bool, **options: Any) -> None:
    """Run FILE on the modeled runtime. Its output goes to standard output, and how it ended to standard error.

    \b
    Example:
      movenext run example:no-new-thread --trace
    """
    from movenext.results import RunResult
    from movenext.views.terminal.run import render_ending, render_trace

    with common.opened(*paths, **options) as snippet:
        run = RunResult(snippet)
        if as_json:
            common.show_json(run.to_json(trace))
        else:
            if trace:
                common.show(render_trace(run.trace))
                if run.trace_cut:
                    common.show(f"The trace stops here, where {run.trace_cut}.", err=True)
            else:
                common.show_output(run.stdout)
                if run.stderr:
                    common.show(safe(run.stderr), err=True)
            common.show(render_ending(run.record), err=True)
            for assumption in run.assumptions:
                common.show(wrapped(assumption, common.ASSUMED), err=True)
    if check and run.outcome != "completed":
        raise click.exceptions.Exit(common.FOUND_A_FAULT)

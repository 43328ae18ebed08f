from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from movenext.commands import common
from movenext.commands.progress import status_line

if TYPE_CHECKING:
    from movenext.analysis.load import LoadReport


@click.command("load", short_help="Show latency and threads under many requests.")
@common.files_argument
@click.option("--requests", type=click.IntRange(1), default=100, show_default=True, metavar="N", help="How many calls.")
@click.option("--rate", type=float, metavar="N", help="Calls a second.  [default: all at once]")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Also draw it, as SVG."
)
@common.json_option
@common.run_options
def command(
    files: tuple[str, ...], requests: int, rate: float | None, output: Path | None, as_json: bool, **options: Any
) -> None:
    """Send many requests into each FILE's handler or endpoint, and compare latency, threads and bottlenecks.

    \b
    Example:
      movenext load example:starvation example:starvation-fixed --requests 500
    """
    from movenext.views.load.terminal import render_load

    if options["schedule"]:
        raise click.UsageError("a load always follows the default schedule, so it takes no --schedule")
    if output and output.suffix.lower() != ".svg":
        raise click.UsageError(f"the picture is an SVG, so its name must end in .svg, unlike {output.name!r}")
    reports = [("<stdin>" if file == "-" else file, _report(file, requests, rate, options)) for file in files or ("-",)]
    if output:
        from movenext.views.load.picture import draw_load

        common.write_output(output, draw_load(reports), "svg")
    if as_json:
        listed = [{"file": name} | report.to_json() for name, report in reports]
        common.show_json(listed if listed[1:] else listed[0])
    else:
        common.show(render_load(reports))


def _report(file: str, requests: int, rate: float | None, options: dict[str, Any]) -> LoadReport:
    from movenext.analysis.load import Progress, load

    with common.opened(file, **options) as snippet, status_line() as status:

        def show(so_far: Progress) -> None:
            status(f"{so_far.ended:,} of {requests:,} ended, at {so_far.elapsed_ms:,} ms of modeled time: {file}")

        return load(snippet, requests, rate, show)

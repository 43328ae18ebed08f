"""`movenext check`"""

from __future__ import annotations

import os
import shlex
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from movenext.commands import common
from movenext.commands.progress import status_line
from movenext.options import Options

if TYPE_CHECKING:
    from movenext.analysis.check.report import Finding


@click.command("check", short_help="Run every entry of a project, and list the findings.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
@click.option("--format", type=click.Choice(["text", "msbuild", "sarif"]), default="text", show_default=True)
@click.option("--ignore", multiple=True, metavar="FINDING", help="Leave out this kind of finding.")
@click.option("--verbose", is_flag=True, help="Also list what was passed over or not reached.")
@click.option("-j", "--jobs", type=click.IntRange(1, 61), metavar="N", help="Processes.  [default: one for each core]")
@common.library_option
@common.strict_option
@common.host_options
@common.encoding_option
@common.json_option
def command(
    paths: tuple[Path, ...],
    format: str,
    ignore: tuple[str, ...],
    verbose: bool,
    jobs: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Run every entry point in these files, folders, projects or solutions, and print a line for each finding.

    It needs no build and no restore, and exits with 1 on a finding, or else with 2 if a file could not be read.
    The comment // movenext: ignore FINDING silences one line.

    \b
    Example:
      movenext check src
    """
    from movenext.analysis.check import Check
    from movenext.views.check import lines, sarif

    paths, chosen = paths or (Path(),), Options(**options)

    def command_for(finding: Finding) -> str:
        words = ["movenext", "explain", *check.paths_to_explain, "--entry", finding.entry, *_repeated(chosen)]
        words += [word for assumption in finding.assume for word in ("--assume", assumption)]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    with status_line() as status:
        check = Check(paths, chosen, ignore, common.chosen_encoding(), status)
        report = check.report(jobs)
    common.show_problems(report.problems)
    if as_json:
        common.show_json(report.to_json())
    elif format == "sarif":
        common.show_json(sarif.sarif(report, command_for))
    elif format == "msbuild":
        common.show(lines.render_msbuild(report, command_for))
    else:
        common.show(lines.render_text(report, command_for, verbose))
    if report.findings:
        raise click.exceptions.Exit(common.FOUND_A_FAULT)
    if report.unread_files:
        raise click.exceptions.Exit(common.CANNOT_HANDLE)


def _repeated(options: Options) -> list[str]:
    """The options that `explain` needs too, to see what `check` saw."""
    given = {"host": options.host, "framework": options.framework, "cores": options.cores}
    given["encoding"] = common.chosen_encoding()
    words = [word for name, value in given.items() if value for word in (f"--{name}", str(value))]
    words += [word for assumption in options.assume for word in ("--assume", assumption)]
    return words + [f"--{flag}" for flag in ("debug", "library", "strict") if getattr(options, flag)]

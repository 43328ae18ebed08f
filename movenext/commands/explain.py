"""`movenext explain`"""

from pathlib import Path
from typing import Any

import click

from movenext.commands import common


@click.command("explain")
@common.file_argument
@common.run_options
@common.json_option
@common.check_option
@click.option(
    "--verbose", is_flag=True, help="List every guess and assumption, not only those that the answer turns on."
)
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Also write it as one page."
)
def command(file: str, as_json: bool, check: bool, verbose: bool, html: Path | None, **options: Any) -> None:
    """Say how the code ends and why, with fixes that were run.

    \b
    Example:
      movenext explain example:ui-deadlock
    """
    from movenext.analysis.explain import explain
    from movenext.views.terminal.explanation import render_explanation

    with common.opened(file, **options) as snippet:
        explanation = explain(snippet)
        if html:
            from movenext.views.web.page import export

            common.write_output(html, export(snippet), "html")
    if as_json:
        common.show_json(explanation.to_json())
    else:
        common.show(render_explanation(explanation, verbose))
    if check and explanation.has_fault:
        raise click.exceptions.Exit(common.FOUND_A_FAULT)

"""`movenext explain`"""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from movenext.commands import common

if TYPE_CHECKING:
    from movenext.analysis.report import Explanation
    from movenext.pipeline import Snippet


@click.command("explain")
@common.paths_argument
@common.run_options
@common.library_option
@common.strict_option
@common.json_option
@common.check_option
@click.option(
    "--verbose", is_flag=True, help="List every guess and assumption, not only those that the answer turns on."
)
@click.option("--diff", is_flag=True, help="Print only the first fix, as a patch for git apply.")
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Also write it as one page."
)
def command(
    paths: tuple[str, ...], as_json: bool, check: bool, verbose: bool, diff: bool, html: Path | None, **options: Any
) -> None:
    """Say how the code ends and why, with fixes that were run.

    \b
    Example:
      movenext explain example:ui-deadlock
    """
    from movenext.analysis.explain import explain
    from movenext.views.terminal.explanation import render_explanation

    with common.opened(*paths, as_files=diff, **options) as snippet:
        explanation = explain(snippet)
        if html:
            from movenext.views.web.page import export

            common.write_output(html, export(snippet.as_listing()), "html")
    if diff:
        click.echo(_patch(explanation, snippet), nl=False)
    elif as_json:
        common.show_json(explanation.to_json())
    else:
        common.show(render_explanation(explanation, verbose))
    if check and explanation.has_fault:
        raise click.exceptions.Exit(common.FOUND_A_FAULT)


def _patch(explanation: Explanation, snippet: Snippet) -> bytes:
    """In the encoding of each file, since `git apply` compares bytes."""
    from movenext.analysis.fixes.diffs import relative

    fix = next((fix for finding in explanation.findings for fix in finding.fixes), None)
    if fix is None:
        common.show("There is no fix to print.", err=True)
        return b""
    patches = re.split(r"(?m)^(?=--- a/.*\n\+\+\+ b/)", fix.diff)[1:]
    encodings = {relative(path): encoding for path, encoding in snippet.encodings.items()}
    parts = [each.split("\n", 2) for each in patches]
    return b"".join(f"{old}\n{new}\n".encode() + rest.encode(encodings[old[6:].rstrip()]) for old, new, rest in parts)

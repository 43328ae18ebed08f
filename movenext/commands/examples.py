import click

from movenext import examples
from movenext.commands.common import json_option, show, show_json
from movenext.source.diagnostics import SourceError
from movenext.views.terminal.text import wrapped


@click.command("examples", short_help="List the gallery, or print one example.")
@click.argument("name", required=False, shell_complete=lambda _c, _p, typed: _names_starting(typed))
@json_option
def command(name: str | None, as_json: bool) -> None:
    """List the gallery, or print the example NAME. Any other command takes one as example:NAME.

    \b
    Example:
      movenext examples ui-deadlock
    """
    if name is None and as_json:
        show_json(examples.gallery())
    elif name is None:
        width = max(map(len, examples.names())) + 2
        show("\n".join(wrapped(example.title, example.name.ljust(width)) for example in examples.gallery()))
    else:
        try:
            example = examples.example(name.removeprefix("example:"))
        except SourceError as error:
            raise click.UsageError(error.diagnostics[0].message) from None
        if as_json:
            show_json(example)
        else:
            show(example.source)


def _names_starting(typed: str) -> list[str]:
    return [name for name in examples.names() if name.startswith(typed)]

import click

from movenext.commands import common
from movenext.printing import NameStyle, Printed
from movenext.source.limits import Limits
from movenext.views.terminal import code
from movenext.views.terminal.text import safe, screen_width


@click.command("lower", short_help="Print the state machine as C#.")
@common.file_argument
@common.debug_option
@click.option(
    "--names",
    type=click.Choice(["legal", "roslyn"]),
    default="legal",
    show_default=True,
    help="Readable names that compile, or the ones seen in stack traces.",
)
@click.option("--method", metavar="NAME", help="Show only this method.")
@click.option("--annotate", is_flag=True, help="Say what each state and field is for, in comments.")
@click.option("--side-by-side", is_flag=True, help="Show each source line beside what it became.")
@click.option("--passes", is_flag=True, help="Show the code after each pass that changed it.")
@common.json_option
@common.limit_option
def command(
    file: str,
    debug: bool,
    names: NameStyle,
    method: str | None,
    annotate: bool,
    side_by_side: bool,
    passes: bool,
    as_json: bool,
    limits: Limits,
) -> None:
    """Print FILE with each async function and iterator as the state machine that Roslyn makes of it.

    \b
    Example:
      movenext lower example:state-machine --annotate
    """
    from movenext.results import Lowering

    with common.opened(file, debug=debug, limits=limits) as snippet:
        result = snippet.print(names, annotate, method)
        stages = snippet.print_passes(names, annotate, method) if passes else []

    def rendered(printed: Printed) -> str:
        if side_by_side:
            return code.side_by_side(snippet.source.lines, printed, screen_width())
        return code.highlighted(printed.text) if common.uses_colour() else safe(printed.text)

    if as_json:
        listed = {"passes": [{"name": name, "text": printed.text} for name, printed in stages]} if passes else {}
        common.show_json(Lowering(snippet, result).to_json() | listed)
        return
    for name, printed in stages:
        common.show(f"{click.style(f'// After the pass: {name}', bold=True)}\n\n{rendered(printed).rstrip()}\n\n")
    if not stages:
        common.show(rendered(result))
    for note in snippet.unit.paste.notes:
        common.show(f"Tidied line {note.line}: {safe(note.message)}", err=True)
    if not result.machines:
        common.show("There is no async function or iterator here, so there is no state machine.", err=True)

import sys
from pathlib import Path
from typing import Any

import click

from movenext.commands import common
from movenext.views.diagrams import EXTENSIONS, KINDS, checked_format, draw


def format_for(output: Path | None, format: str | None) -> str | None:
    """`--format` wins, so that any name of file can be used."""
    if format or not output:
        return format
    if output.suffix.lower() not in EXTENSIONS:
        known = ", ".join(f"{extension} is {name}" for extension, name in EXTENSIONS.items())
        raise click.UsageError(f"the name {output.name!r} does not tell the format ({known}); add --format")
    return EXTENSIONS[output.suffix.lower()]


@click.command("diagram", short_help="Draw the state machine, or the run.")
@common.paths_argument
@click.option("--kind", type=click.Choice(list(KINDS)), default="states", show_default=True, help="What to draw.")
@click.option(
    "--format",
    type=click.Choice(list(dict.fromkeys(EXTENSIONS.values()))),
    help="[default: from the extension of OUT, else the kind's first]",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT", help="Write to a file.")
@click.option("--method", metavar="NAME", help="For states: draw only this function's machine.")
@click.option("--title", metavar="TEXT", help="A title of your own.")
@click.option("--with-source", is_flag=True, help="For svg and png: set the numbered source beside the picture.")
@common.run_options
def command(
    paths: tuple[str, ...],
    kind: str,
    format: str | None,
    output: Path | None,
    method: str | None,
    title: str | None,
    with_source: bool,
    **options: Any,
) -> None:
    """Draw FILE's state machines, or what happens when it runs.

    \b
      states    each await, its fast path, loops and exits    mermaid, svg, png, dot
      sequence  calls, posts and resumptions, in turn         mermaid, svg, png
      timeline  a lane for each thread, over modeled time     svg, png, perfetto
      waits     who waits for whom at a hang                  mermaid, svg, png, dot

    \b
    Example:
      movenext diagram example:ui-deadlock --kind timeline -o deadlock.svg
    """
    from movenext.views.diagrams import png

    format = format_for(output, format)
    if format == "png" and not output and sys.stdout.isatty():
        raise click.UsageError("a terminal cannot show a PNG; add -o NAME.png")
    with common.opened(*paths, **options) as snippet:
        text = draw(
            snippet.as_listing() if with_source else snippet,
            kind,
            format,
            method=method,
            title=title,
            with_source=with_source,
        )
        # As bytes, since an SVG is UTF-8 whatever the console is.
        data = png.rendered(text) if format == "png" else text.encode()
        if output:
            common.write_output(output, data, checked_format(kind, format))
        else:
            click.echo(data, nl=False)

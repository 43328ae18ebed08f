import errno
import threading

import click

from movenext.commands import common
from movenext.source.limits import Limits

_DEFAULT_PORT = 8642


@click.command("serve", short_help="Open the playground in a browser.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=_DEFAULT_PORT, show_default=True, help="0 takes any free port."
)
@click.option("--no-open", is_flag=True, help="Only print the address.")
@common.limit_option
def command(port: int, no_open: bool, limits: Limits) -> None:
    """Serve the playground to this computer only, until Ctrl-C.

    \b
    Example:
      movenext serve --port 9000 --no-open
    """
    import webbrowser

    from movenext.examples import gallery
    from movenext.views.web.page import served_playground
    from movenext.views.web.pool import Allowance
    from movenext.views.web.server import Playground

    page = served_playground(gallery())
    try:
        server = Playground(page, port, limits, Allowance())
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        common.show(f"movenext: port {port} {why}; choose another with --port, or --port 0 for any free one", err=True)
        raise click.exceptions.Exit(common.CANNOT_HANDLE) from None
    common.show(f"The playground is at {server.url} (Ctrl-C stops it)")
    if not no_open:
        # A text-mode browser does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run_until_stopped()

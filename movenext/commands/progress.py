"""A line on standard error that says how a long job is going, and is gone when the job is."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from movenext.views.terminal.text import safe, screen_width


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives the function that sets the line. It shows only on a terminal, so that logs stay clean."""
    shown = 0

    def show(text: str) -> None:
        nonlocal shown
        if sys.stderr.isatty() and (text or shown):
            text = safe(text)[: screen_width() - 1]
            click.echo(f"\r{text:<{shown}}\r", err=True, nl=False)
            shown = len(text)

    try:
        yield show
    finally:
        show("")

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from movenext.commands import common

if TYPE_CHECKING:
    from movenext.views.stepper import Stepper

_KEYBOARD = "CONIN$" if os.name == "nt" else "/dev/tty"


@click.command("step", short_help="Step through a run, forward and back.")
@common.paths_argument
@click.option("--plain", is_flag=True, help="Take line commands, such as next and back, in place of keys.")
@common.run_options
def command(paths: tuple[str, ...], plain: bool, **options: Any) -> None:
    """Step through FILE, with its source and its state machines side by side. Press ? for the keys.

    Without a terminal it reads line commands from standard input, as --plain does; `help` lists them.

    \b
    Example:
      movenext step example:ui-deadlock
    """
    from movenext.views.stepper import Stepper

    with common.opened(*paths, **options) as snippet:
        stepper = Stepper.of_answer(snippet.as_listing())
    has_commands = paths not in ((), ("-",)) or (sys.stdout.isatty() and _reopen_keyboard())
    if plain or not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        _step_plainly(stepper, has_commands)
    else:
        from movenext.views.stepper.screen import StepperApp

        StepperApp(stepper).run()


def _reopen_keyboard() -> bool:
    """The snippet has used up standard input, so the terminal takes its place. False if there is none."""
    try:
        keyboard = os.open(_KEYBOARD, os.O_RDWR)
    except OSError:
        return False
    os.dup2(keyboard, sys.stdin.fileno())
    os.close(keyboard)
    return True


def _step_plainly(stepper: Stepper, has_commands: bool) -> None:
    from movenext.views.stepper.plain import PlainStepper

    plain = PlainStepper(stepper)
    common.show(plain.opening())
    if not has_commands:
        for step in plain.every_step():
            common.show(step)
        return
    commands = click.open_file("-", errors="replace")
    while not plain.has_quit:
        if sys.stdin.isatty():
            click.echo("step> ", nl=False)
        if not (line := commands.readline()):
            return
        if reply := plain.obey(line):
            common.show(reply)

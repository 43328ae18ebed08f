"""How a run ended, and its trace."""

from collections.abc import Sequence

from click import style

from movenext.trace.events import Event
from movenext.trace.run import Run
from movenext.views.narration import Narrator
from movenext.views.terminal.text import safe, wrapped


def render_ending(run: Run) -> str:
    ending, when = run.ending, f"on {run.host} at {run.elapsed_ms:,} ms of modeled time"
    if run.outcome == "completed":
        status = f", with exit code {run.exit_code}" if run.exit_code else ""
        return style(f"Completed {when}{status}.", fg="green")
    headline = {"deadlock": "Deadlock", "exception": f"Unhandled {run.exception}", "limit": "Stopped"}[run.outcome]
    place = f"line {ending.line}: " if ending.line else ""
    return f"{style(safe(f'{headline} {when}.'), fg='red', bold=True)}\n{wrapped(ending.message, '  ' + place)}"


def render_trace(trace: Sequence[Event]) -> str:
    narrator = Narrator(trace)
    digits = len(str(trace[-1].time)) if trace else 1
    return "\n".join(
        style(f"{event.time:>{digits}} ms  {f'line {event.line}' if event.line else '':<9}", dim=True)
        + safe(narrator.sentence(event))
        for event in trace
    )

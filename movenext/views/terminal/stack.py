"""A stack trace in the terms of the source."""

from click import style

from movenext.stacks.frames import Folded, Frame, Stack
from movenext.views.terminal.text import safe

_WIDEST_NAME = 60
_STATES = {-1: "running, or not yet started", -2: "finished", -3: "not yet started, or being disposed"}


def render_stack(stack: Stack) -> str:
    width = min(_WIDEST_NAME, max((len(_name(frame)) for frame in stack.frames), default=0))
    lines = []
    for row in stack.rows:
        if isinstance(row, Frame):
            lines += _frame(row, width)
        elif isinstance(row, str):
            lines.append(safe(row))
    if folded := sum(row.count for row in stack.rows if isinstance(row, Folded)):
        lines += "", style(f"Left out: {folded:,} frame{'' if folded == 1 else 's'} of async plumbing.", dim=True)
    return "\n".join(lines)


def _frame(frame: Frame, width: int) -> list[str]:
    line = frame.await_line or (frame.reported_line if frame.code else frame.line)
    place = f"{frame.file}:{line}" if line else ""
    if frame.reported_line and not line:
        place = f"line {frame.reported_line}"
    if frame.state is not None:
        place = f"{place}  ({_state(frame.state, is_located=bool(frame.await_line))})".lstrip()
    name = safe(_name(frame))
    lines = [f"  {style(name, bold=bool(frame.line))}{' ' * (width - len(name))}  {safe(place)}".rstrip()]
    if frame.code:
        lines.append(f"      {safe(frame.code)}")
    if frame.mismatch:
        lines.append(style(f"      Does not match the source: {safe(frame.mismatch)}.", fg="yellow"))
    return lines


def _name(frame: Frame) -> str:
    owner = frame.type.rpartition(".")[2]
    names = {
        "lambda": f"lambda in {owner}.{frame.method}",
        "local function": f"{frame.method}, a local function in {owner}",
        "constructor": f"{owner} constructor",
    }
    return names.get(frame.kind, f"{owner}.{frame.method}")


def _state(state: int, is_located: bool) -> str:
    point = "await" if state >= 0 else "yield"
    return _STATES.get(state) or (
        f"stopped at this {point}" if is_located else f"stopped at the {point} of state {state}"
    )

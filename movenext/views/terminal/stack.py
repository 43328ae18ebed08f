"""A stack trace in the terms of the source."""

from click import style

from movenext.stacks.frames import Frame, Stack
from movenext.views.stacks import left_out, line_of, name_of, state_of
from movenext.views.terminal.text import safe

_WIDEST_NAME = 60


def render_stack(stack: Stack) -> str:
    width = min(_WIDEST_NAME, max((len(name_of(frame)) for frame in stack.frames), default=0))
    lines = []
    for row in stack.rows:
        if isinstance(row, Frame):
            lines += _frame(row, width)
        elif isinstance(row, str):
            lines.append(safe(row))
    if remark := left_out(stack):
        lines += "", style(remark, dim=True)
    return "\n".join(lines)


def _frame(frame: Frame, width: int) -> list[str]:
    line = line_of(frame)
    place = f"{frame.file}:{line}" if line else ""
    if frame.reported_line and not line:
        place = f"line {frame.reported_line}"
    if frame.state is not None:
        place = f"{place}  ({state_of(frame)})".lstrip()
    name = safe(name_of(frame))
    lines = [f"  {style(name, bold=bool(frame.line))}{' ' * (width - len(name))}  {safe(place)}".rstrip()]
    if frame.code:
        lines.append(f"      {safe(frame.code)}")
    if frame.mismatch:
        lines.append(style(f"      Does not match the source: {safe(frame.mismatch)}.", fg="yellow"))
    return lines

"""The wording of a stack trace, which the terminal and the page share."""

from movenext.analysis.wording import counted
from movenext.stacks.frames import Folded, Frame, Stack

_STATES = {-1: "running, or not yet started", -2: "finished", -3: "not yet started, or being disposed"}


def name_of(frame: Frame) -> str:
    owner = frame.type.rpartition(".")[2]
    names = {
        "lambda": f"lambda in {owner}.{frame.method}",
        "local function": f"{frame.method}, a local function in {owner}",
        "constructor": f"{owner} constructor",
    }
    return names.get(frame.kind, f"{owner}.{frame.method}")


def state_of(frame: Frame) -> str:
    state, is_located = frame.state, bool(frame.await_line)
    if state is None:
        return ""
    point = "await" if state >= 0 else "yield"
    return _STATES.get(state) or (
        f"stopped at this {point}" if is_located else f"stopped at the {point} of state {state}"
    )


def line_of(frame: Frame) -> int | None:
    """The most exact source line that is known for a frame."""
    return frame.await_line or (frame.reported_line if frame.code else frame.line)


def left_out(stack: Stack) -> str:
    folded = sum(row.count for row in stack.rows if isinstance(row, Folded))
    return f"Left out: {counted(folded, 'frame')} of async plumbing." if folded else ""

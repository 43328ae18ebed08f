"""The wait-for graph of a run that hangs."""

from typing import Literal

from msgspec import Struct

from movenext.source.text import Span
from movenext.trace.subjects import Stack, Subject

Stall = Literal[
    "blocked",
    "suspended",
    "queued",
    "unstarted",
    "disposed",
    "full",
    "empty",
    "uncanceled",
    "unread",
    "open",
    "pending",
]
"""Why a node makes no progress.

A thread is `blocked` only in the user's code. A Dataflow block's completion waits for output that is `unread`, or for
its input, which is still `open`. `pending` is any other reason.
"""


class WaitNode(Struct, frozen=True):
    subject: Subject
    stall: Stall
    state: str
    """The same in words, to follow the subject's name: `is blocked in .Result`, `is queued on the UI context`."""
    line: int
    span: Span
    """Where a thread is blocked or a call is suspended, or else where the thing was made."""
    waits_for: tuple[int, ...]
    """Indexes into `WaitGraph.nodes`."""
    stack: Stack = ()
    """A thread's frames, or a suspended call and the calls that await it in turn."""


class WaitGraph(Struct, frozen=True):
    nodes: tuple[WaitNode, ...]
    roots: tuple[int, ...]
    """What keeps the run from ending. Other blocked threads and suspended calls are among the nodes too."""
    cycle: tuple[int, ...]
    """Each waits for the next, and the last for the first. Empty if the roots lead to no cycle."""
    dead_ends: tuple[int, ...]
    """What the roots lead to that waits for nothing, and that nobody will signal."""
    is_certain: bool = True
    """False if other work was still running, and had only failed to signal the dead ends for a long time."""

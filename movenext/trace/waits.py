"""The wait-for graph of a run that hangs."""

from msgspec import Struct

from movenext.trace.subjects import Stack, Subject


class WaitNode(Struct, frozen=True):
    subject: Subject
    state: str
    """To follow the subject's name: `is blocked in .Result`, `is queued on the UI context`."""
    line: int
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
    """False if other work was still ticking, and had only failed to signal the dead ends for a very long time."""

"""The part of a wait-for graph that says why a run hangs."""

from collections.abc import Sequence

from movenext.trace.waits import WaitGraph
from movenext.views.narration import Narrator
from movenext.views.stepper.snapshot import Hang, Link


def hang_of(waits: WaitGraph, narrator: Narrator) -> Hang:
    """The cycle, or else the way from what keeps the run alive to what nobody will signal."""
    nodes = [waits.nodes[index] for index in waits.cycle or _path_to_dead_end(waits)]
    return Hang(tuple([Link(narrator.name(node.subject), node.state, node.line) for node in nodes]), bool(waits.cycle))


def _path_to_dead_end(waits: WaitGraph) -> Sequence[int]:
    came_from: dict[int, int | None] = dict.fromkeys(waits.roots[:1])
    frontier, dead_ends = list(came_from), set(waits.dead_ends)
    last: int | None = None
    for last in frontier:
        if last in dead_ends:
            break
        for awaited in waits.nodes[last].waits_for:
            if awaited not in came_from:
                came_from[awaited] = last
                frontier.append(awaited)
    path = []
    while last is not None:
        path.append(last)
        last = came_from[last]
    return path[::-1]

"""A wait-for graph in words, in which calls and tasks that share a name are told apart."""

from collections.abc import Sequence

from msgspec import Struct

from movenext.trace.waits import WaitGraph
from movenext.views.narration import Narrator


class Link(Struct, frozen=True):
    """One node of the chain. It reads as a clause: the name, then the state."""

    name: str
    state: str
    line: int

    @property
    def placed_state(self) -> str:
        is_told = not self.line or self.name.endswith(f"line {self.line}")
        return self.state if is_told else f"{self.state} (line {self.line})"

    @property
    def clause(self) -> str:
        return f"{self.name} {self.placed_state}"


class Hang(Struct, frozen=True):
    links: tuple[Link, ...]
    """Each waits for the next."""
    is_cycle: bool
    """Whether the last waits for the first. If not, it is what nobody will signal."""


def link_of(waits: WaitGraph, index: int, narrator: Narrator) -> Link:
    node = waits.nodes[index]
    state, line = node.state, node.line
    if len(node.waits_for) == 1:
        awaited = waits.nodes[node.waits_for[0]]
        if state.endswith(f" {awaited.subject.name}"):
            state = state.removesuffix(awaited.subject.name) + narrator.name(awaited.subject)
        if (node.subject.kind, awaited.subject.kind) == ("task", "call"):
            # The task was made at the call's first suspension, which may be long past.
            line = awaited.line
    return Link(narrator.name(node.subject), state, line)


def hang_of(waits: WaitGraph, narrator: Narrator) -> Hang:
    """The cycle, or else the path from a root of the wait-for graph to a dead end."""
    indexes = waits.cycle or _path_to_dead_end(waits)
    return Hang(tuple([link_of(waits, index, narrator) for index in indexes]), bool(waits.cycle))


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

"""Telling a hang from a long wait, and drawing its wait-for graph."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from movenext.runtime.calls import AsyncCall
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import Waitable
from movenext.trace.run import Ending
from movenext.trace.subjects import Stack, StackFrame
from movenext.trace.waits import WaitGraph, WaitNode
from movenext.values.strand import NO_SITE, Site

if TYPE_CHECKING:
    from movenext.runtime.world import World

_JUMPS_PER_CHECK = 200
_MOST_CHECKS = 100
_LONGEST_STALL_MS = 3_600_000
_CHECKS_BEFORE_A_LIMIT = 10
_ROOTS_EXAMINED = 100
_ASYNC_STACK_SHOWN = 20


def _reach(roots: Iterable[Waitable]) -> Iterator[Waitable]:
    """All that `roots` wait for, directly or not. It goes depth first, to find soon anything that can make progress."""
    seen: set[Waitable] = set()
    path = [iter(roots)]
    while path:
        node = next(path[-1], None)
        if node is None:
            path.pop()
        elif node not in seen:
            seen.add(node)
            yield node
            path.append(iter(node.waits_for()))


def _stalled(roots: Iterable[Waitable]) -> list[Waitable]:
    """All that the roots wait for, or nothing if any of it can make progress."""
    reached = []
    for node in _reach(roots):
        if node.is_moving():
            return []
        reached.append(node)
    return reached


def _is_closed(stalled: Sequence[Waitable]) -> bool:
    return bool(stalled) and not any(node.can_be_signaled_from_outside() for node in stalled)


def deadlocked_root(world: World) -> Waitable | None:
    """A root that no amount of further running could free, if there is one."""
    return next((root for root in islice(world.roots, _ROOTS_EXAMINED) if _is_closed(_stalled([root]))), None)


class StallWatch:
    """Detects a hang while an unrelated timer keeps the run going.

    A wait that no outside code could end is a hang at once. Any other is taken for one only after a long time.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._jumps = 0
        self._next_check = _JUMPS_PER_CHECK
        self._stall: list[tuple[Waitable, int]] = []
        self._checks = 0
        self._since = 0
        self.is_certain = True

    def has_given_up(self) -> bool:
        """Whether the run is now taken to hang. Call it whenever no thread can run."""
        self._jumps += 1
        if not self.is_certain:
            return True
        if self._jumps < self._next_check:
            return False
        stalled, now = _stalled(self._world.roots), self._world.clock.now
        # A check may walk through every suspended call, so checks are spaced further apart as those grow in number.
        self._next_check = self._jumps + max(_JUMPS_PER_CHECK, 0 if stalled else len(self._world.suspended))
        if _is_closed(stalled):
            return True
        stall = _with_turns(stalled)
        if not stall or stall != self._stall:
            self._stall, self._checks, self._since = stall, 0, now
            return False
        self._checks += 1
        self.is_certain = self._checks < _MOST_CHECKS and now - self._since < _LONGEST_STALL_MS
        return not self.is_certain

    def is_long_stalled(self) -> bool:
        """Whether a limit that has been reached was used up by other work, while the run itself hung."""
        return self._checks >= _CHECKS_BEFORE_A_LIMIT and _with_turns(_stalled(self._world.roots)) == self._stall


def _with_turns(stalled: Sequence[Waitable]) -> list[tuple[Waitable, int]]:
    return [(node, node.turns if isinstance(node, Thread | AsyncCall) else 0) for node in stalled]


def ending(world: World, roots: list[Waitable], is_certain: bool = True) -> Ending:
    blocked = [thread for thread in world.threads if thread.state == "blocked"]
    reached = list(_reach([*roots, *blocked, *world.suspended]))
    index = {node: position for position, node in enumerate(reached)}
    awaiters = {node.awaited: node for node in reversed(reached) if isinstance(node, AsyncCall) and node.awaited}
    nodes = tuple(
        WaitNode(
            node.subject,
            node.stall(),
            node.describe(),
            (site := _site(node) or NO_SITE).line,
            site.span,
            tuple(dict.fromkeys(index[each] for each in node.waits_for())),
            node.stack() if isinstance(node, Thread) else _async_stack(node, awaiters),
        )
        for node in reached
    )
    from_roots = [index[node] for node in _reach(roots)]
    cycle = _find_cycle(nodes, from_roots)
    dead_ends = tuple(position for position in from_roots if not nodes[position].waits_for)
    graph = WaitGraph(nodes, tuple(index[root] for root in roots), cycle, dead_ends, is_certain)
    suspects = (reached[position] for position in (*cycle, *from_roots))
    stuck = next((node for node in suspects if isinstance(node, Thread | AsyncCall) and _site(node)), roots[0])
    node = nodes[index[stuck]]
    thread = stuck.id if isinstance(stuck, Thread) else 0
    return Ending(
        f"{stuck.name} {node.state}", node.line, node.span if node.line else None, thread, node.stack, waits=graph
    )


def _site(node: Waitable) -> Site | None:
    return node.site if isinstance(node, Thread) else node.place


def _async_stack(node: Waitable, awaiters: dict[Waitable, AsyncCall]) -> Stack:
    frames: list[StackFrame] = []
    call = node if isinstance(node, AsyncCall) else None
    while call and len(frames) < _ASYNC_STACK_SHOWN:
        site = call.place or NO_SITE
        frames.append(StackFrame(call.name, site.line, site.span))
        call = awaiters.get(call.task) if call.task else None
    return tuple(frames)


def _find_cycle(nodes: Sequence[WaitNode], starts: Sequence[int]) -> tuple[int, ...]:
    finished: set[int] = set()
    path: dict[int, Iterator[int]] = {-1: iter(starts)}
    while path:
        latest = next(reversed(path))
        following = next(path[latest], None)
        if following is None:
            finished.add(path.popitem()[0])
        elif following in path:
            order = list(path)
            return tuple(order[order.index(following) :])
        elif following not in finished:
            path[following] = iter(nodes[following].waits_for)
    return ()

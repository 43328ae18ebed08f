"""Which nodes hold a point where their function can stop."""

from typing import Any

from movenext.semantics.expressions import Await, Lambda, Literal, Sequence, This
from movenext.semantics.statements import ForEach, LocalFunction, Using, Yield
from movenext.semantics.tree import Node, VariableAccess, children

_AWAIT, _YIELD_RETURN, _YIELD_BREAK, _SEQUENCE = 1, 2, 4, 8
_SUSPENDING = frozenset({Await, Using, ForEach, Yield, Sequence})
_LEAVES = frozenset({VariableAccess, Literal, This})


class Suspensions:
    """Remembers its answers, so that asking about every node of a body takes linear time.

    What a lambda or a local function holds is its own, and does not count.
    """

    def __init__(self) -> None:
        self._held: dict[Node, int] = {}

    def within(self, node: Node | None) -> bool:
        """An await, a `yield return` or a `yield break`."""
        return node is not None and self._find(node) & (_AWAIT | _YIELD_RETURN | _YIELD_BREAK) != 0

    def awaits(self, node: Node | None) -> bool:
        return node is not None and self._find(node) & _AWAIT != 0

    def yields(self, node: Node) -> bool:
        """A `yield return`."""
        return self._find(node) & _YIELD_RETURN != 0

    def needs_spilling(self, node: Node | None) -> bool:
        """A suspension, or a `Sequence`."""
        return node is not None and type(node) not in _LEAVES and self._find(node) != 0

    def _find(self, node: Node) -> int:
        held = self._held.get(node)
        if held is None:
            held = _own_suspension(node) if type(node) in _SUSPENDING else 0
            if type(node) is not Lambda and type(node) is not LocalFunction:
                for child in children(node):
                    if type(child) not in _LEAVES:
                        held |= self._find(child)
            self._held[node] = held
        return held


def _own_suspension(node: Any) -> int:
    if type(node) is Yield:
        return _YIELD_RETURN if node.value else _YIELD_BREAK
    if type(node) is Sequence:
        return _SEQUENCE
    return _AWAIT if type(node) is Await or node.is_async else 0

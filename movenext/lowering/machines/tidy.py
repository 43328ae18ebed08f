"""Taking out the jumps and labels that flattening leaves behind, and that a person would not have written."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.semantics.jumps import COMPOUND, always_leaves
from movenext.semantics.statements import Block, Catch, If, Jump, Labeled, Try
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Node, Statement, children, map_children

_NONE: frozenset[Label] = frozenset()
_BRANCHING = COMPOUND | {Jump, Labeled}
_FALLING_THROUGH = frozenset({Block, If, Try, Catch})
"""Control goes on from the end of each part to what follows the whole."""


def tidy(body: Block) -> Block:
    branching: list[Any] = [body]
    for node in branching:
        if type(node) in COMPOUND:
            for part in node.statements if type(node) is Block else children(node):
                if type(part) in _BRANCHING and not _is_straight(part):
                    branching.append(part)
    targets = _final_targets(
        [node for node in branching if type(node) is Block and Labeled in map(type, node.statements)]
    )
    return _Tidier(targets, [node for node in branching if type(node) is Jump]).tidy(body)


def _is_straight(node: Node) -> bool:
    return type(node) is Block and _BRANCHING.isdisjoint(map(type, node.statements))


def _final_targets(blocks: list[Block]) -> dict[Label, Label]:
    """A jump to a label that only leads on to another can go straight there."""
    targets = {node.label: node.label for block in blocks for node in block.statements if type(node) is Labeled}
    for block in blocks:
        onward = None
        for node in reversed(block.statements):
            if type(node) is Labeled:
                onward = targets[node.label] = onward or node.label
            else:
                onward = targets.get(node.label) if type(node) is Jump else None
    return targets


class _Tidier:
    def __init__(self, targets: dict[Label, Label], jumps: list[Jump]) -> None:
        self._counts = Counter([targets.get(jump.label, jump.label) for jump in jumps])
        """How many jumps lead to each label."""
        self._targets = targets
        self._astray = {
            jump
            for jump in jumps
            if jump.label in targets and (jump.label, jump.keyword) != (targets[jump.label], "goto")
        }
        """The jumps to redirect. A flattened loop's `break` becomes a `goto`."""
        self._unused: set[Label] = set()

    def tidy(self, body: Block) -> Block:
        self._unused = self._targets.keys() - self._counts.keys()
        body = self._without_idle_jumps(self._relabeled(body), _NONE)
        self._astray, self._unused = set(), {label for label in self._targets if self._counts.get(label) == 0}
        tidied: Block = self._relabeled(body)
        return tidied

    def _relabeled(self, node: Any) -> Any:
        """With jumps redirected, and without the unused labels. The walk ends once there is no more to do."""
        if type(node) is Jump and node in self._astray:
            return Jump(node.span, self._targets[node.label], "goto")
        if type(node) not in COMPOUND or not (self._astray or self._unused) or _is_straight(node):
            return node
        if type(node) is not Block:
            return map_children(node, self._relabeled)
        kept = [inner for inner in node.statements if type(inner) is not Labeled or inner.label not in self._unused]
        self._unused -= {inner.label for inner in node.statements if type(inner) is Labeled}
        return replace(node, statements=[self._relabeled(each) if type(each) in _BRANCHING else each for each in kept])

    def _without_idle_jumps(self, node: Any, ahead: frozenset[Label]) -> Any:
        """`ahead` holds the labels that control reaches anyway by falling off the end of `node`."""
        if type(node) is Block:
            return node if _is_straight(node) else replace(node, statements=self._statements(node.statements, ahead))
        if type(node) is If:
            then = self._without_idle_jumps(node.then, ahead)
            otherwise = node.otherwise and self._without_idle_jumps(node.otherwise, ahead)
            is_same = then is node.then and otherwise is node.otherwise
            return node if is_same else If(node.span, node.condition, then, otherwise)
        if type(node) not in _FALLING_THROUGH:
            return node
        finally_body = node.finally_body if type(node) is Try else None
        return map_children(node, lambda part: self._without_idle_jumps(part, _NONE if part is finally_body else ahead))

    def _statements(self, statements: list[Statement], ahead: frozenset[Label]) -> list[Statement]:
        kept: list[Statement] = []  # Last first.
        beyond_next = _NONE
        for index in reversed(range(len(statements))):
            node = statements[index]
            if type(node) is Labeled:
                ahead |= {node.label}
                kept.append(node)
                continue
            if type(node) is Jump and (node.label in ahead or (index and always_leaves(statements[index - 1]))):
                self._counts[node.label] -= 1
                continue
            if beyond_next and type(kept[-1]) is Jump and type(node) is If and (to := _only_jump(node)) in beyond_next:
                self._counts[to] -= 1
                node = If(node.span, Factory(node.condition.span).negate(node.condition), kept.pop())
            kept.append(self._without_idle_jumps(node, ahead) if type(node) in _FALLING_THROUGH else node)
            beyond_next, ahead = ahead, _NONE
        return kept[::-1]


def _only_jump(node: If) -> Label | None:
    return node.then.label if node.otherwise is None and type(node.then) is Jump else None

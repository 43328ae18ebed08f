"""Taking out the jumps and labels that flattening leaves behind, and that a person would not have written."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.semantics.jumps import COMPOUND, always_leaves, map_statements, statements_in
from movenext.semantics.statements import Block, Catch, If, Jump, Labeled, Try
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Statement

_NONE: frozenset[Label] = frozenset()
_BRANCHING = COMPOUND | {Jump, Labeled}
_FALLING_THROUGH = frozenset({Block, If, Try, Catch})
"""Control goes on from the end of each part to what follows the whole."""


def tidy(body: Block) -> Block:
    nodes = statements_in(body)
    targets = _final_targets([node for node in nodes if type(node) is Block and not _is_straight(node)])
    jumps = Counter([targets.get(node.label, node.label) for node in nodes if type(node) is Jump])
    tidied: Block = _without_idle_jumps(_relabeled(body, targets, jumps), _NONE, jumps)
    if 0 in jumps.values():
        tidied = _relabeled(tidied, {}, +jumps)
    return tidied


def _is_straight(block: Block) -> bool:
    return _BRANCHING.isdisjoint(map(type, block.statements))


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


def _relabeled(node: Any, targets: dict[Label, Label], jumps: Counter[Label]) -> Any:
    """With jumps redirected, and only the labels that have `jumps`. A flattened loop's `break` becomes a `goto`."""
    if type(node) is Jump:
        return Jump(node.span, targets[node.label], "goto") if node.label in targets else node
    if type(node) is not Block:
        return map_statements(node, lambda part: _relabeled(part, targets, jumps))
    if _is_straight(node):
        return node
    kept = [
        _relabeled(inner, targets, jumps) if type(inner) in _BRANCHING else inner
        for inner in node.statements
        if type(inner) is not Labeled or inner.label in jumps
    ]
    return replace(node, statements=kept)


def _without_idle_jumps(node: Any, ahead: frozenset[Label], jumps: Counter[Label]) -> Any:
    """`ahead` holds the labels that control reaches anyway by falling off the end of `node`. Counts `jumps` down."""
    if type(node) is Block:
        return node if _is_straight(node) else replace(node, statements=_tidy_statements(node.statements, ahead, jumps))
    if type(node) not in _FALLING_THROUGH:
        return node
    finally_body = node.finally_body if type(node) is Try else None
    return map_statements(node, lambda part: _without_idle_jumps(part, _NONE if part is finally_body else ahead, jumps))


def _tidy_statements(statements: list[Statement], ahead: frozenset[Label], jumps: Counter[Label]) -> list[Statement]:
    kept: list[Statement] = []  # Last first.
    beyond_next = _NONE
    for index in reversed(range(len(statements))):
        node = statements[index]
        if type(node) is Labeled:
            ahead |= {node.label}
            kept.append(node)
            continue
        if type(node) is Jump and (node.label in ahead or (index and always_leaves(statements[index - 1]))):
            jumps[node.label] -= 1
            continue
        if beyond_next and type(kept[-1]) is Jump and type(node) is If and (label := _only_jump(node)) in beyond_next:
            jumps[label] -= 1
            node = If(node.span, Factory(node.condition.span).negate(node.condition), kept.pop())
        kept.append(_without_idle_jumps(node, ahead, jumps) if type(node) in _FALLING_THROUGH else node)
        beyond_next, ahead = ahead, _NONE
    return kept[::-1]


def _only_jump(node: If) -> Label | None:
    return node.then.label if node.otherwise is None and type(node.then) is Jump else None

"""Taking out the jumps and labels that flattening leaves behind, and that a person would not have written."""

from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.semantics.jumps import COMPOUND, always_leaves, map_statements, statements_in
from movenext.semantics.statements import Block, Catch, If, Jump, Labeled, Try
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Statement

_NONE: frozenset[Label] = frozenset()
_MAY_JUMP = COMPOUND | {Jump}


def tidy(body: Block) -> Block:
    nodes = statements_in(body)
    targets = _final_targets([node for node in nodes if type(node) is Block])
    used = {targets.get(node.label, node.label) for node in nodes if type(node) is Jump}
    body = _without_idle_jumps(_relabeled(body, targets, used), _NONE)
    still_used = {node.label for node in statements_in(body) if type(node) is Jump}
    if still_used != used:
        body = _relabeled(body, {}, still_used)
    return body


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


def _relabeled(node: Any, targets: dict[Label, Label], used: set[Label]) -> Any:
    """With jumps redirected, and only the labels that are `used`. A flattened loop's `break` becomes a `goto`."""
    if type(node) is Jump:
        return Jump(node.span, targets[node.label], "goto") if node.label in targets else node
    if type(node) is not Block:
        return map_statements(node, lambda part: _relabeled(part, targets, used))
    kept = [
        _relabeled(inner, targets, used) if type(inner) in _MAY_JUMP else inner
        for inner in node.statements
        if type(inner) is not Labeled or inner.label in used
    ]
    return replace(node, statements=kept)


def _without_idle_jumps(node: Any, ahead: frozenset[Label]) -> Any:
    """`ahead` holds the labels that control reaches anyway by falling off the end of `node`."""
    if type(node) is Block:
        return replace(node, statements=_tidy_statements(node.statements, ahead))
    if type(node) in (If, Try, Catch):
        finally_body = node.finally_body if type(node) is Try else None
        return map_statements(node, lambda part: _without_idle_jumps(part, _NONE if part is finally_body else ahead))
    return node


def _tidy_statements(statements: list[Statement], ahead: frozenset[Label]) -> list[Statement]:
    kept: list[Statement] = []  # Last first.
    beyond_next = _NONE
    for index in reversed(range(len(statements))):
        node = statements[index]
        if type(node) is Labeled:
            ahead |= {node.label}
            kept.append(node)
            continue
        if type(node) is Jump and (node.label in ahead or (index and always_leaves(statements[index - 1]))):
            continue
        if beyond_next and type(kept[-1]) is Jump and type(node) is If and _only_jumps_to(node, beyond_next):
            node = If(node.span, Factory(node.condition.span).negate(node.condition), kept.pop())
        kept.append(_without_idle_jumps(node, ahead) if type(node) in COMPOUND else node)
        beyond_next, ahead = ahead, _NONE
    return kept[::-1]


def _only_jumps_to(node: If, labels: frozenset[Label]) -> bool:
    return node.otherwise is None and type(node.then) is Jump and node.then.label in labels

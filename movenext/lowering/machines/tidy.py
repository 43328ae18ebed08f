"""Taking out the jumps and labels that flattening leaves behind, and that a person would not have written."""

from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.jumps import always_leaves, map_statements, walk_statements
from movenext.semantics.statements import Block, Catch, If, Jump, Labeled, Try
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Statement

_NONE: frozenset[Label] = frozenset()


def tidy(body: Block) -> Block:
    body = _without_unused_labels(_with_direct_jumps(body))
    return _without_unused_labels(_without_idle_jumps(body, _NONE))


def _with_direct_jumps(body: Block) -> Block:
    """A jump to a label that only leads on to another goes straight there. A flattened loop's `break` is a `goto`."""
    blocks = [node for node in walk_statements(body) if type(node) is Block]
    targets = {node.label: node.label for block in blocks for node in block.statements if type(node) is Labeled}
    for block in blocks:
        onward = None
        for node in reversed(block.statements):
            if type(node) is Labeled:
                onward = targets[node.label] = onward or node.label
            else:
                onward = targets.get(node.label) if type(node) is Jump else None

    def visit(node: Any) -> Any:
        if type(node) is Jump and node.label in targets:
            return Jump(node.span, targets[node.label], "goto")
        return map_statements(node, visit)

    return map_statements(body, visit)


def _without_unused_labels(body: Block) -> Block:
    used = {node.label for node in walk_statements(body) if type(node) is Jump}

    def visit(node: Any) -> Any:
        if type(node) is Block:
            kept = [inner for inner in node.statements if type(inner) is not Labeled or inner.label in used]
            node = replace(node, statements=kept)
        return map_statements(node, visit)

    tidied: Block = visit(body)
    return tidied


def _without_idle_jumps(node: Any, ahead: frozenset[Label]) -> Any:
    """`ahead` holds the labels that control reaches anyway by falling off the end of `node`."""
    match node:
        case Block():
            return replace(node, statements=_tidy_statements(node.statements, ahead))
        case Catch():
            return replace(node, body=_without_idle_jumps(node.body, ahead))
        case If() | Try():
            finally_body = node.finally_body if isinstance(node, Try) else None
            return map_statements(
                node, lambda part: _without_idle_jumps(part, _NONE if part is finally_body else ahead)
            )
    return node


def _tidy_statements(statements: list[Statement], ahead: frozenset[Label]) -> list[Statement]:
    kept: list[Statement] = []  # Last first.
    beyond_next = _NONE
    for index in reversed(range(len(statements))):
        statement = statements[index]
        match statement, kept[-1:]:
            case Labeled(label=label), _:
                ahead |= {label}
                kept.append(statement)
                continue
            case Jump(label=label), _ if label in ahead or (index and always_leaves(statements[index - 1])):
                continue
            case If(condition=condition, then=Jump(label=label), otherwise=None), [Jump()] if label in beyond_next:
                statement = If(statement.span, Factory(condition.span).negate(condition), kept.pop())
        kept.append(_without_idle_jumps(statement, ahead))
        beyond_next, ahead = ahead, _NONE
    return kept[::-1]

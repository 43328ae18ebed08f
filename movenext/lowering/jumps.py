"""Where control goes among statements."""

from collections.abc import Callable
from typing import Any

from movenext.semantics.expressions import Throw
from movenext.semantics.statements import (
    Block,
    ExpressionStatement,
    ForEach,
    Jump,
    Labeled,
    LocalFunction,
    Loop,
    Return,
    Section,
    Switch,
    Yield,
)
from movenext.semantics.symbols import Label
from movenext.semantics.tree import AnyNode, Expression, Node, Statement, map_children, walk

_WITHOUT_JUMPS = (Expression, LocalFunction)


def map_statements(node: AnyNode, rewrite: Callable[[Any], Node]) -> AnyNode:
    """`node` with each child rewritten that may hold statements of the same function."""
    return map_children(node, lambda child: child if isinstance(child, _WITHOUT_JUMPS) else rewrite(child))


def labels_in(root: Node) -> set[Label]:
    """The places inside `root` that a jump can name."""
    labels = set()
    for node in walk(root, stop=_WITHOUT_JUMPS):
        if isinstance(node, Labeled | Section):
            labels.add(node.label)
        elif isinstance(node, Loop | ForEach):
            labels |= {node.break_label, node.continue_label}
        elif isinstance(node, Switch):
            labels.add(node.break_label)
    return labels


def always_leaves(statement: Statement) -> bool:
    """Whether it plainly ends in a jump, so that nothing runs on to the statement after it."""
    match statement:
        case Block(statements=[*_, last]):
            return always_leaves(last)
        case Jump() | Return() | Yield(value=None) | ExpressionStatement(expression=Throw()):
            return True
    return False

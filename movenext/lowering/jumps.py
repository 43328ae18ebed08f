"""Where control goes among statements."""

from collections.abc import Callable, Iterator
from typing import Any

from movenext.semantics.expressions import Throw
from movenext.semantics.statements import (
    Block,
    Declaration,
    ExpressionStatement,
    ForEach,
    Jump,
    Labeled,
    LocalFunction,
    Loop,
    Marker,
    Return,
    Section,
    Switch,
    Yield,
)
from movenext.semantics.symbols import Label
from movenext.semantics.tree import AnyNode, Expression, Node, Statement, map_children, walk

_WITHOUT_JUMPS = (Expression, LocalFunction)
_SIMPLE = (ExpressionStatement, Declaration, Marker, *_WITHOUT_JUMPS)


def map_statements(node: AnyNode, rewrite: Callable[[Any], Node]) -> AnyNode:
    """`node` with each child rewritten that may hold statements of the same function."""
    if isinstance(node, _SIMPLE):
        return node
    return map_children(node, lambda child: child if isinstance(child, _WITHOUT_JUMPS) else rewrite(child))


def walk_statements(root: Node) -> Iterator[Node]:
    """Like `walk`, but enters nothing that cannot hold a jump of the same function."""
    return walk(root, stop=_SIMPLE)


def labels_in(root: Node) -> set[Label]:
    """The places inside `root` that a jump can name."""
    labels = set()
    for node in walk_statements(root):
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

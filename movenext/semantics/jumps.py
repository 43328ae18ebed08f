"""Where control goes among statements."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from movenext.semantics.expressions import SwitchExpression, Throw
from movenext.semantics.statements import (
    Block,
    Catch,
    ExpressionStatement,
    ForEach,
    If,
    Jump,
    Labeled,
    Lock,
    Loop,
    Prologue,
    Return,
    Section,
    Switch,
    Try,
    Using,
    Yield,
)
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import AnyNode, Node, Statement, children, map_children

COMPOUND = frozenset({Block, If, Loop, ForEach, Switch, Section, Try, Catch, Using, Lock, Prologue})
"""What may hold statements of the same function."""
_CONTROL_FLOW = COMPOUND | {Jump, Labeled, Return, Yield, ExpressionStatement}
_EXITS = frozenset({Jump, Return})


def map_statements(node: AnyNode, rewrite: Callable[[Any], Node]) -> AnyNode:
    """`node` with each child rewritten that may be or hold a label, a jump or a suspension of the same function."""
    if type(node) not in COMPOUND:
        return node
    return map_children(node, lambda child: rewrite(child) if type(child) in _CONTROL_FLOW else child)


def statements_in(root: Node, stop: Callable[[Node], bool] | None = None) -> list[Node]:
    """`root` and its statements, outer ones first, without entering what cannot hold a jump of the same function."""
    found = [root, *children(root)]
    for node in islice(found, 1, None):
        if type(node) in COMPOUND and not (stop and stop(node)):
            found += node.statements if type(node) is Block else children(node)
    return found


def labels_in(root: Node, stop: Callable[[Node], bool] | None = None) -> set[Label]:
    """The places inside `root` that a jump can name, but for those inside a statement for which `stop` holds."""
    labels = set()
    for node in statements_in(root, stop):
        if type(node) is Labeled or type(node) is Section:
            labels.add(node.label)
        elif type(node) is Loop or type(node) is ForEach:
            labels |= {node.break_label, node.continue_label}
        elif type(node) is Switch:
            labels.add(node.break_label)
    return labels


def always_leaves(statement: Statement) -> bool:
    """Whether it plainly ends in a jump, so that nothing runs on to the statement after it."""
    if type(statement) is Block:
        return bool(statement.statements) and always_leaves(statement.statements[-1])
    if type(statement) is Try:
        return always_leaves(statement.body) and all(always_leaves(catch.body) for catch in statement.catches)
    if type(statement) is ExpressionStatement:
        return type(statement.expression) is Throw
    return type(statement) in _EXITS or (type(statement) is Yield and statement.value is None)


def switch_locals(node: Switch | SwitchExpression) -> tuple[Variable, ...]:
    """Roslyn gives a whole `switch` one scope."""
    if isinstance(node, SwitchExpression):
        return tuple(local for arm in node.arms for local in arm.locals)
    return (*node.locals, *(local for section in node.sections for local in section.locals))

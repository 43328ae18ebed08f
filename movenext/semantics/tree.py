"""The roots of the bound tree, and walking and rewriting it.

Nodes are never changed once built: a pass makes new ones and shares the rest. A field that holds a node or a `list`
holds children, in evaluation order. Tuples, symbols and formulas are not children.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from movenext.platform.child_fields import ChildFields
from movenext.semantics.symbols import Variable
from movenext.semantics.types import Type
from movenext.source.text import Span

_CHILD_FIELDS = ChildFields()
_NODE_TYPES = _CHILD_FIELDS.node_types


class Node(Struct, eq=False):
    span: Span
    """The source that it stands for. Generated code takes the span of the construct that caused it."""

    def __init_subclass__(cls) -> None:
        _CHILD_FIELDS.register(cls)


class Expression(Node):
    type: Type


class Statement(Node):
    pass


class VariableAccess(Expression):
    variable: Variable
    declares: bool = False
    """Declared right here: `out var x`, a pattern's designation, or `var (a, b) = ...`."""


class Formula(Struct, eq=False):
    """Code that the language implies and the user did not write, such as `x => x.GetAwaiter()`.

    `body` mentions each parameter at most once, and in order.
    """

    parameters: tuple[Variable, ...]
    body: Expression

    def __call__(self, *arguments: Expression) -> Expression:
        return replace_variables(self.body, dict(zip(self.parameters, arguments, strict=True)))


AnyNode = TypeVar("AnyNode", bound=Node)


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for field in _CHILD_FIELDS[type(node)]:
        value = getattr(node, field)
        if type(value) in _NODE_TYPES:
            found.append(value)
        elif type(value) is list:
            found += value
    return found


def walk(node: Node, stop: type[Node] | tuple[type[Node], ...] = ()) -> Iterator[Node]:
    """`node` and all below it, parents first. A `stop` node below the root is yielded but not entered."""
    yield node
    pending = children(node)[::-1]
    while pending:
        node = pending.pop()
        yield node
        if _CHILD_FIELDS[type(node)] and not (stop and isinstance(node, stop)):
            pending += children(node)[::-1]


def descendants(root: Node) -> list[Any]:
    """`root` and all below it, level by level. Twice as fast as `walk`, where the order does not matter."""
    found = [root]
    for node in found:
        for field in _CHILD_FIELDS[type(node)]:
            value = getattr(node, field)
            if type(value) in _NODE_TYPES:
                found.append(value)
            elif type(value) is list:
                found += value
    return found


def map_children(node: AnyNode, rewrite: Callable[[Any], Node]) -> AnyNode:
    """`node` with each child rewritten, or `node` itself where none changed."""
    changes: dict[str, Node | list[Node]] = {}
    for field in _CHILD_FIELDS[type(node)]:
        value = getattr(node, field)
        if type(value) in _NODE_TYPES:
            if (child := rewrite(value)) is not value:
                changes[field] = child
        elif type(value) is list and value and (several := [rewrite(each) for each in value]) != value:
            changes[field] = several
    return replace(node, **changes) if changes else node


def replace_variables(node: AnyNode, replacements: dict[Variable, Expression]) -> AnyNode:
    replaced: AnyNode = _replaced(replacements, node)
    return replaced


def _replaced(replacements: dict[Variable, Expression], node: Any) -> Any:
    if type(node) is VariableAccess:
        return replacements.get(node.variable, node)
    return map_children(node, lambda child: _replaced(replacements, child))

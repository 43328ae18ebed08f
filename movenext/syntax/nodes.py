"""The kinds of node, and the walk over any of them."""

from collections.abc import Iterator

from msgspec import Struct

from movenext.platform.child_fields import ChildFields
from movenext.source.text import Span

_CHILD_FIELDS = ChildFields()
_NODE_TYPES = _CHILD_FIELDS.node_types


class Node(Struct, eq=False, gc=False):
    """Nodes compare and hash by identity, and are never changed once the tree is built.

    None refers back to its parent, so the garbage collector need not track them.
    """

    span: Span

    def __init_subclass__(cls) -> None:
        _CHILD_FIELDS.register(cls)


class TypeSyntax(Node):
    pass


class Expression(Node):
    pass


class Pattern(Node):
    pass


class Statement(Node):
    pass


class Member(Node):
    """What a namespace or a type declares."""


def children(node: Node) -> list[Node]:
    """The nodes directly under `node`, in source order, except that a type's `base_arguments` follow all its bases."""
    found: list[Node] = []
    for field in _CHILD_FIELDS[type(node)]:
        value = getattr(node, field)
        if type(value) in _NODE_TYPES:
            found.append(value)
        elif type(value) is tuple and value and type(value[0]) in _NODE_TYPES:
            found += value
    return found


def walk(node: Node) -> Iterator[Node]:
    """`node` and everything under it, parents first, in source order."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += children(node)[::-1]


def below_depth(root: Node, depth: int) -> list[Node]:
    """The nodes one level past `depth`, so none if the tree is no deeper than that."""
    level = [root]
    for room in range(depth, -1, -1):
        # Each level takes a character or so, which lets short nodes off.
        level = [child for node in level if node.span.end - node.span.start >= room for child in children(node)]
        if not level:
            break
    return level

"""The kinds of node, and the walk over any of them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from movenext.source.text import Span


class Node(Struct, eq=False):
    """Nodes compare and hash by identity, and are never changed once the tree is built."""

    span: Span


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
    for value in astuple(node):
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple and value and isinstance(value[0], Node):
            found += value
    return found


def walk(node: Node) -> Iterator[Node]:
    """`node` and everything under it, parents first, in source order."""
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(children(node))

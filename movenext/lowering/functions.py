"""The functions in a member: itself, its lambdas and its local functions."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from movenext.semantics.expressions import Lambda
from movenext.semantics.statements import Block, LocalFunction
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Node, map_children
from movenext.source.text import NOWHERE, Span

FUNCTIONS: frozenset[type[Node]] = frozenset({Lambda, LocalFunction})


def is_resumable(function: Method) -> bool:
    return function.is_async or function.is_iterator


def map_functions(method: Method, body: Block, rewrite: Callable[[Method, Block], Block]) -> Block:
    """`body` with each function's body rewritten, inner ones first."""

    def visit(node: Any) -> Any:
        node = map_children(node, visit)
        if type(node) in FUNCTIONS:
            rewritten = rewrite(node.method, node.body)
            if rewritten is not node.body:
                return replace(node, body=rewritten)
        return node

    return rewrite(method, map_children(body, visit))


def header_of(function: Method, body: Block) -> Span:
    """What stands before the body. Code that belongs to the whole function takes this span."""
    start, end = function.span.start, body.span.start
    return Span(start, end) if 0 <= start < end else NOWHERE

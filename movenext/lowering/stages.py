"""A program between two passes, as C# that compiles. Only `--passes` shows one: no pass starts from this.

The early passes make paths that never run, but that C# must assume can:

    try { pendingResult = A(); ... }                int pendingResult = default;
    catch (Exception caught) { ... }                try { pendingResult = A(); ... }
    await B();                              =>      ...
    if (pendingBranch == 1)                         if (pendingBranch == 1) return pendingResult;
        return pendingResult;                       throw new UnreachableException();
"""

from collections import Counter
from functools import partial
from typing import Any

from msgspec.structs import replace

from movenext.library import catalog
from movenext.lowering.factory import Factory
from movenext.lowering.functions import map_functions
from movenext.lowering.machines.defaults import Renaming, declaring, with_defaults
from movenext.lowering.output import Output
from movenext.semantics.expressions import Call, DelegateCreation
from movenext.semantics.jumps import always_leaves, map_statements
from movenext.semantics.program import Program
from movenext.semantics.statements import Block, LocalFunction, Try
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Node, map_children, walk
from movenext.semantics.types import components
from movenext.source.text import Span


def compilable(stage: Program) -> Program:
    output = Output(stage, debug=False, machines_only=True)
    completed = {
        method: map_functions(method, stage.bodies[method], partial(_complete, output)) for method in output.members
    }
    return replace(stage, bodies=stage.bodies | completed)


def _complete(output: Output, function: Method, body: Block) -> Block:
    if not output.suspensions.within(body):
        return body
    body = with_defaults(output, _with_functions_in_reach(body), _declare_in_own_scopes)
    returns_value = not function.is_iterator and components(function.return_type)
    if not returns_value or always_leaves(body):
        return body
    f = Factory(Span(body.span.end - 1, body.span.end))
    return replace(body, statements=[*body.statements, f.throw(f.new(catalog.definition("UnreachableException").type))])


def _declare_in_own_scopes(node: Any, renamed: Renaming) -> Any:
    node = map_statements(node, partial(_declare_in_own_scopes, renamed=renamed))
    if type(node) is not Block:
        return node
    return declaring(node, [renamed[local] for local in node.locals if local in renamed])


def _with_functions_in_reach(body: Block) -> Block:
    """What follows a `using` declaration has moved into a `try`, but code above it may call a local function there."""
    everywhere = _mentions(body)

    def visit(node: Any) -> Any:
        node = map_statements(node, visit)
        if type(node) is not Try:
            return node
        inside, lifted = _mentions(node), list[LocalFunction]()

        def lift(part: Any) -> Any:
            if type(part) is not LocalFunction:
                return map_children(part, lift) if type(part) is Block else part
            lifted.append(part)
            return Factory(part.span).block(has_braces=False)

        without = replace(node, body=lift(node.body))
        if all(inside[function.method] == everywhere[function.method] for function in lifted):
            return node
        return Factory(node.span).block(*lifted, without, has_braces=False)

    reachable: Block = visit(body)
    return reachable


def _mentions(root: Node) -> Counter[Method]:
    return Counter(node.method for node in walk(root) if isinstance(node, Call | DelegateCreation))

"""A Release build leaves out the calls of `Debug`, arguments and all, so a local that only they read is no field.

    Debug.Assert(count > 0);        =>      // Left out in Release: Debug.Assert(count > 0);

One that uses a task or calls the user's code stays: the hang that someone saw under a debugger may be right there.
"""

from typing import Any

from msgspec.structs import replace

from movenext.semantics.expressions import Await, Call, StandIn
from movenext.semantics.hierarchy import library_name
from movenext.semantics.program import Program
from movenext.semantics.statements import ExpressionStatement, LeftOut
from movenext.semantics.tree import Expression, Node, VariableAccess, map_children, walk


def without_debug_calls(program: Program) -> Program:
    if "Debug" not in program.unit.source.text or "DEBUG" in program.unit.symbols:
        return program
    return replace(program, bodies={method: _visit(body) for method, body in program.bodies.items()})


def _visit(node: Any) -> Any:
    if type(node) is ExpressionStatement and type(call := node.expression) is Call:
        if library_name(call.owner) == "Debug" and not any(map(_must_stay, walk(call))):
            return LeftOut(node.span)
    return map_children(node, _visit)


def _must_stay(node: Node) -> bool:
    match node:
        case Await() | VariableAccess(declares=True):
            return True
        case Call() if node.method.container.origin != "library" or node.method.name == "Invoke":
            return True
        case StandIn() if node.site.form == "call" or node.site.name == "Result":
            return True
    return isinstance(node, Expression) and library_name(node.type) in ("Task", "ValueTask")

"""A primary constructor's parameter that only initializers use is a variable, which their lambdas capture.

    class Cache(int size) {                             {
        Func<Task> fill = async () => Fill(size);   =>      int size = <the argument>;
    }                                                       fill = async () => Fill(size);
                                                        }

The binder keeps it in a field, but a field's initializer could not hand `this` to a delegate.
"""

from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.output import Output
from movenext.semantics.expressions import (
    Argument,
    Assignment,
    CoalesceAssignment,
    CompoundAssignment,
    FieldAccess,
    Increment,
    Lambda,
)
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Field, Method, Variable
from movenext.semantics.tree import Node, map_children, walk


def with_parameters_as_locals(output: Output, initializer: Method, body: Block) -> Block:
    if not any(type(node) is Lambda and node.method.is_async for node in walk(body)):
        return body
    f = Factory(body.span)
    accesses = _parameters_in(body)
    locals = {
        field: Variable(field.name, field.type) for field in accesses if _can_be_copied(output, initializer, field)
    }

    def visit(node: Any) -> Any:
        if type(node) is FieldAccess and node.field in locals:
            return Factory(node.span).read(locals[node.field])
        return map_children(node, visit)

    copies = [f.declare(local, accesses[field]) for field, local in locals.items()]
    return replace(body, locals=(*locals.values(), *body.locals), statements=[*copies, *map(visit, body.statements)])


def _parameters_in(body: Block) -> dict[Field, FieldAccess]:
    accesses = (node for node in walk(body) if type(node) is FieldAccess)
    return {
        a.field: a for a in accesses if a.field.origin == "primary-parameter" and "captured" not in a.field.modifiers
    }


def _can_be_copied(output: Output, initializer: Method, field: Field) -> bool:
    """Not if several initializers use it and one changes it."""
    others = (method for method in initializer.container.declared if isinstance(method, Method))
    bodies = (output.written_bodies[method] for method in others if method.kind == "initializer")
    users = [body for body in bodies if field in _parameters_in(body)]
    return len(users) == 1 or not any(_changes(node, field) for body in users for node in walk(body))


def _changes(node: Node, field: Field) -> bool:
    match node:
        case Assignment() | CompoundAssignment() | CoalesceAssignment() | Increment():
            return type(node.target) is FieldAccess and node.target.field is field
        case Argument(ref_kind="ref" | "out", value=FieldAccess() as access):
            return access.field is field
    return False

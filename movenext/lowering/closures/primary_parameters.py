"""A primary constructor's parameter is a variable to the initializers, whose lambdas capture it.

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
    Call,
    CoalesceAssignment,
    CompoundAssignment,
    Deconstruction,
    FieldAccess,
    Increment,
    Lambda,
    PropertyAccess,
    Ref,
    TupleElement,
)
from movenext.semantics.hierarchy import is_value_type
from movenext.semantics.program import Program
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Field, Method, TypeDefinition, Variable
from movenext.semantics.tree import Node, map_children, walk
from movenext.semantics.types import NamedType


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


def with_parameters_in_base_arguments(output: Output, constructor: Method, body: Block) -> Block:
    """The base's arguments cannot spell `this` either, so they read the parameter itself if nothing changes it."""
    if not any(type(node) is Lambda and node.method.is_async for node in walk(body)):
        return body
    members = (each for each in constructor.container.declared if type(each) is Method)
    nodes = [node for each in members if each in output.written_bodies for node in walk(output.written_bodies[each])]
    parameters = {parameter.name: parameter for parameter in constructor.parameters}
    # The one change is the constructor's store.
    unchanged = {field for field in _parameters_in(body) if sum(_changes(node, field) for node in nodes) <= 1}

    def visit(node: Any) -> Any:
        if type(node) is Assignment and type(node.target) is FieldAccess and node.target.field in unchanged:
            return node
        if type(node) is FieldAccess and node.field in unchanged:
            return Factory(node.span).read(parameters[node.field.name])
        return map_children(node, visit)

    return map_children(body, visit)


def is_changed_while_constructing(program: Program, field: Field) -> bool:
    """Whether an initializer or the base's arguments change the parameter after the constructor has stored it."""
    methods = (m for m in field.container.declared if type(m) is Method and m.kind in ("constructor", "initializer"))
    return sum(_changes(node, field) for m in methods if m in program.bodies for node in walk(program.bodies[m])) > 1


def _parameters_in(body: Block) -> dict[Field, FieldAccess]:
    accesses = (node for node in walk(body) if type(node) is FieldAccess)
    return {access.field: access for access in accesses if access.field.origin == "primary-parameter"}


def _can_be_copied(output: Output, initializer: Method, field: Field) -> bool:
    """A parameter can be copied unless several members use it and one may change it."""
    others = (method for method in initializer.container.declared if isinstance(method, Method))
    bodies = (output.written_bodies[m] for m in others if m in output.written_bodies and "primary" not in m.modifiers)
    users = [body for body in bodies if field in _parameters_in(body)]
    return len(users) == 1 or not any(_changes(node, field) for body in users for node in walk(body))


def _changes(node: Node, field: Field) -> bool:
    match node:
        case Assignment() | CompoundAssignment() | CoalesceAssignment() | Increment():
            return _is_part_of(node.target, field)
        case Deconstruction():
            return any(_is_part_of(target, field) for target in walk(node.targets))
        case Argument(ref_kind="ref" | "out", value=place) | Ref(operand=place):
            return _is_part_of(place, field)
        case Call(receiver=receiver, owner=NamedType(definition=TypeDefinition(kind="struct", origin="source"))):
            return _is_part_of(receiver, field)
    return False


def _is_part_of(place: Node | None, field: Field) -> bool:
    """Whether `place` is `field`, or a part of the struct that it holds."""
    if type(place) is FieldAccess and place.field is field:
        return True
    if not isinstance(place, FieldAccess | PropertyAccess | TupleElement) or place.receiver is None:
        return False
    return is_value_type(place.receiver.type) and _is_part_of(place.receiver, field)

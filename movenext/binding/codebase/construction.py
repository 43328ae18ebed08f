"""A constructor cut down to the statements that set some of the fields.

Most of what the constructors of a large application do has no bearing on any one entry, and would use up its steps or
throw for want of the real environment.
"""

from collections.abc import Callable, Container, Iterator

from msgspec.structs import replace

from movenext.binding.codebase.references import References, is_threading, references_in
from movenext.semantics import expressions as e
from movenext.semantics.statements import Block, Declaration, LocalFunction, Prologue
from movenext.semantics.symbols import Field, Method, Variable
from movenext.semantics.tree import Node, Statement, VariableAccess, walk
from movenext.semantics.types import mentioned

BodyOf = Callable[[Method], Block | None]


class Construction:
    def __init__(self, body: Block, body_of: BodyOf) -> None:
        self._body = body
        self.setting: dict[Field | None, dict[Statement, References]] = {}
        """The statements that each field needs. Under None is the call of `base` or `this`, which is always needed."""
        statements = [each for outer in body.statements for each in _flattened(outer)]
        targets = (each.target for each in walk(body) if isinstance(each, e.Assignment | e.CoalesceAssignment))
        assigned = {each.variable for each in targets if isinstance(each, VariableAccess)}
        locals = {statement: _locals_in(statement, assigned) for statement in statements}
        references = {statement: references_in(statement) for statement in statements}
        for statement in statements:
            needed, used = {statement}, set(locals[statement])
            for other in reversed(statements) if used else ():
                if not used.isdisjoint(locals[other]) and (other.span < statement.span or type(other) is LocalFunction):
                    needed.add(other)
                    used |= locals[other]
            for field in _set_by(statement, references[statement], body_of):
                self.setting.setdefault(field, {}).update(
                    {each: references[each] for each in statements if each in needed}
                )

    def for_fields(self, fields: Container[Field]) -> Block:
        kept = {each for field, needed in self.setting.items() if field is None or field in fields for each in needed}
        statements = [
            replace(each, statements=[step for step in each.statements if step in kept])
            if type(each) is Prologue
            else each
            for each in self._body.statements
            if each in kept or type(each) is Prologue
        ]
        return replace(self._body, statements=statements)


def _flattened(statement: Statement) -> list[Statement]:
    return statement.statements if type(statement) is Prologue else [statement]


def _locals_in(statement: Statement, assigned: set[Variable]) -> set[object]:
    """The local variables, local functions and `assigned` parameters that it declares or uses."""
    found: set[object] = set()
    for node in walk(statement):
        if isinstance(node, VariableAccess | Declaration) and (
            node.variable.kind == "local" or node.variable in assigned
        ):
            found.add(node.variable)
        elif isinstance(node, LocalFunction | e.Call | e.DelegateCreation) and node.method.kind == "local":
            found.add(node.method)
    return found


def _set_by(statement: Statement, references: References, body_of: BodyOf) -> Iterator[Field | None]:
    """A field that can be waited on may be made ready by any use."""
    yield from (field for field in references.fields if any(map(is_threading, mentioned(field.type))))
    for node in walk(statement, stop=(e.Lambda, LocalFunction)):
        if type(node) is e.Call and node.method.kind == "constructor":
            yield None
        elif type(node) is e.Call and node.method.kind == "initializer":
            yield field_set_by(node.method)
        elif isinstance(node, e.Assignment | e.CoalesceAssignment):
            yield from _stored_in(node.target, body_of)
        elif type(node) is e.Deconstruction:
            yield from (field for each in walk(node.targets) for field in _stored_in(each, body_of))


def field_set_by(initializer: Method) -> Field:
    return next(
        each for each in initializer.container.declared if type(each) is Field and each.name == initializer.name
    )


def _stored_in(target: Node, body_of: BodyOf) -> list[Field]:
    if type(target) is e.FieldAccess:
        return [target.field]
    setter = target.property.setter or target.property.getter if type(target) is e.PropertyAccess else None
    if setter and setter.backing:
        return [setter.backing]
    return list(references_in(body).fields) if setter and (body := body_of(setter)) else []

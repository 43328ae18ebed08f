"""Which values are made up: those of stand-ins, and those that come from an entry point's arguments alone."""

from collections.abc import Iterable

from movenext.binding.entries.uses import is_threading
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    Assignment,
    Await,
    Call,
    Conversion,
    FieldAccess,
    Literal,
    ObjectCreation,
    StandIn,
)
from movenext.semantics.program import Program
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Declaration
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, Node, VariableAccess, walk


def made_up_variables(program: Program, starts: Iterable[Method]) -> set[Variable]:
    made_up = {parameter for method in starts for parameter in method.parameters}
    if not made_up:
        return made_up
    given: dict[Variable, list[Expression]] = {}
    for node in (node for body in program.bodies.values() for node in walk(body)):
        if type(node) is Declaration and node.value:
            given.setdefault(node.variable, []).append(node.value)
        elif type(node) is Assignment and type(node.target) is VariableAccess:
            given.setdefault(node.target.variable, []).append(node.value)
        elif isinstance(node, Call | ObjectCreation):
            method = node.method if isinstance(node, Call) else node.constructor
            if method and method in program.bodies:
                for parameter, argument in zip(method.parameters, node.arguments, strict=False):
                    given.setdefault(parameter, []).append(argument.value)
    # One pass in source order keeps the cost linear, and callers mostly come before what they call.
    for variable, values in given.items():
        if all(is_made_up(value, made_up) for value in values):
            made_up.add(variable)
    return made_up


def is_made_up(value: Expression, made_up: set[Variable]) -> bool:
    """A token or a task is real even when it is supplied, so what it says is never overruled."""
    nodes = list(walk(value))
    variables = [node.variable for node in nodes if type(node) is VariableAccess]
    if not variables or not made_up.issuperset(variables) or any(is_threading(each.type) for each in variables):
        return False
    return not any(type(node) is Await or (type(node) is FieldAccess and _is_state(node)) for node in nodes)


def _is_state(access: FieldAccess) -> bool:
    return access.field.constant is None and type(access.receiver) is not VariableAccess


def overruled(condition: Expression, how: str) -> Expression:
    site = StandInSite("condition", how, "", span=condition.span)
    return StandIn(condition.span, core.BOOL, None, [Argument(condition.span, condition, 0)], site)


def is_guess(expression: Node) -> bool:
    return any(
        type(node) is StandIn or (type(node) is Conversion and node.kind == "stand-in") for node in walk(expression)
    )


def tests_null(condition: Expression) -> bool:
    return any(type(node) is Literal and node.value is None for node in walk(condition))

"""Whether control can run off the end of a statement."""

from movenext.binding.rules.constants import constant_of
from movenext.semantics.expressions import Lambda, Throw
from movenext.semantics.patterns import VarPattern
from movenext.semantics.statements import (
    Block,
    ExpressionStatement,
    If,
    Jump,
    Labeled,
    LocalFunction,
    Lock,
    Loop,
    Return,
    Switch,
    Try,
    Using,
    Yield,
)
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Expression, Statement, walk


def completes(statement: Statement) -> bool:
    match statement:
        case Return() | Jump() | Yield(value=None) | ExpressionStatement(expression=Throw()):
            return False
        case Block(statements=statements):
            return all_complete(statements)
        case If(condition=condition, then=then, otherwise=otherwise):
            known = _constant(condition)
            through_otherwise = known is not True and (otherwise is None or completes(otherwise))
            return through_otherwise or (known is not False and completes(then))
        case Loop(condition=condition, body=body):
            is_tested = statement.keyword != "do" or completes(body) or _jumps_to(statement.continue_label, body)
            can_fail = condition is not None and _constant(condition) is not True
            return (is_tested and can_fail) or _jumps_to(statement.break_label, body)
        case Switch():
            return not _is_exhaustive(statement) or _jumps_to(statement.break_label, statement)
        case Try(body=body, catches=catches, finally_body=finally_body):
            leaves = completes(body) or any(completes(catch.body) for catch in catches)
            return leaves and (finally_body is None or completes(finally_body))
        case Using(body=body) | Lock(body=body):
            return completes(body)
    return True


def all_complete(statements: list[Statement]) -> bool:
    """Any label counts as reached."""
    for statement in reversed(statements):
        if isinstance(statement, Labeled):
            return True
        if not completes(statement):
            return False
    return True


def _constant(condition: Expression) -> object:
    constant = constant_of(condition)
    return constant and constant.value


def _jumps_to(label: Label, statement: Statement) -> bool:
    return any(type(node) is Jump and node.label is label for node in walk(statement, (Lambda, LocalFunction)))


def _is_exhaustive(switch: Switch) -> bool:
    cases = (case for section in switch.sections for case in section.cases)
    return any(case.guard is None and isinstance(case.pattern, VarPattern | None) for case in cases)

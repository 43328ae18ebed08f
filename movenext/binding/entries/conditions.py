"""Conditions that only a stand-in could decide.

while (reader.Read()) { … }           holds three times
if (reply.Code != ok) throw …;        is false: the fragment is about what happens next
"""

from typing import Any

from msgspec.structs import replace

from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    Assignment,
    Binary,
    Call,
    Conversion,
    Literal,
    ObjectCreation,
    PropertyAccess,
    StandIn,
    Throw,
)
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block, ExpressionStatement, If, Loop
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Node, Statement, VariableAccess, map_children, walk
from movenext.semantics.types import NamedType

_WATCH_A_TOKEN = ("IsCancellationRequested", "WaitForNextTickAsync")


def can_cancel(body: Block) -> bool:
    for node in walk(body):
        if isinstance(node, Call) and node.method.name in ("Cancel", "CancelAfter", "CancelAsync"):
            return True
        if isinstance(node, ObjectCreation) and node.arguments and isinstance(node.type, NamedType):
            if node.type.definition.name == "CancellationTokenSource":
                return True
    return False


def decide_conditions(body: Block, is_canceled_from_outside: bool) -> Block:
    """With `is_canceled_from_outside`, a loop that runs until a token says so also ends after three turns."""

    def rewrite(node: Any) -> Any:
        node = map_children(node, rewrite)
        if type(node) is Loop and node.condition:
            fed = _fed_by_stand_ins(node)
            return replace(node, condition=_in_loop(node.condition, fed, is_canceled_from_outside))
        if type(node) is If and _throws(node.then) and _is_guess(node.condition) and not _tests_null(node.condition):
            return replace(node, condition=_overruled(node.condition, "guard"))
        return node

    decided: Block = rewrite(body)
    return decided


def _in_loop(condition: Expression, fed: set[Variable], is_canceled_from_outside: bool) -> Expression:
    if isinstance(condition, Binary) and condition.operator in ("&&", "||"):
        left, right = (_in_loop(side, fed, is_canceled_from_outside) for side in (condition.left, condition.right))
        return replace(condition, left=left, right=right)
    if _is_guess(condition):
        return _overruled(condition, "at-most" if _tests_null(condition) else "holds")
    for node in walk(condition):
        name = node.method.name if type(node) is Call else node.property.name if type(node) is PropertyAccess else ""
        if (type(node) is VariableAccess and node.variable in fed) or (
            is_canceled_from_outside and name in _WATCH_A_TOKEN
        ):
            return _overruled(condition, "at-most")
    return condition


def _overruled(condition: Expression, how: str) -> Expression:
    site = StandInSite("condition", how, "", span=condition.span)
    return StandIn(condition.span, core.BOOL, None, [Argument(condition.span, condition, 0)], site)


def _is_guess(expression: Node) -> bool:
    return any(
        type(node) is StandIn or (type(node) is Conversion and node.kind == "stand-in") for node in walk(expression)
    )


def _tests_null(condition: Expression) -> bool:
    return any(type(node) is Literal and node.value is None for node in walk(condition))


def _fed_by_stand_ins(loop: Loop) -> set[Variable]:
    return {
        node.target.variable
        for node in walk(loop)
        if type(node) is Assignment and type(node.target) is VariableAccess and _is_guess(node.value)
    }


def _throws(statement: Statement) -> bool:
    if isinstance(statement, Block):
        return bool(statement.statements) and _throws(statement.statements[-1])
    return isinstance(statement, ExpressionStatement) and isinstance(statement.expression, Throw)

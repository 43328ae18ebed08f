"""Conditions that only a stand-in could decide.

while (reader.Read()) { … }           holds three times
if (reply.Code != ok) throw …;        is false: the fragment is about what happens next
if (!path.EndsWith(".csv")) throw …;  is false too, where `path` is a made-up argument
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.made_up import is_made_up
from movenext.binding.entries.uses import watches_a_token
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    Assignment,
    Await,
    Binary,
    Call,
    Conditional,
    Conversion,
    Lambda,
    Literal,
    ObjectCreation,
    StandIn,
    Throw,
)
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block, Declaration, ExpressionStatement, If, Jump, LocalFunction, Loop, Return
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Node, Statement, VariableAccess, map_children, walk
from movenext.semantics.types import NamedType


def can_cancel(body: Block) -> bool:
    for node in walk(body):
        if isinstance(node, Call) and node.method.name in ("Cancel", "CancelAfter", "CancelAsync"):
            return True
        if isinstance(node, ObjectCreation) and node.arguments and isinstance(node.type, NamedType):
            if node.type.definition.name == "CancellationTokenSource":
                return True
    return False


def decide_conditions(body: Block, is_canceled_from_outside: bool, made_up: set[Variable]) -> Block:
    """With `is_canceled_from_outside`, a loop that runs until it is told to stop also ends after three turns."""

    flags = {
        node.variable
        for node in walk(body)
        if type(node) is Declaration and node.variable.type == core.BOOL and node.value and _is_guess(node.value)
    }

    def is_undecided(condition: Expression) -> bool:
        reads_flag = any(type(node) is VariableAccess and node.variable in flags for node in walk(condition))
        return ((reads_flag or _is_guess(condition)) and not _tests_null(condition)) or is_made_up(condition, made_up)

    def rewrite(node: Any) -> Any:
        node = map_children(node, rewrite)
        if type(node) is Loop and is_canceled_from_outside and _serves_for_ever(node):
            always = node.condition or Literal(node.span, core.BOOL, True)
            return replace(node, condition=_overruled(always, "holds"))
        if type(node) is Loop and node.condition:
            fed = _fed_by_stand_ins(node)
            return replace(node, condition=_in_loop(node.condition, fed, is_canceled_from_outside))
        if type(node) is If and _throws(node.then) and is_undecided(node.condition):
            return replace(node, condition=_overruled(node.condition, "guard"))
        if type(node) is If and _leaves_on_a_flag(node):
            return replace(node, condition=_overruled(node.condition, "early return"))
        if type(node) is Conditional and type(node.when_true) is Throw and is_undecided(node.condition):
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
        is_fed = type(node) is VariableAccess and node.variable in fed
        if is_fed or (is_canceled_from_outside and watches_a_token(node)):
            return _overruled(condition, "at-most")
    return condition


def _serves_for_ever(loop: Loop) -> bool:
    """`while (true) { await listener.AcceptAsync(); … }`, which only the end of the process stops."""
    if loop.condition is not None and not (type(loop.condition) is Literal and loop.condition.value):
        return False
    inside = list(walk(loop.body, stop=(Lambda, LocalFunction)))
    leaves = any(type(node) is Return or (type(node) is Jump and node.label is loop.break_label) for node in inside)
    return not leaves and any(type(node) is Await for node in inside) and _is_guess(loop.body)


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


def _leaves_on_a_flag(branch: If) -> bool:
    """`if (_isRunning) return;`, where nobody declared the flag."""
    then = branch.then.statements if type(branch.then) is Block else [branch.then]
    if len(then) != 1 or type(then[0]) is not Return or then[0].value:
        return False
    reads = [node for node in walk(branch.condition) if type(node) is StandIn and node.site.form != "operator"]
    is_a_flag = len(reads) == 1 and reads[0].site.path == reads[0].site.name and reads[0].type == core.UNKNOWN
    return is_a_flag and reads[0].site.form == "read" and not _tests_null(branch.condition)


def _throws(statement: Statement) -> bool:
    if isinstance(statement, Block):
        return bool(statement.statements) and _throws(statement.statements[-1])
    return isinstance(statement, ExpressionStatement) and isinstance(statement.expression, Throw)

"""Checks that a made-up value would fail. The fragment is about what happens after them, so each is passed.

if (reply.Code != ok) throw …;        if (existing != null) throw …;
if (!path.EndsWith(".csv")) throw …;  if (_isRunning) return;
switch (kind) { …; default: throw …; }
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.made_up import is_guess, is_made_up, overruled, tests_null
from movenext.semantics import core
from movenext.semantics.expressions import (
    Binary,
    Conditional,
    Literal,
    StandIn,
    SwitchExpression,
    Throw,
)
from movenext.semantics.patterns import VarPattern
from movenext.semantics.statements import (
    Block,
    Case,
    Declaration,
    ExpressionStatement,
    If,
    Return,
    Switch,
)
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Statement, VariableAccess, map_children, walk


def with_guards_passed(body: Block, made_up: set[Variable]) -> Block:
    found = {node.variable for node in walk(body) if type(node) is Declaration and node.value and is_guess(node.value)}
    flags = {variable for variable in found if variable.type == core.BOOL}

    def is_undecided(condition: Expression) -> bool:
        if _refuses_what_was_found(condition, found) or is_made_up(condition, made_up):
            return True
        reads_flag = any(type(node) is VariableAccess and node.variable in flags for node in walk(condition))
        return (reads_flag or is_guess(condition)) and not tests_null(condition)

    def rewrite(node: Any) -> Any:
        node = map_children(node, rewrite)
        if type(node) is If and _throws(node.then) and is_undecided(node.condition):
            return replace(node, condition=overruled(node.condition, "guard"))
        if type(node) is If and _leaves_on_a_flag(node):
            return replace(node, condition=overruled(node.condition, "early return"))
        if type(node) is Conditional and type(node.when_true) is Throw and is_undecided(node.condition):
            return replace(node, condition=overruled(node.condition, "guard"))
        if isinstance(node, Switch | SwitchExpression) and is_undecided(node.subject):
            return _without_the_throw(node)
        return node

    passed: Block = rewrite(body)
    return passed


def _refuses_what_was_found(condition: Expression, found: set[Variable]) -> bool:
    """`existing != null`, which always holds, since a stand-in is never null."""
    operator = condition.site.name if type(condition) is StandIn else type(condition) is Binary and condition.operator
    reads = any(type(node) is VariableAccess and node.variable in found for node in walk(condition))
    return operator == "!=" and reads and tests_null(condition)


def _without_the_throw(switch: Switch | SwitchExpression) -> Switch | SwitchExpression:
    """A made-up value matches no case, so the last case takes the place of a default that only throws."""
    always = overruled(Literal(switch.span, core.BOOL, True), "last case")
    if isinstance(switch, SwitchExpression):
        *arms, default = switch.arms
        if not arms or type(default.value) is not Throw or default.locals or arms[-1].locals:
            return switch
        return replace(switch, arms=[*arms[:-1], replace(arms[-1], pattern=default.pattern, guard=always), default])
    if len(switch.sections) < 2:
        return switch
    *others, last, fallback = switch.sections
    if last.locals or any(case.pattern for case in fallback.cases) or not _throws(fallback.statements[-1]):
        return switch
    anything = Case(last.span, VarPattern(last.span, None), always)
    return replace(switch, sections=[*others, replace(last, cases=[*last.cases, anything]), fallback])


def _leaves_on_a_flag(branch: If) -> bool:
    """`if (_isRunning) return;`, where nobody declared the flag."""
    then = branch.then.statements if type(branch.then) is Block else [branch.then]
    if len(then) != 1 or type(then[0]) is not Return or then[0].value:
        return False
    reads = [node for node in walk(branch.condition) if type(node) is StandIn and node.site.form != "operator"]
    is_a_flag = len(reads) == 1 and reads[0].site.path == reads[0].site.name and reads[0].type == core.UNKNOWN
    return is_a_flag and reads[0].site.form == "read" and not tests_null(branch.condition)


def _throws(statement: Statement) -> bool:
    if isinstance(statement, Block):
        return bool(statement.statements) and _throws(statement.statements[-1])
    return isinstance(statement, ExpressionStatement) and isinstance(statement.expression, Throw)

"""Checks that a made-up value would fail. The fragment is about what happens after them, so each is passed.

if (reply.Code != ok) throw …;        if (existing != null) throw …;
if (!path.EndsWith(".csv")) throw …;  if (_isRunning) return;
switch (kind) { …; default: throw …; }  accounts.Single(a => a.IsPrimary)
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.made_up import MadeUp, is_guess, overruled, tests_null
from movenext.binding.entries.uses import is_threading
from movenext.library.standins.values import ITEMS
from movenext.semantics import core
from movenext.semantics.expressions import (
    ArrayAccess,
    Binary,
    Call,
    Conditional,
    Literal,
    StandIn,
    SwitchExpression,
    Throw,
)
from movenext.semantics.patterns import VarPattern
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import (
    Block,
    Case,
    ExpressionStatement,
    If,
    Return,
    Switch,
)
from movenext.semantics.tree import Expression, Statement, map_children, walk

_EXPECT_ONE = ("First", "Single", "SingleOrDefault", "Last")


def with_guards_passed(body: Block, made_up: MadeUp) -> Block:
    def is_undecided(condition: Expression) -> bool:
        """A stand-in is never null, so `== null` needs no help, and `!= null` always does."""
        if made_up.is_compared(condition, "!="):
            return True
        return condition in made_up and not (
            tests_null(condition) and is_guess(condition) and not _is_unequal(condition)
        )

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
        if type(node) is Call and _picks_an_item(node) and node.arguments[0].value in made_up:
            return _any_item(node)
        if type(node) is ArrayAccess and type(index := node.indices[0]) is Literal and isinstance(index.value, int):
            if index.value >= ITEMS and node.array in made_up:
                return replace(node, indices=[overruled(index, "last item"), *node.indices[1:]])
        return node

    passed: Block = rewrite(body)
    return passed


def _is_unequal(condition: Expression) -> bool:
    return (
        condition.site.name if type(condition) is StandIn else type(condition) is Binary and condition.operator
    ) == "!="


def _picks_an_item(call: Call) -> bool:
    return (
        call.method.name in _EXPECT_ONE and call.method.container.name == "Enumerable" and not is_threading(call.type)
    )


def _any_item(call: Call) -> Expression:
    """Made-up items match no search, or all of them do."""
    items, *rest = call.arguments
    arguments = [replace(each, position=position) for position, each in enumerate(rest)]
    site = StandInSite(
        "call", call.method.name, f"{call.method.name} of made-up items", span=call.span, has_receiver=True
    )
    return StandIn(call.span, call.type, items.value, arguments, site)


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

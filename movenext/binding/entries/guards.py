"""Checks that a made-up value would fail. The fragment is about what happens after them, so each is passed.

if (reply.Code != ok) throw …;          if (path.EndsWith(".csv")) return …; throw …;
switch (kind) { …; default: throw …; }  if (cached != null) return cached; await …;
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.lookups import is_lookup
from movenext.binding.entries.made_up import MadeUp, is_guess, is_overruled, overruled, tests_null
from movenext.binding.entries.uses import Uses, is_threading
from movenext.semantics import core
from movenext.semantics.expressions import Binary, Call, Conditional, Is, Literal, StandIn, SwitchExpression, Throw
from movenext.semantics.patterns import VarPattern
from movenext.semantics.standins import StandInSite, words
from movenext.semantics.statements import Block, Case, ExpressionStatement, ForEach, If, Jump, Loop, Return, Switch
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression, Node, Statement, VariableAccess, map_children, walk

_MUST_NOT_BE_SKIPPED = words("Release ReleaseMutex Exit Set SetResult TrySetResult Complete CompleteAdding")
"""Where one of these is called, the early return may be the very fault."""


def with_guards_passed(method: Method, body: Block, made_up: MadeUp, uses: Uses) -> Block:
    def is_undecided(condition: Expression) -> bool:
        """A stand-in is never null, so `== null` needs no help, and `!= null` always does."""
        if is_overruled(condition) or any(map(is_lookup, walk(condition))):
            return False
        is_settled = tests_null(condition) and is_guess(condition) and not _is_unequal(condition)
        # A number that the run has worked out may be checked against a made-up one, as for a lost update.
        is_of_numbers = type(condition) is Binary and condition.left.type in core.NUMERIC_TYPES
        return (not is_of_numbers and made_up.is_compared(condition, "!=")) or (not is_settled and condition in made_up)

    def pass_in_block(block: Block, is_in_loop: bool) -> Block:
        statements = list(block.statements)
        for index, branch in enumerate(statements[:-1]):
            last = _last(branch.then) if type(branch) is If and not branch.otherwise else None
            if type(branch) is not If or not isinstance(last, Return | Jump):
                continue
            if _throws(statements[index + 1]) and is_undecided(branch.condition):
                statements[index] = replace(branch, condition=overruled(branch.condition, "way out"))
            elif (last.keyword == "continue" if isinstance(last, Jump) else not is_in_loop) and (
                _skips_the_work(branch, statements[index + 1 :])
                and is_undecided(branch.condition)
                and made_up.is_wholly(branch.condition)
                and not _needs_its_early_returns(method, body, uses)
            ):
                statements[index] = replace(branch, condition=overruled(branch.condition, "early return"))
        return block if statements == block.statements else replace(block, statements=statements)

    def rewrite(node: Any, is_in_loop: bool) -> Any:
        is_in_loop = is_in_loop or isinstance(node, Loop | ForEach)
        node = map_children(node, lambda child: rewrite(child, is_in_loop))
        if type(node) is Block:
            return pass_in_block(node, is_in_loop)
        if isinstance(node, If | Conditional):
            then, otherwise = (node.then, node.otherwise) if isinstance(node, If) else (node.when_true, node.when_false)
            how = "guard" if _throws(then) else "way out" if _throws(otherwise) else ""
            return (
                replace(node, condition=overruled(node.condition, how))
                if how and is_undecided(node.condition)
                else node
            )
        if isinstance(node, Switch | SwitchExpression) and is_undecided(node.subject):
            return _without_the_throw(node)
        if type(node) is Call and _is_argument_check(node) and node.arguments[0].value in made_up:
            site = StandInSite("call", node.method.name, node.method.name, node.owner, span=node.span)
            return StandIn(node.span, node.type, None, node.arguments, site)
        return node

    passed: Block = rewrite(body, False)
    return passed


def _is_unequal(condition: Expression) -> bool:
    operator = condition.site.name if type(condition) is StandIn else type(condition) is Binary and condition.operator
    return operator == "!=" or type(condition) is Is


def _is_argument_check(call: Call) -> bool:
    """A made-up value is never null or empty, so those checks pass by themselves."""
    return call.method.name.startswith("ThrowIf") and call.method.container.name == "ArgumentOutOfRangeException"


def _skips_the_work(branch: If, rest: list[Statement]) -> bool:
    """Not if it tests a number, which may be what ends a recursion, or declares a variable that only it may use."""

    def is_concurrent(node: Node) -> bool:
        calls = (each for each in walk(node) if isinstance(each, Call | StandIn))
        return any(is_threading(each.type) or (type(each) is Call and is_threading(each.owner)) for each in calls)

    variables = (each for each in walk(branch.condition) if type(each) is VariableAccess)
    if any(each.declares or each.type in core.NUMERIC_TYPES for each in variables):
        return False
    return not is_concurrent(branch.then) and any(map(is_concurrent, rest))


def _needs_its_early_returns(method: Method, body: Block, uses: Uses) -> bool:
    calls = (node.method for node in walk(body) if type(node) is Call)
    is_recursive = any(method in each.callees for each in uses.reached_from([method]))
    return is_recursive or any(each.kind == "local" or each.name in _MUST_NOT_BE_SKIPPED for each in calls)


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


def _last(node: Node | None) -> Node | None:
    return _last(node.statements[-1]) if type(node) is Block and node.statements else node


def _throws(node: Node | None) -> bool:
    last = _last(node)
    return type(last.expression if type(last) is ExpressionStatement else last) is Throw

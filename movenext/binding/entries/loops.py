"""Loops that only a stand-in could end: `while (reader.Read()) { … }` holds three times.

One that polls succeeds at the second try: `while (true) { if (status == "done") break; await Task.Delay(500); }`.
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.made_up import MadeUp, is_guess, is_overruled, overruled, tests_null
from movenext.binding.entries.uses import watches_a_token
from movenext.semantics import core
from movenext.semantics.expressions import (
    Assignment,
    Await,
    Binary,
    Call,
    Lambda,
    Literal,
    ObjectCreation,
    StandIn,
)
from movenext.semantics.statements import (
    Block,
    If,
    Jump,
    LocalFunction,
    Loop,
    Return,
)
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Statement, VariableAccess, map_children, walk
from movenext.semantics.types import NamedType

_ENDS_OF_A_PROCESS = ("CancelKeyPress", "ProcessExit", "Unloading")


def can_cancel(body: Block) -> bool:
    """A handler of Ctrl-C or of the process's end does not count, since no run raises those."""
    subscriptions = (node for node in walk(body) if type(node) is StandIn and node.site.name == "+=")
    unraised = {node for each in subscriptions if each.site.path.endswith(_ENDS_OF_A_PROCESS) for node in walk(each)}
    for node in walk(body):
        if node in unraised:
            continue
        if isinstance(node, Call) and node.method.name in ("Cancel", "CancelAfter", "CancelAsync"):
            return True
        if isinstance(node, ObjectCreation) and node.arguments and isinstance(node.type, NamedType):
            if node.type.definition.name == "CancellationTokenSource":
                return True
    return False


def with_loops_ended(body: Block, made_up: MadeUp, is_canceled_from_outside: bool) -> Block:
    """With `is_canceled_from_outside`, a loop that runs until it is told to stop also ends after three turns."""

    def rewrite(node: Any) -> Any:
        node = map_children(node, rewrite)
        if type(node) is Loop and _pauses(node):
            node = _with_an_answer(node, made_up)
        if type(node) is Loop and is_canceled_from_outside and _serves_for_ever(node):
            always = node.condition or Literal(node.span, core.BOOL, True)
            return replace(node, condition=overruled(always, "holds"))
        if type(node) is Loop and node.condition:
            fed = _fed_by_stand_ins(node)
            return replace(node, condition=_in_loop(node.condition, fed, is_canceled_from_outside))
        return node

    ended: Block = rewrite(body)
    return ended


def _pauses(loop: Loop) -> bool:
    return any(type(node) is Call and node.method.name in ("Delay", "Sleep") for node in walk(loop.body, stop=Lambda))


def _with_an_answer(loop: Loop, made_up: MadeUp) -> Loop:
    def leaves(statement: Statement) -> bool:
        last = statement.statements[-1] if type(statement) is Block and statement.statements else statement
        return type(last) is Return or (type(last) is Jump and last.label is loop.break_label)

    def rewrite(node: Any) -> Any:
        if isinstance(node, Expression | LocalFunction | Loop):
            return node
        if type(node) is If and leaves(node.then) and node.condition in made_up and not tests_null(node.condition):
            return (
                node
                if is_overruled(node.condition)
                else replace(node, condition=overruled(node.condition, "second try"))
            )
        return map_children(node, rewrite)

    return replace(loop, body=rewrite(loop.body))


def _in_loop(condition: Expression, fed: set[Variable], is_canceled_from_outside: bool) -> Expression:
    if isinstance(condition, Binary) and condition.operator in ("&&", "||"):
        left, right = (_in_loop(side, fed, is_canceled_from_outside) for side in (condition.left, condition.right))
        return replace(condition, left=left, right=right)
    if is_guess(condition):
        return overruled(condition, "at-most" if tests_null(condition) else "holds")
    for node in walk(condition):
        is_fed = type(node) is VariableAccess and node.variable in fed
        if is_fed or (is_canceled_from_outside and watches_a_token(node)):
            return overruled(condition, "at-most")
    return condition


def _serves_for_ever(loop: Loop) -> bool:
    """`while (true) { await listener.AcceptAsync(); … }`, which only the end of the process stops."""
    if loop.condition is not None and not (type(loop.condition) is Literal and loop.condition.value):
        return False
    inside = list(walk(loop.body, stop=(Lambda, LocalFunction)))
    leaves = any(type(node) is Return or (type(node) is Jump and node.label is loop.break_label) for node in inside)
    return not leaves and any(type(node) is Await for node in inside) and is_guess(loop.body)


def _fed_by_stand_ins(loop: Loop) -> set[Variable]:
    return {
        node.target.variable
        for node in walk(loop)
        if type(node) is Assignment and type(node.target) is VariableAccess and is_guess(node.value)
    }

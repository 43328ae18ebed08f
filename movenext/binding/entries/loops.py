"""Loops that only something outside the paste may end: `while (true) { await listener.AcceptAsync(); … }`.

Nothing in such a loop asks about an unknown, so its condition is given a place at which to guess.
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.uses import Uses, fields_in, watches_a_token
from movenext.library.standins.conditions import ONLY_IF_TURNED
from movenext.semantics import core
from movenext.semantics.expressions import Argument, Await, Call, Lambda, Literal, StandIn
from movenext.semantics.hierarchy import library_name
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block, Jump, LocalFunction, Loop, Return, Yield
from movenext.semantics.symbols import Field
from movenext.semantics.tree import Expression, Node, map_children, walk


def has_no_exit(loop: Loop) -> bool:
    """Whether only an exception leaves the loop."""
    return (loop.condition is None or _is_always_true(loop.condition)) and not jumps_out(loop)


def jumps_out(loop: Loop) -> bool:
    """Whether the body can leave the loop by a `return`, `yield`, `break` or `goto`."""
    return any(
        isinstance(node, Return | Yield)
        or (type(node) is Jump and (node.label is loop.break_label or node.keyword == "goto"))
        for node in walk(loop.body, stop=(Lambda, LocalFunction))
    )


def _is_always_true(condition: Expression) -> bool:
    return bool(condition.value) if type(condition) is Literal else _waits_for_a_signal(condition)


def _waits_for_a_signal(node: Node) -> bool:
    return type(node) is Call and node.method.name == "WaitOne" and not node.arguments


def with_open_loops(body: Block, set_from_outside: set[Field], uses: Uses, opens_all: bool) -> Block:
    """With `opens_all`, a search may also end any other loop that goes round on undeclared code."""

    def rewrite(node: Any) -> Any:
        node = map_children(node, rewrite)
        if type(node) is not Loop:
            return node
        tested = list(walk(node.condition)) if node.condition else []
        is_flagged = not set_from_outside.isdisjoint(fields_in(tested))
        is_open = is_flagged or any(map(watches_a_token, tested)) or (has_no_exit(node) and _serves(node, uses))
        if not (is_open or (opens_all and _reaches_outside(node, uses))):
            return node
        condition = node.condition or Literal(node.span, core.BOOL, True)
        site = StandInSite("condition", "" if is_open else ONLY_IF_TURNED, "", span=node.span)
        return replace(node, condition=StandIn(node.span, core.BOOL, None, [Argument(node.span, condition, 0)], site))

    opened: Block = rewrite(body) if any(type(node) is Loop for node in walk(body)) else body
    return opened


def _serves(loop: Loop, uses: Uses) -> bool:
    inside = list(walk(loop, stop=(Lambda, LocalFunction)))
    has_a_token = any(
        isinstance(node, Expression) and library_name(node.type) == "CancellationToken" for node in inside
    )
    waits = any(type(node) is Await or _waits_for_a_signal(node) for node in inside)
    return has_a_token or (waits and _reaches_outside(loop, uses))


def _reaches_outside(loop: Loop, uses: Uses) -> bool:
    inside = list(walk(loop, stop=(Lambda, LocalFunction)))
    called = uses.reached_from(node.method for node in inside if type(node) is Call)
    return any(type(node) is StandIn for node in inside) or any(each.calls_to_stand_ins for each in called)

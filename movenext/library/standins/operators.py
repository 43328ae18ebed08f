"""Operators and conditions that have a stand-in in them."""

from movenext.library.standins.callbacks import subscribe
from movenext.library.standins.inventing import coerce, invent, is_unhappy
from movenext.library.standins.values import ITEMS, StandInValue, current_line, disclose
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.standins import StandInSite
from movenext.semantics.types import Type
from movenext.values import arithmetic
from movenext.values.equality import equals
from movenext.values.numbers import type_of
from movenext.values.objects import Value
from movenext.values.text import to_text

_OVERRULED = {"guard": "is false, so that nothing is thrown there", "early return": "is false, so that the rest runs"}


class _Turns(dict[tuple[StandInSite, object], int]):
    """How often each loop's condition has held, for each call or thread that is in it."""


def decide(site: StandInSite, evaluated: bool) -> bool:
    if site.name == "last case":
        disclose(f"The switch on line {current_line()}", "takes its last case for a made-up value, and does not throw")
        return True
    if site.name == "way out":
        if not evaluated:
            disclose(f"The condition on line {current_line()}", "is true, so that nothing is thrown there")
        return True
    if site.name in _OVERRULED:
        if evaluated:
            disclose(f"The condition on line {current_line()}", _OVERRULED[site.name])
        return False
    turns, key = current_world().state(_Turns), (site, current_thread().actor)
    taken = turns.pop(key, 0)
    if site.name == "second try":
        if not evaluated and taken:
            disclose(f"The condition on line {current_line()}", "is true at the second try")
        elif not evaluated:
            turns[key] = 1
        return evaluated or bool(taken)
    if site.name == "at-most" and not evaluated:
        return False
    if taken == ITEMS:
        disclose(f"The loop on line {current_line()}", f"ends after {ITEMS} turns")
        return False
    turns[key] = taken + 1
    return True


def operate(site: StandInSite, type: Type, operands: list[Value]) -> Value:
    symbol = site.name
    if symbol in ("+=", "-="):
        return subscribe(site, *operands)
    if symbol == "!":
        return not coerce(operands[0], core.BOOL)
    if type == core.STRING:
        return "".join(map(to_text, operands))
    if symbol in ("==", "!="):
        return _are_equal(*operands) == (symbol == "==")
    if type == core.BOOL and symbol in ("&", "|", "^"):
        left, right = (coerce(operand, core.BOOL) for operand in operands)
        return {"&": left and right, "|": left or right, "^": left != right}[symbol]
    known = (type_of(operand) for operand in operands if operand is not None)
    number = type if arithmetic.is_number(type) else next(filter(arithmetic.is_number, known), core.INT)
    numbers = [coerce(operand, number) for operand in operands]
    if (
        type != core.BOOL
        and all(isinstance(operand, StandInValue) for operand in operands)
        and symbol not in ("++", "--")
    ):
        return invent(type, site.path)
    if symbol in ("++", "--"):
        return arithmetic.binary(symbol[0], number)(numbers[0], arithmetic.of_type(1, number))
    return (arithmetic.unary if len(numbers) == 1 else arithmetic.binary)(symbol, number)(*numbers)


def _are_equal(left: Value, right: Value) -> bool:
    """A stand-in is whatever it is compared with, but for null, nothing, a failure and another number."""
    if isinstance(right, StandInValue):
        left, right = right, left
    if not isinstance(left, StandInValue) or right is None:
        return left is right or (left is not None and right is not None and equals(left, right))
    if type_of(right) in core.NUMERIC_TYPES or isinstance(right, bool):
        return bool(coerce(left, type_of(right)) == right)
    if isinstance(right, StandInValue):
        return not (is_unhappy(left.last_name) or is_unhappy(right.last_name)) or left is right
    return bool(right != "") and not (isinstance(right, str) and is_unhappy(right))

"""Operators that have a stand-in in them."""

from movenext.library.standins.callbacks import subscribe
from movenext.library.standins.inventing import coerce, invent, is_unhappy
from movenext.library.standins.values import StandInValue
from movenext.semantics import core
from movenext.semantics.standins import StandInSite
from movenext.semantics.types import Type
from movenext.values import arithmetic
from movenext.values.equality import equals
from movenext.values.numbers import type_of
from movenext.values.objects import Value
from movenext.values.text import to_text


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

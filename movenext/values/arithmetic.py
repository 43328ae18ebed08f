"""Numeric conversions and the built-in operators, with .NET's widths, overflow, division and shifts."""

import math
import operator
from array import array
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import TypeAlias, cast

from movenext.semantics import core
from movenext.semantics.hierarchy import kind_of, underlying_type
from movenext.semantics.types import NamedType, Type
from movenext.values import decimals, numbers
from movenext.values.exceptions import DIVIDE_BY_ZERO, OVERFLOW, thrown
from movenext.values.objects import Value
from movenext.values.unknown import refuse_unknowns

UnaryOperator: TypeAlias = Callable[[Value], Value]
BinaryOperator: TypeAlias = Callable[[Value, Value], Value]

COMPARISONS: dict[str, BinaryOperator] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BITWISE: dict[str, BinaryOperator] = {"&": operator.and_, "|": operator.or_, "^": operator.xor}

_INTEGER_CLASSES: dict[Type, UnaryOperator] = {
    **{integer.type: integer for integer in numbers.Integer.__subclasses__() if integer is not numbers.EnumValue},
    core.INT: int,
}


def is_number(type: Type) -> bool:
    """Whether `type` is numeric, counting `char` and enums."""
    return type in core.NUMERIC_TYPES or kind_of(type) == "enum"


def range_of(type: Type) -> range | None:
    """The values of an integer, char or enum type."""
    return core.INTEGER_RANGES.get(cast(NamedType, underlying_type(type)))


def of_type(number: Value, type: Type) -> Value:
    """A plain Python number as a value of `type`, wrapped around if it does not fit."""
    return convert(number, type)


def convert(number: Value, type: Type, checked: bool = False) -> Value:
    """`(type)number`, from any number, char or enum to any other."""
    return converter(type, checked)(number)


def converter(type: Type, checked: bool = False) -> UnaryOperator:
    """`convert` for one type."""
    return _CONVERTERS.get((type, checked)) or _integer_converter(type, checked)


def _integer_converter(type: Type, checked: bool) -> UnaryOperator:
    values = range_of(type)
    assert values and isinstance(type, NamedType), f"{type} is not numeric"
    low, high, size = values.start, values.stop - 1, values.stop - values.start
    make = _INTEGER_CLASSES.get(type) or partial(numbers.EnumValue, type)
    # A float saturates, but on its way to a type narrower than int it saturates to int and then wraps.
    saturation = values if size >= 2**32 else core.INTEGER_RANGES[core.INT]

    def truncate(number: float | Decimal) -> int:
        if isinstance(number, Decimal):
            if not low <= int(number) <= high:
                raise thrown(OVERFLOW, f"Value was either too large or too small for {_described(type)}.")
            return int(number)
        if checked:
            return int(number) if math.isfinite(number) else high + 1
        return 0 if math.isnan(number) else int(max(saturation.start, min(saturation.stop - 1, number)))

    def to_integer(number: Value) -> Value:
        if not isinstance(number, int):
            number = truncate(number)
        if low <= number <= high:
            return make(number)
        if checked:
            raise thrown(OVERFLOW)
        return make((number - low) % size + low)

    return to_integer


def _described(type: Type) -> str:
    name = cast(NamedType, underlying_type(type)).definition.name
    special = {"Byte": "an unsigned byte", "SByte": "a signed byte", "Char": "a character"}
    return special.get(name) or f"{'an' if name[0] == 'I' else 'a'} {name}"


def _to_single(number: Value) -> numbers.Single:
    return numbers.Single(array("f", [float(number)])[0])


def _to_decimal(number: Value) -> Decimal:
    if isinstance(number, float):
        return decimals.from_float(number, 7 if isinstance(number, numbers.Single) else 15)
    refuse_unknowns(number)
    return decimals.fit(Decimal(number))


_CONVERTERS: dict[tuple[Type, bool], UnaryOperator] = {
    (type, checked): to_type
    for checked in (False, True)
    for type, to_type in cast(
        dict[Type, UnaryOperator],
        {core.DOUBLE: float, core.FLOAT: _to_single, core.DECIMAL: _to_decimal}
        | {type: _integer_converter(type, checked) for type in core.INTEGER_RANGES},
    ).items()
}


def _divide_integers(left: int, right: int) -> int:
    if not right:
        raise thrown(DIVIDE_BY_ZERO)
    return left // right if (left < 0) == (right < 0) else -(-left // right)


def _divide_floats(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _float_remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and not math.isinf(left) else math.nan


_RING: dict[str, BinaryOperator] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
WRAPPING = _RING | BITWISE
_FLOAT_OPERATORS = _RING | {"/": _divide_floats, "%": _float_remainder}
_DECIMAL_OPERATORS: dict[str, BinaryOperator] = {
    "+": decimals.add,
    "-": decimals.subtract,
    "*": decimals.multiply,
    "/": decimals.divide,
    "%": decimals.remainder,
}


def binary(symbol: str, type: Type, checked: bool = False) -> BinaryOperator:
    """The built-in operator whose result is a `type`. For a comparison, `type` does not matter."""
    if symbol in COMPARISONS:
        return COMPARISONS[symbol]
    if type == core.BOOL:
        return BITWISE[symbol]
    if type == core.DECIMAL:
        return _DECIMAL_OPERATORS[symbol]
    if type == core.DOUBLE:
        return _FLOAT_OPERATORS[symbol]
    if type == core.FLOAT:
        return _narrowed(_FLOAT_OPERATORS[symbol], _to_single)
    if symbol in _RING:
        return _narrowed(_RING[symbol], converter(type, checked))
    wrap, strict = converter(type), converter(type, checked=True)
    if symbol in BITWISE:
        return _narrowed(BITWISE[symbol], wrap)
    # `MinValue / -1` overflows even when unchecked.
    if symbol == "/":
        return _narrowed(_divide_integers, strict)
    if symbol == "%":
        return lambda left, right: wrap(left - strict(_divide_integers(left, right)) * right)
    values = cast(range, range_of(type))
    size = values.stop - values.start
    mask = size.bit_length() - 2
    if symbol == "<<":
        return lambda left, right: wrap(left << (right & mask))
    if symbol == ">>":
        return lambda left, right: wrap(left >> (right & mask))
    assert symbol == ">>>", symbol
    return lambda left, right: wrap(left % size >> (right & mask))


def _narrowed(compute: BinaryOperator, narrow: UnaryOperator) -> BinaryOperator:
    return lambda left, right: narrow(compute(left, right))


def unary(symbol: str, type: Type, checked: bool = False) -> UnaryOperator:
    """`+`, `-`, `~` or `!`, whose result is a `type`."""
    if symbol == "!":
        return operator.not_
    narrow = converter(type, checked and symbol == "-")
    if symbol == "+":
        return narrow
    compute: UnaryOperator = (
        operator.invert if symbol == "~" else Decimal.copy_negate if type == core.DECIMAL else operator.neg
    )
    return lambda operand: narrow(compute(operand))

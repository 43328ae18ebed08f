"""`decimal`: a 96-bit integer, scaled by a power of ten from 0 to 28. Trailing zeros are kept, as in .NET."""

from decimal import ROUND_HALF_EVEN, Context, Decimal

from movenext.values.exceptions import DIVIDE_BY_ZERO, OVERFLOW, thrown
from movenext.values.unknown import refuse_unknowns

MAX_DECIMAL = Decimal(2**96 - 1)
_MAX_SCALE = 28

EXACT = Context(prec=100, rounding=ROUND_HALF_EVEN)
"""Wide enough that only `fit` rounds. Python's operators would round to 28 digits."""


def fit(number: Decimal) -> Decimal:
    """The nearest value that a `decimal` can hold."""
    exponent = number.as_tuple().exponent
    if isinstance(exponent, int) and (not number or number.adjusted() <= _MAX_SCALE):
        for scale in range(min(max(-exponent, 0), _MAX_SCALE), -1, -1):
            scaled = EXACT.to_integral_value(EXACT.scaleb(number, scale))
            if scaled.copy_abs() <= MAX_DECIMAL:
                return EXACT.scaleb(Decimal(int(scaled)), -scale)
    raise thrown(OVERFLOW, "Value was either too large or too small for a Decimal.")


def from_float(number: float, digits: int) -> Decimal:
    """.NET keeps only the digits that the binary type is sure of."""
    return fit(Decimal(f"{number:.{digits}g}"))


def add(left: Decimal, right: Decimal) -> Decimal:
    refuse_unknowns(left, right)
    return fit(EXACT.add(left, right))


def subtract(left: Decimal, right: Decimal) -> Decimal:
    refuse_unknowns(left, right)
    return fit(EXACT.subtract(left, right))


def multiply(left: Decimal, right: Decimal) -> Decimal:
    refuse_unknowns(left, right)
    return fit(EXACT.multiply(left, right))


def divide(left: Decimal, right: Decimal) -> Decimal:
    refuse_unknowns(left, right)
    if not right:
        raise thrown(DIVIDE_BY_ZERO)
    quotient = EXACT.divide(left, right)
    rounded = fit(quotient)
    return rounded if rounded == quotient else fit(EXACT.normalize(rounded))


def remainder(left: Decimal, right: Decimal) -> Decimal:
    refuse_unknowns(left, right)
    if not right:
        raise thrown(DIVIDE_BY_ZERO)
    return fit(EXACT.remainder(left, right))

"""`BigInteger`."""

import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from movenext.library.declaration import declare
from movenext.library.system.arguments import non_negative, require
from movenext.library.system.scalars import comparable_interfaces, declare_scalar
from movenext.semantics import core
from movenext.semantics.types import NamedType
from movenext.values.arithmetic import convert
from movenext.values.equality import Scalar
from movenext.values.exceptions import DIVIDE_BY_ZERO, FORMAT, thrown
from movenext.values.number_text import format_number
from movenext.values.objects import Value
from movenext.values.strand import NotModeled

_MOST_BITS = 400_000
"""The size limit, past which one operation would take too long to count as one step."""
_BEYOND_ANY_INTEGER = 2**64

big = declare("System.Numerics", f"struct BigInteger : IFormattable, {comparable_interfaces('BigInteger')}")


def _allow(bits: float) -> None:
    if bits > _MOST_BITS:
        raise NotModeled(f"a BigInteger of more than {_MOST_BITS:,} bits")


class BigInteger(Scalar):
    type = big.type

    def __init__(self, number: int) -> None:
        _allow(number.bit_length())
        self._number = int(number)

    @property
    def rank(self) -> int:
        return self._number


def _text(value: BigInteger, format: str | None) -> str:
    if format and not re.fullmatch("[NnFf][0-9]?", format):
        raise NotModeled(f"the format {format} for a BigInteger")
    return format_number(Decimal(value.rank), format or "F0")


def _quotient(left: int, right: int) -> int:
    if not right:
        raise thrown(DIVIDE_BY_ZERO)
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def _remainder(left: int, right: int) -> int:
    return left - _quotient(left, right) * right


def _power(base: int, exponent: int) -> int:
    non_negative(exponent, "exponent")
    _allow(math.log2(abs(base) or 1) * exponent)
    return int(base**exponent)


def _modular_power(base: int, exponent: int, modulus: int) -> int:
    non_negative(exponent, "exponent")
    size = pow(_remainder(abs(base), modulus), exponent, abs(modulus))
    return -size if base < 0 and exponent % 2 else size


def _parse(text: str) -> int:
    require(text, "value")
    if not re.fullmatch(r"\s*[+-]?[0-9]+\s*", text):
        raise thrown(FORMAT, "The value could not be parsed.")
    return int(Decimal(text))


def _narrow(type: NamedType, value: BigInteger) -> Value:
    """Converting from a decimal gives the message that names the type."""
    return convert(Decimal(max(-_BEYOND_ANY_INTEGER, min(value.rank, _BEYOND_ANY_INTEGER))), type)


def _giving(compute: Callable[..., int], *signatures: str) -> None:
    """Static members that give a `BigInteger`, which `#` stands for."""
    big.member(*(f"static # {each}".replace("#", "BigInteger") for each in signatures))(
        lambda *given: BigInteger(compute(*(each.rank if isinstance(each, BigInteger) else each for each in given)))
    )


declare_scalar(big, _text)
for _compute, _names in (
    (operator.add, "Add op_Addition"),
    (operator.sub, "Subtract op_Subtraction"),
    (operator.mul, "Multiply op_Multiply"),
    (_quotient, "Divide op_Division"),
    (_remainder, "Remainder op_Modulus"),
    (math.gcd, "GreatestCommonDivisor"),
    (min, "Min"),
    (max, "Max"),
):
    _giving(_compute, *(f"{name}(# left, # right)" for name in _names.split()))
_giving(operator.neg, "Negate(# value)", "op_UnaryNegation(# value)")
_giving(abs, "Abs(# value)")
_giving(lambda number: number + 1, "op_Increment(# value)")
_giving(lambda number: number - 1, "op_Decrement(# value)")
_giving(_power, "Pow(# value, int exponent)")
_giving(_modular_power, "ModPow(# value, # exponent, # modulus)")
_giving(_parse, "Parse(string value)")
_giving(lambda: 0, "default()", "Zero { get; }")
_giving(lambda: 1, "One { get; }")
for _keyword in ("int", "uint", "long", "ulong"):
    _giving(int, f"op_Implicit({_keyword} value)")
    big.member(f"BigInteger({_keyword} value)")(lambda type, number: BigInteger(number))
    big.member(f"static {_keyword} op_Explicit(BigInteger value)")(partial(_narrow, core.KEYWORD_TYPES[_keyword]))
big.member("bool IsZero { get; }")(lambda value: value.rank == 0)
big.member("bool IsOne { get; }")(lambda value: value.rank == 1)
big.member("bool IsEven { get; }")(lambda value: value.rank % 2 == 0)
big.member("int Sign { get; }")(lambda value: (value.rank > 0) - (value.rank < 0))

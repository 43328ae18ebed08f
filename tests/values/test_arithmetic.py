"""The operators against C's own fixed-width integers and against exact fractions."""

import ctypes
import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from movenext.semantics import core
from movenext.values import arithmetic, decimals
from movenext.values.exceptions import DIVIDE_BY_ZERO, OVERFLOW, Thrown
from movenext.values.numbers import type_of

C_TYPES = {core.INT: ctypes.c_int32, core.UINT: ctypes.c_uint32, core.LONG: ctypes.c_int64, core.ULONG: ctypes.c_uint64}
EXACT = {"+": int.__add__, "-": int.__sub__, "*": int.__mul__}

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@st.composite
def operands(draw):
    type = draw(st.sampled_from(list(C_TYPES)))
    values = core.INTEGER_RANGES[type]
    numbers = st.integers(values.start, values.stop - 1) | st.sampled_from([values.start, values.stop - 1, 0, 1])
    return type, draw(numbers), draw(numbers)


def failure(compute, *arguments):
    with pytest.raises(Thrown) as raised:
        compute(*arguments)
    return raised.value.exception.type


@seeded
@given(operands(), st.sampled_from(list(EXACT)))
def test_unchecked_wraps_and_checked_throws(case, symbol):
    type, left, right = case
    exact = EXACT[symbol](left, right)
    result = arithmetic.binary(symbol, type)(left, right)
    assert (result, type_of(result)) == (C_TYPES[type](exact).value, type)
    checked = arithmetic.binary(symbol, type, checked=True)
    assert checked(left, right) == exact if result == exact else failure(checked, left, right) == OVERFLOW


@seeded
@given(operands())
def test_division_truncates_toward_zero(case):
    type, left, right = case
    divide, remainder = arithmetic.binary("/", type), arithmetic.binary("%", type)
    if right == 0:
        assert failure(divide, left, right) == failure(remainder, left, right) == DIVIDE_BY_ZERO
    elif (quotient := math.trunc(Fraction(left, right))) not in core.INTEGER_RANGES[type]:
        assert failure(divide, left, right) == failure(remainder, left, right) == OVERFLOW
    else:
        assert (divide(left, right), remainder(left, right)) == (quotient, left - quotient * right)


@seeded
@given(operands(), st.integers(-200, 200))
def test_shift_counts_are_masked(case, count):
    type, number, _ = case
    width = 8 * ctypes.sizeof(C_TYPES[type])
    assert arithmetic.binary("<<", type)(number, count) == C_TYPES[type](number * 2 ** (count % width)).value
    assert arithmetic.binary(">>", type)(number, count) == number // 2 ** (count % width)
    unsigned = number % 2**width // 2 ** (count % width)
    assert arithmetic.binary(">>>", type)(number, count) == C_TYPES[type](unsigned).value


@seeded
@given(st.decimals(-(10**12), 10**12, places=12), st.decimals("0.001", 10**12, places=12))
def test_a_decimal_quotient_fits_and_is_the_nearest(left, right):
    quotient = decimals.divide(left, right)
    _, digits, exponent = quotient.as_tuple()
    assert -28 <= exponent <= 0
    assert int("".join(map(str, digits))) < 2**96
    exact = Fraction(left) / Fraction(right)
    assert abs(Fraction(quotient) - exact) <= max(abs(exact), 1) / 10**28 * Fraction(2, 3)


def test_decimals_keep_their_scale():
    assert str(decimals.multiply(Decimal("1.10"), Decimal("1.10"))) == "1.2100"
    assert str(decimals.divide(Decimal(1), Decimal("0.01"))) == "100"
    assert failure(decimals.add, decimals.MAX_DECIMAL, Decimal(1)) == OVERFLOW

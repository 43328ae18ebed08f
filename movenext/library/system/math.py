"""`Math` and `MathF`."""

import math

from movenext.library.declaration import declare
from movenext.library.system.number_functions import declare_functions
from movenext.semantics import core
from movenext.semantics.types import ElementNames, TupleType
from movenext.values.arithmetic import binary, convert
from movenext.values.numbers import Long, type_of
from movenext.values.objects import Reference, Tuple, Value

double_math = declare("System", "static class Math")
single_math = declare("System", "static class MathF")

for _keyword in ("int", "long", "uint", "ulong", "short", "byte", "double", "decimal"):
    declare_functions(double_math, _keyword)
declare_functions(double_math, "float", real=False)
declare_functions(single_math, "float")
for _owner, _type in ((double_math, core.DOUBLE), (single_math, core.FLOAT)):
    _owner.constants(_type, PI=convert(math.pi, _type), E=convert(math.e, _type), Tau=convert(math.tau, _type))

double_math.member("static long BigMul(int a, int b)")(lambda left, right: Long(left * right))


@double_math.member(*(f"static ({t} Quotient, {t} Remainder) DivRem({t} left, {t} right)" for t in ("int", "long")))
def divide(left: int, right: int) -> Tuple:
    type = type_of(left)
    results = [binary(symbol, type)(left, right) for symbol in "/%"]
    return Tuple(TupleType((type, type), ElementNames("Quotient", "Remainder")), results)


@double_math.member(*(f"static {t} DivRem({t} a, {t} b, out {t} result)" for t in ("int", "long")))
def divide_out(left: int, right: int, result: Reference) -> Value:
    quotient, remainder = divide(left, right).fields
    result.set(remainder)
    return quotient

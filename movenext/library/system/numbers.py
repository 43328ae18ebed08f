"""The members of `bool` and of the number types."""

import math
import sys
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from movenext.library.declaration import LibraryType, extend
from movenext.library.system.number_functions import declare_functions
from movenext.library.system.number_parsing import parse_boolean, parse_number
from movenext.library.system.scalars import comparable_interfaces, declare_comparable, declare_formattable
from movenext.library.system.strings import text_of
from movenext.semantics import core
from movenext.semantics.types import NamedType
from movenext.values.arithmetic import binary, convert
from movenext.values.exceptions import Thrown
from movenext.values.numbers import Byte, EnumValue
from movenext.values.objects import Reference, Value

_FLOAT_LIMITS = {core.DOUBLE: (sys.float_info.max, 5e-324), core.FLOAT: (3.4028234663852886e38, 2.0**-149)}
_FLOAT_TESTS: dict[str, Callable[[float], bool]] = {
    "NaN": math.isnan,
    "Infinity": math.isinf,
    "Finite": math.isfinite,
    "PositiveInfinity": lambda number: number == math.inf,
    "NegativeInfinity": lambda number: number == -math.inf,
    "Negative": lambda number: math.copysign(1, number) < 0,
    "Integer": float.is_integer,
}
_DECIMAL_METHODS = {"Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/", "Remainder": "%"}


def try_parsing(parse: Callable[[], Value], default: Value, result: Reference) -> bool:
    try:
        result.set(parse())
    except Thrown:
        result.set(default)
        return False
    return True


def _parse(type: NamedType, text: str, *options: Value) -> Value:
    return parse_number(type, text, options[0] if options and isinstance(options[0], EnumValue) else None)


def _declare_parsing(number: LibraryType, keyword: str) -> None:
    type = number.type
    number.member(f"static {keyword} Parse(ReadOnlySpan<char> s)")(lambda units: _parse(type, text_of(units)))
    for options in ("", ", IFormatProvider provider", ", NumberStyles style, IFormatProvider provider = null"):
        number.member(f"static {keyword} Parse(string s{options})")(partial(_parse, type))
        number.member(f"static bool TryParse(string s{options.removesuffix(' = null')}, out {keyword} result)")(
            lambda *arguments: try_parsing(partial(_parse, type, *arguments[:-1]), convert(0, type), arguments[-1])
        )


def _declare_number(keyword: str, type: NamedType) -> LibraryType:
    number = extend(type, f"IComparable, INumber<{keyword}>")
    declare_comparable(number, keyword)
    declare_formattable(number)
    declare_functions(number, keyword)
    _declare_parsing(number, keyword)
    if values := core.INTEGER_RANGES.get(type):
        number.constants(type, MinValue=values[0], MaxValue=values[-1])
        number.member(f"static bool IsEvenInteger({keyword} value)")(lambda value: value % 2 == 0)
        number.member(f"static bool IsOddInteger({keyword} value)")(lambda value: value % 2 == 1)
    elif type in _FLOAT_LIMITS:
        largest, smallest = _FLOAT_LIMITS[type]
        number.constants(type, MinValue=-largest, MaxValue=largest, Epsilon=smallest, NaN=math.nan, NegativeZero=-0.0)
        number.constants(type, PositiveInfinity=math.inf, NegativeInfinity=-math.inf, Pi=math.pi, E=math.e)
        for name, test in _FLOAT_TESTS.items():
            number.member(f"static bool Is{name}({keyword} value)")(test)
    return number


_NUMBERS = {
    type: _declare_number(keyword, type)
    for keyword, type in core.KEYWORD_TYPES.items()
    if type in core.NUMERIC_TYPES and type != core.CHAR
}

decimal = _NUMBERS[core.DECIMAL]
decimal.constants(core.DECIMAL, Zero=Decimal(0), One=Decimal(1), MinusOne=Decimal(-1))
decimal.constants(core.DECIMAL, MaxValue=Decimal(2**96 - 1), MinValue=Decimal(1 - 2**96))
decimal.member("Decimal(int value)", "Decimal(long value)", "Decimal(double value)")(lambda type, n: convert(n, type))
decimal.member("byte Scale { get; }")(lambda value: Byte(max(0, -value.as_tuple().exponent)))
decimal.member("static decimal Negate(decimal d)")(lambda value: value.copy_negate())
decimal.member("static double ToDouble(decimal d)")(lambda value: float(value))
decimal.member("static int ToInt32(decimal d)")(lambda value: convert(value, core.INT))
for _name, _symbol in _DECIMAL_METHODS.items():
    decimal.member(f"static decimal {_name}(decimal d1, decimal d2)")(binary(_symbol, core.DECIMAL))

boolean = extend(core.BOOL, comparable_interfaces("bool"))
declare_comparable(boolean, "bool")
boolean.member("override string ToString()", "string ToString(IFormatProvider provider)")(lambda v, _=None: str(v))
boolean.member("static string TrueString { get; }")(lambda: "True")
boolean.member("static string FalseString { get; }")(lambda: "False")
boolean.member("static bool Parse(string value)")(parse_boolean)
boolean.member("static bool TryParse(string value, out bool result)")(
    lambda text, result: try_parsing(partial(parse_boolean, text), False, result)
)

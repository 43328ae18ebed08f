"""The functions that `Math` and the number types both offer."""

import math
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

from movenext.library.declaration import LibraryType, declare_enum
from movenext.library.system.arguments import invalid, out_of_range
from movenext.semantics import core
from movenext.values.arithmetic import binary, convert
from movenext.values.exceptions import ARITHMETIC, OVERFLOW, thrown
from movenext.values.number_text import EXACT
from movenext.values.numbers import type_of
from movenext.values.objects import Value
from movenext.values.text import to_text

declare_enum(
    "System", "MidpointRounding", ToEven=0, AwayFromZero=1, ToZero=2, ToNegativeInfinity=3, ToPositiveInfinity=4
)
_ROUNDINGS = dict(enumerate((ROUND_HALF_EVEN, ROUND_HALF_UP, ROUND_DOWN, ROUND_FLOOR, ROUND_CEILING)))
_DIRECTED = {"Truncate": 2, "Floor": 3, "Ceiling": 4}
_ALREADY_WHOLE = 1e16


def absolute(number: Value) -> Value:
    if isinstance(number, Decimal):
        return number.copy_abs()
    type = type_of(number)
    if isinstance(number, int) and convert(abs(number), type) < 0:
        raise thrown(OVERFLOW, "Negating the minimum value of a twos complement number is invalid.")
    return convert(abs(number), type)


def sign(number: Value) -> int:
    if number != number:
        raise thrown(ARITHMETIC, "Function does not accept floating point Not-a-Number values.")
    return int((number > 0) - (number < 0))


def maximum(left: Value, right: Value) -> Value:
    return left if left >= right or left != left else right


def minimum(left: Value, right: Value) -> Value:
    return left if left < right or left != left else right


def clamp(number: Value, low: Value, high: Value) -> Value:
    if low > high:
        raise invalid(f"'{to_text(low)}' cannot be greater than {to_text(high)}.")
    return low if number < low else high if number > high else number


def round_number(number: Value, digits: int = 0, mode: int = 0) -> Value:
    if mode not in _ROUNDINGS:
        raise invalid(f"The value '{int(mode)}' is not valid for this usage of the type MidpointRounding.", "mode")
    if isinstance(number, Decimal):
        if not 0 <= digits <= 28:
            raise out_of_range("decimals", "Decimal can only round to between 0 and 28 digits of precision.")
        has_more = -int(number.as_tuple().exponent) > digits
        return number.quantize(Decimal((0, (1,), -digits)), _ROUNDINGS[mode], EXACT) if has_more else number
    if not 0 <= digits <= 15:
        raise out_of_range("digits", "Rounding digits must be between 0 and 15, inclusive.")
    if not abs(number) < _ALREADY_WHOLE:
        return number
    # .NET scales, rounds and scales back, so the product's own rounding shows in the result.
    type, power = type_of(number), 10.0**digits
    whole = Decimal(binary("*", type)(number, power)).to_integral_value(_ROUNDINGS[mode])
    return convert(float(whole) / power, type)


def _power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and exponent % 1:
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def _logarithm(function: Callable[[float], float]) -> Callable[[float], float]:
    return lambda number: function(number) if number else -math.inf


_REAL_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{
        f"{function.__name__.title()}(T x)": function
        for function in (
            *(math.sqrt, math.cbrt, math.exp, math.sin, math.cos, math.tan),
            *(math.asin, math.acos, math.atan, math.sinh, math.cosh, math.tanh),
        )
    },
    "Log(T x)": _logarithm(math.log),
    "Log2(T x)": _logarithm(math.log2),
    "Log10(T x)": _logarithm(math.log10),
    "Log(T a, T newBase)": lambda number, base: _logarithm(math.log)(number) / math.log(base),
    "Pow(T x, T y)": _power,
    "Atan2(T y, T x)": math.atan2,
    "CopySign(T x, T y)": math.copysign,
    "IEEERemainder(T x, T y)": math.remainder,
}


def _total(function: Callable[..., float]) -> Callable[..., Value]:
    """Wraps a function to give IEEE 754's result where Python would raise."""

    def compute(*numbers: float) -> Value:
        try:
            result = function(*numbers)
        except OverflowError:
            result = math.copysign(math.inf, numbers[0]) if function is math.sinh else math.inf
        except (ValueError, ZeroDivisionError):
            result = math.nan
        return convert(result, type_of(numbers[0]))

    return compute


def declare_functions(owner: LibraryType, keyword: str, *, real: bool = True) -> None:
    """Those that apply to the number type `keyword`. The `real` ones round, or take roots, powers and angles."""
    type = core.KEYWORD_TYPES[keyword]
    functions: dict[str, Callable[..., Value]] = {
        "T Max(T val1, T val2)": maximum,
        "T Min(T val1, T val2)": minimum,
        "T Clamp(T value, T min, T max)": clamp,
    }
    if type not in core.INTEGER_RANGES or -1 in core.INTEGER_RANGES[type]:
        functions |= {"T Abs(T value)": absolute, "int Sign(T value)": sign}
    if real and type not in core.INTEGER_RANGES:
        functions |= {
            "T Round(T value)": round_number,
            "T Round(T value, int digits, MidpointRounding mode = 0)": round_number,
            "T Round(T value, MidpointRounding mode)": lambda number, mode: round_number(number, 0, mode),
        }
        for name, direction in _DIRECTED.items():
            functions[f"T {name}(T value)"] = lambda number, mode=direction: round_number(number, 0, mode)
    if real and type in (core.DOUBLE, core.FLOAT):
        functions |= {f"T {signature}": _total(function) for signature, function in _REAL_FUNCTIONS.items()}
    for signature, behaviour in functions.items():
        if type == core.DECIMAL:
            signature = signature.replace("digits", "decimals").replace("Round(T value", "Round(T d")
        owner.member(f"static {signature.replace('T ', f'{keyword} ')}")(behaviour)

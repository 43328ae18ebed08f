"""Numbers as text in the invariant culture: the default form and the standard format strings."""

import math
import struct
from decimal import MAX_PREC, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal

from movenext.semantics import core
from movenext.semantics.hierarchy import underlying_type
from movenext.semantics.types import NamedType, Type
from movenext.values.custom_formats import format_custom
from movenext.values.exceptions import FORMAT, Thrown, thrown
from movenext.values.numbers import Single, type_of
from movenext.values.objects import Value
from movenext.values.strand import reserve

EXACT = Context(prec=MAX_PREC)
_SPECIAL = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


def bad_format() -> Thrown:
    return thrown(FORMAT, "Format specifier was invalid.")


def shortest(number: float) -> Decimal:
    """The fewest digits that read back as the same `double` or `float`."""
    if isinstance(number, Single):
        for digits in range(8):
            text = f"{number:.{digits}e}"
            if (
                abs(float(text)) < 3.4028235677973366e38
                and struct.unpack("f", struct.pack("f", float(text)))[0] == number
            ):
                return Decimal(text)
        return Decimal(f"{number:.8e}")
    return Decimal(float.__repr__(number))


def float_text(number: float) -> str:
    if not math.isfinite(number):
        return _SPECIAL[float.__repr__(number)]
    digits = shortest(number).normalize(EXACT)
    return _general(digits, 9 if isinstance(number, Single) else 17, "E")


def decimal_text(number: Decimal) -> str:
    return f"{number or number.copy_abs():f}"


def width_of(integer_type: Type) -> int:
    assert isinstance(integer_type, NamedType)
    values = core.INTEGER_RANGES[integer_type]
    return (values.stop - values.start).bit_length() - 1


def bits_of(number: int) -> int:
    """The two's complement of a negative integer, at the width of its type."""
    return number % (1 << width_of(underlying_type(type_of(number))))


def format_number(number: Value, format: str) -> str:
    is_float = isinstance(number, float)
    if is_float and not math.isfinite(number):
        return float_text(number)
    letter, written = format[0], format[1:]
    if not (format.isascii() and letter.isalpha() and (not written or written.isdigit())):
        digits = Decimal(f"{number:.{_reliable_digits(number) - 1}e}") if is_float else Decimal(number)
        return format_custom(digits, format, keeps_negative_zero=is_float)
    if len(written) > 9:
        raise bad_format()
    precision = int(written) if written else None
    reserve(precision or 0)
    match letter.upper():
        case "D" if isinstance(number, int):
            return "-" * (number < 0) + str(abs(number)).zfill(precision or 0)
        case "X" | "B" if isinstance(number, int):
            return f"{bits_of(number):0{precision or 1}{'b' if letter == 'B' else letter}}"
        case "G" | "R":
            return _format_general(number, letter, precision)
        case "E":
            precision = 6 if precision is None else precision
            return _scientific(_significant(number, precision + 1), precision, letter, 3)
        case "F" | "N" | "P" | "C":
            return _format_fixed(number, letter.upper(), 2 if precision is None else precision)
    raise bad_format()


def _reliable_digits(number: float) -> int:
    """How many digits survive a round trip through text. A custom format uses no more than these."""
    return 7 if isinstance(number, Single) else 15


def _rounding(number: Value) -> str:
    return ROUND_HALF_EVEN if isinstance(number, float) else ROUND_HALF_UP


def _significant(number: Value, digits: int) -> Decimal:
    return Context(prec=digits, rounding=_rounding(number)).create_decimal(Decimal(number))


def _format_general(number: Value, letter: str, precision: int | None) -> str:
    exponent = "E" if letter.isupper() else "e"
    if isinstance(number, float) and (not precision or letter in "Rr"):
        return float_text(number).replace("E", exponent)
    if precision is None and isinstance(number, Decimal):
        return decimal_text(number)
    precision = precision or 29
    return _general(_significant(number, precision).normalize(EXACT), precision, exponent)


def _general(digits: Decimal, precision: int, exponent: str) -> str:
    if -5 < digits.adjusted() < precision:
        return f"{digits:f}"
    return _scientific(digits, len(digits.as_tuple().digits) - 1, exponent, 2)


def _scientific(digits: Decimal, decimals: int, letter: str, exponent_width: int) -> str:
    exponent = digits.adjusted() if digits else 0
    return f"{digits.scaleb(-exponent, EXACT):.{decimals}f}{letter}{exponent:+0{exponent_width + 1}}"


def _format_fixed(number: Value, letter: str, decimals: int) -> str:
    exact = Decimal(number).scaleb(2 if letter == "P" else 0, EXACT)
    rounded = exact.quantize(Decimal((0, (1,), -decimals)), _rounding(number), EXACT)
    is_negative = rounded.is_signed() and (isinstance(number, float) or bool(rounded))
    text = f"{rounded.copy_abs():{'f' if letter == 'F' else ',f'}}"
    if letter == "C":
        return f"(¤{text})" if is_negative else f"¤{text}"
    return "-" * is_negative + text + " %" * (letter == "P")

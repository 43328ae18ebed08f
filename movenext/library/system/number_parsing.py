"""Reading numbers and truth values from text, in the invariant culture."""

import re
from decimal import Decimal

from movenext.library.system.arguments import require
from movenext.semantics import core
from movenext.semantics.types import NamedType
from movenext.values.arithmetic import convert
from movenext.values.cultures import culture_in_force
from movenext.values.exceptions import FORMAT, Thrown, thrown
from movenext.values.number_text import width_of
from movenext.values.objects import Value

STYLES = {
    "None": 0,
    "AllowLeadingWhite": 1,
    "AllowTrailingWhite": 2,
    "AllowLeadingSign": 4,
    "AllowTrailingSign": 8,
    "AllowParentheses": 16,
    "AllowDecimalPoint": 32,
    "AllowThousands": 64,
    "AllowExponent": 128,
    "AllowCurrencySymbol": 256,
    "AllowHexSpecifier": 512,
    "AllowBinarySpecifier": 1024,
    "Integer": 7,
    "Number": 111,
    "Float": 167,
    "Currency": 383,
    "Any": 511,
    "HexNumber": 515,
    "BinaryNumber": 1027,
}
"""`NumberStyles`."""

_SPACE = " \t\n\v\f\r"
_NUMBER = (
    r"(?:(?P<AllowParentheses>\()|(?P<AllowLeadingSign>[+-]))?(?P<AllowCurrencySymbol>¤)?"
    r"(?P<digits>(?=\.?[0-9])[0-9]*(?P<AllowThousands>,[0-9,]*)?(?P<AllowDecimalPoint>\.[0-9]*)?"
    r"(?P<AllowExponent>[eE][+-]?[0-9]{1,9})?)(?(AllowParentheses)\)|(?(AllowLeadingSign)|(?P<AllowTrailingSign>[+-])?))"
)
_NOT_FINITE = ("nan", "infinity", "-infinity", "+infinity")
_BEYOND_ANY_INTEGER = Decimal("1e30")


def malformed(text: str) -> Thrown:
    return thrown(FORMAT, f"The input string '{text}' was not in a correct format.")


def parse_number(type: NamedType, text: str, styles: int | None = None) -> Value:
    require(text, "s")
    is_float = type in (core.DOUBLE, core.FLOAT)
    if styles is None:
        usual = "Float" if is_float else "Number" if type == core.DECIMAL else "Integer"
        styles = STYLES[usual] | STYLES["AllowThousands"] * is_float
    bare = text.lstrip(_SPACE) if styles & STYLES["AllowLeadingWhite"] else text
    bare = bare.rstrip(_SPACE) if styles & STYLES["AllowTrailingWhite"] else bare
    if is_float and bare.lower() in _NOT_FINITE:
        return convert(float(bare), type)
    if type in core.INTEGER_RANGES and styles & (STYLES["AllowHexSpecifier"] | STYLES["AllowBinarySpecifier"]):
        is_hex = styles & STYLES["AllowHexSpecifier"]
        if not re.fullmatch("[0-9a-fA-F]+" if is_hex else "[01]+", bare):
            raise malformed(text)
        return from_bits(type, int(bare, 16 if is_hex else 2))
    if culture := culture_in_force():
        bare = culture.read_number(bare)
    match = re.fullmatch(_NUMBER, bare)
    if not match or any(found and STYLES.get(part, 0) & ~styles for part, found in match.groupdict().items()):
        raise malformed(text)
    is_negative = bare[0] in "(-" or bare[-1] == "-"
    digits = "-" * is_negative + match["digits"].replace(",", "")
    if is_float:
        return convert(float(digits), type)
    number = max(min(Decimal(digits), _BEYOND_ANY_INTEGER), -_BEYOND_ANY_INTEGER)
    if type != core.DECIMAL and number != number.to_integral_value():
        number = _BEYOND_ANY_INTEGER
    return convert(number, type, checked=True)


def from_bits(type: NamedType, bits: int) -> Value:
    """The integer whose two's complement is `bits`."""
    return convert(bits if bits.bit_length() <= width_of(type) else _BEYOND_ANY_INTEGER, type)


def parse_boolean(text: str) -> bool:
    require(text, "value")
    word = text.strip().lower()
    if word not in ("true", "false"):
        raise thrown(FORMAT, f"String '{text}' was not recognized as a valid Boolean.")
    return word == "true"

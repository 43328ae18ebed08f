"""Custom numeric format strings, such as `#,##0.00`, `0.0%` and `+0;(0);zero`."""

import re
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_TOKEN = r"""'[^']*'?|"[^"]*"?|\\.?|[eE][+-]?0+|."""
_ROUNDING = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)
_PLACEHOLDERS = ("0", "#")


class _Section:
    """The part of a format that serves positive numbers, negative ones or zero."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.exponent = next((token for token in tokens if token[0] in "eE" and token[1:]), None)
        shape = "".join(token for token in tokens if token in ("0", "#", ".", ","))
        whole, _, fraction = shape.partition(".")
        whole = whole.lstrip(",")
        self.scale = 2 * tokens.count("%") + 3 * tokens.count("‰") - 3 * (len(whole) - len(whole.rstrip(",")))
        self.is_grouped = "," in whole.rstrip(",")
        self.whole = whole.replace(",", "")
        self.fraction = fraction.replace(",", "").replace(".", "")

    def round(self, number: Decimal) -> tuple[Decimal, int]:
        """The digits to show, and the exponent that goes with them."""
        number, exponent = number.scaleb(self.scale, _ROUNDING), 0
        if self.exponent and number:
            digits = max(len(self.whole) + len(self.fraction), 1)
            number = Context(prec=digits, rounding=ROUND_HALF_UP).create_decimal(number)
            exponent = number.adjusted() + 1 - len(self.whole)
        unit = Decimal((0, (1,), -len(self.fraction)))
        return number.scaleb(-exponent, _ROUNDING).quantize(unit, context=_ROUNDING), exponent

    def write(self, number: Decimal, exponent: int) -> str:
        whole, _, fraction = f"{number:f}".partition(".")
        whole = whole.lstrip("0").zfill(len(self.whole if self.exponent else self.whole.lstrip("#")))
        fraction = fraction.rstrip("0").ljust(len(self.fraction.rstrip("#")), "0")
        pieces = self._whole_pieces(whole)
        pieces += fraction
        written: list[str] = []
        place, has_point = 0, False
        for token in self.tokens:
            if token in _PLACEHOLDERS:
                written += pieces[place : place + 1]
                place += 1
            elif token == ".":
                if not has_point:
                    written += "" if self.whole else whole
                    written += "." if fraction else ""
                has_point = True
            elif token is self.exponent:
                sign = "-" if exponent < 0 else "+" if token[1] == "+" else ""
                written.append(token[0] + sign + str(abs(exponent)).zfill(token.count("0")))
            elif token != ",":
                written.append(token[1:].removesuffix(token[0]) if token[0] in "'\"" else token.removeprefix("\\"))
        return "".join(written)

    def _whole_pieces(self, whole: str) -> list[str]:
        """What each placeholder before the point shows. The first takes all the digits that have no place."""
        if not self.whole:
            return []
        digits = [
            digit + "," * (self.is_grouped and left > 1 and left % 3 == 1)
            for left, digit in zip(range(len(whole), 0, -1), whole, strict=True)
        ]
        extra = len(digits) - len(self.whole)
        return ["".join(digits[: extra + 1]), *digits[extra + 1 :]] if extra >= 0 else [""] * -extra + digits


@lru_cache(maxsize=256)
def _sections(format: str) -> list[_Section]:
    """For positive numbers, negative ones and zero. The first stands in for one that is missing."""
    parts: list[list[str]] = [[]]
    for token in re.findall(_TOKEN, format, re.DOTALL):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    first = _Section(parts[0])
    return [first, *(_Section(tokens) if tokens else first for tokens in [*parts, [], []][1:3])]


def format_custom(number: Decimal, format: str, *, keeps_negative_zero: bool) -> str:
    positive, negative, zero = _sections(format)
    section = negative if number.is_signed() else positive
    digits, exponent = section.round(number.copy_abs())
    if not digits:
        section = zero
    text = section.write(digits, exponent)
    has_sign = number.is_signed() and section is positive and bool(text) and (bool(digits) or keeps_negative_zero)
    return "-" * has_sign + text

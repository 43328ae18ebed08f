"""The culture under which numbers and dates are written and read. Only its separators are modeled."""

import re
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from movenext.semantics.symbols import TypeDefinition
from movenext.values.objects import Object, Value
from movenext.values.strand import CURRENT, NotModeled, current_strand

Result = TypeVar("Result")

_SEPARATORS = {
    **dict.fromkeys(("", "en", "en-US", "en-GB", "en-AU", "ja-JP", "zh-CN", "ko-KR"), (".", ",")),
    **dict.fromkeys(("de", "de-DE", "it-IT", "nl-NL", "pt-BR", "da-DK", "tr-TR"), (",", ".")),
    **dict.fromkeys(("fr", "fr-FR"), (",", "\u202f")),
    **dict.fromkeys(("ru-RU", "cs-CZ"), (",", "\xa0")),
}
_SAME_DIGITS = re.compile(r"(?i)[DXBEGR]?[0-9]*|[FN][0-9]+|[0#,.]+")
"""The formats that differ between cultures in nothing but the separators."""
_SAME_DATES = re.compile(r"[OoRrsu]|(?!.*(MMM|ddd))[yMdHhmsfFT\- ]{2,}")


CULTURE_INFO = TypeDefinition("CultureInfo", "class", "library", namespace="System.Globalization").type


class Culture(Object):
    type = CULTURE_INFO

    def __init__(self, name: str, is_read_only: bool = False) -> None:
        self.name = name
        self.is_read_only = is_read_only
        self.decimal, self.group = _SEPARATORS.get(name, ("", ""))

    def _refuse(self, what: str) -> NotModeled:
        return NotModeled(f"{what} in the culture {self.name or 'that the program made'}")

    def write_number(self, invariant: str, format: str | None) -> str:
        if invariant.isdigit() and not format:
            return invariant
        is_usual = _SAME_DIGITS.fullmatch(format or "") and "Infinity" not in invariant
        if not self.name and re.fullmatch("(?i)[CP][0-9]*", format or ""):
            # These have separators of their own, which a program cannot set here.
            return invariant
        if not self.decimal or not (is_usual or (not self.name and format in ("F", "f", "N", "n"))):
            raise self._refuse(f'the number format "{format or "G"}"')
        return invariant.translate({ord("."): self.decimal, ord(","): self.group})

    def read_number(self, text: str) -> str:
        """The same number as the invariant culture writes it."""
        if not (self.decimal or text.isdigit()):
            raise self._refuse("reading a number")
        return "".join({".": "?", ",": "?", self.group: ",", self.decimal: "."}.get(unit, unit) for unit in text)

    def check_date(self, format: str) -> None:
        if self.name and not _SAME_DATES.fullmatch(format.replace("H:mm", "Hmm").replace("m:ss", "mss")):
            raise self._refuse("this form of a date")


INVARIANT = Culture("", is_read_only=True)


def culture_in_force() -> Culture | None:
    """None for the invariant culture, which is the one that a run starts with."""
    strand = CURRENT.get(None)
    culture: Culture | None = (strand.given_culture or strand.culture) if strand else None
    return None if culture is INVARIANT else culture


def with_provider(behaviour: Callable[..., Result], index: int) -> Callable[..., Result]:
    """`behaviour`, under the `IFormatProvider` that its arguments have at `index`."""

    @wraps(behaviour)
    def run(*arguments: Value) -> Result:
        provider = arguments[index]
        if provider is None:
            return behaviour(*arguments)
        if not isinstance(culture := getattr(provider, "culture", provider), Culture):
            raise NotModeled("an IFormatProvider that is not a culture")
        return using_culture(culture, lambda: behaviour(*arguments))

    return run


def using_culture(culture: Culture, action: Callable[[], Result]) -> Result:
    strand = current_strand()
    before, strand.given_culture = strand.given_culture, culture
    try:
        return action()
    finally:
        strand.given_culture = before

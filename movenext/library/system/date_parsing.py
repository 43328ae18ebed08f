"""Reading dates from text, in the invariant culture."""

import re
from datetime import datetime

from movenext.library.system.date_text import DAY_NAMES, MONTH_NAMES, STANDARD_FORMATS, TOKEN, ticks_of
from movenext.library.system.timespan import MINUTE
from movenext.values.cultures import culture_in_force
from movenext.values.exceptions import FORMAT, Thrown, thrown
from movenext.values.strand import NotModeled

_WRITTEN = (
    r"(?:([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})|([0-9]{1,2})/([0-9]{1,2})/([0-9]{4}))"
    r"(?:[T ]([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\.([0-9]+))?)?)? ?(Z|[+-][0-9]{2}:[0-9]{2})?"
)
_ZONE = "Z|[+-][0-9]{2}:[0-9]{2}"
_NUMBERED = {"y": "year", "M": "month", "d": "day", "H": "hour", "h": "hour", "m": "minute", "s": "second"}
_LAST_TWO_DIGIT_YEAR = 2049


def read_date(text: str) -> tuple[int, int | None]:
    """The ticks of an ISO 8601 or month-first date, and its offset from UTC if it names one."""
    if (culture := culture_in_force()) and not re.match(r"\s*[0-9]{4}-", text):
        culture.check_date("G")
    match = re.fullmatch(_WRITTEN, text.strip())
    if not match:
        raise _unreadable(text)
    date = match.group(1, 2, 3) if match[1] else match.group(6, 4, 5)
    return _moment(text, [int(part or 0) for part in (*date, *match.group(7, 8, 9))], match[10], match[11])


def read_exact_date(text: str, format: str) -> tuple[int, int | None]:
    """`read_date`, for text that must follow `format`. What it leaves out is taken from the day the clock starts."""
    if culture := culture_in_force():
        culture.check_date(format)
    tokens = [token[0].removeprefix("%") for token in re.finditer(TOKEN, STANDARD_FORMATS.get(format, format))]
    match = re.fullmatch("".join(f"({_pattern_of(token)})" for token in tokens), text)
    if not match:
        raise _unreadable(text)
    parts = {"year": 2025, "month": 1, "day": 1, "hour": 0, "minute": 0, "second": 0}
    words: dict[str, str] = {}
    for token, written in zip(tokens, match.groups(), strict=True):
        letter = token[:1]
        if letter == "M" and len(token) > 2:
            parts["month"] = [name[:3].lower() for name in MONTH_NAMES].index(written[:3].lower()) + 1
        elif letter == "y" and len(token) <= 2:
            parts["year"] = _LAST_TWO_DIGIT_YEAR - (_LAST_TWO_DIGIT_YEAR - int(written)) % 100
        elif letter in _NUMBERED and written.isdigit():
            parts[_NUMBERED[letter]] = int(written)
        else:
            words[letter] = written
    if "t" in words:
        parts["hour"] = parts["hour"] % 12 + 12 * (words["t"][0] in "Pp")
    return _moment(text, [*parts.values()], words.get("f"), words.get("z") or words.get("K") or words.get("Z"))


def _pattern_of(token: str) -> str:
    letter, width = token[:1], len(token)
    if letter in ("M", "d") and width > 2:
        names = MONTH_NAMES if letter == "M" else DAY_NAMES
        return f"(?ai:{'|'.join(name[: 3 if width == 3 else None] for name in names)})"
    if letter == "f" or (letter == "y" and width > 1):
        return f"[0-9]{{{width}}}"
    if letter in _NUMBERED:
        return "[0-9]{2}" if width > 1 else "[0-9]{1,2}"
    if token.endswith("F") or token in ("z", "zz"):
        raise NotModeled(f"parsing a date with {token} in its format")
    words = {"t": "[AaPp][Mm]?", "z": _ZONE, "K": f"{_ZONE}|"}
    return words.get(letter) or re.escape(token[1:-1] if letter in ("'", '"') else token.removeprefix("\\"))


def _moment(text: str, parts: list[int], fraction: str | None, zone: str | None) -> tuple[int, int | None]:
    year, month, day, hour, minute, second = parts
    try:
        ticks = ticks_of(datetime(year, month, day, hour, minute, second)) + int((fraction or "").ljust(7, "0")[:7])
    except (ValueError, OverflowError):
        raise _unreadable(text) from None
    if not zone or zone[0] == "Z":
        return ticks, 0 if zone else None
    return ticks, (int(zone[1:3]) * 60 + int(zone[4:])) * MINUTE * int(zone[0] + "1")


def _unreadable(text: str) -> Thrown:
    return thrown(FORMAT, f"String '{text}' was not recognized as a valid DateTime.")

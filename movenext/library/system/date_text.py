"""Dates as text in the invariant culture, and back."""

import re
from datetime import datetime, timedelta

from movenext.library.system.timespan import MICROSECOND, MINUTE, SECOND
from movenext.values.exceptions import FORMAT, thrown

DAY_NAMES = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]
_MONTH_NAMES = [
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
]
_STANDARD = {
    "d": "MM/dd/yyyy",
    "D": "dddd, dd MMMM yyyy",
    "f": "dddd, dd MMMM yyyy HH:mm",
    "g": "MM/dd/yyyy HH:mm",
    "G": "MM/dd/yyyy HH:mm:ss",
    "s": "yyyy-MM-ddTHH:mm:ss",
    "t": "HH:mm",
    "T": "HH:mm:ss",
    "u": "yyyy-MM-dd HH:mm:ss'Z'",
    **dict.fromkeys("FU", "dddd, dd MMMM yyyy HH:mm:ss"),
    **dict.fromkeys("Mm", "MMMM dd"),
    **dict.fromkeys("Oo", "yyyy-MM-ddTHH:mm:ss.fffffffK"),
    **dict.fromkeys("Rr", "ddd, dd MMM yyyy HH:mm:ss 'GMT'"),
    **dict.fromkeys("Yy", "yyyy MMMM"),
}
_TOKEN = r"""\\.|'[^']*'|"[^"]*"|%.|\.F+|(.)\1*"""
_WRITTEN = (
    r"(?:([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})|([0-9]{1,2})/([0-9]{1,2})/([0-9]{4}))"
    r"(?:[T ]([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:\.([0-9]+))?)?)? ?(Z|[+-][0-9]{2}:[0-9]{2})?"
)


def calendar_of(ticks: int) -> datetime:
    return datetime.min + timedelta(microseconds=ticks // MICROSECOND)


def ticks_of(moment: datetime) -> int:
    return (moment - datetime.min) // timedelta(microseconds=1) * MICROSECOND


def offset_text(offset: int) -> str:
    hours, minutes = divmod(abs(offset) // MINUTE, 60)
    return f"{'-' if offset < 0 else '+'}{hours:02}:{minutes:02}"


def date_text(ticks: int, format: str, offset: int, zone: str) -> str:
    """`zone` is what the specifier `K` shows."""
    if len(format) == 1:
        if format not in _STANDARD:
            raise thrown(FORMAT, "Input string was not in a correct format.")
        ticks, format = ticks - offset * (format in "uRr"), _STANDARD[format]
    moment, fraction = calendar_of(ticks), f"{ticks % SECOND:07}"
    names = {"d": DAY_NAMES[moment.isoweekday() % 7], "M": _MONTH_NAMES[moment.month - 1]}
    numbers = {"d": moment.day, "M": moment.month, "H": moment.hour, "m": moment.minute, "s": moment.second}
    numbers["h"] = moment.hour % 12 or 12

    def write(match: re.Match[str]) -> str:
        token = match[0].removeprefix("%")
        letter, width = token[:1], len(token)
        if letter in names and width > 2:
            return names[letter][: 3 if width == 3 else None]
        if letter in numbers:
            return str(numbers[letter]).zfill(min(width, 2))
        match letter:
            case "y":
                return str(moment.year % 100 if width <= 2 else moment.year).zfill(width)
            case "f":
                return fraction[:width]
            case "F":
                return fraction[:width].rstrip("0")
            case "." if token.endswith("F"):
                return f".{fraction[: width - 1]}".rstrip("0").rstrip(".")
            case "t":
                return ("AM" if moment.hour < 12 else "PM")[:width]
            case "z":
                return offset_text(offset)[: 3 if width <= 2 else None].replace(
                    "0", "", width == 1 and abs(offset) < 600 * MINUTE
                )
            case "K":
                return zone * width
            case "\\":
                return token[1:]
        return token[1:-1] if letter in ("'", '"') else token

    return re.sub(_TOKEN, write, format)


def read_date(text: str) -> tuple[int, int | None]:
    """The ticks of an ISO 8601 or month-first date, and its offset from UTC if it names one."""
    match = re.fullmatch(_WRITTEN, text.strip())
    unreadable = thrown(FORMAT, f"String '{text}' was not recognized as a valid DateTime.")
    if not match:
        raise unreadable
    date = match.group(1, 2, 3) if match[1] else match.group(6, 4, 5)
    year, month, day, hour, minute, second = (int(part or 0) for part in (*date, *match.group(7, 8, 9)))
    try:
        ticks = ticks_of(datetime(year, month, day, hour, minute, second)) + int((match[10] or "").ljust(7, "0")[:7])
    except ValueError:
        raise unreadable from None
    zone = match[11]
    if zone in (None, "Z"):
        return ticks, 0 if zone else None
    return ticks, (int(zone[1:3]) * 60 + int(zone[4:])) * MINUTE * int(zone[0] + "1")

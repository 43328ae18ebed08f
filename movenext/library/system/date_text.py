"""Dates as text in the invariant culture."""

import re
from datetime import datetime, timedelta

from movenext.library.system.timespan import MICROSECOND, MINUTE, SECOND
from movenext.values.cultures import culture_in_force
from movenext.values.exceptions import FORMAT, thrown

DAY_NAMES = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]
MONTH_NAMES = [
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
]
STANDARD_FORMATS = {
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
TOKEN = r"""\\.|'[^']*'|"[^"]*"|%.|\.F+|(.)\1*"""


def calendar_of(ticks: int) -> datetime:
    return datetime.min + timedelta(microseconds=ticks // MICROSECOND)


def ticks_of(moment: datetime) -> int:
    return (moment - datetime.min) // timedelta(microseconds=1) * MICROSECOND


def offset_text(offset: int) -> str:
    hours, minutes = divmod(abs(offset) // MINUTE, 60)
    return f"{'-' if offset < 0 else '+'}{hours:02}:{minutes:02}"


def date_text(ticks: int, format: str, offset: int, zone: str) -> str:
    """`zone` is what the specifier `K` shows."""
    if culture := culture_in_force():
        culture.check_date(format)
    if len(format) == 1:
        if format not in STANDARD_FORMATS:
            raise thrown(FORMAT, "Input string was not in a correct format.")
        ticks, format = ticks - offset * (format in "uRr"), STANDARD_FORMATS[format]
    moment, fraction = calendar_of(ticks), f"{ticks % SECOND:07}"
    names = {"d": DAY_NAMES[moment.isoweekday() % 7], "M": MONTH_NAMES[moment.month - 1]}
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

    return re.sub(TOKEN, write, format)

"""`TimeSpan`."""

import math
import re

from movenext.library.declaration import declare
from movenext.library.system.arguments import invalid, out_of_range, require
from movenext.library.system.scalars import comparable_interfaces, declare_scalar
from movenext.semantics import core
from movenext.values.equality import Scalar
from movenext.values.exceptions import FORMAT, OVERFLOW, thrown
from movenext.values.numbers import Long
from movenext.values.objects import Reference, Value

MICROSECOND = 10
MILLISECOND = 1000 * MICROSECOND
SECOND = 1000 * MILLISECOND
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = {
    "Day": DAY,
    "Hour": HOUR,
    "Minute": MINUTE,
    "Second": SECOND,
    "Millisecond": MILLISECOND,
    "Microsecond": MICROSECOND,
}
"""In ticks."""

_TICKS = core.INTEGER_RANGES[core.LONG]
_TOO_LONG = "TimeSpan overflowed because the duration is too long."
_WRITTEN = r"(-)?(?:([0-9]{1,8})|(?:([0-9]{1,8})\.)?([0-9]{1,2}):([0-9]{1,2})(?::([0-9]{1,2})(?:\.([0-9]{1,7}))?)?)"

time_span = declare("System", f"struct TimeSpan : IFormattable, {comparable_interfaces('TimeSpan')}")


class TimeSpan(Scalar):
    type = time_span.type

    def __init__(self, ticks: int) -> None:
        self.ticks = int(ticks)

    @property
    def rank(self) -> int:
        return self.ticks

    @property
    def milliseconds(self) -> float:
        return self.ticks / MILLISECOND


def _checked(ticks: float) -> TimeSpan:
    if ticks != ticks:
        raise invalid("TimeSpan does not accept floating point Not-a-Number values.")
    if not _TICKS.start <= ticks < _TICKS.stop:
        raise thrown(OVERFLOW, _TOO_LONG)
    return TimeSpan(int(ticks))


def _rounded(ticks: float) -> TimeSpan:
    return _checked(round(ticks) if math.isfinite(ticks) else ticks)


def _from_parts(parts: tuple[int, ...], first: int) -> TimeSpan:
    """`parts` are counts of the units that follow one another from the one at `first`."""
    ticks = sum(part * unit for part, unit in zip(parts, [*UNITS.values()][first:], strict=False))
    if ticks not in _TICKS:
        raise out_of_range(None, _TOO_LONG)
    return TimeSpan(ticks)


def _component(span: TimeSpan, unit: int) -> int:
    larger = min((other for other in UNITS.values() if other > unit), default=_TICKS.stop * 2)
    count = abs(span.ticks) % larger // unit
    return -count if span.ticks < 0 else count


def _declare_unit(position: int, name: str, unit: int) -> None:
    parts = [f"int {smaller.lower()}s" for smaller in UNITS][position:]
    time_span.constants(core.LONG, **{f"TicksPer{name}": unit})
    time_span.member(f"int {name}s {{ get; }}")(lambda span: _component(span, unit))
    time_span.member(f"double Total{name}s {{ get; }}")(lambda span: span.ticks / unit)
    time_span.member(f"static TimeSpan From{name}s(double value)")(lambda value: _checked(value * unit))
    from_parts = time_span.member(
        f"static TimeSpan From{name}s({parts[0] if unit >= HOUR else parts[0].replace('int', 'long', 1)})",
        *[f"static TimeSpan From{name}s({parts[0]}, {' = 0, '.join(parts[1:])} = 0)"][: len(parts) - 1],
    )
    from_parts(lambda *counts: _from_parts(counts, position))


for _position, (_name, _unit) in enumerate(UNITS.items()):
    _declare_unit(_position, _name, _unit)

time_span.member("TimeSpan(long ticks)")(lambda type, ticks: TimeSpan(ticks))
time_span.member("TimeSpan(int hours, int minutes, int seconds)")(lambda type, *parts: _from_parts(parts, 1))
time_span.member("TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds = 0, int microseconds = 0)")(
    lambda type, *parts: _from_parts(parts, 0)
)
time_span.member("static TimeSpan default()", "static TimeSpan Zero { get; }")(lambda: TimeSpan(0))
time_span.member("static TimeSpan MaxValue { get; }")(lambda: TimeSpan(_TICKS[-1]))
time_span.member("static TimeSpan MinValue { get; }")(lambda: TimeSpan(_TICKS[0]))
time_span.member("static TimeSpan FromTicks(long value)")(lambda ticks: TimeSpan(ticks))
time_span.member("long Ticks { get; }")(lambda span: Long(span.ticks))
time_span.member("double TotalNanoseconds { get; }")(lambda span: span.ticks * 100.0)
time_span.member("TimeSpan Duration()")(lambda span: _checked(abs(span.ticks)))
time_span.member("TimeSpan Negate()", "static TimeSpan op_UnaryNegation(TimeSpan t)")(lambda t: _checked(-t.ticks))
time_span.member("static TimeSpan op_UnaryPlus(TimeSpan t)")(lambda span: span)
time_span.member("TimeSpan Add(TimeSpan ts)", "static TimeSpan op_Addition(TimeSpan t1, TimeSpan t2)")(
    lambda left, right: _checked(left.ticks + right.ticks)
)
time_span.member("TimeSpan Subtract(TimeSpan ts)", "static TimeSpan op_Subtraction(TimeSpan t1, TimeSpan t2)")(
    lambda left, right: _checked(left.ticks - right.ticks)
)
time_span.member("TimeSpan Multiply(double factor)", "static TimeSpan op_Multiply(TimeSpan timeSpan, double factor)")(
    lambda span, factor: _rounded(span.ticks * factor)
)
time_span.member("static TimeSpan op_Multiply(double factor, TimeSpan timeSpan)")(
    lambda factor, span: _rounded(span.ticks * factor)
)
time_span.member("TimeSpan Divide(double divisor)", "static TimeSpan op_Division(TimeSpan timeSpan, double divisor)")(
    lambda span, divisor: _rounded(_ratio(span.ticks, divisor))
)
time_span.member("double Divide(TimeSpan ts)", "static double op_Division(TimeSpan t1, TimeSpan t2)")(
    lambda left, right: _ratio(left.ticks, right.ticks)
)


def _ratio(ticks: int, divisor: float) -> float:
    return ticks / divisor if divisor else ticks * math.inf


def _read(text: str) -> TimeSpan | None:
    match = re.fullmatch(_WRITTEN, text.strip())
    if not match:
        return None
    sign, only_days, days, *clock, fraction = match.groups("")
    hours, minutes, seconds = (int(part or 0) for part in clock)
    ticks = int(only_days or days or 0) * DAY + hours * HOUR + minutes * MINUTE + seconds * SECOND
    ticks += int(fraction.ljust(7, "0"))
    ticks = -ticks if sign else ticks
    return TimeSpan(ticks) if hours < 24 and minutes < 60 and seconds < 60 and ticks in _TICKS else None


@time_span.member("static TimeSpan Parse(string s, IFormatProvider formatProvider = null)")
def parse(text: str, provider: Value) -> TimeSpan:
    require(text, "input")
    if span := _read(text):
        return span
    raise thrown(FORMAT, f"String '{text}' was not recognized as a valid TimeSpan.")


@time_span.member("static bool TryParse(string s, out TimeSpan result)")
def try_parse(text: str | None, result: Reference) -> bool:
    span = _read(text or "")
    result.set(span or TimeSpan(0))
    return span is not None


def span_text(span: TimeSpan, format: str | None) -> str:
    days, hours, minutes, seconds = (abs(_component(span, unit)) for unit in (DAY, HOUR, MINUTE, SECOND))
    sign, rest, fraction = "-" * (span.ticks < 0), f"{minutes:02}:{seconds:02}", f"{abs(span.ticks) % SECOND:07}"
    has_fraction = bool(span.ticks % SECOND)
    if not format or format in ("c", "t", "T"):
        return f"{sign}{f'{days}.' if days else ''}{hours:02}:{rest}{f'.{fraction}' if has_fraction else ''}"
    if format == "g":
        return f"{sign}{f'{days}:' if days else ''}{hours}:{rest}{f'.{fraction}'.rstrip('0') if has_fraction else ''}"
    if format == "G":
        return f"{sign}{days}:{hours:02}:{rest}.{fraction}"
    counts = {"d": days, "h": hours, "m": minutes, "s": seconds}

    def write(match: re.Match[str]) -> str:
        token = match[0].removeprefix("%")
        letter, width = token[:1], len(token)
        if letter in ("\\", "'", '"') and width > 1:
            return token[1] if letter == "\\" else token[1:-1]
        if letter in counts and width <= (8 if letter == "d" else 2) and len(format) > 1:
            return str(counts[letter]).zfill(width)
        if letter in ("f", "F") and width <= 7 and len(format) > 1:
            return fraction[:width] if letter == "f" else fraction[:width].rstrip("0")
        raise thrown(FORMAT, "Input string was not in a correct format.")

    return re.sub(r"""\\.|'[^']*'|"[^"]*"|%.|(.)\1*""", write, format)


declare_scalar(time_span, span_text)

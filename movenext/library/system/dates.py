"""`DateTime` and `DateTimeOffset`. Every run starts at the same moment, and local time is UTC."""

import calendar
from collections.abc import Callable
from datetime import datetime
from functools import partial

from movenext.library.declaration import LibraryType, declare, declare_enum
from movenext.library.system.arguments import out_of_range, require
from movenext.library.system.date_parsing import read_date, read_exact_date
from movenext.library.system.date_text import DAY_NAMES, calendar_of, date_text, offset_text, ticks_of
from movenext.library.system.numbers import try_parsing
from movenext.library.system.scalars import comparable_interfaces, declare_scalar
from movenext.library.system.stopwatch import elapsed_ticks
from movenext.library.system.timespan import DAY, HOUR, MILLISECOND, MINUTE, SECOND, UNITS, TimeSpan
from movenext.semantics.types import Type
from movenext.values.equality import Scalar
from movenext.values.numbers import EnumValue, Long
from movenext.values.objects import Value

_START = ticks_of(datetime(2025, 1, 1, 12))
_UNIX_EPOCH = ticks_of(datetime(1970, 1, 1))
_END = ticks_of(datetime(9999, 12, 31)) + DAY
_UNSPECIFIED, _UTC, _LOCAL = range(3)
_ADJUST_TO_UNIVERSAL, _ASSUMES_A_ZONE, _ROUNDTRIP_KIND = 16, 32 | 64, 128
_UNREPRESENTABLE = "The added or subtracted value results in an un-representable DateTime."

_KIND = declare_enum("System", "DateTimeKind", Unspecified=_UNSPECIFIED, Utc=_UTC, Local=_LOCAL)
_WEEKDAY = declare_enum("System", "DayOfWeek", flags=False, **{name: day for day, name in enumerate(DAY_NAMES)})
date_time = declare("System", f"struct DateTime : IFormattable, {comparable_interfaces('DateTime')}")
with_offset = declare("System", f"struct DateTimeOffset : IFormattable, {comparable_interfaces('DateTimeOffset')}")


class Moment(Scalar):
    """A date and time. `ticks` is the wall-clock time. A `DateTime` has a kind, and a `DateTimeOffset` an offset."""

    def __init__(self, type: Type, ticks: int, kind: int = _UNSPECIFIED, offset: int = 0) -> None:
        if not (0 <= ticks < _END and 0 <= ticks - offset < _END):
            raise out_of_range("value", _UNREPRESENTABLE)
        self.type = type
        self.ticks = int(ticks)
        self.kind = kind
        self.offset = offset

    @property
    def rank(self) -> int:
        return self.ticks - self.offset

    def plus(self, ticks: float) -> "Moment":
        if not abs(ticks) < _END:
            raise out_of_range("value", "Value to add was out of range.")
        return Moment(self.type, self.ticks + int(ticks), self.kind, self.offset)


def ticks_at(year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0, milli: int = 0) -> int:
    try:
        date = ticks_of(datetime(year, month, day))
    except ValueError:
        raise out_of_range(None, "Year, Month, and Day parameters describe an un-representable DateTime.") from None
    if not (0 <= hour < 24 and 0 <= minute < 60 and 0 <= second < 60 and 0 <= milli < 1000):
        raise out_of_range(None, "Hour, Minute, and Second parameters describe an un-representable DateTime.")
    return date + hour * HOUR + minute * MINUTE + second * SECOND + milli * MILLISECOND


@date_time.member("static int DaysInMonth(int year, int month)")
def days_in_month(year: int, month: int) -> int:
    ticks_at(year, month, 1)
    return calendar.monthrange(year, month)[1]


def add_months(moment: Moment, months: int) -> Moment:
    date = calendar_of(moment.ticks)
    year, month = divmod(date.year * 12 + date.month - 1 + months, 12)
    if not 1 <= year <= 9999:
        raise out_of_range("months", _UNREPRESENTABLE)
    day = min(date.day, days_in_month(year, month + 1))
    return moment.plus(ticks_at(year, month + 1, day) - moment.ticks // DAY * DAY)


def add_units(moment: Moment, count: float, unit: int) -> Moment:
    whole = int(count) if abs(count) < _END else _END
    return moment.plus(whole * unit).plus((count - whole) * unit)


def _text(moment: Moment, format: str | None) -> str:
    has_offset = moment.type == with_offset.type
    zone = offset_text(moment.offset) if has_offset or moment.kind == _LOCAL else "Z" * (moment.kind == _UTC)
    return date_text(moment.ticks, format or "MM/dd/yyyy HH:mm:ss" + " zzz" * has_offset, moment.offset, zone)


def parse_moment(type: Type, text: str, format: str | None = None, styles: int = 0) -> Moment:
    require(text, "s")
    if format is None:
        ticks, offset = read_date(text)
    else:
        ticks, offset = read_exact_date(text, format)
    if type == with_offset.type:
        return Moment(type, ticks, offset=offset or 0)
    if offset is None and not styles & _ASSUMES_A_ZONE:
        return Moment(type, ticks)
    is_utc = styles & _ADJUST_TO_UNIVERSAL or (styles & _ROUNDTRIP_KIND and text.endswith("Z"))
    return Moment(type, ticks - (offset or 0), _UTC if is_utc else _LOCAL)


def declare_parsing(owner: LibraryType, parse: Callable[..., Moment]) -> None:
    """`parse` takes the text, a format or None, and the styles."""
    name, blank = owner.definition.name, Moment(owner.type, 0)
    optional, required = (
        "IFormatProvider provider = null, DateTimeStyles style = 0",
        "IFormatProvider provider, DateTimeStyles style",
    )
    owner.member(f"static {name} Parse(string s, {optional})")(lambda text, _, styles: parse(text, None, styles))
    owner.member(f"static {name} ParseExact(string s, string format, {optional})")(
        lambda text, format, _, styles: parse(text, format or "", styles)
    )
    owner.member(f"static bool TryParse(string s, out {name} result)")(
        lambda text, result: try_parsing(lambda: parse(text), blank, result)
    )
    owner.member(f"static bool TryParse(string s, {required}, out {name} result)")(
        lambda text, _, styles, result: try_parsing(lambda: parse(text, None, styles), blank, result)
    )
    owner.member(f"static bool TryParseExact(string s, string format, {required}, out {name} result)")(
        lambda text, format, _, styles, result: try_parsing(lambda: parse(text, format or "", styles), blank, result)
    )


COMPONENTS: dict[str, Callable[[datetime], Value]] = {
    "int Year": lambda date: date.year,
    "int Month": lambda date: date.month,
    "int Day": lambda date: date.day,
    "int Hour": lambda date: date.hour,
    "int Minute": lambda date: date.minute,
    "int Second": lambda date: date.second,
    "int Millisecond": lambda date: date.microsecond // 1000,
    "int DayOfYear": lambda date: date.timetuple().tm_yday,
    "DayOfWeek DayOfWeek": lambda date: EnumValue(_WEEKDAY, date.isoweekday() % 7),
}


def _declare_moment(owner: LibraryType) -> None:
    type, name = owner.type, owner.definition.name
    declare_scalar(owner, _text)
    for written, read in COMPONENTS.items():
        owner.member(f"{written} {{ get; }}")(lambda moment, read=read: read(calendar_of(moment.ticks)))
    for word, unit in UNITS.items():
        owner.member(f"{name} Add{word}s(double value)")(
            lambda moment, count, unit=unit: add_units(moment, count, unit)
        )
    for constant, ticks, kind in (("MinValue", 0, 0), ("MaxValue", _END - 1, 0), ("UnixEpoch", _UNIX_EPOCH, _UTC)):
        owner.member(f"static {name} {constant} {{ get; }}")(lambda ticks=ticks, kind=kind: Moment(type, ticks, kind))
    for now, zone, kind in (("Now", "Local", _LOCAL), ("UtcNow", "Universal", _UTC)):
        owner.member(f"static {name} {now} {{ get; }}")(lambda kind=kind: Moment(type, _START + elapsed_ticks(), kind))
        owner.member(f"{name} To{zone}Time()")(lambda moment, kind=kind: Moment(type, moment.rank, kind))
    owner.member(f"static {name} default()")(lambda: Moment(type, 0))
    owner.member("long Ticks { get; }")(lambda moment: Long(moment.ticks))
    owner.member("DateTime Date { get; }")(
        lambda moment: Moment(date_time.type, moment.ticks // DAY * DAY, moment.kind)
    )
    owner.member("TimeSpan TimeOfDay { get; }")(lambda moment: TimeSpan(moment.ticks % DAY))
    owner.member(f"{name} AddTicks(long value)")(Moment.plus)
    owner.member(f"{name} AddMonths(int months)")(add_months)
    owner.member(f"{name} AddYears(int value)")(lambda moment, years: add_months(moment, 12 * years))
    owner.member(f"{name} Add(TimeSpan value)", f"static {name} op_Addition({name} d, TimeSpan t)")(
        lambda moment, span: moment.plus(span.ticks)
    )
    owner.member(f"{name} Subtract(TimeSpan value)", f"static {name} op_Subtraction({name} d, TimeSpan t)")(
        lambda moment, span: moment.plus(-span.ticks)
    )
    owner.member(f"TimeSpan Subtract({name} value)", f"static TimeSpan op_Subtraction({name} d1, {name} d2)")(
        lambda left, right: TimeSpan(left.rank - right.rank)
    )
    declare_parsing(owner, partial(parse_moment, type))


_declare_moment(date_time)
_declare_moment(with_offset)

_DATE = "int year, int month, int day"
date_time.member("DateTime(long ticks, DateTimeKind kind = 0)")(Moment)
date_time.member(f"DateTime({_DATE})")(lambda type, *parts: Moment(type, ticks_at(*parts)))
for _time in ("int hour, int minute, int second", "int hour, int minute, int second, int millisecond"):
    date_time.member(f"DateTime({_DATE}, {_time}, DateTimeKind kind = 0)")(
        lambda type, *parts: Moment(type, ticks_at(*parts[:-1]), parts[-1])
    )
    with_offset.member(f"DateTimeOffset({_DATE}, {_time}, TimeSpan offset)")(
        lambda type, *parts: Moment(type, ticks_at(*parts[:-1]), offset=parts[-1].ticks)
    )
date_time.member("DateTimeKind Kind { get; }")(lambda moment: EnumValue(_KIND, moment.kind))
date_time.member("static DateTime Today { get; }")(
    lambda: Moment(date_time.type, (_START + elapsed_ticks()) // DAY * DAY, _LOCAL)
)
date_time.member("static DateTime SpecifyKind(DateTime value, DateTimeKind kind)")(
    lambda moment, kind: Moment(date_time.type, moment.ticks, kind)
)
date_time.member("static bool IsLeapYear(int year)")(calendar.isleap)
for _name, _format in (("ShortDate", "d"), ("LongDate", "D"), ("ShortTime", "t"), ("LongTime", "T")):
    date_time.member(f"string To{_name}String()")(lambda moment, format=_format: _text(moment, format))

with_offset.member("DateTimeOffset(DateTime dateTime, TimeSpan offset = default)")(
    lambda type, moment, offset: Moment(type, moment.ticks, offset=offset.ticks)
)
with_offset.member("static DateTimeOffset op_Implicit(DateTime dateTime)")(
    lambda date: Moment(with_offset.type, date.ticks)
)
with_offset.member("TimeSpan Offset { get; }")(lambda moment: TimeSpan(moment.offset))
with_offset.member("DateTime DateTime { get; }")(lambda moment: Moment(date_time.type, moment.ticks))
with_offset.member("DateTime UtcDateTime { get; }")(lambda moment: Moment(date_time.type, moment.rank, _UTC))
with_offset.member("DateTime LocalDateTime { get; }")(lambda moment: Moment(date_time.type, moment.rank, _LOCAL))
with_offset.member("DateTimeOffset ToOffset(TimeSpan offset)")(
    lambda moment, offset: Moment(with_offset.type, moment.rank + offset.ticks, offset=offset.ticks)
)
for _name in ("Second", "Millisecond"):
    _unit = UNITS[_name]
    with_offset.member(f"long ToUnixTime{_name}s()")(
        lambda moment, unit=_unit: Long((moment.rank - _UNIX_EPOCH) // unit)
    )
    with_offset.member(f"static DateTimeOffset FromUnixTime{_name}s(long value)")(
        lambda count, unit=_unit: Moment(with_offset.type, _UNIX_EPOCH + count * unit)
    )

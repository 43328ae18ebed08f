"""`DateOnly` and `TimeOnly`, which are moments at midnight and on the first day."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import require
from movenext.library.system.date_text import calendar_of, date_text
from movenext.library.system.dates import (
    COMPONENTS,
    Moment,
    add_months,
    date_time,
    declare_parsing,
    parse_moment,
    ticks_at,
)
from movenext.library.system.scalars import comparable_interfaces, declare_scalar
from movenext.library.system.timespan import DAY, HOUR, MINUTE, TimeSpan
from movenext.semantics import core
from movenext.values.arithmetic import convert
from movenext.values.numbers import Long

date_only = declare("System", f"struct DateOnly : IFormattable, {comparable_interfaces('DateOnly')}")
time_only = declare("System", f"struct TimeOnly : IFormattable, {comparable_interfaces('TimeOnly')}")

_DATE_FORMATS = {"": "d", **dict.fromkeys("Oo", "yyyy-MM-dd"), **dict.fromkeys("Rr", "ddd, dd MMM yyyy")}
_TIME_FORMATS = {"": "t", **dict.fromkeys("Oo", "HH:mm:ss.fffffff"), **dict.fromkeys("Rr", "HH:mm:ss")}


def _date(ticks: int) -> Moment:
    return Moment(date_only.type, ticks // DAY * DAY)


def _time(ticks: int) -> Moment:
    return Moment(time_only.type, ticks % DAY)


def _parse_date(text: str, format: str | None = None, styles: int = 0) -> Moment:
    return _date(parse_moment(date_time.type, text, format and _DATE_FORMATS.get(format, format)).ticks)


def _parse_time(text: str, format: str | None = None, styles: int = 0) -> Moment:
    require(text, "s")
    dated = text if format is not None else f"2025-01-01 {text}"
    return _time(parse_moment(date_time.type, dated, format and _TIME_FORMATS.get(format, format)).ticks)


def _text(moment: Moment, format: str | None) -> str:
    formats = _DATE_FORMATS if moment.type == date_only.type else _TIME_FORMATS
    return date_text(moment.ticks, formats.get(format or "", format or ""), 0, "")


for _owner, _make, _parse, _last in (
    (date_only, _date, _parse_date, ticks_at(9999, 12, 31)),
    (time_only, _time, _parse_time, DAY - 1),
):
    _name = _owner.definition.name
    declare_scalar(_owner, _text)
    declare_parsing(_owner, _parse)
    _owner.member(f"static {_name} default()", f"static {_name} MinValue {{ get; }}")(lambda make=_make: make(0))
    _owner.member(f"static {_name} MaxValue {{ get; }}")(lambda make=_make, last=_last: make(last))
    _owner.member(f"static {_name} FromDateTime(DateTime dateTime)")(lambda moment, make=_make: make(moment.ticks))
for _written, _read in COMPONENTS.items():
    _owner = time_only if _written.endswith(("Hour", "Minute", "Second", "Millisecond")) else date_only
    _owner.member(f"{_written} {{ get; }}")(lambda moment, read=_read: read(calendar_of(moment.ticks)))

date_only.member("DateOnly(int year, int month, int day)")(lambda type, *parts: _date(ticks_at(*parts)))
date_only.member("int DayNumber { get; }")(lambda date: date.ticks // DAY)
date_only.member("static DateOnly FromDayNumber(int dayNumber)")(lambda days: _date(days * DAY))
date_only.member("DateOnly AddDays(int value)")(lambda date, days: date.plus(days * DAY))
date_only.member("DateOnly AddMonths(int value)")(add_months)
date_only.member("DateOnly AddYears(int value)")(lambda date, years: add_months(date, 12 * years))
date_only.member("DateTime ToDateTime(TimeOnly time)")(
    lambda date, time: Moment(date_time.type, date.ticks + time.ticks)
)

time_only.member("TimeOnly(int hour, int minute, int second = 0, int millisecond = 0)")(
    lambda type, *parts: _time(ticks_at(1, 1, 1, *parts))
)
time_only.member("long Ticks { get; }")(lambda time: Long(time.ticks))
time_only.member("TimeSpan ToTimeSpan()")(lambda time: TimeSpan(time.ticks))
time_only.member("TimeOnly Add(TimeSpan value)")(lambda time, span: _time(time.ticks + span.ticks))
time_only.member("static TimeSpan op_Subtraction(TimeOnly t1, TimeOnly t2)")(
    lambda left, right: TimeSpan((left.ticks - right.ticks) % DAY)
)
for _name, _unit in (("Hours", HOUR), ("Minutes", MINUTE)):
    time_only.member(f"TimeOnly Add{_name}(double value)")(
        lambda time, count, unit=_unit: _time(time.ticks + convert(count * unit, core.LONG))
    )

"""`TimeProvider`. A program's own may tell another time, but one that makes its own timers cannot drive a delay."""

from movenext.library.declaration import declare
from movenext.library.system.dates import Moment
from movenext.library.system.objects import Plain
from movenext.library.system.stopwatch import elapsed_ticks
from movenext.library.system.timespan import SECOND, TimeSpan
from movenext.library.threading.properties import static_property
from movenext.library.threading.timers import CallbackTimer
from movenext.runtime.types import THREADING
from movenext.values.dispatch import call
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.numbers import Long
from movenext.values.objects import Value

_CHANGE = "bool Change(TimeSpan dueTime, TimeSpan period)"

declare(THREADING, "interface ITimer : IDisposable, IAsyncDisposable").abstract(_CHANGE)
provider = declare("System", "abstract class TimeProvider")
timer = provider.nested("sealed class SystemTimeProviderTimer : ITimer")
timer.member(_CHANGE)(CallbackTimer.change)
timer.member("void Dispose()")(CallbackTimer.dispose)
timer.member("ValueTask DisposeAsync()")(CallbackTimer.dispose_async)

_SYSTEM = Plain(provider.type)
provider.member("protected TimeProvider()")(Plain)
provider.member("static TimeProvider System { get; }")(lambda: _SYSTEM)
provider.member("virtual DateTimeOffset GetUtcNow()")(lambda self: static_property("DateTimeOffset", "UtcNow"))
provider.member("virtual long GetTimestamp()")(lambda self: Long(elapsed_ticks()))
provider.member("virtual long TimestampFrequency { get; }")(lambda self: Long(SECOND))
provider.member("virtual ITimer CreateTimer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)")(
    lambda self, *given: CallbackTimer(timer.type, *given)
)


@provider.member("DateTimeOffset GetLocalNow()")
def local_now(self: Value) -> Moment:
    now = call(self, "GetUtcNow")
    return Moment(now.type, now.rank)


@provider.member(
    "TimeSpan GetElapsedTime(long startingTimestamp)",
    "TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp)",
)
def elapsed_time(self: Value, start: int, end: int | None = None) -> TimeSpan:
    stamps = (call(self, "GetTimestamp") if end is None else end) - start
    if (frequency := call(self, "get_TimestampFrequency")) <= 0:
        raise thrown(
            INVALID_OPERATION,
            "The operation cannot be performed when TimeProvider.TimestampFrequency is zero or negative.",
        )
    return TimeSpan(int(stamps * (SECOND / frequency)))

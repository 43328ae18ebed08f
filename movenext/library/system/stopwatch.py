"""`Stopwatch`, on the virtual clock."""

from movenext.library.declaration import declare
from movenext.library.system.timespan import MILLISECOND, SECOND, TimeSpan, span_text
from movenext.runtime import current_thread
from movenext.values.numbers import Long
from movenext.values.objects import Mutable

stopwatch = declare("System.Diagnostics", "class Stopwatch")


def elapsed_ticks() -> int:
    """The ticks since the run began. Polling the clock takes modeled time, so that a loop that waits on it ends."""
    thread = current_thread()
    thread.poll()
    if thread.world.chooser:
        thread.touch(thread.world.clock, is_write=False)
    return thread.world.clock.now * MILLISECOND


class Stopwatch(Mutable):
    type = stopwatch.type

    def __init__(self) -> None:
        self.reset()

    @property
    def ticks(self) -> int:
        return self._before + (0 if self.started is None else elapsed_ticks() - self.started)

    def reset(self) -> None:
        self._before = 0
        self.started: int | None = None

    def start(self) -> None:
        if self.started is None:
            self.started = elapsed_ticks()

    def stop(self) -> None:
        self._before, self.started = self.ticks, None

    def restart(self) -> None:
        self.reset()
        self.start()


@stopwatch.member("static Stopwatch StartNew()")
def start_new() -> Stopwatch:
    watch = Stopwatch()
    watch.start()
    return watch


stopwatch.member("Stopwatch()")(lambda type: Stopwatch())
stopwatch.member("void Start()")(Stopwatch.start)
stopwatch.member("void Stop()")(Stopwatch.stop)
stopwatch.member("void Reset()")(Stopwatch.reset)
stopwatch.member("void Restart()")(Stopwatch.restart)
stopwatch.member("bool IsRunning { get; }")(lambda watch: watch.started is not None)
stopwatch.member("TimeSpan Elapsed { get; }")(lambda watch: TimeSpan(watch.ticks))
stopwatch.member("long ElapsedMilliseconds { get; }")(lambda watch: Long(watch.ticks // MILLISECOND))
stopwatch.member("long ElapsedTicks { get; }")(lambda watch: Long(watch.ticks))
stopwatch.member("override string ToString()")(lambda watch: span_text(TimeSpan(watch.ticks), None))
stopwatch.member("static long Frequency { get; }")(lambda: Long(SECOND))
stopwatch.member("static bool IsHighResolution { get; }")(lambda: True)
stopwatch.member("static long GetTimestamp()")(lambda: Long(elapsed_ticks()))
stopwatch.member("static TimeSpan GetElapsedTime(long startingTimestamp)")(
    lambda start: TimeSpan(elapsed_ticks() - start)
)
stopwatch.member("static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp)")(
    lambda start, end: TimeSpan(end - start)
)

"""Timeouts, which are given as milliseconds or as a `TimeSpan`."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import must
from movenext.library.system.timespan import MILLISECOND, TimeSpan
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import INFINITE
from movenext.semantics import core

Timeout = int | TimeSpan

timeout = declare(THREADING, "static class Timeout")
timeout.constants(core.INT, Infinite=INFINITE)


@timeout.member("static TimeSpan InfiniteTimeSpan { get; }")
def infinite_time_span() -> TimeSpan:
    return TimeSpan(INFINITE * MILLISECOND)


def milliseconds(duration: Timeout, name: str | None = None) -> int:
    """Fractions are dropped. `name` is the parameter's, where it is not the usual one."""
    whole = int(duration.milliseconds if isinstance(duration, TimeSpan) else duration)
    if whole < INFINITE:
        usual = "timeout" if isinstance(duration, TimeSpan) else "millisecondsTimeout"
        raise must(whole, name or usual, f"be greater than or equal to '{INFINITE}'")
    return whole


def timeout_and_token(*arguments: Timeout | CancellationToken) -> tuple[int, CancellationToken]:
    """Reads the arguments of any overload that `waits` spells."""
    duration = next((milliseconds(a) for a in arguments if not isinstance(a, CancellationToken)), INFINITE)
    return duration, next((a for a in arguments if isinstance(a, CancellationToken)), NO_TOKEN)


def timed(signature: str) -> tuple[str, str]:
    """The two overloads of a signature, whose `{}` is the timeout."""
    return signature.format("int millisecondsTimeout"), signature.format("TimeSpan timeout")


def waits(name: str, untimed_result: str = "void", timed_result: str = "bool") -> tuple[str, ...]:
    """The six overloads of a wait that may take a timeout and a token."""
    token = "CancellationToken cancellationToken"
    return (
        f"{untimed_result} {name}()",
        f"{untimed_result} {name}({token})",
        *timed(f"{timed_result} {name}({{}})"),
        *timed(f"{timed_result} {name}({{}}, {token})"),
    )

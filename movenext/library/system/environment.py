"""`Environment`, `GC`, `Debug` and `Trace`."""

from collections.abc import Callable

from movenext.library.declaration import declare
from movenext.library.system.stopwatch import elapsed_ticks
from movenext.library.system.timespan import MILLISECOND
from movenext.runtime import current_thread, current_world
from movenext.runtime.tasks import UnobservedFaults
from movenext.semantics import core
from movenext.values.arithmetic import convert
from movenext.values.exceptions import define_exception, thrown
from movenext.values.numbers import Long
from movenext.values.objects import Value
from movenext.values.strand import NotModeled

environment = declare("System", "static class Environment")
environment.member("static string NewLine { get; }")(lambda: "\n")
environment.member("static int ProcessorCount { get; }")(lambda: current_world().cores)
environment.member("static int CurrentManagedThreadId { get; }")(lambda: current_thread().id)
environment.member("static int TickCount { get; }")(lambda: convert(elapsed_ticks() // MILLISECOND, core.INT))
environment.member("static long TickCount64 { get; }")(lambda: Long(elapsed_ticks() // MILLISECOND))
environment.member("static void Exit(int exitCode)")(lambda code: current_world().exit(code))


@environment.member("static int ExitCode { get; }")
def exit_code() -> int:
    current_thread().touch(environment, is_write=False)
    return current_world().exit_code


@environment.member("static int ExitCode { set; }")
def set_exit_code(code: int) -> None:
    current_thread().touch(environment)
    current_world().exit_code = code


def ignore(*arguments: Value) -> None:
    pass


collector = declare("System", "static class GC")
collector.member(
    "static void Collect()",
    "static void Collect(int generation)",
    "static void SuppressFinalize(object obj)",
    "static void KeepAlive(object obj)",
)(ignore)


@collector.member("static void WaitForPendingFinalizers()")
def wait_for_finalizers() -> None:
    if current_world().code.has_finalizers():
        raise NotModeled("running finalizers")
    current_world().state(UnobservedFaults).finalize()


def fail_assertion(message: str | None) -> None:
    """With no debugger attached, .NET ends the process."""
    failure = thrown(_ASSERTION_FAILED, " ".join(filter(None, ("Assertion failed.", message))))
    current_world().fail_fast(failure.exception)


def _declare_diagnostics(name: str, fail: Callable[[str | None], object]) -> None:
    owner = declare("System.Diagnostics", f"static class {name}")
    owner.member("static void Assert(bool condition, string message = null, string detailMessage = null)")(
        lambda condition, message, detail: None if condition else fail(message)
    )
    owner.member("static void Fail(string message, string detailMessage = null)")(lambda message, detail: fail(message))
    # These go to the debugger, and never to the console.
    owner.member(
        "static void Write(object value)",
        "static void WriteLine(object value)",
        "static void WriteLine(string format, params object[] args)",
    )(ignore)


_ASSERTION_FAILED = define_exception("System.Diagnostics.DebugAssertException", core.EXCEPTION)
_declare_diagnostics("Trace", fail_assertion)
# Release keeps a call whose arguments matter to a run, though .NET would have left it out.
_declare_diagnostics("Debug", lambda message: fail_assertion(message) if current_world().code.is_debug else None)

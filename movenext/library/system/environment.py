"""`Environment`, and the services that have no effect on a run: `GC`, `Debug` and `Trace`."""

from movenext.library.declaration import declare
from movenext.library.system.stopwatch import elapsed_ticks
from movenext.library.system.timespan import MILLISECOND
from movenext.runtime import current_thread, current_world
from movenext.runtime.tasks import UnobservedFaults
from movenext.semantics import core
from movenext.values.arithmetic import convert
from movenext.values.numbers import Long
from movenext.values.objects import Value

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
collector.member("static void WaitForPendingFinalizers()")(lambda: current_world().state(UnobservedFaults).finalize())
collector.member(
    "static void Collect()",
    "static void Collect(int generation)",
    "static void SuppressFinalize(object obj)",
    "static void KeepAlive(object obj)",
)(ignore)

for _name in ("Debug", "Trace"):
    declare("System.Diagnostics", f"static class {_name}").member(
        "static void Assert(bool condition, string message = null)",
        "static void Write(object value)",
        "static void WriteLine(object value)",
        "static void WriteLine(string format, params object[] args)",
    )(ignore)

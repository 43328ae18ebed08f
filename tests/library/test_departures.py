"""Corners in which the model agrees with .NET, or else stops and says that it cannot."""

import pytest
from click.testing import CliRunner

import movenext
from movenext.cli import cli

POOLED = """
using System.Runtime.CompilerServices;

var pending = Pooled();
Console.Write(await pending);
try { await pending; } catch (InvalidOperationException) { Console.Write(" is spent"); }

[AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
static async ValueTask<int> Pooled() { await Task.Delay(1); return 1; }
"""
RANGE = "var all = new SortedSet<int> { 1, 5, 9 }; var some = all.GetViewBetween(2, 8); "


@pytest.mark.parametrize("command", [["run"], ["explain"], ["explore"], ["run", "--trace"]])
def test_standard_error_is_shown(command):
    assert "warning 7" in CliRunner().invoke(cli, command, 'Console.Error.WriteLine("warning " + 7);').output


def test_standard_error_is_kept_apart():
    run = movenext.run('Console.Write("a"); Console.Error.Write("b");')
    assert (run.stdout, run.stderr) == ("a", "b")


@pytest.mark.parametrize(
    ("name", "debug", "fails"), [("Trace", False, True), ("Debug", True, True), ("Debug", False, False)]
)
def test_a_failed_assertion_ends_the_process_at_once(name, debug, fails):
    source = f"""
        bool IsValid() => false;
        try {{ System.Diagnostics.{name}.Assert(IsValid(), "why"); }} catch {{ }} finally {{ Console.Write("on"); }}"""
    run = movenext.run(source, debug=debug)
    expected = (134, "", "Assertion failed. why") if fails else (0, "on", "")
    assert (run.exit_code, run.stdout, run.ending.message) == expected


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("var list = new SortedList<int, int>(); var keys = list.Keys; list[4] = 0; Console.Write(keys[0]);", "4"),
        ("Console.Write(string.Concat(System.Collections.Immutable.ImmutableHashSet.Create(3L, 1L, 2L)));", "123"),
        (
            "Console.Write(typeof(List<int>).FullName);",
            "System.Collections.Generic.List`1[[System.Int32, System.Private.CoreLib, Version=10.0.0.0, "
            "Culture=neutral, PublicKeyToken=7cec85d7bea7798e]]",
        ),
        (RANGE + "Console.Write(some.Min);", "5"),
        (POOLED, "1 is spent"),
    ],
)
def test_prints_as_dotnet_does(source, printed):
    assert movenext.run(source).stdout == printed


@pytest.mark.parametrize(
    "source",
    [
        RANGE + "all.Add(6); Console.Write(some.Count);",
        RANGE + "some.Add(6); Console.Write(all.Count);",
        "object a = true, b = true; Console.Write(a == b);",
        "Console.Write(typeof(List<Mine>).FullName); class Mine { }",
        "new Mine(); GC.Collect(); GC.WaitForPendingFinalizers(); class Mine { ~Mine() => Console.Write(1); }",
    ],
)
def test_stops_rather_than_go_wrong(source):
    with pytest.raises(movenext.SourceError) as caught:
        movenext.run(source)
    assert caught.value.diagnostics[0].cause == "not-modeled"

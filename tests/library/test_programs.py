"""Each program in programs/ prints what it printed on .NET 10, which the .txt file beside it holds."""

from pathlib import Path

import pytest

import movenext

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.cs"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_prints_what_dotnet_prints(program):
    run = movenext.run(program.read_text(encoding="utf-8"))
    assert run.stdout.splitlines() == program.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    assert run.outcome == "completed"


@pytest.mark.parametrize(
    "source",
    [
        "IEnumerable<int> all = [1]; for (int i = 0; i < 30000; i++) all = all.Where(n => true); all.Count();",
        "new string('a', int.MaxValue);",
        "new System.Text.StringBuilder().Append('a', int.MaxValue);",
        'Console.Write(1.ToString("F999999999"));',
    ],
)
def test_a_runaway_library_call_meets_a_limit(source):
    assert movenext.run(source).outcome == "limit"


def test_the_text_of_a_stand_in_causes_no_exception():
    run = movenext.run(
        "string text = box.Text; Guid.Parse(text); DateTime.Parse(text); "
        "Console.Write(int.Parse(text.Substring(40, 2).Remove(50).Split(',')[2]));"
    )
    assert (run.outcome, run.stdout) == ("completed", "‹Int32.Parse(box.Text.Substring().Remove().Split()[2])›")


def test_writers_finish_their_async_writes_at_once():
    run = movenext.run(
        'var writer = new StringWriter(); await writer.WriteLineAsync("a"); await Console.Out.WriteAsync($"{writer}");'
    )
    assert (run.stdout, run.elapsed_ms) == ("a\n", 0)

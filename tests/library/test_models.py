"""Library types that are written in C#."""

import subprocess
import sys

import msgspec
import pytest

import movenext
from movenext.binding import models
from movenext.library import catalog

FILES = sorted({path for paths in catalog.MODEL_FILES.values() for path in paths})

RETRIER = """
namespace Samples;

public class Retrier
{
    int attempts;
    public virtual int Pause => 10;

    public async Task<T> RunAsync<T>(Func<Task<T>> action)
    {
        while (true)
        {
            try { return await action(); }
            catch (Exception) when (++attempts < 3) { await Task.Delay(Pause); }
        }
    }

    public void Refuse() => throw new InvalidOperationException("refused");
    public void Skip() => throw Model.NotModeled("skipping");
}

public static class Doubling { public static int Doubled(this int number) => number * 2; }
internal class Hidden { }
"""
USER = """class Slow : Retrier { public override int Pause => 100; }
class Program {
    static async Task Main() {
        int calls = 0;
        int result = await new Slow().RunAsync(() => ++calls < 3 ? throw new Exception() : Task.FromResult(calls));
        Console.Write(result.Doubled());
    }
}"""


@pytest.fixture(scope="module", autouse=True)
def retrier(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "retrier.cs"
    path.write_text("\n" * 100 + RETRIER)
    with pytest.MonkeyPatch.context() as patch:
        for name in ("Retrier", ".Doubled"):
            patch.setitem(catalog.MODEL_FILES, name, [path])
        yield


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_model_compiles_and_registers_its_public_types(path):
    types = [type for type in models.load(path).program.types if type.container is None]
    registered = {name for name, paths in catalog.MODEL_FILES.items() if path in paths and name[0] != "."}
    assert {type.name for type in types if "public" in type.modifiers} <= registered <= {type.name for type in types}


def test_a_program_can_derive_from_a_model():
    run = movenext.run(USER)
    assert (run.stdout, run.elapsed_ms) == ("6", 200)


def test_the_trace_shows_only_the_users_calls_and_lines():
    events = msgspec.to_builtins(movenext.run(USER).trace)
    assert [event["name"] for event in events if event["event"] == "CallStarted"] == ["Main"]
    assert [event["line"] for event in events if event["event"] == "TimerStarted"] == [5, 5]
    assert max(event["line"] for event in events) <= USER.count("\n")


def test_its_machines_are_not_printed():
    assert len(movenext.lower(USER).machines) == 1


def test_it_stops_at_the_users_call():
    with pytest.raises(movenext.SourceError, match="skipping") as stop:
        movenext.run("var retrier = new Retrier();\nretrier.Skip();")
    assert stop.value.diagnostics[0].line == 2


def test_an_await_in_a_model_can_deadlock_its_caller():
    source = """void Button_Click(object sender, EventArgs e) =>
        new Retrier().RunAsync(() => Task.Delay(5).ContinueWith(_ => 1)).Wait();"""
    assert movenext.explain(source).run.outcome == "deadlock"


def test_a_mistake_in_a_model_names_its_file(tmp_path):
    path = tmp_path / "broken.cs"
    path.write_text("public class Broken {\n void Run() => Missing(); }")
    with pytest.raises(models.ModelError, match=r"broken\.cs:2: Missing is not declared"):
        _ = models.load(path).program


def test_other_programs_load_no_model():
    script = (
        "import sys, movenext; movenext.run('await Task.Delay(1);'); sys.exit('movenext.binding.models' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

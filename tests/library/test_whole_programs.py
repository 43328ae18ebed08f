"""When streams and their like are modeled, and what runs as a process ends. The results are model-labelled."""

import pytest

import movenext

READ = 'Console.Write(await new StringReader("a").ReadLineAsync());'
HANDLERS = """
AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.Write($"exit {Environment.ExitCode}");
AppDomain.CurrentDomain.UnhandledException += (_, e) => Console.Write(((Exception)e.ExceptionObject).Message);
"""


@pytest.mark.parametrize(
    ("source", "is_modeled"),
    [
        (READ, True),
        (READ + "Console.ReadKey();", True),
        (READ + "repository.Save();", False),
        (READ + 'new StreamReader("notes.txt").ReadLine();', False),
        (READ + "class Slow : MemoryStream { }", False),
        (f"async Task Show() {{ {READ} }}", False),
    ],
)
def test_a_reader_is_modeled_only_where_nothing_else_is_made_up(source, is_modeled):
    assert movenext.run(source).stdout == ("a" if is_modeled else "‹StringReader.ReadLineAsync()›")


@pytest.mark.parametrize(
    ("ending", "outcome", "printed"),
    [
        ('try { Environment.Exit(3); } finally { Console.Write("finally"); }', "completed", "exit 3"),
        ('throw new Exception("lost");', "exception", "lost"),
        ('new Thread(() => throw new Exception("lost")).Start();', "exception", "lost"),
        ("new ManualResetEvent(false).WaitOne();", "deadlock", ""),
    ],
)
def test_the_handler_that_fits_the_ending_runs(ending, outcome, printed):
    run = movenext.run(HANDLERS + ending)
    assert (run.outcome, run.stdout) == (outcome, printed)


def test_work_that_outlives_its_stream_is_explained():
    source = """
    using (var stream = new MemoryStream())
        _ = Fill(stream);
    await Task.Delay(500);
    static async Task Fill(Stream target) { await Task.Delay(100); target.WriteByte(1); }
    """
    assert "disposed-before-completion" in [finding.id for finding in movenext.explain(source).findings]


def test_waiting_to_be_stopped_is_no_deadlock():
    source = """
    var stopped = new TaskCompletionSource();
    AppDomain.CurrentDomain.ProcessExit += (_, _) => stopped.SetResult();
    await stopped.Task;
    """
    assert movenext.run(source).outcome == "completed"

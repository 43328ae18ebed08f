"""What a complete program may have made up, and what runs as a process ends. The results are model-labelled."""

import re

import pytest

import movenext

READ = 'Console.Write(await new StringReader("a").ReadLineAsync());'
HANDLERS = """
AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.Write($"exit {Environment.ExitCode}");
AppDomain.CurrentDomain.UnhandledException += (_, e) => Console.Write(((Exception)e.ExceptionObject).Message);
"""


@pytest.mark.parametrize("source", [READ, READ + "repository.Save();", f"async Task Show() {{ {READ} }}"])
def test_a_reader_is_modeled_in_fragments_too(source):
    assert movenext.run(source).stdout == "a"


@pytest.mark.parametrize(
    ("use", "named"),
    [
        ("System.Security.Cryptography.SHA256.HashData(new byte[1]);", "SHA256.HashData"),
        ('new System.Xml.Linq.XElement("a");', "new System.Xml.Linq.XElement"),
        ('"a".IsNormalized();', "string.IsNormalized"),
        ("new[] { 1 }.AsQueryable();", "AsQueryable"),
        ('Console.SetIn(new StringReader("a"));', "Console.SetIn"),
        ("_ = typeof(int).MetadataToken;", "Type.MetadataToken"),
        ("_ = new System.ComponentModel.BackgroundWorker().Site;", "BackgroundWorker.Site"),
        ('_ = System.Text.RegularExpressions.Regex.Match("a", "a").ValueSpan;', "Match.ValueSpan"),
        ("new MultipartContent();", "new MultipartContent"),
        ("new System.Net.Sockets.SocketException(1);", "the message of SocketException"),
    ],
)
def test_a_complete_program_stops_at_what_is_not_modeled(use, named):
    source = f"Console.Write(1);\n{use}\nawait Task.Delay(1);"
    with pytest.raises(movenext.SourceError, match=re.escape(named)) as stop:
        movenext.run(source)
    assert (stop.value.stdout, stop.value.diagnostics[0].line) == ("1", 2)
    assert movenext.run(source + "repository.Save();").outcome == "completed"
    assert movenext.explain(source).answer == "unknown"


def test_an_exception_that_is_not_modeled_has_its_real_base():
    source = 'try { throw new PathTooLongException("a"); } catch (IOException e) { Console.Write(e.GetType()); }'
    assert movenext.run(source).stdout == "System.IO.PathTooLongException"


@pytest.mark.parametrize(
    "source",
    [
        'Console.Write(await File.ReadAllTextAsync("a"));',
        'Console.Write(await new HttpClient().GetStringAsync("http://shop.invalid"));',
        'using var reader = new StreamReader("a"); Console.Write(await reader.ReadLineAsync());',
        'Console.Write(await new StreamReader(File.OpenRead("a")).ReadToEndAsync());',
        """var client = new HttpClient(new Passing { InnerHandler = new HttpClientHandler() });
        Console.Write(await client.GetStringAsync("http://shop.invalid"));
        class Passing : DelegatingHandler { }""",
    ],
)
def test_real_io_is_a_disclosed_stand_in(source):
    run = movenext.run(source)
    assert (run.outcome, run.stdout[0]) == ("completed", "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}")
    assert run.elapsed_ms > 0 and run.assumptions


def test_a_name_that_is_never_reached_changes_nothing():
    source = """
    _ = Task.Delay(100).ContinueWith(_ => Console.Write("late"));
    if (args.Length > 0) Marshal.SizeOf(args);
    """
    assert movenext.run("using System.Runtime.InteropServices;" + source).stdout == ""


def test_a_program_that_reads_the_console_has_no_arguments():
    assert movenext.run("Console.Write(args.Length); Console.ReadKey();").stdout == "0"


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

import time
from pathlib import Path

import pytest
from msgspec.structs import asdict

from movenext import Limits
from movenext.platform import deep_thread

RECORD_CHAIN = """
record Link(Link Next);
class Program {
    static void Main() {
        Link a = null, b = null;
        for (int i = 0; i < 30000; i++) { a = new(a); b = new(b); }
        Console.Write(a == b);
    }
}"""
EXCEPTION_CHAIN = "var e = new Exception(); for (int i = 0; i < 20000; i++) e = new Exception(null, e); e.ToString();"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("source-size", f"/*{' ' * 100}*/"),
        ("nesting", f"var x = {'(' * 100}1{')' * 100};"),
        ("steps", "for (int i = 0; i < 5000; i++) { } await Task.Yield();"),
        ("call-depth", "int F(int n) => n == 0 ? 0 : F(n - 1); F(100);"),
        ("threads", "for (int i = 0; i < 100; i++) new Thread(() => Thread.Sleep(1)).Start();"),
        ("memory", "var bytes = new byte[100];"),
        ("events", "for (int i = 0; i < 100; i++) await Task.Yield();"),
    ],
)
def test_a_limit_is_named_and_raising_it_works(movenext, name, source):
    passed = movenext("run", "--trace", "--limit", f"{name}=50", source=source)
    assert f"the {name} limit of 50 (raise it with --limit {name}=N)" in " ".join(passed.stderr.split())
    raised = movenext("run", "--trace", "--limit", f"{name}=10,000", source=f"{source};")
    assert raised.stderr.startswith("Completed")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("call-depth", "int F(int n) => F(n + 1); F(0);"),
        ("call-depth", "int F(int n) => new[] { 1 }.OrderBy(x => F(n + 1)).First(); F(0);"),
        ("call-depth", EXCEPTION_CHAIN),
        ("memory", "var bytes = new byte[int.MaxValue];"),
        ("memory", 'var text = "a"; while (true) text += text;'),
        ("threads", "for (int i = 0; i < 1000000; i++) new Thread(() => { }).Start();"),
    ],
)
def test_the_default_limits_stop_a_run_and_keep_its_output(movenext, name, source):
    result = movenext("run", source=f'Console.Write("so far"); {source}')
    assert (result.exit_code, result.stdout) == (0, "so far")
    assert f"passed the {name} limit" in result.stderr


def test_a_run_that_keeps_all_that_it_allocates_is_stopped(movenext, monkeypatch):
    monkeypatch.setattr(Limits, "bytes_of_a_run", 1)
    source = "var kept = new List<int[]>(); for (int i = 0; i < 1000000; i++) kept.Add(new int[50]);"
    assert "passed the memory limit" in movenext("run", source=source).stderr


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("async Task<int> F(int n) => n == 0 ? 0 : await F(n - 1) + 1; Console.Write(await F(5000));", "5000"),
        (f"int a = 1; Console.Write(await Task.FromResult(a){' + a' * 980});", "981"),
        (f"{'{' * 980} await Task.Yield(); Console.Write(1); {'}' * 980}", "1"),
        ("int __class__ = 1, None = 2, değer = 3; await Task.Yield(); Console.Write(__class__ + None + değer);", "6"),
        (RECORD_CHAIN, "True"),
    ],
    ids=["recursion", "sum", "blocks", "names", "records"],
)
def test_deep_but_legal_code_simply_works(movenext, source, printed):
    assert movenext("run", source=source).stdout == printed
    assert movenext("lower", source=source).exit_code == 0


def test_a_hang_that_comes_after_the_last_event_read_is_still_told(movenext):
    result = movenext("explain", "example:ui-deadlock", "--limit", "events=1")
    assert result.stdout.startswith("Hangs, late in a long run.")


def test_the_documented_limits_are_the_real_ones():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    for name, value in asdict(Limits()).items():
        assert f"| `{name.replace('_', '-')}` | {value:,} |" in page


def test_the_memory_limit_holds_when_its_first_error_is_dropped():
    def work():
        kept = []
        with deep_thread.growing_at_most(1, kept):
            for _ in range(2):
                with pytest.raises(MemoryError):
                    fill(kept)

    def fill(kept):
        while len(kept) < 500:
            kept.append(b"x" * (1 << 20))
            time.sleep(0.005)

    deep_thread.call(work)

"""Deep programs work, and endless ones stop at a limit with their output so far."""

import pytest

import movenext
from movenext.source.limits import Limits

SMALL = Limits(steps=50_000, memory=100_000)


@pytest.mark.parametrize(
    "source",
    [
        "int Depth(int n) => n == 0 ? 0 : 1 + Depth(n - 1); Console.Write(Depth(5000));",
        "Func<int, int> f = null; f = n => n == 0 ? 0 : 1 + f(n - 1); Console.Write(f(5000));",
        "int F(int n, int a, int b, int c, int d) => n == 0 ? a : F(n - 1, a + 1, b, c, d); "
        "Console.Write(F(5000, 0, 0, 0, 0));",
    ],
)
def test_deep_recursion_works(source):
    assert movenext.run(source).stdout == "5000"


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("while (true) { }", "steps"),
        ("again: goto again;", "steps"),
        ("void F() { try { F(); } finally { Console.Write('!'); } } F();", "call_depth"),
        ("for (int i = 0; i < 100; i++) _ = new byte[90_000];", "steps"),
        ("_ = new byte[int.MaxValue];", "memory"),
        ('var s = "x"; while (true) s += s;', "memory"),
        ('var s = "x"; while (true) s = $"{s}{s}";', "memory"),
    ],
)
def test_endless_work_stops_without_running_finally(code, limit):
    run = movenext.run(f'Console.Write("start");\ntry {{ {code} }} finally {{ Console.Write("!"); }}', limits=SMALL)
    assert (run.outcome, run.ending.limit, run.ending.line, run.stdout) == ("limit", limit, 2, "start")


@pytest.mark.parametrize(
    ("code", "what"),
    [
        ('dynamic d = "text";\nConsole.Write(d.Length);', "dynamic"),
        ("Console.Write(1);\nunsafe { int n = 1; int* p = &n; }", "an address"),
    ],
)
def test_what_is_not_modeled_stops_the_run_at_its_line(code, what):
    with pytest.raises(movenext.SourceError, match=what) as raised:
        movenext.run(code)
    assert [(found.line, found.cause) for found in raised.value.diagnostics] == [(2, "not-modeled")]

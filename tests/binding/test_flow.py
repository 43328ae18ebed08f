"""Each program is refused with the code that Roslyn 5 gives it, or accepted where Roslyn accepts it."""

import pytest

from movenext.binding import bind
from movenext.grammar import parse
from movenext.source.diagnostics import SourceError
from movenext.source.limits import Limits

BODIES = [
    ("CS0165", "int x; if (a) x = 1; return x;"),
    ("CS0165", "int x; while (a) x = 1; return x;"),
    ("CS0165", "int x; x++; return 0;"),
    ("CS0165", "int x; foreach (var c in s) x = c; return x;"),
    ("CS0165", "int x; try { x = int.Parse(s); } catch { } return x;"),
    ("CS0165", "int x; try { x = 1; } finally { Console.Write(x); } return 0;"),
    ("CS0165", "int x; if (a && int.TryParse(s, out x)) { } return x;"),
    ("CS0165", "int x; switch (s.Length) { case 0: case 1 or 2: x = 1; break; } return x;"),
    ("CS0165", "int x; Func<int> f = () => x; x = 1; return f();"),
    ("CS0165", "int x; Action f = () => x = 1; f(); return x;"),
    ("CS0165", "Func<int> f = () => { int x; return x; }; return f();"),
    ("CS0165", "int x; int Read() => Inner(); int Inner() => x; return Read();"),
    ("CS0165", "int Read() { int x; return x; } return Read();"),
    ("CS0165", "int x; goto end; x = 1; end: return x;"),
    ("CS0165", "Task t; // the task\n if (a) t = Task.Delay(1); t.Wait(); return 0;"),
    (None, "int x; if (a) x = 1; else throw new Exception(); return x;"),
    (None, "int x; while (true) { if (a) { x = 1; break; } } return x;"),
    (None, "const bool On = true; int x; if (On) x = 1; return x;"),
    (None, "int x; do x = 1; while (a); return x;"),
    (None, "int x; try { } finally { x = 1; } return x;"),
    (None, "int x; while (true) { try { try { break; } finally { } } finally { x = 1; } } return x;"),
    (None, "int x; try { try { } finally { goto on; on: x = 1; } } finally { } return x;"),
    (None, "int x; if (!a || !int.TryParse(s, out x)) return 0; return x;"),
    (None, "int x; return new Dictionary<int, int>()?.TryGetValue(1, out x) == true ? x : 0;"),
    (None, "int x; if ((a && int.TryParse(s, out x)) is true) return x; return 0;"),
    (None, "int x; if (a ? int.TryParse(s, out x) : false) return x; return 0;"),
    (None, "int x; switch (a) { case true: x = 1; break; case false: x = 2; break; } return x;"),
    (None, "int x, y; (x, y) = (1, 2); return x + y;"),
    (None, "int x; void Set() => x = 1; int Read() => x; Set(); return Read();"),
    (None, "int x; void Set(int n) { if (n > 0) Set(n - 1); else x = 1; } Set(2); return x;"),
    (None, "int x; return nameof(x).Length;"),
    (None, "(int, int) p; p.Item1 = 1; return p.Item1;"),
    (None, "int x; return 0; return x;"),
    ("CS0161", ""),
    ("CS0161", "if (a) return 1;"),
    ("CS0161", "while (a) return 1;"),
    ("CS0161", "while (true) { if (a) break; return 1; }"),
    ("CS0161", "try { return 1; } catch { /* ignored */ }"),
    ("CS0161", "switch (a) { case true: return 1; }"),
    ("CS0161", "switch ((object)s) { case string: return 1; case int: return 2; }"),
    ("CS0161", "int Local() { } return Local();"),
    (None, "for (;;) { }"),
    (None, "while (true) { return 1; break; }"),
    (None, "switch (s) { case null: return 1; break; default: return 2; break; }"),
    (None, "switch (a) { case true: return 1; case false: return 0; }"),
    (None, "switch (s.Length) { case < 0: return 1; case >= 0: return 0; }"),
    (None, "switch (s) { case null: return 1; case string: return 0; }"),
    (None, "try { } finally { throw new Exception(); }"),
    (None, "again: if (a) return 1; goto again;"),
    ("CS1061", "return Task.Delay(1).Result;"),
    ("CS1061", "return new List<int>().Length;"),
    ("CS1061", "Task.Delay(1).Forget(); return 0;"),
    ("CS0117", "return int.Largest;"),
    ("CS0103", "int total = 1; return totl;"),
    (None, "Task.Delay(1).RunSynchronously(); return s.Normalize().Length;"),
]


def program(body):
    return f'class P {{ static void Main() => M(true, "1"); static int M(bool a, string s) {{ {body}\n}} }}'


def first_code(source):
    try:
        bind(parse(source, Limits()))
    except SourceError as error:
        return error.diagnostics[0].code or error.diagnostics[0].message
    return None


@pytest.mark.parametrize(("code", "body"), BODIES)
def test_a_complete_program_is_held_to_roslyns_rules(code, body):
    assert first_code(program(body)) == code


@pytest.mark.parametrize(
    "body", ["// ...", "int x; /* ... */ return x;", "int x;\n#if WINDOWS\nx = 1;\n#endif\nreturn x;"]
)
def test_code_that_is_plainly_left_out_is_no_mistake(body):
    assert first_code(program(body)) is None

"""C# nests deeper than Python allows, so deep code is split over several Python functions."""

import pytest

import movenext

DEPTH = 120
SHAPES = {
    "if": ("if (n >= 0) { n++; ", "}"),
    "else": ("if (n < 0) { } else { n++; ", "}"),
    "loop": ("do { n++; ", "} while (false);"),
    "label": ("{ goto L#; L#: n++; ", "}"),
    "switch": ("switch (n) { case -1: break; default: n++; ", "break; }"),
    "try": ("try { n++; ", "} catch (FormatException) when (n < 0) { } finally { left++; }"),
    "catch": ("try { throw new FormatException(); } catch { n++; ", "}"),
}
EXITS = {"continue;": "240 two", "break;": "120 two", "goto done;": "120 ", 'return $"{n} early";': "120 early"}


@pytest.mark.parametrize("leave", EXITS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_jump_leaves_any_depth(shape, leave):
    opening, closing = SHAPES[shape]
    if leave in ("continue;", "break;") and shape in ("loop", "switch"):
        leave = "goto done;"
    nested = "".join(opening.replace("#", str(level)) for level in range(DEPTH)) + leave + closing * DEPTH
    source = f"""
        Console.Write(Run());
        static string Run() {{
            int n = 0, left = 0;
            string end = "";
            for (int turn = 0; turn < 2; turn++) {{ {nested} n = -1; }}
            end = "two";
            done: return left == 0 || left == n ? $"{{n}} {{end}}" : "a finally was skipped";
        }}"""
    assert movenext.run(source).stdout == EXITS[leave]


@pytest.mark.parametrize("preamble", ["", "log.Start();"], ids=["program", "fragment"])
@pytest.mark.parametrize(
    ("opening", "core", "closing", "printed"),
    [
        ("Next() < 0 ? 0 : (", "n", ")", "300"),
        ("Next() > 0 && (", "n == 300", ")", "True"),
        ("!(", "n == 0", ")", "True"),
        ("n + (", "Next()", ")", "1"),
        ("(", "n", " + 1)", "300"),
    ],
)
def test_an_expression_may_nest_to_any_depth(preamble, opening, core, closing, printed):
    source = f"{preamble} int n = 0; int Next() => ++n; Console.Write({opening * 300}{core}{closing * 300});"
    assert movenext.run(source).stdout == printed


def test_the_users_text_is_never_python_source():
    source = r"""string frame = "\")\nraise SystemExit #{k0}", thread = frame; Console.Write($"{thread}'''");"""
    assert movenext.run(source).stdout == "\")\nraise SystemExit #{k0}'''"

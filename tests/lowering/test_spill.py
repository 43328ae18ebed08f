"""Each example is the body of a method, and that body after spilling."""

from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext import lowering
from movenext.pipeline import Snippet
from movenext.printing import print_program

SURROUNDINGS = """
struct Point { public int X; public void Move(int by) { } }
record Person(string Name) { public int Age { get; init; } }
class Box
{
    static readonly int Fixed = 1;
    public int Size;
    public Point Corner;
    static Task<int> Get() => null;
    static Task<bool> Ask() => null;
    static Task<Box> Open() => null;
    static Task<int[]> Load() => null;
    void Use(int a, int b, int c = 0) { }
    static void Set(ref int target, int value) { }
    async Task M(int x, Box box, int[] cells, Point point, int? maybe)
    {
        %s
    }
}
"""

EXAMPLES = {
    "x = await Get(); await Get();": """
        x = await Get();
        await Get();""",
    "Use(x, await Get(), x);": """
        int savedX = x;
        int awaited = await Get();
        Use(savedX, awaited, x);""",
    "Use(Fixed, 2, await Get());": """
        int awaited = await Get();
        Use(Fixed, 2, awaited);""",
    "Use(b: x++, a: await Get());": """
        int saved = x++;
        int awaited = await Get();
        Use(b: saved, a: awaited);""",
    "box.Size += await Get();": """
        Box savedBox = box;
        int savedSize = box.Size;
        int awaited = await Get();
        savedBox.Size = savedSize + awaited;""",
    "point.Move(await Get());": """
        int awaited = await Get();
        point.Move(awaited);""",
    "box.Corner.Move(await Get());": """
        Box savedBox = box;
        int awaited = await Get();
        savedBox.Corner.Move(awaited);""",
    "Set(ref cells[0], await Get());": """
        int[] savedCells = cells;
        _ = savedCells[0];
        int awaited = await Get();
        Set(ref savedCells[0], awaited);""",
    "if (x > 0 && await Ask()) return;": """
        bool condition = x > 0;
        if (condition)
        {
            condition = await Ask();
        }
        if (condition) return;""",
    "x = x > 0 ? await Get() : 1;": """
        if (x > 0)
        {
            x = await Get();
        }
        else
        {
            x = 1;
        }""",
    "maybe ??= await Get();": """
        if (maybe is null)
        {
            int awaited = await Get();
            maybe = awaited;
        }""",
    "x = (await Open())?.Size ?? 0;": """
        Box awaited = await Open();
        x = awaited?.Size ?? 0;""",
    "box = new Box { Size = await Get() };": """
        Box made = new Box();
        int awaited = await Get();
        made.Size = awaited;
        box = made;""",
    'var person = new Person($"{x}") { Age = await Get() };': """
        string saved = $"{x}";
        int awaited = await Get();
        var person = new Person(saved) { Age = awaited };""",
    "foreach (var n in await Load()) x += n;": """
        int[] awaited = await Load();
        foreach (var n in awaited)
        {
            x += n;
        }""",
    "while (x < 3) x = await Get();": """
        goto loopTest;
    loop:
        x = await Get();
    loopTest:
        if (x < 3) goto loop;""",
    "switch (x) { case 1: await Get(); break; default: return; }": """
        if (x is 1) goto section;
        goto section2;
    section:
        await Get();
        goto endSwitch;
    section2:
        return;
    endSwitch: ;""",
}


def spilled(body):
    _, program = next(lowering.passes(Snippet(SURROUNDINGS % body).bound))
    return print_program(program, method="M").text.splitlines()[2:-1]


@pytest.mark.parametrize("body", EXAMPLES)
def test_what_a_body_becomes(body):
    assert dedent("\n".join(spilled(body))) == dedent(EXAMPLES[body].removeprefix("\n"))


TARGETS = st.sampled_from(["x", "y", "cells[x & 1]", "point.X", "points[y++ & 1].X", "Say(box).Size"])


def combine(inner):
    forms = [
        "({1} + {2})",
        "({1} > 1 ? {2} : {3})",
        "({1} > 1 && {2} < 3 || {3} == 2 ? 1 : 0)",
        "({0} = {1})",
        "({0} += {1})",
        "(({0}, y) = ({1}, {2})).Item1",
        "Sum({1}, c: {2}, b: {3})",
        "point.Add({1})",
        "Bump(ref x, {1})",
        "(Maybe({1})?.Add({2}) ?? {3})",
        "new Box {{ Size = {1} }}.Add({2})",
        "({1} switch {{ 1 => {2}, > 2 when {3} > 1 => 5, _ => 6 }})",
        "AWAIT({1}))",
        "AWAIT({1}))",
    ]
    return st.builds(str.format, st.sampled_from(forms), TARGETS, inner, inner, inner)


EXPRESSIONS = st.recursive(TARGETS | st.sampled_from(["1", "x++", "Say(y)", "AWAIT(x++))"]), combine, max_leaves=12)

PLAIN = "public int A { get; init; }"


@pytest.mark.parametrize(
    ("declared", "made", "is_observable"),
    [
        (f"class Dto {{ {PLAIN} public List<int> Items {{ get; }} = []; }}", "new Dto", False),
        (f"class Dto {{ {PLAIN} int size; public Dto(int size) {{ this.size = size; }} }}", "new Dto(1)", False),
        ("class Dto { public required int A; }", "new Dto", False),
        ("record Dto(int A);", "old with", False),
        ("", "new Dto", False),
        (f"class Dto {{ {PLAIN} DateTime made = DateTime.Now; }}", "new Dto", True),
        (f"class Dto {{ {PLAIN} static Dto() {{ Console.WriteLine(); }} }}", "new Dto", True),
        (f"class Dto : Root {{ {PLAIN} }} class Root {{ static int n; public Root() {{ n = 1; }} }}", "new Dto", True),
        ("class Dto { public int A { get; init { Console.WriteLine(); } } }", "new Dto", True),
        (
            "record Dto(int A); record Loud : Dto { Loud(Loud old) : base(old) { Console.WriteLine(); } }",
            "old with",
            True,
        ),
    ],
)
def test_an_initializer_stays_whole_unless_the_order_would_show(declared, made, is_observable):
    method = f"async Task<Dto> M(Dto old) => {made} {{ A = await Task.FromResult(1) }};"
    text = movenext.lower(f"class C {{ {method} }} {declared}").text
    assert ("{ A = awaited }" not in text) == ("[UnsafeAccessor(" in text) == is_observable


PROGRAM = """
struct Point { public int X; public int Add(int n) => X += n; }
class Box { public int Size { get { Console.Write("get "); return field; } set; } public int Add(int n) => Size += n; }
class Program
{
    static T Say<T>(T value) { Console.Write($"{value} "); return value; }
    static async Task<int> Later(int n) { await Task.Yield(); return Say(n); }
    static int Sum(int a, int b, int c) => a + 2 * b + 3 * c;
    static int Bump(ref int target, int n) => target += n;
    static Box Maybe(int n) => n > 1 ? new Box() : null;
    static async Task Main()
    {
        int x = 1, y = 2;
        int[] cells = [3, 4];
        var (point, points, box) = (new Point(), new Point[2], new Box());
        int result = EXPRESSION;
        Console.Write($"{result} {x} {y} {cells[0]} {cells[1]} {point.X} {points[0].X} {points[1].X} {box.Size}");
    }
}
"""


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(EXPRESSIONS)
def test_an_await_does_not_change_the_order_of_evaluation(expression):
    source = PROGRAM.replace("EXPRESSION", expression)
    direct, awaited = (movenext.run(source.replace("AWAIT", call)) for call in ("(Say", "(await Later"))
    assert direct.outcome == "completed"
    assert awaited.stdout == direct.stdout

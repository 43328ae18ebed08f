"""The types that expressions get, and the overloads that calls choose."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import movenext
from movenext.binding import bind
from movenext.binding.expressions.lambdas import PendingLambda
from movenext.binding.rules.constants import constant_of
from movenext.grammar import parse
from movenext.semantics.display import display
from movenext.semantics.statements import Declaration
from movenext.semantics.tree import walk
from movenext.source.limits import Limits


def bound(expression, declarations=""):
    program = bind(parse(f"var result = {expression};\nConsole.WriteLine();\n{declarations}", Limits()))
    assert not program.is_fragment
    nodes = (node for body in program.bodies.values() for node in walk(body))
    return next(node.value for node in nodes if isinstance(node, Declaration) and node.variable.name == "result")


@pytest.mark.parametrize(
    ("expression", "type"),
    [
        ("Task.Run(() => { })", "Task"),
        ("Task.Run(() => 1)", "Task<int>"),
        ("Task.Run(async () => { await Task.Yield(); return 1.5; })", "Task<double>"),
        ("Task.Run(() => Task.FromResult('a'))", "Task<char>"),
        ("Task.Factory.StartNew(async () => 1)", "Task<Task<int>>"),
        ('await Task.WhenAll(new[] { 1 }.Select(async n => $"{n}"))', "string[]"),
        ("(await Task.WhenAny(Task.FromResult(1), Task.Delay(1)))", "Task"),
        ("new ValueTask<int>(1).ConfigureAwait(false).GetAwaiter().GetResult()", "int"),
        ("(from a in new[] { 1 } from b in args let c = 2L select (b, c)).First()", "(string b, long c)"),
        ("(byte)1 + (short)1", "int"),
        ("1u + -1", "long"),
        ("(int?)1 ?? 2L", "long"),
        ('"a"?.Length', "int?"),
        ("true ? 1 : (int?)null", "int?"),
        ("1 switch { 0 => 1, _ => 2.0 }", "double"),
        ("async (int n) => n", "Func<int, Task<int>>"),
        ("(1, 2) != default", "bool"),
        ("new object() + null", "string"),
    ],
)
def test_type(expression, type):
    assert display(bound(expression).type) == type


@pytest.mark.parametrize(
    ("call", "winner", "loser"),
    [
        ("M(1)", "M(long x)", "M(double x)"),
        ("M(1)", "M(int x)", "M<T>(T x)"),
        ("M(1)", "M<T>(T x)", "M(int x, string y = null)"),
        ("M(1)", "M(int x, int y = 0)", "M(params int[] x)"),
        ("M(null)", "M(string x)", "M(object x)"),
        ("M(async () => { })", "M(Func<Task> f)", "M(Action f)"),
        ("M(() => { })", "M(Action f)", "M(Func<Task> f)"),
        ("M(() => 1)", "M(Func<int> f)", "M(Func<long> f)"),
        ('M(async () => "a")', "M<T>(Func<ValueTask<T>> f)", "M(Action<int> f)"),
        ("M(new List<int>())", "M<T>(List<T> x)", "M<T>(T x)"),
        ("M(args is null ? 1 : 2)", "M(byte x)", "M(string x)"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_overload(call, winner, loser, step):
    members = [f"public static bool {winner} => true;", f"public static char {loser} => 'x';"][::step]
    assert display(bound(f"C.{call}", f"class C {{ {' '.join(members)} }}").type) == "bool"


def test_a_private_overload_is_passed_over():
    members = "static char M(int x) => 'x'; public static bool M(long x) => true;"
    assert display(bound("C.M(1)", f"class C {{ {members} }}").type) == "bool"


def test_a_private_field_of_the_base_does_not_hide_a_primary_parameter():
    declarations = "class B { char x; } class D(bool x) : B { public bool X => x; }"
    assert display(bound("new D(true).X", declarations).type) == "bool"


def test_an_enum_member_is_a_number_inside_its_enum():
    assert constant_of(bound("(int)E.C", "enum E { A = 3, B, C = B * 2 }")).value == 8


def test_nested_lambdas_are_each_bound_once(monkeypatch):
    calls = []
    bind_body = PendingLambda._bind_body
    monkeypatch.setattr(PendingLambda, "_bind_body", lambda *arguments: calls.append(1) or bind_body(*arguments))
    depth = 12
    assert display(bound("Task.Run(() => " * depth + "1" + ")" * depth).type) == "Task<int>"
    assert len(calls) == depth


@st.composite
def arithmetic(draw, depth=3):
    if depth == 0 or draw(st.booleans()):
        number = draw(st.integers(0, 9))
        return str(number), number
    (left, a), (right, b) = draw(arithmetic(depth - 1)), draw(arithmetic(depth - 1))
    operator, value = draw(st.sampled_from([("+", a + b), ("-", a - b), ("*", a * b), ("&", a & b), ("^", a ^ b)]))
    return f"({left} {operator} {right})", value


@settings(max_examples=50, derandomize=True, deadline=None)
@given(arithmetic())
def test_constants_fold(case):
    text, value = case
    assert constant_of(bound(text)).value == value


def test_the_extension_method_of_the_nearest_namespace_wins():
    source = """
        namespace A { static class E { public static string Who(this int x) => "A"; } }
        namespace B
        {
            static class E { public static string Who(this object x) => "B"; }
            class Program { static void Main() => Console.Write(1.Who() + C.User.Ask()); }
        }
        namespace C { using A; class User { public static string Ask() => 1.Who(); } }
    """
    assert movenext.run(source).stdout == "BA"


def test_a_lambda_that_does_not_fit_a_losing_overload_leaves_a_program_whole():
    source = """
        _ = Task.Delay(500).ContinueWith(_ => Console.Write("too late"));
        Console.Write(await Task.Run(() => 1).ContinueWith(task => task.Result + 1));
    """
    assert movenext.run(source).stdout == "2"

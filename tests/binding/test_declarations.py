"""Wrappers, and the numbers that Roslyn gives to members."""

import pytest

from movenext.binding import bind
from movenext.grammar import parse
from movenext.semantics.display import display
from movenext.source.limits import Limits


def method(source, name):
    return next(each for each in bind(parse(source, Limits())).bodies if each.name == name)


@pytest.mark.parametrize(
    ("declaration", "ordinal"),
    [
        ("class C { int a, b; void M() { } }", 2),
        ("class C { int P { get; set; } void M() { } }", 4),
        ("class C { event Action E; class N { } void M() { } }", 4),
        ("class C(int kept, int dropped) { int f = dropped; int M() => kept; }", 3),
        ("record R(int A, int B) { void M() { } }", 11),
        ("partial class C { partial void M(); int a; } partial class C { partial void M() { } }", 0),
        ("static class C { extension(string s) { public void M() { } } }", 1),
    ],
)
def test_ordinal(declaration, ordinal):
    assert method(declaration, "M").ordinal == ordinal


@pytest.mark.parametrize(
    ("source", "container", "is_static", "returns"),
    [
        ("Console.WriteLine();", "Program", True, "void"),
        ("await Task.Yield(); return 3;", "Program", True, "Task<int>"),
        ("Func<Task> f = async () => await Task.Yield();", "Program", True, "void"),
        ("await Load(); public Task Load() => Task.Delay(1);", "Snippet", False, "Task"),
        ('this.Text = "a";', "Snippet", False, "void"),
    ],
)
def test_loose_statements(source, container, is_static, returns):
    main = method(source, "<Main>$")
    assert (main.container.name, main.is_static, display(main.return_type)) == (container, is_static, returns)


def test_a_loose_constructor_names_the_wrapper():
    assert method("public Cache(int size) { } void M() { }", "M").container.name == "Cache"


@pytest.mark.parametrize(
    ("returns", "builder"),
    [
        ("void", "AsyncVoidMethodBuilder"),
        ("Task", "AsyncTaskMethodBuilder"),
        ("ValueTask<int>", "AsyncValueTaskMethodBuilder<int>"),
        ("Lazy2<int>", "Builder<int>"),
    ],
)
def test_builder(returns, builder):
    types = "[AsyncMethodBuilder(typeof(Builder<>))] class Lazy2<T> { } class Builder<T> { }"
    source = f"class C {{ async {returns} M() => throw null; }} {types}"
    assert display(method(source, "M").builder) == builder

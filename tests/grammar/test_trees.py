"""Where C# can be read in two ways, the tree is the one that Roslyn builds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from movenext import syntax as s
from movenext.grammar import parse


def shape(node, source):
    """Leaves as they are written, and other nodes as `Kind(children)`."""
    parts = [shape(child, source) for child in s.children(node)]
    if isinstance(node, s.Argument):
        return parts[0]
    if isinstance(node, s.Binary):
        return f"({parts[0]} {node.operator} {parts[1]})"
    if not parts or isinstance(node, s.TypeSyntax | s.Name | s.Parameter):
        return source[node.span]
    return f"{type(node).__name__}({' '.join(parts)})"


def value_of(expression):
    unit = parse(f"return {expression};")
    assert not unit.paste.notes
    return unit.members[0].value, unit.source


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("a + b * c - d", "((a + (b * c)) - d)"),
        ("a || b && c == d | e", "(a || (b && ((c == d) | e)))"),
        ("a ?? b ?? c || d", "(a ?? (b ?? (c || d)))"),
        ("a >> b >>> c > d", "(((a >> b) >>> c) > d)"),
        ("a < b == c > d", "((a < b) == (c > d))"),
        ("a >>= b >= c", "Assignment(a (b >= c))"),
        ("F(G<A, B>(7))", "Invocation(F Invocation(G<A, B> 7))"),
        ("F(G < A, B > 7)", "Invocation(F (G < A) (B > 7))"),
        ("F(a < b, c > d)", "Invocation(F (a < b) (c > d))"),
        ("A<B<C>>.D", "MemberAccess(A<B<C>>)"),
        ("a < b >> c", "(a < (b >> c))"),
        ("(a) - b", "(Parenthesized(a) - b)"),
        ("(int) - b", "Cast(int Unary(b))"),
        ("(a)(b)", "Cast(a Parenthesized(b))"),
        ("(a)[0]", "ElementAccess(Parenthesized(a) 0)"),
        ("(List<int>)[0]", "Cast(List<int> CollectionExpression(0))"),
        ("(a)!.b", "MemberAccess(Postfix(Parenthesized(a)))"),
        ("(a)!b", "Cast(a Unary(b))"),
        ("(A)await b", "Cast(A Await(b))"),
        ("(A)group", "Cast(A group)"),
        ("(a) with { }", "With(Parenthesized(a) { })"),
        ("(a * b, c)", "Tuple((a * b) c)"),
        ("(await a, await b)", "Tuple(Await(a) Await(b))"),
        ("await (a) + b", "(Await(Parenthesized(a)) + b)"),
        ("-a switch { _ => 1 } * 2", "(SwitchExpression(Unary(a) SwitchArm(_ 1)) * 2)"),
        ("a?.b.c()", "ConditionalAccess(a Invocation(MemberAccess(MemberAccess(?))))"),
        ("a?.b?[0]", "ConditionalAccess(a ConditionalAccess(MemberAccess(?) ElementAccess(? 0)))"),
        ("a?.b = c", "ConditionalAccess(a Assignment(MemberAccess(?) c))"),
        ("a ? [1] : [2]", "Conditional(a CollectionExpression(1) CollectionExpression(2))"),
        ("a?[1]:[2]", "Conditional(a CollectionExpression(1) CollectionExpression(2))"),
        ("a ? b?[1] : c", "Conditional(a ConditionalAccess(b ElementAccess(? 1)) c)"),
        ("a ?.5 : 1", "Conditional(a .5 1)"),
        ("a ? (x) => 1 : null", "Conditional(a Lambda(x 1) null)"),
        ("a ? b : c = d", "Conditional(a b Assignment(c d))"),
        ("a is B ? c : d", "Conditional(Is(a TypePattern(B)) c d)"),
        ("a is B ? [] : d", "Conditional(Is(a TypePattern(B)) [] d)"),
        ("a is B ? [] + c : d", "Conditional(Is(a TypePattern(B)) ([] + c) d)"),
        ("a as int? ?? 0", "(As(a int?) ?? 0)"),
        ("a as B?[]", "As(a B?[])"),
        ("a is List<int> b && c", "(Is(a TypePattern(List<int> b)) && c)"),
        ("a is B | c", "(Is(a TypePattern(B)) | c)"),
        (
            "a is (B) or (C)",
            "Is(a BinaryPattern(ParenthesizedPattern(TypePattern(B)) ParenthesizedPattern(TypePattern(C))))",
        ),
        ("a is (int)B.C", "Is(a ConstantPattern(Cast(int MemberAccess(B))))"),
        ("a is (int, int) t", "Is(a RecursivePattern(Subpattern(TypePattern(int)) Subpattern(TypePattern(int)) t))"),
        ("a is (1 + 2) * 3", "Is(a ConstantPattern((Parenthesized((1 + 2)) * 3)))"),
        ("a is int.MaxValue", "Is(a ConstantPattern(MemberAccess(TypeExpression(int))))"),
        (
            "a is not 1 and 2 or 3",
            "Is(a BinaryPattern(BinaryPattern(NotPattern(ConstantPattern(1)) ConstantPattern(2)) ConstantPattern(3)))",
        ),
        ("a is var (b, _)", "Is(a VarPattern(TupleDesignation(b _)))"),
        ("a is []", "Is(a [])"),
        ("a switch { B => c }", "SwitchExpression(a SwitchArm(TypePattern(B) c))"),
        ("a switch { B | C => d }", "SwitchExpression(a SwitchArm(ConstantPattern((B | C)) d))"),
        ("a switch { _ when b => c => d }", "SwitchExpression(a SwitchArm(_ b Lambda(c d)))"),
        (
            "a switch { (B) when F(c) => d }",
            "SwitchExpression(a SwitchArm(ParenthesizedPattern(TypePattern(B)) Invocation(F c) d))",
        ),
        ("new (int, int)[3]", "ArrayCreation((int, int) 3)"),
        ("new(a, b)", "ObjectCreation(a b)"),
        ("new(a, b)[0]", "ArrayCreation((a, b) 0)"),
        ("new int?[3][]", "ArrayCreation(int?[3][] 3)"),
        ("new A { [0] = 1 }", "ObjectCreation(A Initializer(Assignment(ImplicitElementAccess(0) 1)))"),
        ("async => async", "Lambda(async async)"),
        ("async (x) => x", "Lambda(x x)"),
        ("async(x)", "Invocation(async x)"),
        (
            "F(out var a, out B<C> d, out _)",
            "Invocation(F DeclarationExpression(var a) DeclarationExpression(B<C> d) _)",
        ),
        ("from + select * where", "(from + (select * where))"),
        (
            "from a in (b) where a is C select (a)",
            "Query(FromClause(Parenthesized(b)) WhereClause(Is(a TypePattern(C))) SelectClause(Parenthesized(a)))",
        ),
        (
            "from a in b where (a) select -a",
            "Query(FromClause(b) WhereClause(Parenthesized(a)) SelectClause(Unary(a)))",
        ),
        (
            "from a in b orderby (a) descending select a",
            "Query(FromClause(b) OrderByClause(Ordering(Parenthesized(a))) SelectClause(a))",
        ),
        ("a[..^1]", "ElementAccess(a Range(Unary(1)))"),
        ("1..2", "Range(1 2)"),
        ("1.ToString()", "Invocation(MemberAccess(1))"),
        (
            '$"{global::A.B:x} {(a ? b : c),3}"',
            "InterpolatedString(Interpolation(MemberAccess(global::A))   "
            "Interpolation(Parenthesized(Conditional(a b c)) 3))",
        ),
    ],
)
def test_expression(expression, expected):
    assert shape(*value_of(expression)) == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("A<B> c;", s.LocalDeclaration),
        ("a * b;", s.LocalDeclaration),
        ("(int, A) b = c;", s.LocalDeclaration),
        ("const int a = 1;", s.LocalDeclaration),
        ("await using var a = b;", s.LocalDeclaration),
        ("record record = null;", s.LocalDeclaration),
        ("file file = null;", s.LocalDeclaration),
        ("await a;", s.ExpressionStatement),
        ("(int a, var b) = c;", s.ExpressionStatement),
        ("var (a, b) = c;", s.ExpressionStatement),
        ("new A();", s.ExpressionStatement),
        ("new A() { B = 1 }.Run();", s.ExpressionStatement),
        ("extension(a);", s.ExpressionStatement),
        ("yield = 1;", s.ExpressionStatement),
        ("using (a) b();", s.Using),
        ("static async Task Main() { }", s.LocalFunction),
        ("async Task<int> F() => 1;", s.LocalFunction),
        ("static (int, int) F() => (1, 2);", s.LocalFunction),
        ("[Fact] void F() { }", s.LocalFunction),
        ("public void F() { }", s.MethodDeclaration),
        ("Task F();", s.MethodDeclaration),
        ("void I.F() { }", s.MethodDeclaration),
        ("new delegate void F();", s.DelegateDeclaration),
        ("new void F() { }", s.MethodDeclaration),
        ("static int a;", s.FieldDeclaration),
        ("readonly A a = new();", s.FieldDeclaration),
        ("int A => 1;", s.PropertyDeclaration),
        ("Window() { }", s.ConstructorDeclaration),
        ("Window(int a) => b = a;", s.ConstructorDeclaration),
        ("static Window() => b = a;", s.ConstructorDeclaration),
        ("public Window(int a) : base(a) { }", s.ConstructorDeclaration),
        ("record A(int B);", s.TypeDeclaration),
        ("delegate void A();", s.DelegateDeclaration),
    ],
)
def test_what_stands_outside_any_type(text, kind):
    unit = parse(text)
    assert [type(member) for member in unit.members] == [kind]
    assert unit.source[unit.members[0].span] == text
    assert not unit.paste.notes


def test_else_belongs_to_the_nearest_if():
    outer = parse("if (a) if (b) c(); else d();").members[0]
    assert outer.otherwise is None
    assert outer.then.otherwise is not None


def test_the_first_rank_is_the_outermost():
    type = parse("int[][,] a;").members[0].type
    assert (type.rank, type.element.rank) == (1, 2)


def test_await_is_a_name_only_outside_async_code():
    unit = parse("int F(int await) => await * 2; async Task G() => await (t);")
    assert [shape(member.body, unit.source) for member in unit.members] == ["(await * 2)", "Await(Parenthesized(t))"]


def test_file_scoped_namespaces_hold_what_follows():
    unit = parse("using A; namespace B.C; using D; class E { } using F; namespace G; class H { }")
    assert [(n.name, len(n.usings), [m.name for m in n.members]) for n in unit.members] == [
        ("B.C", 1, ["E"]),
        ("G", 0, ["H"]),
    ]
    assert [using.target.name for using in unit.usings] == ["A", "F"]


def test_every_kind_of_node_is_built_with_its_children_inside_it_and_in_order(everything):
    unit = parse(
        everything
        + "class Z { int z = unchecked(base.z as int? ?? (z is (1) or Z ? int.MaxValue : 2));"
        + " void F() { if (z) while (z) ; } }"
    )
    assert not unit.paste.notes
    for node in s.walk(unit):
        starts = [child.span.start for child in s.children(node)]
        assert all(node.span.start <= child.span.start <= child.span.end <= node.span.end for child in s.children(node))
        assert starts == sorted(starts) or getattr(node, "base_arguments", None)
        if isinstance(getattr(node, "name", None), str) and node.name and getattr(node, "name_span", None):
            assert unit.source[node.name_span] == node.name
    kinds = {kind for kind in map(vars(s).get, s.__all__) if isinstance(kind, type) and not kind.__subclasses__()}
    assert kinds == {type(node) for node in s.walk(unit)}


LEVELS = [["||"], ["&&"], ["|"], ["^"], ["&"], ["==", "!="], ["<=", ">="], ["<<", ">>", ">>>"], ["+", "-"], ["*", "%"]]


def grouped(words):
    """Splits at the last operator of the lowest precedence."""
    for level in LEVELS:
        if found := [index for index, word in enumerate(words) if word in level]:
            return f"({grouped(words[: found[-1]])} {words[found[-1]]} {grouped(words[found[-1] + 1 :])})"
    return words[0]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([operator for level in LEVELS for operator in level]), max_size=10))
def test_any_chain_of_operators_is_grouped_by_precedence(operators):
    words = ["a", *(word for operator in operators for word in (operator, "a"))]
    assert shape(*value_of(" ".join(words))) == grouped(words)

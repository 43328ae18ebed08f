import random
import re

import pytest

from movenext.grammar import parse
from movenext.source.diagnostics import SourceError
from movenext.source.limits import Limits


def diagnose(text, **limits):
    with pytest.raises(SourceError) as caught:
        parse(text, Limits(**limits))
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("var a = 1\nb();", "1:10: expected ';' after '1'"),
        ("void F()\n{\n    await G()\n}", "3:14: expected ';' after ')'"),
        ("void F()\n{\n    return\n}", "3:11: expected ';' after 'return'"),
        ("await a\nb();", "1:8: expected ';' after 'a'"),
        ("F(a,\n  b;", "2:4: expected ')' after 'b', to close the '(' on line 1"),
        ("foreach (var x items) { }", "1:16: expected 'in' after 'x', but found 'items'"),
        ("await foreach (List<int> x of F()) { }", "1:28: expected 'in' after 'x', but found 'of'"),
        ("foreach (x in items) { }", "1:10: expected a type and a name after '(', but found 'x'"),
        ("F(a b);", "1:5: expected ',' or ')' after 'a', but found 'b'"),
        ("F(a", "1:4: expected ')' after 'a', to close the '(' on line 1"),
        ("var a = ;", "1:9: expected an expression after '=', but found ';'"),
        ("int a = 1 +;", "1:12: expected an expression after '+', but found ';'"),
        ("a.;", "1:3: expected a name after '.', but found ';'"),
        ("if a > 1 { }", "1:4: expected '(' after 'if', but found 'a'"),
        ("try { }\nb();", "2:1: expected 'catch' or 'finally' after '}', but found 'b'"),
        ("class { }", "1:7: expected a name after 'class', but found '{'"),
        ("public void (int a) { }", "1:13: expected a name after 'void', but found '('"),
        ("public Task<int F() { }", "1:17: expected ',' or '>' after 'int', but found 'F'"),
        ("public void F()", "1:16: expected '{' after ')'"),
        ("class A { B.C(); }", "1:11: expected a member of the type, but found 'B'; statements belong in a method"),
        ("a(); }\nb();", "1:6: this '}' closes nothing"),
        ("a();\nelse b();", "2:1: unexpected 'else'"),
        ("void F()\n{\n    if (a)\n    {\n        b();\n    c();\n}", "4:5: this '{' is never closed"),
        (
            "void F() {\n  a();\npublic void G() { }",
            "3:1: a method inside another cannot be 'public'; is a '}' missing before it?",
        ),
        ('a();\nb("c);', "2:3: this string is never closed"),
        ('a($"{b");', "1:7: this string is never closed"),
        ("a();\n/* b", "2:1: this comment is never closed"),
        ("a('bc');", "1:3: a character literal holds exactly one character; a string needs double quotes"),
        ('a("C:\\dir");', "1:3: '\\d' is not an escape sequence; a backslash is written '\\\\'"),
        ("a(1x);", "1:3: this is not a valid number"),
        ("a(1e_);", "1:3: this is not a valid number"),
        ("a(1e999);", "1:3: this number is too large for a double"),
        ("a = b § c;", "1:7: unexpected character '§' (U+00A7)"),
        ("#if A\na();", "1:1: this #if has no #endif"),
        ("#if A &&\n#endif", "1:1: the condition of this directive is not valid"),
        ("a + b;", "1:1: CS0201: only an assignment, a call, ++, --, await or new can be a statement"),
    ],
)
def test_a_mistake_is_named_where_it_is(text, expected):
    diagnostic = diagnose(text)
    assert (str(diagnostic), diagnostic.cause) == (expected, "syntax")


@pytest.mark.parametrize(
    ("text", "cause", "words"),
    [
        ("", "input", "empty"),
        ("\ufeff \r\n", "input", "empty"),
        ("Why does my program hang?", "input", "no C# code"),
        (random.Random(1).randbytes(3000).decode("latin-1"), "input", "binary"),
        ("a();" * 600_000, "limit", "source-size limit"),
        ("a = " + "(" * 5000 + "1" + ")" * 5000 + ";", "limit", "nesting limit"),
        ("a = 1" + "+1" * 5000 + ";", "limit", "nesting limit"),
        ("a = " + "!" * 5000 + "b;", "limit", "nesting limit"),
        ("a" + "?.b" * 5000 + " = 1;", "limit", "nesting limit"),
        ("if (a) b(); else " * 5000 + ";", "limit", "nesting limit"),
        ("switch (a) { case a" + ".b" * 5000 + " | c: break; }", "limit", "nesting limit"),
        ("a = " + "9" * 100_000 + ";", "syntax", "too large"),
    ],
    ids=range(12),
)
def test_input_that_is_refused(text, cause, words):
    diagnostic = diagnose(text)
    assert diagnostic.cause == cause
    assert words in diagnostic.message


def test_the_nesting_limit_can_be_raised():
    text = "a = 1" + "+1" * 50 + ";"
    assert diagnose(text, nesting=40).cause == "limit"
    assert parse(text, Limits(nesting=60)).members


NOISE = [
    *"(){}[]<>;,.:?\"'$@#\\*=\n…“`",
    "...",
    "=>",
    "/*",
    '"""',
    "```",
    "&lt;",
    "> ",
    "@code {",
    "<--",
    "await",
    "new",
    "is",
]


@pytest.mark.parametrize("seed", range(4))
def test_any_mutation_gives_a_tree_or_a_located_error(everything, seed):
    chance = random.Random(seed)
    lines = everything.split("\n")
    for _ in range(150):
        start = chance.randrange(len(lines))
        pieces = re.findall(r"\w+|\s+|.", "\n".join(lines[start : start + chance.randint(1, 6)])) or [""]
        for _ in range(chance.randint(1, 3)):
            index = chance.randrange(len(pieces))
            pieces[index] = chance.choice(["", chance.choice(NOISE), chance.choice(pieces), pieces[index] * 2])
        text = "".join(pieces)
        try:
            unit = parse(text)
        except SourceError as error:
            assert 1 <= error.diagnostics[0].line <= text.count("\n") + 1, text
        else:
            assert unit.source.text.count("\n") == text.count("\n"), text
            assert unit.paste.apply([]) == text

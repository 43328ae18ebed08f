"""All the files of a program share one range of offsets."""

from pathlib import Path

import pytest

import movenext
from movenext import grammar, syntax
from movenext.source.normalize import normalized
from movenext.source.text import SourceFile, SourceText, Span

UNUSUAL = '''#if A
skipped
#endif
var @s = $"a{1:x}b{$@"{'c'}"}" + @"d" + """e"""u8; // note
'''
EXAMPLES = sorted((Path(movenext.__file__).parent / "examples").glob("*.cs"))[::6]


@pytest.mark.parametrize("text", [UNUSUAL, *(path.read_text() for path in EXAMPLES)], ids=lambda _: "")
def test_a_later_file_has_the_same_spans_but_shifted(text):
    def spans(start):
        unit = grammar.parse_file(normalized(text), "A.cs", start)
        found = [*(node.span for node in syntax.walk(unit)), *unit.comments, *unit.directives, *unit.inactive]
        return [(span.shifted(-start), unit.source[span]) for span in found]

    assert spans(5000) == spans(0)


def test_lines_count_within_each_file():
    source = SourceText("a\nb\nc\nde", [SourceFile("a\nb", "A.cs"), SourceFile("c\nde", "B.cs", 4)])
    source.include(SourceFile("\nmodel", "Model.cs", 100))
    places = [(source.file_of(at).path, source.line_of(at), source.column_of(at)) for at in (3, 4, 7, 101)]
    assert places == [("A.cs", 2, 2), ("B.cs", 1, 1), ("B.cs", 2, 2), ("Model.cs", 2, 1)]
    assert (source[Span(101, 104)], source.line_at(7), source.line_of(-1)) == ("mod", "de", 0)


def test_a_syntax_error_names_its_file():
    with pytest.raises(movenext.SourceError, match=r"B\.cs:2:10: expected ';'"):
        grammar.parse_file(normalized("\nint x = 1\nint y;"), "B.cs", 70)

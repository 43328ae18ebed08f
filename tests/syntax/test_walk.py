from pathlib import Path

from msgspec.structs import astuple

from movenext import syntax as s
from movenext.grammar import parse


def test_walk_goes_through_parents_first_in_source_order():
    unit = parse("a(b + 1, c);")
    texts = [unit.source[node.span] for node in s.walk(unit.members[0].expression) if not isinstance(node, s.Argument)]
    assert texts == ["a(b + 1, c)", "a", "b + 1", "b", "1", "c"]


def test_a_dotted_name_can_be_read_as_a_value_and_an_array_type_cannot():
    unit = parse("A.B.C a; A[] b;")
    value = s.expression_of(unit.members[0].type)
    assert (value.receiver.receiver.name, value.receiver.name, unit.source[value.name_span]) == ("A", "B", "C")
    assert s.expression_of(unit.members[1].type) is None


def test_no_field_that_holds_a_node_is_skipped():
    text = (Path(__file__).parent.parent / "grammar" / "everything.cs").read_text()
    for node in s.walk(parse(text)):
        values = [each for value in astuple(node) for each in (value if type(value) is tuple else [value])]
        assert s.children(node) == [value for value in values if isinstance(value, s.Node)]

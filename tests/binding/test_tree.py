from pathlib import Path

from msgspec.structs import astuple

from movenext.pipeline import Snippet
from movenext.semantics.tree import Node, children, walk

CASES = Path(__file__).parent.parent / "cases" / "language"


def test_no_field_that_holds_a_node_is_skipped():
    kinds = set()
    for path in sorted(CASES.glob("*.cs")):
        for body in Snippet(path.read_text()).bound.bodies.values():
            for node in walk(body):
                values = [each for value in astuple(node) for each in (value if type(value) is list else [value])]
                assert children(node) == [value for value in values if isinstance(value, Node)]
                kinds.add(type(node))
    assert len(kinds) > 60

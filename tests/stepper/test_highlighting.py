from hypothesis import given, settings
from hypothesis import strategies as st

from movenext.views.highlighting import highlight

PIECES = [
    "await",
    " ",
    "\t",
    "\n",
    "\r",
    '"',
    '@"',
    '$"{',
    '"""',
    "//",
    "/*",
    "*/",
    "#if X",
    "F(",
    "'",
    "é😀",
    "\ufeff",
]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_highlighting_changes_no_character(code):
    assert ["".join(text for _, text in line) for line in highlight(code)] == code.split("\n")


def test_highlighting_tells_await_from_other_keywords():
    tokens = [("indent", "  "), ("keyword", "return"), ("", " "), ("async", "await"), ("", " x; "), ("comment", "// y")]
    assert highlight("  return await x; // y") == [tokens]

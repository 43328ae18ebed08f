import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from movenext.grammar import parse
from movenext.source.tidy.razor_markup import code_in


def kept(markup):
    pieces = code_in(markup, 0, len(markup))
    code = " ".join(f"{each.before}{markup[each.span.start : each.span.end]}{each.after}" for each in pieces)
    return re.sub(r"\s+", " ", code)


@pytest.mark.parametrize(
    ("markup", "code"),
    [
        ('<p>@a.B[1]?.C(")"). Mail me@x.org, @@you @* @no *@</p>', '_ = a.B[1]?.C(")");'),
        ('<input @bind="a.B" class="x @(c ? "y" : "z")" @onclick="() => Go(a.B)">', '_ = a.B; _ = (c ? "y" : "z");'),
        ("@if (a < b) { <p>It's @a</p> } else { var n = 1; <br> }", "if (a < b) { _ = a; } else { var n = 1; }"),
        ('<Grid Rows="@a.B" OnPick="@Pick">@context.Name</Grid>', "_ = (object)a.B;"),
        ("@foreach (var a in b) { <li>@a.C", ""),
    ],
)
def test_what_a_render_runs_is_kept(markup, code):
    assert kept(markup) == code


def test_markup_that_does_not_parse_is_left_out():
    unit = parse("@if (a) { some words here, + <p>@b</p> }\n@code { int n; }")
    assert [each.declarators[0].name for each in unit.members] == ["n"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from(["@", "if", "else", "(", ")", "{", "}", "<p", "<A", ">", "</p>", " a", "=", '"', ".b"]))
)
def test_any_markup_gives_pieces_in_order(parts):
    markup = "".join(parts)
    offsets = [offset for each in code_in(markup, 0, len(markup)) for offset in (each.span.start, each.span.end)]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(markup) for offset in offsets)

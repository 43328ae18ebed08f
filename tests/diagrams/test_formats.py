import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from pygraphviz import AGraph

import movenext
from movenext.cli import cli
from movenext.examples import example
from movenext.pipeline import Snippet
from movenext.views.diagrams import draw, mermaid
from movenext.views.diagrams.text import cells, one_line, wrapped


def test_every_svg_is_well_formed_described_and_safe_to_embed(diagrams):
    for key, svg in diagrams("svg").items():
        root = ElementTree.fromstring(svg.encode())
        assert root.findtext("{*}title") and root.findtext("{*}desc"), key
        assert {each.tag.partition("}")[2] for each in root} <= {"title", "desc", "style", "rect", "path", "text"}
        assert not any("id" in each.attrib for each in root.iter())
        selectors = ",".join(re.findall(r"^([^@{}\n]+)\{", root.findtext("{*}style"), re.MULTILINE)).split(",")
        assert all(selector.strip().startswith(".movenext-diagram ") for selector in selectors)


def test_graphviz_reads_every_dot_file(diagrams):
    for key, dot in diagrams("dot").items():
        assert AGraph(string=dot).number_of_edges() == len(re.findall(r"^ +n\d+ -> ", dot, re.MULTILINE)), key


def test_perfetto_slices_nest_and_flows_land_in_them(diagrams):
    for key, text in diagrams("perfetto").items():
        events = json.loads(text)["traceEvents"]
        tracks = defaultdict(list)
        for event in (each for each in events if each["ph"] == "X"):
            assert type(event["ts"]) is type(event["dur"]) is int and event["dur"] >= 0
            tracks[event["tid"]].append((event["ts"], event["ts"] + event["dur"]))
        for slices in tracks.values():
            ends = []
            for start, end in slices:
                while ends and ends[-1] <= start:
                    ends.pop()
                assert not ends or end <= ends[-1], key
                ends.append(end)
            assert slices == sorted(slices, key=lambda each: each[0]), key
        for flow in (each for each in events if each["ph"] in "sf"):
            assert any(start <= flow["ts"] <= end for start, end in tracks[flow["tid"]]), key


def test_the_same_input_gives_the_same_bytes():
    script = (
        "from movenext.examples import example; from movenext.pipeline import Snippet;"
        "from movenext.views.diagrams import KINDS, draw;"
        "print(ascii([draw(Snippet(example(name).source), kind, format) for name in ('lock-order', 'timeout-and-retry')"
        " for kind in KINDS for format in KINDS[kind]]))"
    )
    runs = [
        subprocess.run([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
        for seed in "12"
    ]
    assert runs[0].stdout == runs[1].stdout != b""
    assert runs[0].stderr == b""


def test_a_graph_that_mermaid_would_refuse_is_refused_with_a_way_out():
    snippet = Snippet("async Task Many() {" + "await Task.Yield();" * 520 + "}")
    with pytest.raises(movenext.SourceError, match=r"Mermaid stops at 500.*--format svg"):
        draw(snippet, "states", "mermaid")
    assert "may suspend in state 519" in draw(snippet, "states", "svg")


@settings(derandomize=True, max_examples=200)
@given(st.text(), st.integers(6, 40))
def test_wrapping_keeps_every_character_and_the_width(text, most):
    lines = wrapped(text, most)
    assert all(cells(line) <= most for line in lines)
    assert "".join(lines).replace(" ", "") == one_line(text).replace(" ", "")


@settings(derandomize=True, max_examples=200)
@given(st.text())
def test_a_mermaid_label_is_plain_characters_and_entities(text):
    label = mermaid.label([text])
    assert re.fullmatch(r"([A-Za-z0-9 .,()=]|#\d+;)*", label)
    assert re.sub(r"#(\d+);", lambda match: chr(int(match[1])), label) == text


def diagram(*arguments):
    return CliRunner().invoke(cli, ["diagram", "example:ui-deadlock", *arguments])


def test_each_kind_has_its_own_default_format():
    assert "flowchart TB" in diagram().stdout
    assert "sequenceDiagram" in diagram("--kind", "sequence").stdout
    assert diagram("--kind", "timeline").stdout.startswith("<svg")


@pytest.mark.parametrize(
    ("name", "kind", "start"),
    [
        ("a.svg", "waits", "<svg"),
        ("a.DOT", "states", "digraph"),
        ("a.mmd", "sequence", "---"),
        ("a.json", "timeline", "{"),
    ],
)
def test_the_extension_picks_the_format(tmp_path, name, kind, start):
    assert diagram("--kind", kind, "-o", str(tmp_path / name)).output == ""
    assert (tmp_path / name).read_text("utf-8").startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--kind", "timeline", "--format", "mermaid"], "timeline as svg, png, perfetto"),
        (["-o", "picture.jpg"], "does not tell the format"),
        (["--method", "Nothing"], "no async function or iterator is named Nothing; there is LoadDataAsync"),
        (["--kind", "waits", "--method", "LoadDataAsync"], "--method goes with --kind states"),
    ],
)
def test_options_that_do_not_go_together(arguments, message):
    result = diagram(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_results_show_themselves_in_a_notebook():
    source = 'Console.WriteLine("<b>");await Task.Delay(1);'
    assert "IAsyncStateMachine" in movenext.lower(source)._repr_html_()
    for result in (movenext.lower(source), movenext.run(source), movenext.explain(source)):
        assert "&lt;b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()
    assert 'alt="A timeline. Deadlock at 100 ms' in movenext.explain(example("ui-deadlock").source)._repr_html_()

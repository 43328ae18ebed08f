import re
import struct
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import movenext
from movenext.cli import cli
from movenext.examples import example
from movenext.pipeline import Snippet
from movenext.views.diagrams import KINDS, draw, png

DEADLOCK = Snippet(example("ui-deadlock").source)


def texts(svg):
    return [each.text.replace("\N{NO-BREAK SPACE}", " ") for each in ElementTree.fromstring(svg).findall("{*}text")]


def test_a_png_is_the_svg_at_twice_the_size_with_its_text(tmp_path):
    result = CliRunner().invoke(cli, ["diagram", "example:ui-deadlock", "-o", str(tmp_path / "states.png")])
    assert result.exit_code == 0, result.output
    image, svg = (tmp_path / "states.png").read_bytes(), draw(DEADLOCK, "states", "svg")
    root = ElementTree.fromstring(svg)
    assert struct.unpack(">II", image[16:24]) == (2 * int(root.get("width")), 2 * int(root.get("height")))
    assert len(image) > 1.5 * len(png.rendered(re.sub(r"<text.*</text>", "", svg)))


def test_a_png_that_nothing_could_open_is_refused():
    with pytest.raises(movenext.SourceError, match="too large for a PNG; use --format svg"):
        png.rendered('<svg xmlns="http://www.w3.org/2000/svg" width="600" height="40000"/>')


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_takes_a_title_and_its_source(kind):
    shown = texts(draw(DEADLOCK, kind, "svg", title="<Why> it hangs", with_source=True))
    assert "<Why> it hangs" in shown
    assert shown[shown.index("9") + 1] == DEADLOCK.source.lines[8]


def test_of_a_long_source_only_what_is_drawn_is_listed():
    snippet = Snippet("// above\n" * 70 + "async Task F()\n{\n    await Task.Yield();\n}\n" + "// below\n" * 70)
    shown = texts(draw(snippet, "states", "svg", with_source=True))
    assert [int(text) for text in shown if text.isdigit()] == list(range(70, 76))


def test_the_source_cannot_stand_beside_mermaid():
    with pytest.raises(movenext.SourceError, match="add --format svg or png"):
        draw(DEADLOCK, with_source=True)


def test_a_wait_ten_times_as_long_looks_it():
    svg = draw(Snippet("await Task.Delay(100); await Task.Delay(1000);"), "timeline")
    shaded = [each for each in ElementTree.fromstring(svg).findall("{*}rect") if each.get("class") == "mn-shade"]
    (_, start), (first, second), (last, _) = [
        (x := float(each.get("x")), x + float(each.get("width"))) for each in shaded
    ]
    assert (last - second) / (first - start) == pytest.approx(10, rel=0.02)


def test_no_label_for_graphviz_has_an_empty_line(diagrams):
    assert not [key for key, dot in diagrams("dot").items() if re.search(r'(label="|\\[ln])\\[ln]', dot)]


def test_without_graphviz_only_its_pictures_are_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert draw(DEADLOCK, "states", "mermaid") and draw(DEADLOCK, "timeline", "svg")
    with pytest.raises(movenext.SourceError, match=r"pygraphviz is not installed.*--format mermaid"):
        draw(DEADLOCK, "states", "svg")

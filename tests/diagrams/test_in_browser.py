"""The real Mermaid renders what we write, and a real browser finds our own pictures tidy."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

MERMAID = Path(__file__).parents[1] / "node_modules/mermaid/dist/mermaid.min.js"
RENDER = """async (source) => {
    const holder = document.querySelector("main");
    holder.innerHTML = (await mermaid.render("diagram", source)).svg;
    holder.querySelectorAll("style").forEach(style => style.remove());
    return holder.querySelector("script, b, a, .error-text") ? null : holder.textContent;
}"""
UNTIDY_TEXT = """(svg) => {
    document.body.innerHTML = svg;
    const root = document.querySelector("svg"), view = root.viewBox.baseVal;
    const texts = [...root.querySelectorAll("text")].map(text => [text.textContent, text.getBBox()]);
    const apart = (a, b) => a.x + a.width <= b.x || b.x + b.width <= a.x
        || a.y + a.height <= b.y + 1 || b.y + b.height <= a.y + 1;
    const within = (a, b) => a.x >= b.x && a.x + a.width <= b.x + b.width
        && a.y >= b.y - 1 && a.y + a.height <= b.y + b.height + 1;
    const boxes = [...root.querySelectorAll("rect:not(.mn-shade, .mn-paper)")].map(box => box.getBBox());
    return texts.filter(([, box], index) => !within(box, view)
        || texts.slice(0, index).some(([, other]) => !apart(box, other))
        || boxes.some(other => !apart(box, other) && !within(box, other))).map(([text]) => text);
}"""


@pytest.fixture(scope="module")
def rendered(browser, missing_tool):
    if not MERMAID.exists():
        missing_tool("Mermaid is not installed: run `npm install --no-package-lock --prefix tests`")
    page = browser.new_page()
    page.set_content("<main></main>")
    page.add_script_tag(path=MERMAID)
    page.evaluate("mermaid.initialize({startOnLoad: false})")
    yield lambda source: page.evaluate(RENDER, source)
    page.close()


@pytest.mark.parametrize("kind", ["states", "sequence", "waits"])
def test_mermaid_renders_every_diagram(rendered, diagrams, kind):
    for (name, own_kind), source in diagrams("mermaid").items():
        if own_kind == kind:
            text = rendered(source)
            assert text and "Unsupported markdown" not in text and "Syntax error" not in text, name


@pytest.mark.parametrize(
    ("name", "kind", "shown"),
    [
        (
            "hostile-labels",
            "states",
            ['Größe<string>("\\"; # <T> end \\\\N &lt; *a* www.example.com', "a|b --> c; direction TB"],
        ),
        (
            "hostile-labels",
            "sequence",
            ['say "hi"; #35; end <script>alert(1)</script> & %% `x`', "%%{init:", "$$x$$ <br/>"],
        ),
        ("hostile-keywords", "sequence", ["end suspends", "participant resumes"]),
        ("hostile-route", "sequence", ["#1; <T> --- %%{init: {}}%% é 😀"]),
    ],
)
def test_mermaid_shows_hostile_text_as_it_was_written(rendered, diagrams, name, kind, shown):
    text = "".join(rendered(diagrams("mermaid")[name, kind]).split())
    assert [each for each in shown if "".join(each.split()) not in text] == []


def test_no_text_overlaps_or_is_clipped(browser, diagrams):
    page = browser.new_page()
    untidy = {key: texts for key, svg in diagrams("svg").items() if (texts := page.evaluate(UNTIDY_TEXT, svg))}
    page.close()
    assert untidy == {}

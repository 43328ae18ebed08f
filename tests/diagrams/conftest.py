from functools import cache
from pathlib import Path

import pytest

from movenext.examples import gallery
from movenext.pipeline import Snippet
from movenext.views.diagrams import KINDS, draw

HOSTILE = {
    f"hostile-{path.stem}": path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("hostile/*.cs"))
}
LONG = {
    "long-loop": "for (var i = 0; i < 400; i++) { await Task.Delay(5); Console.WriteLine(i); }",
    "long-starved": "await Task.WhenAll(Enumerable.Range(9, 40).Select(i => Task.Run(() => Task.Delay(i).Wait())));",
}


@pytest.fixture(scope="session")
def diagrams():
    """Every diagram in a format, of the gallery and of awkward snippets, by the snippet's name and the kind."""
    sources = {example.name: example.source for example in gallery()} | HOSTILE | LONG
    snippets = {name: Snippet(source) for name, source in sources.items()}

    @cache
    def in_format(format):
        kinds = [kind for kind, formats in KINDS.items() if format in formats]
        return {(name, kind): draw(snippet, kind, format) for name, snippet in snippets.items() for kind in kinds}

    return in_format

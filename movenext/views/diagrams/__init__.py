"""Pictures of a snippet's machines and of its run. Each kind is the module of that name, which defines `draw`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from msgspec.structs import replace

from movenext.source.diagnostics import Diagnostic, SourceError

if TYPE_CHECKING:
    from movenext.pipeline import Snippet
    from movenext.views.diagrams.scene import Scene

KINDS = {
    "states": ("mermaid", "svg", "png", "dot"),
    "sequence": ("mermaid", "svg", "png"),
    "timeline": ("svg", "png", "perfetto"),
    "waits": ("mermaid", "svg", "png", "dot"),
}
"""The formats of each kind of diagram. The first is its default."""
PICTURES = ("svg", "png")
EXTENSIONS = {
    ".mmd": "mermaid",
    ".mermaid": "mermaid",
    ".svg": "svg",
    ".png": "png",
    ".dot": "dot",
    ".gv": "dot",
    ".json": "perfetto",
}
_LONGEST_TITLE = 300


def draw(
    snippet: Snippet,
    kind: str = "states",
    format: str | None = None,
    *,
    method: str | None = None,
    scene: Scene | None = None,
    title: str | None = None,
    with_source: bool = False,
) -> str:
    """`method` picks the machines of `states`. The other kinds show `scene`, or else the snippet's own run.

    For `png` this gives the SVG, from which `png.rendered` makes the bytes.
    """
    from movenext.views.diagrams.caption import Framing

    format = checked_format(kind, format)
    if with_source and format not in PICTURES:
        raise refusal(f"--with-source goes with a picture; add --format svg or png, since {format} has no room for it")
    if title is not None and not 0 < len(title.strip()) <= _LONGEST_TITLE:
        raise refusal(f"--title takes from 1 to {_LONGEST_TITLE} characters")
    format, framing = "svg" if format == "png" else format, Framing(title, snippet.source if with_source else None)
    if kind == "states":
        from movenext.views.diagrams import states

        return states.draw(snippet, format, method, framing)
    if method is not None:
        raise refusal(f"--method goes with --kind states; a {kind} diagram shows a run, which --entry picks")
    from movenext.views.diagrams.scene import scene_of

    return draw_scene(replace(scene or scene_of(snippet, *snippet.run()), framing=framing), kind, format)


def draw_scene(scene: Scene, kind: str, format: str) -> str:
    text: str = import_module(f"{__name__}.{kind}").draw(scene, format)
    return text


def checked_format(kind: str, format: str | None) -> str:
    if kind not in KINDS:
        raise refusal(f"there is no kind of diagram named {kind!r}; the kinds are {', '.join(KINDS)}")
    if format is not None and format not in KINDS[kind]:
        pairs = "; ".join(f"{each} as {', '.join(formats)}" for each, formats in KINDS.items())
        raise refusal(f"a {kind} diagram cannot be drawn as {format}. These go together: {pairs}")
    return format or KINDS[kind][0]


def refusal(message: str) -> SourceError:
    return SourceError(Diagnostic(message, cause="usage"))

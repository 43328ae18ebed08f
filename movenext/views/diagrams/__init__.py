"""Pictures of a snippet's machines and of its run. Each kind is the module of that name, which defines `draw`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from movenext.source.diagnostics import Diagnostic, SourceError

if TYPE_CHECKING:
    from movenext.pipeline import Snippet
    from movenext.views.diagrams.scene import Scene

KINDS = {
    "states": ("mermaid", "svg", "dot"),
    "sequence": ("mermaid", "svg"),
    "timeline": ("svg", "perfetto"),
    "waits": ("mermaid", "svg", "dot"),
}
"""The formats of each. The first is its default."""
EXTENSIONS = {".mmd": "mermaid", ".mermaid": "mermaid", ".svg": "svg", ".dot": "dot", ".gv": "dot", ".json": "perfetto"}


def draw(
    snippet: Snippet,
    kind: str = "states",
    format: str | None = None,
    *,
    method: str | None = None,
    scene: Scene | None = None,
) -> str:
    """`method` picks the machines of `states`. The other kinds show `scene`, or else the snippet's own run."""
    format = checked_format(kind, format)
    if kind == "states":
        from movenext.views.diagrams import states

        return states.draw(snippet, format, method)
    if method is not None:
        raise refusal(f"--method goes with --kind states; a {kind} diagram shows a run, which --entry picks")
    from movenext.views.diagrams.scene import scene_of

    return draw_scene(scene or scene_of(snippet, *snippet.run()), kind, format)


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

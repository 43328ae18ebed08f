"""Results as HTML, for Jupyter. A notebook may strip style sheets, so pictures are images and styles are inline.

`movenext.explain` imports this module, so what only a notebook needs is imported when it is shown.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from movenext.analysis.report import Explanation
from movenext.views.terminal.text import safe

if TYPE_CHECKING:
    from movenext.views.diagrams.scene import Scene


class DisplayedExplanation(Explanation, frozen=True):
    def _repr_html_(self) -> str:
        from click import unstyle

        from movenext.views.diagrams.scene import Scene
        from movenext.views.terminal.explanation import render_explanation

        scene = Scene(self.shown, self.shown_entry.name, self.assumptions)
        return run_html(unstyle(render_explanation(self)), scene)


def code_html(code: str) -> str:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    formatter = HtmlFormatter(noclasses=True, prestyles="color: #1f2328; background: none; padding: 8px")
    return highlight(safe(code), get_lexer_by_name("csharp"), formatter)


def run_html(text: str, scene: Scene) -> str:
    """`text`, and below it the run's timeline."""
    from base64 import b64encode

    from movenext.views.diagrams import draw_scene
    from movenext.views.templating import render

    picture = b64encode(draw_scene(scene, "timeline", "svg").encode()).decode()
    return render("notebook.html", text=safe(text), picture=picture, description=f"A timeline. {scene.ending}")

"""The one call into Graphviz. A browser puts its own in the place of `lay_out`."""

from movenext.views.diagrams import refusal


def lay_out(dot: str) -> bytes | str:
    """What `dot -Tjson0` prints for this graph."""
    try:
        from pygraphviz import AGraph
    except ImportError:
        raise refusal(
            "this picture is laid out by Graphviz, and pygraphviz is not installed, since it has no wheel for some "
            "systems. Use --format mermaid or dot, or build it: https://pygraphviz.github.io"
        ) from None
    layout: bytes = AGraph(string=dot).draw(format="json0", prog="dot")
    return layout

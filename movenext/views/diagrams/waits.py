"""Who waits for whom when a run ends."""

import re
from collections import defaultdict

from movenext.analysis.wording import capital, counted
from movenext.trace.waits import WaitGraph
from movenext.views.diagrams.caption import BoxLook, Legend, only_used
from movenext.views.diagrams.graph import Edge, Graph, Group, Node, render_graph
from movenext.views.diagrams.scene import Scene
from movenext.views.diagrams.text import shortened, wrapped
from movenext.views.links import link_of
from movenext.views.narration import Narrator

_BOX_CELLS = 34
_FOLDED_FROM = 24
_LINKS_DESCRIBED = 12
_SERIAL_NUMBER = re.compile(r"(?<=thread )\d+|(?<=request )\d+")
_UNNUMBERED = Narrator(())
_LEGEND: Legend = {
    "blocked": "in the cycle",
    "pending": "nothing will ever signal it",
    "solid": "waits for",
    "thick": "waits for, in the cycle",
}


def draw(scene: Scene, format: str) -> str:
    waits = scene.run.ending.waits
    if waits is None or not waits.nodes:
        said = "The run did not hang, so no wait is to blame."
        return render_graph(
            Graph.of_message(said), scene.caption("who waits for whom", said, {}, [scene.ending]), format
        )
    alike, narrator = _alike(waits), Narrator(scene.run.trace)
    nodes = [_node(waits, same, narrator) for same in alike]
    node_of = {index: node for same, node in zip(alike, nodes, strict=True) for index in same}
    in_cycle = set(zip(waits.cycle, waits.cycle[1:] + waits.cycle[:1], strict=True))
    edges: dict[tuple[Node, Node], Edge] = {}
    for index in node_of:
        for awaited in waits.nodes[index].waits_for:
            edge = edges.setdefault((node_of[index], node_of[awaited]), Edge(node_of[index], node_of[awaited]))
            if (index, awaited) in in_cycle:
                edge.look = "thick"
    graph = Graph([Group(nodes, list(edges.values()))])
    notes = [scene.ending]
    if len(nodes) < len(waits.nodes):
        notes.append(
            f"{len(waits.nodes):,} waiters are folded into {len(nodes)} boxes: ×N stands for N that are alike."
        )
    if not waits.is_certain:
        notes.append("Other work was still ticking, but had not ended these waits for a very long time.")
    caption = scene.caption("who waits for whom", _described(waits, narrator), only_used(_LEGEND, graph.looks), notes)
    return render_graph(graph, caption, format)


def _alike(waits: WaitGraph) -> list[list[int]]:
    """The nodes that share a box. In a small graph, none do."""
    cycle = set(waits.cycle)
    found: defaultdict[object, list[int]] = defaultdict(list)
    for index in range(len(waits.nodes)):
        key = _SERIAL_NUMBER.sub("", link_of(waits, index, _UNNUMBERED).clause), index in cycle
        found[key if len(waits.nodes) >= _FOLDED_FROM else index].append(index)
    return list(found.values())


def _node(waits: WaitGraph, same: list[int], narrator: Narrator) -> Node:
    first = link_of(waits, same[0], narrator if len(same) == 1 else _UNNUMBERED)
    look: BoxLook = "blocked" if same[0] in waits.cycle else "pending" if same[0] in waits.dead_ends else "plain"
    name = capital(first.name) + (f" ×{len(same):,}" if len(same) > 1 else "")
    return Node([*wrapped(shortened(name), _BOX_CELLS), *wrapped(shortened(first.placed_state), _BOX_CELLS)], look)


def _described(waits: WaitGraph, narrator: Narrator) -> str:
    chosen = waits.cycle or (*waits.roots, *waits.dead_ends)
    links = "; ".join(link_of(waits, index, narrator).clause for index in chosen[:_LINKS_DESCRIBED])
    more = f"; and {len(chosen) - _LINKS_DESCRIBED:,} more" if len(chosen) > _LINKS_DESCRIBED else ""
    opening = f"A cycle of {counted(len(chosen), 'wait')}" if waits.cycle else "A wait that never ends"
    return f"{opening}: {links}{more}."

"""Boxes and arrows, as Mermaid, as DOT, or laid out by Graphviz and drawn as SVG."""

import re
from collections import defaultdict

import msgspec
from msgspec import Struct

from movenext.views.diagrams import graphviz, mermaid, refusal
from movenext.views.diagrams.caption import BoxLook, Caption, LineLook, Look
from movenext.views.diagrams.picture import PADDING, Picture, Point, box_size
from movenext.views.diagrams.text import LINE, one_line, width_of, wrapped
from movenext.views.templating import render

_FOOTER_CELLS = 72
_ENTITY = re.compile(r"&(?=#?\w+;)")
_WIDEST_ROW = 1150
_MOST_SPAN_CURVED, _MOST_SPAN = 400, 10_000
"""Limits on how many nodes a group's edges pass in total.

Above them, Graphviz takes seconds to curve the edges, or to lay them out at all.
"""


class Node(Struct, eq=False):
    lines: list[str]
    look: BoxLook = "plain"


class Edge(Struct):
    source: Node
    target: Node
    lines: list[str] = []
    look: LineLook = "solid"


class Group(Struct):
    """A subgraph that no edge leaves. One with a title gets a frame."""

    nodes: list[Node]
    edges: list[Edge]
    title: str = ""


class Graph(Struct):
    groups: list[Group]

    @classmethod
    def of_message(cls, text: str) -> "Graph":
        """A graph that holds only a message, for when there is nothing to draw."""
        return cls([Group([Node(wrapped(text, _FOOTER_CELLS // 2))], [])])

    @property
    def nodes(self) -> list[Node]:
        return [node for group in self.groups for node in group.nodes]

    @property
    def edges(self) -> list[Edge]:
        return [edge for group in self.groups for edge in group.edges]

    @property
    def looks(self) -> list[Look]:
        return [*(node.look for node in self.nodes), *(edge.look for edge in self.edges)]

    @property
    def lowest(self) -> Node:
        """The node farthest from the first, which is where Mermaid is asked to put the legend."""
        following: defaultdict[Node, list[Node]] = defaultdict(list)
        for edge in self.edges:
            following[edge.source].append(edge.target)
        reached = self.nodes[:1]
        for node in reached:
            reached += [each for each in following.pop(node, ()) if each not in reached]
        return reached[-1]


def render_graph(graph: Graph, caption: Caption, format: str) -> str:
    if format == "svg":
        return _svg(graph, caption)
    ids = {node: f"n{index}" for index, node in enumerate(graph.nodes)}
    footer = [line for paragraph in caption.paragraphs for line in wrapped(paragraph, _FOOTER_CELLS)]
    if format == "mermaid":
        return mermaid.filled("graph.mmd", caption, len(graph.edges) + 1, graph=graph, ids=ids, footer=footer)
    # An empty line in a label makes Graphviz crash in a process that renders many graphs. The last ends the one before.
    footer = [" ", *wrapped(caption.title, _FOOTER_CELLS), " ", *footer, ""]
    description = one_line(caption.description)
    return render("diagrams/graph.dot", graph=graph, ids=ids, footer=footer, description=description, quoted=_quoted)


def _quoted(lines: list[str], separator: str = "\\n") -> str:
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return f'"{_ENTITY.sub("&amp;", separator.join(escaped))}"'


class _PlacedNode(Struct):
    pos: str


class _PlacedEdge(Struct):
    id: str
    pos: str
    """`e,tip`, then the control points."""
    lp: str = ""
    """The middle of the label."""


class _Layout(Struct):
    """Graphviz's JSON, in which y grows upwards."""

    bb: str
    objects: list[_PlacedNode]
    edges: list[_PlacedEdge] = []

    @property
    def size(self) -> Point:
        *_, width, height = map(float, self.bb.split(","))
        return width, height


def _laid_out(group: Group) -> _Layout:
    index_of = {node: index for index, node in enumerate(group.nodes)}
    edge_span = sum(max(0, abs(index_of[edge.source] - index_of[edge.target]) - 3) for edge in group.edges)
    if edge_span > _MOST_SPAN:
        raise refusal(f"the {len(group.edges):,} arrows of this diagram are too tangled to lay out; use --format dot")
    splines = "spline" if edge_span <= _MOST_SPAN_CURVED else "line"
    source = render("diagrams/layout.dot", group=group, index_of=index_of, box_size=box_size, splines=splines)
    return msgspec.json.decode(graphviz.lay_out(source), type=_Layout)


def _svg(graph: Graph, caption: Caption) -> str:
    """Groups stand side by side, in as many rows as they need."""
    picture = Picture()
    x = y = right = bottom = 0.0
    for group in graph.groups:
        layout = _laid_out(group)
        inset = 2 * PADDING if group.title else 0
        heading = inset + LINE + PADDING if group.title else 0
        width, height = max(layout.size[0], width_of([group.title])) + 2 * inset, layout.size[1] + heading + inset
        if x and x + width > _WIDEST_ROW:
            x, y = 0, bottom + LINE
        if group.title:
            picture.area("frame", x, y, width, height)
            picture.text([group.title], x + inset, y + PADDING, tone="strong")
        _draw_group(picture, group, layout, (x + (width - layout.size[0]) / 2, y + heading + layout.size[1]))
        right, bottom = max(right, x + width), max(bottom, y + height)
        x += width + LINE
    return picture.finish(caption, right, bottom)


def _draw_group(picture: Picture, group: Group, layout: _Layout, origin: Point) -> None:
    def placed(position: str) -> Point:
        *_, x, y = position.split(",")
        return origin[0] + float(x), origin[1] - float(y)

    edges = [(group.edges[int(each.id)], each) for each in layout.edges]
    for edge, route in edges:
        tip, *points = map(placed, route.pos.split())
        picture.curve(edge.look, points, tip)
    for edge, route in edges:
        if edge.lines:
            x, y = placed(route.lp)
            picture.label(edge.lines, x, y - LINE * len(edge.lines) / 2)
    for node, place in zip(group.nodes, layout.objects, strict=True):
        (x, y), (width, height) = placed(place.pos), box_size(node.lines)
        picture.box(node.look, x - width / 2, y - height / 2, width, height, node.lines)

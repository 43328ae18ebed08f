"""The user's comments, each printed once, beside the first code that comes from its line and its function."""

from bisect import bisect_left, bisect_right

from movenext import syntax
from movenext.source.text import SourceText, Span

_Place = tuple[Span, int]
"""A function, and a line in it."""


class Comments:
    """The comments in `extent`, which is the code of one member and is made of `nodes`."""

    def __init__(self, unit: syntax.CompilationUnit, extent: Span, nodes: list[syntax.Node]) -> None:
        self._source = unit.source
        self._extent = extent
        self._leading: dict[_Place, list[Span]] = {}
        self._trailing: dict[_Place, list[Span]] = {}
        self._functions: list[Span] = []
        self._parents: dict[Span, Span] = {}
        self._compounds: set[Span] = set()
        """What holds statements, which take their own comments."""
        if comments := sorted([*within(unit.comments, extent), *_conditionals(unit, extent)]):
            self._survey(nodes)
            self._attach(comments)

    def is_users_code(self, span: Span) -> bool:
        """Whether `span` is a statement of the user's, and not code for the whole function, such as a dispatch."""
        return _is_inside(span, self._extent) and span not in self._parents

    def remain(self) -> bool:
        return bool(self._leading or self._trailing)

    def take(self, span: Span, *, whole: bool = True) -> tuple[list[Span], list[Span]]:
        """The comments to print above the code for `span`, and at most one for the end of its line."""
        above: list[Span] = []
        beside: list[Span] = []
        if self.remain():
            function, first = self._function_around(span), self._source.line_of(span.start)
            last = self._source.line_of(span.end) if whole and span not in self._compounds else first
            for line in range(first, last + 1):
                above += self._leading.pop((function, line), ())
                beside += self._trailing.pop((function, line), ())
        return above + beside[:-1], beside[-1:]

    def left_over(self) -> list[Span]:
        """The comments whose code printed as nothing, such as the closing brace of a block that was flattened."""
        return [comment for waiting in (self._leading, self._trailing) for line in waiting.values() for comment in line]

    def _survey(self, nodes: list[syntax.Node]) -> None:
        for node in (node for root in nodes for node in syntax.walk(root)):
            if isinstance(node, syntax.Lambda | syntax.LocalFunction) and _is_inside(node.span, self._extent):
                self._parents[node.span] = self._function_around(node.span)
                self._functions.append(node.span)
            elif any(isinstance(child, syntax.Statement) for child in syntax.children(node)):
                self._compounds.add(node.span)

    def _function_around(self, span: Span) -> Span:
        index = bisect_right(self._functions, span.start, key=lambda function: function.start)
        function = self._functions[index - 1] if index else self._extent
        while function in self._parents and not _is_inside(span, function):
            function = self._parents[function]
        return function

    def _attach(self, comments: list[Span]) -> None:
        source = self._source
        next_code = next_comment = self._extent.end
        for comment in reversed(comments):
            if code := source[Span(comment.end, next_comment)].lstrip():
                next_code = next_comment - len(code)
            next_comment = comment.start
            function, line = self._function_around(comment), source.line_of(comment.start)
            if is_trailing(source, comment) and "\n" not in source[comment]:
                self._trailing.setdefault((function, line), []).insert(0, comment)
            else:
                self._leading.setdefault((function, source.line_of(next_code)), []).insert(0, comment)


def within(spans: tuple[Span, ...], extent: Span) -> tuple[Span, ...]:
    return spans[bisect_left(spans, extent) : bisect_left(spans, Span(extent.end, 0))]


def _conditionals(unit: syntax.CompilationUnit, extent: Span) -> list[Span]:
    """Each `#if`, `#else` and the like, with any text that it leaves out. That was not lowered, so it is a comment."""
    ends = {inactive.start - 1: inactive.end for inactive in within(unit.inactive, extent)}
    return [
        Span(directive.start, ends.get(directive.end, directive.end))
        for directive in within(unit.directives, extent)
        if unit.source[directive].lstrip("# \t").startswith(("if", "el", "endif"))
    ]


def is_trailing(source: SourceText, comment: Span) -> bool:
    """Whether it follows code on its line."""
    line_start = comment.start - source.column_of(comment.start) + 1
    return source[Span(line_start, comment.start)].strip() not in ("", "{")


def _is_inside(span: Span, outer: Span) -> bool:
    return outer.start <= span.start and span.end <= outer.end and span != outer

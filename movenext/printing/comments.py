"""The user's comments, each printed once, beside the first code that comes from its line."""

from bisect import bisect_left

from movenext.source.text import SourceText, Span


class Comments:
    def __init__(self, source: SourceText, all_comments: tuple[Span, ...], within: Span) -> None:
        self._source = source
        self._within = within
        self._leading: dict[int, list[Span]] = {}
        self._trailing: dict[int, list[Span]] = {}
        inside = all_comments[bisect_left(all_comments, within) : bisect_left(all_comments, Span(within.end, 0))]
        next_code, next_start = within.end, within.end
        for comment in reversed(inside):
            between = source[Span(comment.end, next_start)]
            if between.strip():
                next_code = next_start - len(between.lstrip())
            next_start = comment.start
            line = source.line_of(comment.start)
            is_trailing = source.lines[line - 1][: source.column_of(comment.start) - 1].strip() not in ("", "{")
            if is_trailing and "\n" not in source[comment]:
                self._trailing.setdefault(line, []).insert(0, comment)
            else:
                self._leading.setdefault(source.line_of(next_code), []).insert(0, comment)

    def covers(self, span: Span) -> bool:
        return self._within.start <= span.start and span.end <= self._within.end

    def take(self, span: Span) -> tuple[list[Span], list[Span]]:
        """Those above the lines of `span`, and those at their ends."""
        above: list[Span] = []
        beside: list[Span] = []
        if self._leading or self._trailing:
            for line in range(self._source.line_of(span.start), self._source.line_of(span.end) + 1):
                above += self._leading.pop(line, ())
                beside += self._trailing.pop(line, ())
        return above + beside[:-1], beside[-1:]

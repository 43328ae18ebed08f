"""Copying the user's text, with parts of it replaced."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable
from itertools import accumulate
from operator import itemgetter

from movenext.printing.comments import within
from movenext.printing.context import Context
from movenext.source.text import Span

_SPAN = itemgetter(0)


class Edits:
    def __init__(self, context: Context) -> None:
        self.margin = ""
        """What copied lines are indented by, inside the class around loose members."""
        self._context = context
        self._page = context.page
        self._source = context.source
        self._edits: list[tuple[Span, Callable[[], None]]] = []
        """Each prints what takes the place of its span. In source order."""

    def add(self, start: int, end: int, print_instead: Callable[[], None]) -> None:
        insort(self._edits, (Span(start, end), print_instead), key=_SPAN)

    def split_off(self, runs: list[list[int]]) -> Edits:
        """Takes out those that start between the two offsets of a run."""
        taken = Edits(self._context)
        taken._edits = [edit for edit in self._edits if any(start <= edit[0].start <= end for start, end in runs)]
        self._edits = [edit for edit in self._edits if edit not in taken._edits]
        return taken

    def copy(self, span: Span) -> None:
        """With the edits inside it, each of which is made once."""
        position = span.start
        while (index := bisect_left(self._edits, Span(position, position), key=_SPAN)) < len(self._edits):
            if self._edits[index][0].end > span.end:
                break
            edited, print_instead = self._edits.pop(index)
            self._page.copy(Span(position, edited.start), self.margin)
            print_instead()
            self._keep_directives(edited)
            position = edited.end
        self._page.copy(Span(position, span.end), self.margin)

    def _keep_directives(self, replaced: Span) -> None:
        """An `#if` or a `#region` that is only partly inside replaced text still needs its other part."""
        if not (inside := within(self._context.program.unit.directives, replaced)):
            return
        words = [self._source[directive].lstrip("# \t") for directive in inside]
        depths = [*accumulate(word.startswith(("if", "region")) - word.startswith("end") for word in words)]
        if depths[-1] or min(depths) < 0:
            for directive in inside:
                self._page.line(self._source[directive], directive)
            self._page.line("")

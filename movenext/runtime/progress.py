"""Telling a long computation from a spin-wait, by whether a loop is counting towards an end that is within reach."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from movenext.source.text import Span
from movenext.values.strand import Frame, Strand

_FRAMES_SEARCHED = 50
"""Only the outermost frames are searched, so that deep recursion does not make each search slow."""


class CountedLoop(Struct, eq=False):
    """A loop whose condition compares two integers. It puts this in its frame as it starts."""

    span: Span
    distance: Callable[[Frame, Any], int | None]
    """How far apart the two are now, given the frame and the thread. It has no effect on the program."""


class _Closest(Struct):
    distance: int
    steps: int
    """How many the run had taken when the loop came this close."""


class Progress:
    def __init__(self) -> None:
        self._closest: dict[tuple[Span, Strand], _Closest] = {}
        self._trusted_until: dict[Strand, int] = {}

    def is_made_by(self, thread: Strand, steps: int) -> bool:
        """Whether one of its loops has lately come closer to its end, at a rate that gets there within the limit.

        Only a new best counts, since a spin-wait may run a short loop again and again.
        """
        frames = thread.frames[:_FRAMES_SEARCHED]
        for frame, loop in [(each, item) for each in frames for item in each if type(item) is CountedLoop]:
            distance, before = loop.distance(frame, thread), self._closest.get((loop.span, thread))
            if distance is None or (before and distance >= before.distance):
                continue
            self._closest[loop.span, thread] = _Closest(distance, steps)
            if before is None:
                continue
            cost = steps - before.steps
            if steps + cost * distance / (before.distance - distance) <= thread.limits.steps:
                # An outer loop may take as long again over its next turn.
                self._trusted_until[thread] = max(self._trusted_until.get(thread, 0), steps + 2 * cost)
        return steps <= self._trusted_until.get(thread, 0)

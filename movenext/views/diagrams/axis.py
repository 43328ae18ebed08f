"""Where each position of a trace lies across a timeline.

Code takes no modeled time, so on a true scale nearly all that a thread does would have no width. Where there is room,
each instant is therefore opened into a column, in which its steps stand in order. Time is to scale between them.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

NARROWEST_GAP = 24
_TICKS = 5


class Spacing(Struct, frozen=True):
    """The least distance between two positions, as a label needs."""

    start: int
    end: int
    width: float


class Instant(Struct, frozen=True):
    time: int
    left: float
    right: float


class Axis(Struct, frozen=True):
    x: list[float]
    """The coordinate of each position, and then that of the end."""
    instants: list[Instant]
    """The instants to label."""

    @property
    def width(self) -> float:
        return self.x[-1]


def opened(times: list[int], needs: Iterable[Spacing], time_width: float, goes_on: bool) -> Axis:
    """An axis with a column for each instant, and `time_width` shared among the stretches in which time passes.

    With `goes_on`, as at a deadlock, whatever never ends reaches past the last instant.
    """
    ending: defaultdict[int, list[Spacing]] = defaultdict(list)
    for need in needs:
        ending[need.end].append(need)
    x: list[float] = []
    instants: list[Instant] = []
    for time, same in groupby(range(len(times)), times.__getitem__):
        positions, left = list(same), 0.0
        if instants:
            left = instants[-1].right + max(NARROWEST_GAP, time_width * (time - instants[-1].time) / times[-1])
        right = left
        for position in positions:
            right = max([right, *(x[need.start] + need.width for need in ending[position] if need.start < position)])
            x.append(right)
        instants.append(Instant(time, left, right))
    if goes_on:
        last = instants.pop()
        instants.append(Instant(last.time, last.left, max(last.left, x[-2])))
        x[-1] = max(x[-1], x[-2] + 2 * NARROWEST_GAP)
    return Axis(x, instants)


def to_scale(times: list[int], width: float) -> Axis:
    """An axis that is linear in time. If no time passes at all, the positions are spread evenly."""
    end = times[-1]
    if not end:
        return Axis([width * position / (len(times) - 1) for position in range(len(times))], [Instant(0, 0, width)])
    steps = (digit * 10**power for power in range(len(str(end)) + 1) for digit in (1, 2, 5))
    step = next(each for each in steps if each * _TICKS >= end)
    ticks = [Instant(time, width * time / end, width * time / end) for time in range(0, end + 1, step)]
    return Axis([width * time / end for time in times], ticks)

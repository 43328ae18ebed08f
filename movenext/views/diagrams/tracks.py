"""The rows of a timeline, and the arrows between them. Whatever is too much to show is folded, with a note."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from movenext.analysis.wording import counted
from movenext.trace import events as e
from movenext.views.diagrams.caption import LineLook
from movenext.views.lanes import Lanes, Slice, packed

_THREADS_SHOWN = 12
_ROWS_SHOWN = 6
_FOLDED_FROM = 4
_VISIBLE_ACTIONS = (
    e.Output,
    e.Queued,
    e.TimerStarted,
    e.ThreadBlocked,
    e.ThreadUnblocked,
    e.CallSuspended,
    e.ExceptionThrown,
)


class Track(Struct, eq=False):
    name: str
    slices: list[Slice]
    alive_from: int | None = None
    """For a thread: from here on, it is idle where it has no slice."""
    alive_to: int = 0


class Arrow(Struct, frozen=True):
    look: LineLook
    source: Track
    start: int
    target: Track
    end: int


class Tracks:
    def __init__(self, lanes: Lanes, times: list[int]) -> None:
        """`times` has the time of each position, and then that of the end."""
        self._lanes, self._times = lanes, times
        self.rows: list[Track] = []
        self.notes: list[str] = []
        self._of_thread: dict[int, Track] = {}
        self._of_slice: dict[Slice, Track] = {}
        self._add_threads()
        queues: defaultdict[str, list[Slice]] = defaultdict(list)
        for wait in lanes.waits:
            if wait.subject and (self._lasts(wait) or wait not in lanes.takers):
                queues[wait.subject.name.removeprefix("the ")].append(wait)
        for name, waits in queues.items():
            self._add_packed(f"{name} queue", waits)
        self._add_packed("I/O and timers", lanes.flights)

    def _lasts(self, slice: Slice) -> bool:
        return self._times[slice.end] > self._times[slice.start]

    def _is_worth_showing(self, stretch: Slice) -> bool:
        """False for a moment in which a thread only enters a call, or returns through one."""
        if stretch.activity not in ("work", "call") or self._lasts(stretch):
            return True
        trace = self._lanes.trace
        opening = trace[stretch.start]
        if isinstance(opening, e.Taken | e.ThreadRunning):
            closing = trace[min(stretch.end, len(trace) - 1)]
            only_enters = isinstance(closing, e.CallStarted) and not closing.called_at
            only_resumes = isinstance(opening, e.Taken) and opening.work.kind == "call"
            return not (only_enters or only_resumes) or self._has_visible_action(stretch)
        return isinstance(opening, e.CallStarted | e.CallResumed) or self._has_visible_action(stretch)

    def _has_visible_action(self, stretch: Slice) -> bool:
        inside = self._lanes.trace[stretch.start + 1 : stretch.end + 1]
        return any(
            isinstance(each, _VISIBLE_ACTIONS) and each.thread == stretch.thread and each.line for each in inside
        )

    def _add_threads(self) -> None:
        lanes = self._lanes
        for position, event in enumerate(lanes.trace):
            if type(event) is e.ThreadStarted and len(self._of_thread) < _THREADS_SHOWN:
                name = event.started.name.removeprefix("the ")
                self._of_thread[event.started.id] = Track(name, [], position, len(lanes.trace))
            elif type(event) is e.ThreadExited and event.thread in self._of_thread:
                self._of_thread[event.thread].alive_to = position
        self.rows += self._of_thread.values()
        others: list[Slice] = []
        for stretch in filter(self._is_worth_showing, lanes.stretches):
            bars = self._of_thread[stretch.thread].slices if stretch.thread in self._of_thread else others
            last = bars[-1] if bars and bars[-1].thread == stretch.thread else None
            if last and last.activity == "call" and last.end == stretch.start and completion_of(stretch):
                # What is left of a completion is the call handing on its result.
                bars[-1] = replace(last, end=stretch.end)
            else:
                bars.append(stretch)
        if more := len(lanes.threads) - len(self._of_thread):
            running = _merged(replace(each, activity="work") for each in others if each.activity != "blocked")
            blocked = _merged(each for each in others if each.activity == "blocked")
            self.rows += Track(counted(more, "more thread"), running), *([Track("", blocked)] if blocked else [])
            self.notes.append(f"The last {counted(more, 'thread')} share rows, on which bars that overlap are merged.")

    def _add_packed(self, name: str, slices: list[Slice]) -> None:
        alike: defaultdict[object, list[Slice]] = defaultdict(list)
        for slice in slices:
            alike[slice.name, slice.line, self._times[slice.start], self._times[slice.end]].append(slice)
        kept: list[Slice] = []
        for same in alike.values():
            end = max(each.end for each in same)
            kept += (
                [replace(same[0], name=f"{same[0].name} ×{len(same):,}", end=end)]
                if len(same) >= _FOLDED_FROM
                else same
            )
        if len(kept) < len(slices):
            self.notes.append(f"Under {name}, ×N stands for N that start and end together; their arrows are left out.")
        rows = packed(sorted(kept, key=lambda slice: slice.start))
        if len(rows) > _ROWS_SHOWN:
            rest = sorted((slice for row in rows[_ROWS_SHOWN - 1 :] for slice in row), key=lambda slice: slice.start)
            rows[_ROWS_SHOWN - 1 :] = [_merged(rest)]
            self.notes.append(f"Under {name}, the last row merges {len(rest):,} bars.")
        for index, row in enumerate(rows):
            self.rows.append(Track("" if index else name, row))
            self._of_slice |= dict.fromkeys(row, self.rows[-1])

    def arrows(self) -> Iterator[Arrow]:
        lanes, threads = self._lanes, self._of_thread
        for wait in lanes.waits:
            flight = lanes.causes.get(wait)
            source = self._of_slice.get(flight) if flight else threads.get(wait.thread)
            start, taker = flight.end if flight else wait.start, threads.get(lanes.takers.get(wait, 0))
            if queue := self._of_slice.get(wait):
                yield from _arrow("solid", source, start, queue, wait.start)
                yield from _arrow("solid", queue, wait.end, taker, wait.end)
            elif not self._lasts(wait):
                yield from _arrow("solid", source, start, taker, wait.end)
        for position, event in enumerate(lanes.trace):
            if type(event) is e.ThreadUnblocked:
                yield from _arrow("dashed", threads.get(event.thread), position, threads.get(event.woken), position)


def completion_of(bar: Slice) -> str:
    """`I/O` or `delay`, if the bar is the work item that completes the task of one."""
    if bar.activity != "work" or not bar.subject:
        return ""
    return "I/O" if bar.subject.kind == "io" else "delay" if bar.name.startswith("the timer of Task.Delay") else ""


def _arrow(look: LineLook, source: Track | None, start: int, target: Track | None, end: int) -> list[Arrow]:
    return [Arrow(look, source, start, target, end)] if source and target and source is not target else []


def _merged(slices: Iterable[Slice]) -> list[Slice]:
    """One slice for each stretch that any of `slices`, which come in order of their starts, covers."""
    merged: list[Slice] = []
    count = 0
    for slice in slices:
        if merged and slice.start <= merged[-1].end:
            count += 1
            merged[-1] = replace(merged[-1], name=f"{count:,} merged", line=0, end=max(merged[-1].end, slice.end))
        else:
            count = 1
            merged.append(slice)
    return merged

"""What each thread, queue and timer is busy with, and from which event to which."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from movenext.trace import events as e
from movenext.trace.subjects import Subject
from movenext.views.narration import Narrator

Activity = Literal["work", "call", "blocked", "computing", "flight", "queued"]
"""`work` is a work item, or the body of a thread. `flight` is I/O or a timer."""


class Slice(Struct, eq=False):
    activity: Activity
    name: str
    line: int
    thread: int
    """0 for a flight. For queued work, the thread that queued it."""
    start: int
    """A position in the trace."""
    end: int
    """The length of the trace, if it never ends."""
    subject: Subject | None = None
    is_held: bool = False
    """Whether the host blocks it, and not the user's code, as it does the main thread for an async `Main`."""


class Lanes:
    def __init__(self, trace: Sequence[e.Event], entry: str = "the entry point") -> None:
        self.trace = trace
        self.threads: dict[int, e.ThreadStarted] = {}
        self.slices: list[Slice] = []
        """The slices of every thread. Those of one thread nest, and an outer one comes before those inside it."""
        self.stretches: list[Slice] = []
        """The parts of `slices` in which each is the innermost of its thread."""
        self.flights: list[Slice] = []
        self.waits: list[Slice] = []
        """The times that work spent in a queue. Each one's `subject` is the queue."""
        self.takers: dict[Slice, int] = {}
        """The thread that ended each wait."""
        self.causes: dict[Slice, Slice] = {}
        """For each wait that no thread began, the flight whose end began it."""
        self._narrator = Narrator(trace)
        self._entry = entry
        self._position = 0
        self._stacks: defaultdict[int, list[Slice]] = defaultdict(list)
        self._innermost: dict[int, Slice] = {}
        self._flying: dict[Subject, Slice] = {}
        self._waiting: dict[Subject, Slice] = {}
        self._last_ended_flight: Slice | None = None
        for self._position, event in enumerate(trace):
            if note := _NOTES.get(type(event)):
                note(self, event)

    def _new(self, activity: Activity, name: str, line: int, thread: int, subject: Subject | None = None) -> Slice:
        return Slice(activity, name, line, thread, self._position, len(self.trace), subject)

    def _push(self, event: e.Event, activity: Activity, name: str, subject: Subject | None = None) -> None:
        slice = self._new(activity, name, event.line, event.thread, subject)
        slice.is_held = activity == "blocked" and not event.line
        self.slices.append(slice)
        self._stacks[event.thread].append(slice)
        self._show_innermost(event.thread, replace(slice))

    def _pop(self, thread: int, activity: Activity, subject: Subject | None = None) -> None:
        """Ends the latest such slice, and any that are still open inside it."""
        stack = self._stacks[thread]
        for depth in reversed(range(len(stack))):
            if stack[depth].activity == activity and subject in (None, stack[depth].subject):
                for slice in stack[depth:]:
                    slice.end = self._position
                del stack[depth:]
                self._show_innermost(thread, replace(stack[-1], start=self._position, line=0) if stack else None)
                return

    def _show_innermost(self, thread: int, stretch: Slice | None) -> None:
        if previous := self._innermost.pop(thread, None):
            previous.end = self._position
        if stretch:
            self._innermost[thread] = stretch
            self.stretches.append(stretch)

    def _thread_started(self, event: e.ThreadStarted) -> None:
        self.threads[event.started.id] = event

    def _thread_running(self, event: e.ThreadRunning) -> None:
        started = self.threads[event.thread]
        if started.role in ("main", "dedicated") and not self._stacks[event.thread]:
            self._push(event, "work", self._entry if started.role == "main" else "its delegate", started.started)

    def _call_entered(self, event: e.CallStarted | e.CallResumed) -> None:
        self._push(event, "call", self._narrator.call(event.call), Subject("call", event.call, ""))

    def _call_left(self, event: e.Event) -> None:
        self._pop(event.thread, "call", Subject("call", event.call, ""))

    def _blocked(self, event: e.ThreadBlocked) -> None:
        self._push(event, "blocked", event.how if event.line or not event.on else f"waits for {event.on.name}")

    def _timer_started(self, event: e.TimerStarted) -> None:
        if earlier := self._flying.get(event.timer):
            earlier.end = self._position
        self._flying[event.timer] = self._new("flight", event.timer.name, event.line, 0)
        self.flights.append(self._flying[event.timer])

    def _timer_ended(self, event: e.TimerEnded) -> None:
        self._last_ended_flight = self._flying.pop(event.timer, None)
        if self._last_ended_flight:
            self._last_ended_flight.end = self._position

    def _queued(self, event: e.Queued) -> None:
        if event.work not in self._waiting:
            wait = self._waiting[event.work] = self._new("queued", self._name(event.work), 0, event.thread, event.queue)
            self.waits.append(wait)
            if not event.thread and self._last_ended_flight and self._last_ended_flight.end == self._position - 1:
                self.causes[wait] = self._last_ended_flight

    def _dequeued(self, event: e.Taken | e.Inlined) -> None:
        if wait := self._waiting.pop(event.work, None):
            wait.end = self._position
            self.takers[wait] = event.thread

    def _taken(self, event: e.Taken) -> None:
        self._dequeued(event)
        self._push(event, "work", self._name(event.work), event.work)

    def _name(self, work: Subject) -> str:
        return self._entry if work.kind == "request" else work.name


_NOTES: dict[type[e.Event], Callable[[Lanes, Any], None]] = {
    e.ThreadStarted: Lanes._thread_started,
    e.ThreadRunning: Lanes._thread_running,
    e.ThreadExited: lambda lanes, event: lanes._pop(event.thread, "work"),
    e.ThreadBlocked: Lanes._blocked,
    e.ThreadUnblocked: lambda lanes, event: lanes._pop(event.woken, "blocked"),
    e.ComputeStarted: lambda lanes, event: lanes._push(event, "computing", event.what),
    e.ComputeEnded: lambda lanes, event: lanes._pop(event.thread, "computing"),
    e.Queued: Lanes._queued,
    e.Inlined: Lanes._dequeued,
    e.Taken: Lanes._taken,
    e.WorkEnded: lambda lanes, event: lanes._pop(event.thread, "work"),
    e.TimerStarted: Lanes._timer_started,
    e.TimerEnded: Lanes._timer_ended,
    e.CallStarted: Lanes._call_entered,
    e.CallResumed: Lanes._call_entered,
    e.CallSuspended: Lanes._call_left,
    e.CallYielded: Lanes._call_left,
    e.CallEnded: Lanes._call_left,
}


def packed(slices: Iterable[Slice]) -> list[list[Slice]]:
    """Slices, given in order of their starts, in as few rows as hold them without overlap. Upper rows fill first."""
    rows: list[list[Slice]] = []
    busy: list[tuple[int, int]] = []
    free: list[int] = []
    for slice in slices:
        while busy and busy[0][0] <= slice.start:
            heappush(free, heappop(busy)[1])
        if not free:
            free.append(len(rows))
            rows.append([])
        row = heappop(free)
        rows[row].append(slice)
        heappush(busy, (slice.end, row))
    return rows

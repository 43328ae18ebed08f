"""What a person sees at one step. It is all rendered text, so a view has only to lay it out. Data only."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from movenext.views.links import Hang

Row = TypeVar("Row")
StepKind = Literal["statement", "event", "end"]
ThreadStatus = Literal["running", "ready", "blocked", "held", "computing", "idle"]
"""The host holds the main thread behind an async `Main`. That is no fault of the code, so it is not `blocked`."""
MachineStatus = Literal["running", "suspended", "queued", "resting", "finished"]
Storage = Literal["stack", "heap"]


class Panel(Struct, Generic[Row], frozen=True):
    rows: tuple[Row, ...]
    more: int
    """How many rows are left out. The row that the step is about is always kept."""


class ThreadRow(Struct, frozen=True):
    id: int
    name: str
    status: ThreadStatus
    doing: str
    """To follow the status: `LoadAsync`, `in .Result, waiting for the task of LoadAsync`. May be empty."""
    line: int
    lowered_line: int
    """Where its innermost frame is, or 0."""
    stack: tuple[str, ...]
    """Innermost first."""


class QueueRow(Struct, frozen=True):
    name: str
    items: tuple[str, ...]
    """Oldest first. The last may be `and 3 more`."""


class TimerRow(Struct, frozen=True):
    name: str
    kind: Literal["timer", "I/O"]
    due: int
    line: int


class MachineRow(Struct, frozen=True):
    id: int
    name: str
    """Of the async function."""
    type: str
    """As the lowered code spells it, like the names of the fields."""
    state: int
    status: MachineStatus
    doing: str
    """To follow the status: `on the UI thread`, `at line 9, awaiting Task.Delay(100)`. May be empty."""
    storage: Storage
    fields: tuple[tuple[str, str], ...]
    is_current: bool
    changed: tuple[str, ...] = ()
    """The fields that had another value at the step before."""


class TaskRow(Struct, frozen=True):
    id: int
    name: str
    type: str
    status: str
    """A `TaskStatus`."""
    result: str
    """Its value or its exceptions, if any."""
    waiters: tuple[str, ...]
    is_completed: bool


class Snapshot(Struct, frozen=True):
    step: int
    kind: StepKind
    time: int
    """Virtual milliseconds."""
    thread: int
    """Who acted, or 0 for the clock and the host."""
    line: int
    lowered_line: int
    """Lines count from 1, and 0 is none."""
    sentence: str
    threads: Panel[ThreadRow]
    queues: Panel[QueueRow]
    timers: Panel[TimerRow]
    machines: Panel[MachineRow]
    tasks: Panel[TaskRow]
    writes: int
    """How many of the run's writes to the console have happened so far."""
    hang: Hang | None
    """Only at the end of a deadlock."""

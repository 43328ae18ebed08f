"""A state as rows of text. However much is alive, only a bounded number of rows is rendered."""

from collections.abc import Collection, Iterable, Sequence
from heapq import nsmallest
from itertools import islice
from operator import attrgetter

from movenext.printing import Printed
from movenext.trace import events as e
from movenext.trace.subjects import Subject
from movenext.trace.waits import WaitGraph
from movenext.views.narration import Narrator, short_name
from movenext.views.stepper.frames import Frame, outwards
from movenext.views.stepper.snapshot import (
    Hang,
    Link,
    MachineRow,
    Panel,
    QueueRow,
    Storage,
    TaskRow,
    ThreadRow,
    ThreadStatus,
    TimerRow,
)
from movenext.views.stepper.state import Call, State, Task, Thread

MOST_ROWS = 30
_MOST_IN_A_ROW = 8


def _ids_shown(ids: Collection[int], current: int) -> list[int]:
    shown = list(islice(ids, MOST_ROWS))
    if current in ids and current not in shown:
        shown[-1] = current
    return shown


def _listed(first: Iterable[str], total: int) -> tuple[str, ...]:
    shown = tuple(islice(first, _MOST_IN_A_ROW))
    return (*shown, f"and {total - len(shown):,} more") if total > len(shown) else shown


def threads(state: State) -> Panel[ThreadRow]:
    rows = []
    for id in _ids_shown(state.threads, state.running):
        thread = state.threads[id]
        line, lowered_line = (thread.frames.at.line, thread.frames.at.lowered_line) if thread.frames else (0, 0)
        status, doing = _activity(thread, id == state.running)
        rows.append(ThreadRow(id, thread.name, status, doing, line, lowered_line, _stack(thread.frames)))
    return Panel(tuple(rows), len(state.threads) - len(rows))


def _activity(thread: Thread, is_running: bool) -> tuple[ThreadStatus, str]:
    match thread.pause:
        case e.ThreadBlocked(how=how, on=on, timeout=timeout, time=time):
            until = f" until {time + timeout:,} ms" if timeout > 0 else ""
            return "blocked", f"in {how}, waiting for {on.name}{until}" if on else f"in {how}{until}"
        case e.ComputeStarted(what=what):
            return "computing", what
        case e.ThreadIdle():
            return "idle", ""
    work = thread.frames.at.function if thread.frames else thread.turns[-1].work.name if thread.turns else ""
    return ("running", work) if is_running else ("ready", f"to go on with {work}" if work else "")


def _stack(top: Frame | None) -> tuple[str, ...]:
    frames = list(islice(outwards(top), _MOST_IN_A_ROW + 1))
    shown = [f"{f.at.function}{'.MoveNext' if f.is_move_next else ''}, line {f.at.line}" for f in frames]
    return (*shown[:-1], "and more") if len(shown) > _MOST_IN_A_ROW else tuple(shown)


def queues(state: State, narrator: Narrator) -> Panel[QueueRow]:
    # A queue that has been used stays on show when it is empty, so that the rows do not jump about.
    lanes: dict[tuple[Subject, str, int], list[Subject]] = {
        (queue, "global" if queue.kind == "pool" else "", 0): []
        for queue in islice(state.queues.values(), _MOST_IN_A_ROW)
    }
    for event in state.queued.values():
        lanes.setdefault((event.queue, event.lane, event.thread if event.lane == "local" else 0), []).append(event.work)
    rows = []
    for (queue, lane, owner), works in islice(lanes.items(), MOST_ROWS):
        name = narrator.thread(owner) if owner else queue.name
        items = _listed((work.name for work in works), len(works))
        rows.append(QueueRow(f"{name} ({lane})" if lane else name, items))
    return Panel(tuple(rows), len(lanes) - len(rows))


def timers(state: State) -> Panel[TimerRow]:
    soonest = nsmallest(MOST_ROWS, state.timers.values(), key=attrgetter("due"))
    rows = [TimerRow(x.timer.name, "I/O" if x.timer.kind == "io" else "timer", x.due, x.line) for x in soonest]
    return Panel(tuple(rows), len(state.timers) - len(rows))


def machines(state: State, current: int, narrator: Narrator, printed: Printed) -> Panel[MachineRow]:
    shown = _ids_shown(state.calls, current)
    rows = [_machine(state, state.calls[id], id == current, narrator, printed) for id in shown]
    return Panel(tuple(rows), len(state.calls) - len(rows))


def _machine(state: State, call: Call, is_current: bool, narrator: Narrator, printed: Printed) -> MachineRow:
    started, status, doing = call.started, call.status, ""
    if queued := state.queued.get(("call", started.call)):
        status, doing = "queued", f"on {queued.queue.name}"
    elif call.suspension:
        awaited = call.suspension.awaited
        doing = f"at line {call.suspension.line}" + (f", awaiting {awaited.name}" if awaited else "")
    elif status == "running":
        doing = f"on {narrator.thread(call.thread)}"
    elif status == "resting":
        doing = "until it is asked for the next item"
    type, fields, is_on_heap = started.machine, call.fields, call.is_boxed
    if machine := printed.machine_of.get(started.span):
        type, is_on_heap = machine.name, is_on_heap or machine.kind == "class"
        fields = tuple(zip(machine.fields, (value for _, value in fields), strict=True))
    storage: Storage = "heap" if is_on_heap else "stack"
    return MachineRow(started.call, started.name, type, call.state, status, doing, storage, fields, is_current)


def tasks(state: State) -> Panel[TaskRow]:
    """Those that are pending, and then the latest to complete."""
    pending = list(islice(state.tasks.values(), MOST_ROWS))
    shown = [*pending, *reversed(state.completed_tasks.values())]
    waiters = _waiters(state, [task.created.task.id for task in shown])
    return Panel(tuple([_task(task, waiters[task.created.task.id]) for task in shown]), len(state.tasks) - len(pending))


def _waiters(state: State, ids: Sequence[int]) -> dict[int, list[str]]:
    waiters: dict[int, list[str]] = {id: [] for id in ids}
    for thread in state.threads.values():
        pause = thread.pause
        if type(pause) is e.ThreadBlocked and pause.on and pause.on.kind == "task" and pause.on.id in waiters:
            waiters[pause.on.id].append(f"{thread.name} (blocked)")
    for call in state.calls.values():
        awaited = call.suspension and call.suspension.awaited
        if awaited and awaited.id in waiters and awaited.kind == "task":
            waiters[awaited.id].append(call.started.name)
    for task in state.tasks.values():
        for input in task.created.inputs:
            if input.id in waiters and input.kind == "task":
                waiters[input.id].append(task.created.task.name)
    return waiters


def _task(task: Task, waiters: list[str]) -> TaskRow:
    subject, completed = task.created.task, task.completed
    result = ", ".join(map(short_name, completed.exceptions)) or completed.result if completed else ""
    waiting = () if completed else _listed(waiters, len(waiters))
    return TaskRow(subject.id, subject.name, task.created.type, task.status, result, waiting, completed is not None)


def hang(waits: WaitGraph) -> Hang:
    """The cycle, or else the way from what keeps the run alive to what nobody will signal."""
    path = waits.cycle or _path_to_dead_end(waits)
    nodes = [waits.nodes[index] for index in path]
    return Hang(tuple([Link(node.subject.name, node.state, node.line) for node in nodes]), bool(waits.cycle))


def _path_to_dead_end(waits: WaitGraph) -> Sequence[int]:
    came_from: dict[int, int | None] = dict.fromkeys(waits.roots[:1])
    frontier, dead_ends = list(came_from), set(waits.dead_ends)
    last: int | None = None
    for last in frontier:
        if last in dead_ends:
            break
        for awaited in waits.nodes[last].waits_for:
            if awaited not in came_from:
                came_from[awaited] = last
                frontier.append(awaited)
    path = []
    while last is not None:
        path.append(last)
        last = came_from[last]
    return path[::-1]

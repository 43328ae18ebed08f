"""A state as rows of text. However much is alive, only a bounded number of rows is rendered."""

from collections.abc import Collection, Iterable, Sequence
from heapq import nsmallest
from itertools import islice
from operator import attrgetter

from movenext.analysis.wording import type_name
from movenext.printing import Printed
from movenext.trace import events as e
from movenext.trace.subjects import Subject
from movenext.views.narration import Narrator, is_held
from movenext.views.stepper.frames import Frame, outwards
from movenext.views.stepper.snapshot import (
    MachineRow,
    MachineStatus,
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


class Panels:
    def __init__(self, state: State, narrator: Narrator, printed: Printed, since: int) -> None:
        """`since` is the position in the trace of the step before."""
        self._state = state
        self._narrator = narrator
        self._printed = printed
        self._since = since

    def threads(self) -> Panel[ThreadRow]:
        state, rows = self._state, []
        for id in _ids_shown(state.threads, state.running):
            thread = state.threads[id]
            line, lowered_line = (thread.frames.at.line, thread.frames.at.lowered_line) if thread.frames else (0, 0)
            status, doing = self._activity(thread, id == state.running)
            rows.append(ThreadRow(id, thread.name, status, doing, line, lowered_line, _stack(thread.frames)))
        return Panel(tuple(rows), len(state.threads) - len(rows))

    def _activity(self, thread: Thread, is_running: bool) -> tuple[ThreadStatus, str]:
        match thread.pause:
            case e.ThreadBlocked(on=Subject() as on) if is_held(thread.pause):
                return "held", f"by the host, waiting for {self._narrator.name(on)}"
            case e.ThreadBlocked(how=how, on=on, timeout=timeout, time=time):
                target = f", waiting for {self._narrator.name(on)}" if on else ""
                return "blocked", f"in {how}{target}" + (f" until {time + timeout:,} ms" if timeout > 0 else "")
            case e.ComputeStarted(what=what):
                return "computing", what
            case e.ThreadIdle():
                return "idle", ""
        work = self._narrator.work(thread.turns[-1].work) if thread.turns else ""
        work = thread.frames.at.function if thread.frames else work
        return ("running", work) if is_running else ("ready", f"to go on with {work}" if work else "")

    def queues(self) -> Panel[QueueRow]:
        # A queue that has been used stays on show when it is empty, so that the rows do not jump about.
        lanes: dict[tuple[Subject, str, int], list[Subject]] = {
            (queue, "global" if queue.kind == "pool" else "", 0): []
            for queue in islice(self._state.queues.values(), _MOST_IN_A_ROW)
        }
        for event in self._state.queued.values():
            owner = event.thread if event.lane == "local" else 0
            lanes.setdefault((event.queue, event.lane, owner), []).append(event.work)
        rows = []
        for (queue, lane, owner), works in islice(lanes.items(), MOST_ROWS):
            name = self._narrator.thread(owner) if owner else queue.name
            items = _listed(map(self._narrator.work, works), len(works))
            rows.append(QueueRow(f"{name} ({lane})" if lane else name, items))
        return Panel(tuple(rows), len(lanes) - len(rows))

    def timers(self) -> Panel[TimerRow]:
        rows = [
            TimerRow(
                self._narrator.name(each.timer), "I/O" if each.timer.kind == "io" else "timer", each.due, each.line
            )
            for each in nsmallest(MOST_ROWS, self._state.timers.values(), key=attrgetter("due"))
        ]
        return Panel(tuple(rows), len(self._state.timers) - len(rows))

    def machines(self, current: int) -> Panel[MachineRow]:
        calls = self._state.calls
        rows = [self._machine(calls[id], id == current) for id in _ids_shown(calls, current)]
        rows += map(self._iterator, islice(self._state.iterators.values(), MOST_ROWS - len(rows)))
        return Panel(tuple(rows), len(calls) + len(self._state.iterators) - len(rows))

    def _iterator(self, seen: e.IteratorChanged) -> MachineRow:
        """The row of a plain iterator. Its id is negative, so that it cannot clash with an async call's."""
        machine = self._printed.machine_of[seen.span]
        fields = tuple(zip(machine.fields, (value for _, value in seen.fields), strict=True))
        status: MachineStatus = "resting" if seen.state >= 0 else "running"
        doing = (
            "until it is asked for the next item" if status == "resting" else f"on {self._narrator.thread(seen.thread)}"
        )
        return MachineRow(
            -seen.iterator, seen.name, machine.name, seen.state, status, doing, "heap", fields, status == "running"
        )

    def _machine(self, call: Call, is_current: bool) -> MachineRow:
        narrator, id, status, doing = self._narrator, call.started.call, call.status, ""
        if queued := self._state.queued.get(("call", id)):
            status, doing = "queued", f"on {queued.queue.name}"
        elif call.suspension:
            awaited = call.suspension.awaited
            doing = f"at line {call.suspension.line}" + (f", awaiting {narrator.name(awaited)}" if awaited else "")
        elif status == "running":
            doing = f"on {narrator.thread(call.thread)}"
        elif status == "resting":
            doing = "until it is asked for the next item"
        type, fields, is_on_heap = call.started.machine, call.fields, call.is_boxed
        if machine := self._printed.machine_of.get(call.started.span):
            type, is_on_heap = machine.name, is_on_heap or machine.kind == "class"
            fields = tuple(zip(machine.fields, (value for _, value in fields), strict=True))
        before = call.earlier_fields if call.changed_at > self._since else call.fields
        changed = tuple(name for (name, now), (_, then) in zip(fields, before, strict=True) if now != then)
        storage: Storage = "heap" if is_on_heap else "stack"
        return MachineRow(id, narrator.call(id), type, call.state, status, doing, storage, fields, is_current, changed)

    def tasks(self) -> Panel[TaskRow]:
        """The tasks that are pending, and then the latest to complete."""
        pending = dict(islice(self._state.tasks.items(), MOST_ROWS))
        waiters = self._waiters(pending)
        rows = [self._task(task, waiters[id]) for id, task in pending.items()]
        rows += [self._task(task, ()) for task in reversed(self._state.completed_tasks.values())]
        return Panel(tuple(rows), len(self._state.tasks) - len(pending))

    def _waiters(self, tasks: Iterable[int]) -> dict[int, list[Subject]]:
        state = self._state
        waiters: dict[int, list[Subject]] = {id: [] for id in tasks}
        for id, thread in state.threads.items():
            on = thread.pause.on if type(thread.pause) is e.ThreadBlocked else None
            if on and on.kind == "task" and on.id in waiters:
                waiters[on.id].append(Subject("thread", id, thread.name))
        for id, call in state.calls.items():
            awaited = call.suspension and call.suspension.awaited
            if awaited and awaited.id in waiters and awaited.kind == "task":
                waiters[awaited.id].append(Subject("call", id, call.started.name))
        for task in state.tasks.values():
            for input in task.created.inputs:
                if input.id in waiters and input.kind == "task":
                    waiters[input.id].append(task.created.task)
        return waiters

    def _task(self, task: Task, waiters: Sequence[Subject]) -> TaskRow:
        subject, completed = task.created.task, task.completed
        result = (", ".join(map(type_name, completed.exceptions)) or completed.result) if completed else ""
        name, names = self._narrator.name(subject), _listed(map(self._narrator.name, waiters), len(waiters))
        return TaskRow(subject.id, name, task.created.type, task.status, result, names, completed is not None)


def _ids_shown(ids: Collection[int], current: int) -> list[int]:
    shown = list(islice(ids, MOST_ROWS))
    if current in ids and current not in shown:
        shown[-1] = current
    return shown


def _listed(first: Iterable[str], total: int) -> tuple[str, ...]:
    shown = tuple(islice(first, _MOST_IN_A_ROW))
    return (*shown, f"and {total - len(shown):,} more") if total > len(shown) else shown


def _stack(top: Frame | None) -> tuple[str, ...]:
    frames = islice(outwards(top), _MOST_IN_A_ROW + 1)
    shown = [f"{f.at.function}{f.at.member and f' ({f.at.member})'}, line {f.at.line}" for f in frames]
    return (*shown[:-1], "and more") if len(shown) > _MOST_IN_A_ROW else tuple(shown)

"""The state of a run after some of its events: a fold. Records never change, so copying it is cheap."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from movenext.source.text import NOWHERE
from movenext.trace import events as e
from movenext.trace.subjects import Fields, Subject
from movenext.views.stepper.frames import Frame, entering, returned_to
from movenext.views.stepper.snapshot import MachineStatus

_COMPLETED_TASKS_KEPT = 12

Key = tuple[str, int]


def key_of(subject: Subject) -> Key:
    return subject.kind, subject.id


class Turn(Struct, frozen=True):
    """A work item that a thread has taken, and the stack that it had then."""

    work: Subject
    frames: Frame | None


class Thread(Struct, frozen=True):
    name: str
    pause: e.ThreadBlocked | e.ComputeStarted | e.ThreadIdle | None = None
    frames: Frame | None = None
    turns: tuple[Turn, ...] = ()


class Call(Struct, frozen=True):
    started: e.CallStarted
    state: int
    fields: Fields
    status: MachineStatus
    thread: int
    is_boxed: bool = False
    suspension: e.CallSuspended | None = None
    suspended_at: int = 0
    """A lowered line."""
    earlier_fields: Fields = ()
    changed_at: int = 0
    """The position at which `fields` last changed."""


class Task(Struct, frozen=True):
    created: e.TaskCreated
    status: str = "WaitingForActivation"
    completed: e.TaskCompleted | None = None


class State:
    def __init__(self, trace: Sequence[e.Event]) -> None:
        self.trace = trace
        self.position = 0
        """How many events have happened."""
        self.scheduled = 0
        """The position after the last event that could have changed a queue, a timer or a task."""
        self.running = 0
        self.writes = 0
        self.threads: dict[int, Thread] = {}
        self.queues: dict[Key, Subject] = {}
        self.queued: dict[Key, e.Queued] = {}
        self.timers: dict[Key, e.TimerStarted] = {}
        self.calls: dict[int, Call] = {}
        self.iterators: dict[int, e.IteratorChanged] = {}
        self.tasks: dict[int, Task] = {}
        self.completed_tasks: dict[int, Task] = {}
        self._ended_call = 0

    def __len__(self) -> int:
        return len(self.threads) + len(self.queued) + len(self.timers) + len(self.calls) + len(self.tasks)

    def copy(self) -> State:
        twin = State(self.trace)
        vars(twin).update({name: part.copy() if type(part) is dict else part for name, part in vars(self).items()})
        return twin

    def advance_to(self, position: int) -> None:
        for event in self.trace[self.position : position]:
            self.position += 1
            self.running = event.thread
            if self._ended_call:
                # A machine is shown once more as it ends, with its last state.
                del self.calls[self._ended_call]
                self._ended_call = 0
            kind = type(event)
            if kind not in (e.Statement, e.CallChanged, e.IteratorChanged):
                self.scheduled = self.position
            if kind in _AT_OWN_LINE:
                self._return_to(event, event.line)
            elif kind in _AT_LINE_OF_WORK:
                self._return_to(event, None)
            if effect := _EFFECTS.get(kind):
                effect(self, event)

    def frames_of(self, thread: int) -> Frame | None:
        return self.threads[thread].frames if thread in self.threads else None

    def call_on(self, thread: int) -> int:
        frames = self.frames_of(thread)
        return frames.at.call if frames else 0

    # Threads

    def _change_thread(self, id: int, **changes: object) -> None:
        if id in self.threads:
            self.threads[id] = replace(self.threads[id], **changes)

    def _return_to(self, event: e.Event, line: int | None) -> None:
        if frames := self.frames_of(event.thread):
            self._change_thread(event.thread, frames=None if line == 0 else returned_to(frames, event.call, line))

    def _statement(self, event: e.Statement) -> None:
        if thread := self.threads.get(event.thread):
            self.threads[event.thread] = Thread(thread.name, None, entering(thread.frames, event), thread.turns)

    def _thread_started(self, event: e.ThreadStarted) -> None:
        self.threads[event.started.id] = Thread(event.started.name)

    def _pause(self, event: e.ThreadBlocked | e.ComputeStarted | e.ThreadIdle) -> None:
        self._change_thread(event.thread, pause=event)

    def _blocked(self, event: e.ThreadBlocked) -> None:
        # A field's initializer has a frame but no statement.
        top = self.frames_of(event.thread)
        if event.stack and not (top and top.at.function == event.stack[0].function):
            where, depth = (event.time, event.thread, event.line, NOWHERE, event.call), top.at.depth if top else 0
            self._statement(e.Statement(*where, event.stack[0].function, 0, depth + 1))
        self._pause(event)

    def _proceed(self, event: e.Event) -> None:
        self._change_thread(event.thread, pause=None)

    def _unblocked(self, event: e.ThreadUnblocked) -> None:
        self._change_thread(event.woken, pause=None)

    def _thread_exited(self, event: e.ThreadExited) -> None:
        del self.threads[event.thread]

    def _output(self, _: e.Output) -> None:
        self.writes += 1

    # Queues and timers

    def _queued(self, event: e.Queued) -> None:
        self.queues.setdefault(key_of(event.queue), event.queue)
        self.queued.pop(key_of(event.work), None)
        self.queued[key_of(event.work)] = event

    def _inlined(self, event: e.Inlined) -> None:
        self.queued.pop(key_of(event.work), None)

    def _taken(self, event: e.Taken) -> None:
        self.queued.pop(key_of(event.work), None)
        if thread := self.threads.get(event.thread):
            self._change_thread(event.thread, pause=None, turns=(*thread.turns, Turn(event.work, thread.frames)))

    def _work_ended(self, event: e.WorkEnded) -> None:
        if (thread := self.threads.get(event.thread)) and thread.turns:
            self._change_thread(event.thread, frames=thread.turns[-1].frames, turns=thread.turns[:-1])

    def _timer_started(self, event: e.TimerStarted) -> None:
        self.timers[key_of(event.timer)] = event

    def _timer_ended(self, event: e.TimerEnded) -> None:
        self.timers.pop(key_of(event.timer), None)

    # Tasks

    def _task_created(self, event: e.TaskCreated) -> None:
        self.tasks[event.task.id] = Task(event)

    def _task_status_changed(self, event: e.TaskStatusChanged) -> None:
        if task := self.tasks.get(event.task):
            self.tasks[event.task] = Task(task.created, event.status)

    def _task_completed(self, event: e.TaskCompleted) -> None:
        if task := self.tasks.pop(event.task.id, None):
            self.completed_tasks[event.task.id] = Task(task.created, event.status, event)
            if len(self.completed_tasks) > _COMPLETED_TASKS_KEPT:
                del self.completed_tasks[next(iter(self.completed_tasks))]

    # Async calls

    def _change_call(self, id: int, **changes: object) -> None:
        if id in self.calls:
            self.calls[id] = replace(self.calls[id], **changes)

    def _change_fields(self, id: int, fields: Fields) -> None:
        if (call := self.calls.get(id)) and call.fields != fields:
            self._change_call(id, fields=fields, earlier_fields=call.fields, changed_at=self.position)

    def _enter_move_next(self, event: e.Event) -> None:
        """Only the statement that follows knows how deep the new frame is."""
        for following in self.trace[self.position : self.position + 2]:
            if type(following) is e.Statement and (following.thread, following.call) == (event.thread, event.call):
                self._statement(following)
                return

    def _call_started(self, event: e.CallStarted) -> None:
        # The library's own async members have no line, and no machine that the user could read.
        if event.line:
            state = int(event.fields[0][1]) if event.fields else -1
            self.calls[event.call] = Call(event, state, event.fields, "running", event.thread)
        self._enter_move_next(event)

    def _call_resumed(self, event: e.CallResumed) -> None:
        self._change_call(event.call, status="running", thread=event.thread, suspension=None)
        self._enter_move_next(event)

    def _call_boxed(self, event: e.CallBoxed) -> None:
        self._change_call(event.call, is_boxed=True)
        # The builder has just made its task, which the fields show only from the suspension on.
        for following in self.trace[self.position : self.position + 1]:
            if type(following) is e.CallSuspended and following.call == event.call:
                self._change_fields(event.call, following.fields)

    def _call_suspended(self, event: e.CallSuspended) -> None:
        self._change_call(event.call, status="suspended", state=event.state, suspension=event)
        self._change_fields(event.call, event.fields)
        if frames := self.frames_of(event.thread):
            self._change_call(event.call, suspended_at=frames.at.lowered_line)

    def _call_yielded(self, event: e.CallYielded) -> None:
        self._change_call(event.call, status="resting", state=event.state)
        self._change_fields(event.call, event.fields)

    def _call_changed(self, event: e.CallChanged) -> None:
        self._change_call(event.call, state=event.state)
        self._change_fields(event.call, event.fields)

    def _iterator_changed(self, event: e.IteratorChanged) -> None:
        if event.has_ended:
            self.iterators.pop(event.iterator, None)
        else:
            self.iterators[event.iterator] = event

    def _call_ended(self, event: e.CallEnded) -> None:
        if event.call in self.calls:
            self._change_call(event.call, status="finished")
            self._ended_call = event.call


_AT_OWN_LINE = frozenset(
    {
        e.ThreadBlocked,
        e.ThreadIdle,
        e.ComputeStarted,
        e.TaskWaited,
        e.CancellationRequested,
        e.CallContinued,
        e.CallBoxed,
        e.CallSuspended,
        e.CallEnded,
        e.Acquired,
        e.Released,
        e.Signaled,
        e.ExceptionThrown,
        e.ExceptionCaught,
        e.RequestReturned,
        e.Output,
        e.StandInUsed,
        e.Disposed,
        e.Misused,
    }
)
"""Events whose line is where their thread is."""
_AT_LINE_OF_WORK = frozenset({e.Queued, e.Inlined, e.TimerStarted, e.TaskCreated, e.TaskCompleted, e.ThreadStarted})
"""Events whose line may be that of the thing that they are about."""

_EFFECTS: dict[type[e.Event], Callable[[State, Any], None]] = {
    e.Statement: State._statement,
    e.ThreadStarted: State._thread_started,
    e.ThreadRunning: State._proceed,
    e.ThreadBlocked: State._blocked,
    e.ThreadUnblocked: State._unblocked,
    e.ThreadIdle: State._pause,
    e.ThreadExited: State._thread_exited,
    e.ComputeStarted: State._pause,
    e.ComputeEnded: State._proceed,
    e.Output: State._output,
    e.Queued: State._queued,
    e.Inlined: State._inlined,
    e.Taken: State._taken,
    e.WorkEnded: State._work_ended,
    e.TimerStarted: State._timer_started,
    e.TimerEnded: State._timer_ended,
    e.TaskCreated: State._task_created,
    e.TaskStatusChanged: State._task_status_changed,
    e.TaskCompleted: State._task_completed,
    e.CallStarted: State._call_started,
    e.CallResumed: State._call_resumed,
    e.CallBoxed: State._call_boxed,
    e.CallSuspended: State._call_suspended,
    e.CallYielded: State._call_yielded,
    e.CallChanged: State._call_changed,
    e.IteratorChanged: State._iterator_changed,
    e.CallEnded: State._call_ended,
}

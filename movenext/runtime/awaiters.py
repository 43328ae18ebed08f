"""What an await captures, and whether the rest of the method then runs inline, is posted or is queued."""

from __future__ import annotations

from typing import TypeAlias

from msgspec import Struct

from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.rendering import Rendered
from movenext.runtime.schedulers import DEFAULT_SCHEDULER, DelegateTask, Scheduler, current_scheduler
from movenext.runtime.tasks import PREFER_FAIRNESS, Continuation, Task
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import Waitable, Work, current_thread
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.trace import events
from movenext.values.exceptions import Catching
from movenext.values.objects import Object, Value

Target: TypeAlias = SynchronizationContext | Scheduler | None

# ConfigureAwaitOptions
CONTINUE_ON_CAPTURED_CONTEXT = 1
SUPPRESS_THROWING = 2
FORCE_YIELDING = 4


def current_target(thread: Thread) -> Target:
    """Where an await that suspends now would resume."""
    if thread.context and not thread.context.is_base:
        return thread.context
    if thread.task and (scheduler := current_scheduler()) is not DEFAULT_SCHEDULER:
        return scheduler
    return None


def run_inline(work: Work, reason: str) -> None:
    thread = current_thread()
    if thread.is_tracing:
        thread.emit_at(work.place, events.Inlined, work.subject, reason)
    task, thread.task = thread.task, None
    try:
        work.run()
    finally:
        thread.task = task


def send_to(target: SynchronizationContext | Scheduler, work: Work, options: int = 0) -> None:
    """Has `work` run later, on what its await captured."""
    if isinstance(target, SynchronizationContext):
        target.post(work, f"posted: the await captured {target.name}")
    else:
        _as_task(work, options).start(target, f"queued: the await captured {target.name}")


def _as_task(work: Work, options: int = 0) -> DelegateTask:
    def run() -> None:
        work.queue = None
        work.run()

    work.queue = task = DelegateTask(core.TASK, f"the rest of {work.name}", run, options=options, origin="continuation")
    return task


class _AwaitContinuation(Struct, Continuation, eq=False):
    work: Work
    target: Target

    is_await = True

    def run(self, task: Task, why_queued: str) -> None:
        thread, work, target = current_thread(), self.work, self.target
        if target is None:
            if not why_queued and (thread.context or thread.task) and (own := current_target(thread)):
                why_queued = f"the await captured no context, and does not borrow a thread that is on {own.name}"
            if why_queued:
                thread.world.pool.enqueue(work, f"queued: {why_queued}", "local")
            else:
                run_inline(work, "inline: the await captured no context, so the completing thread carries on")
        elif isinstance(target, Scheduler):
            if not why_queued and (thread.role == "pool" or current_scheduler() is target):
                reason = f"the await captured {target.name}"
                _as_task(work).start_inline(target, f"inline: {reason}, which agreed", f"queued: {reason}")
            else:
                send_to(target, work)
        elif not why_queued and thread.context is target:
            run_inline(work, f"inline: the task finished on {target.name}, which the await captured")
        else:
            with Catching() as caught:
                send_to(target, work)
            if caught.exception:
                thread.world.crash(caught.exception)


class Awaiter(Object, Rendered):
    """One of the library's awaiters, or the awaitable that hands it out."""

    awaited: Waitable | None
    options: int

    def is_completed(self) -> bool:
        raise NotImplementedError

    def get_result(self) -> Value:
        raise NotImplementedError

    def on_completed(self, work: Work, target: Target) -> None:
        raise NotImplementedError

    def capture(self, thread: Thread) -> Target:
        may_capture = (thread.context or thread.task) and self.options & CONTINUE_ON_CAPTURED_CONTEXT
        return current_target(thread) if may_capture else None

    def render(self) -> str:
        return f"awaiter of {self.awaited.name}" if self.awaited else "default"


class TaskAwaiter(Awaiter):
    awaited: Task

    def __init__(self, type: Type, task: Task, options: int = CONTINUE_ON_CAPTURED_CONTEXT) -> None:
        self.type = type
        self.awaited = task
        self.options = options

    def is_completed(self) -> bool:
        thread = current_thread()
        if thread.world.chooser:
            thread.touch(self.awaited, is_write=False)
        return self.awaited.is_completed and not self.options & FORCE_YIELDING

    def get_result(self) -> Value:
        if self.options & SUPPRESS_THROWING:
            if not self.awaited.is_completed:
                self.awaited.wait(".GetResult()")
            self.awaited.observe()
            return None
        return self.awaited.get_result()

    def on_completed(self, work: Work, target: Target) -> None:
        continuation = _AwaitContinuation(work, target)
        if self.options & FORCE_YIELDING and self.awaited.is_completed:
            continuation.run(self.awaited, "ForceYielding suspends even on a finished task")
        else:
            self.awaited.add(continuation)


class YieldAwaiter(Awaiter):
    awaited = None
    options = CONTINUE_ON_CAPTURED_CONTEXT

    def __init__(self, type: Type) -> None:
        self.type = type

    def is_completed(self) -> bool:
        return False

    def get_result(self) -> None:
        return None

    def on_completed(self, work: Work, target: Target) -> None:
        if target is None:
            current_thread().world.pool.enqueue(work, "queued: Task.Yield always suspends, and there is no context")
        else:
            send_to(target, work, PREFER_FAIRNESS)

    def render(self) -> str:
        return "awaiter of Task.Yield"

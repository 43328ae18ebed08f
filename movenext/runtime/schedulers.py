"""Tasks that run a delegate, and the schedulers that decide where."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence

from movenext.runtime.cancellation import NO_TOKEN, CancellationToken, Registration
from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.tasks import (
    ATTACHED_TO_PARENT,
    DENY_CHILD_ATTACH,
    HIDE_SCHEDULER,
    LONG_RUNNING,
    PREFER_FAIRNESS,
    Continuation,
    Notice,
    Status,
    Task,
    aggregate,
)
from movenext.runtime.threads import Thread
from movenext.runtime.types import TASK_SCHEDULER, subclass
from movenext.runtime.waitable import Callback, Waitable, Work, current_thread, current_world
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import is_subtype
from movenext.semantics.types import Type
from movenext.trace import events
from movenext.trace.subjects import Subject, TaskKind
from movenext.trace.waits import Stall
from movenext.values.dispatch import call
from movenext.values.exceptions import (
    INVALID_OPERATION,
    OPERATION_CANCELED,
    SCHEDULER_FAILURE,
    Catching,
    ExceptionObject,
    Thrown,
    thrown,
)
from movenext.values.objects import Object, Value

LAZY_CANCELLATION = 32
NOT_ON: dict[Status, int] = {"RanToCompletion": 0x10000, "Faulted": 0x20000, "Canceled": 0x40000}
EXECUTE_SYNCHRONOUSLY = 0x80000

_CONTEXT_SCHEDULER = subclass(TASK_SCHEDULER, "SynchronizationContextTaskScheduler")
_PAIR_SCHEDULER_NAME = "System.Threading.Tasks.ConcurrentExclusiveSchedulerPair+ConcurrentExclusiveTaskScheduler"
_PAIR_SCHEDULER = subclass(TASK_SCHEDULER, "ConcurrentExclusiveTaskScheduler")


class DelegateTask(Task, Work):
    scheduler: Scheduler | None = None
    _runner: Thread | None = None
    _has_begun = False
    _registration: Registration | None = None

    def __init__(
        self,
        type: Type,
        name: str,
        action: Callable[[], Value],
        token: CancellationToken = NO_TOKEN,
        options: int = 0,
        origin: TaskKind = "delegate",
        inputs: Sequence[Waitable] = (),
    ) -> None:
        super().__init__(type, origin, name, inputs, token)
        thread = current_thread()
        self.options = options
        self._action = action
        self._flow = thread.capture_flow()
        self._children: list[Task] = []
        if options & ATTACHED_TO_PARENT and thread.task:
            thread.task.adopt(self)
        if origin == "delegate":
            self._set_status("Created")

    def adopt(self, child: Task) -> None:
        if not self.options & DENY_CHILD_ATTACH:
            self._children.append(child)

    def watch_token(self) -> None:
        """Lets the token cancel the task until the task is queued."""
        self._registration = self.token.register(lambda: self.scheduler or self.set_canceled(self.token))

    def start(self, scheduler: Scheduler, reason: str) -> None:
        if self._bind(scheduler):
            self._queue_on(scheduler, reason)

    def start_inline(self, scheduler: Scheduler, inline_reason: str, queued_reason: str) -> None:
        """Runs here if the scheduler agrees, and is queued otherwise."""
        if self._bind(scheduler) and not scheduler.try_inline(self, False, inline_reason):
            self._queue_on(scheduler, queued_reason)

    def _queue_on(self, scheduler: Scheduler, reason: str) -> None:
        """Queues the task.

        If the scheduler throws, the task faults, and the caller gets the exception unless it is a continuation.
        """
        if scheduler is DEFAULT_SCHEDULER:
            scheduler.schedule(self, reason)
            return
        with Catching() as caught:
            scheduler.schedule(self, reason)
        if caught.exception:
            refusal = ExceptionObject(SCHEDULER_FAILURE, None, caught.exception)
            self.set_exceptions([refusal])
            if self.origin != "continuation":
                self.observe()
                raise Thrown(refusal)

    def _bind(self, scheduler: Scheduler) -> bool:
        current_world().note((self, "start"))
        if self.token.is_canceled:
            self.set_canceled(self.token)
        if self._registration:
            self._registration.unregister()
        if self.is_completed:
            return False
        self.scheduler, self.inputs = scheduler, ()
        self._set_status("WaitingToRun")
        return True

    def try_run_inline(self) -> None:
        current_world().note((self, "start"), is_write=False)
        if self.scheduler and not self._has_begun:
            self.scheduler.try_inline(self, True, "inline: the waiting thread runs the task, which had not started")

    def run(self) -> None:
        self.execute()

    def execute(self, inline_reason: str = "") -> bool:
        """Runs the delegate. False if it has been run already."""
        thread = current_thread()
        thread.world.note((self, "start"))
        if self._has_begun or self.is_completed:
            return False
        self._has_begun = True
        if inline_reason and thread.is_tracing:
            thread.emit_at(self.place, events.Inlined, self.subject, inline_reason)
        if self.token.is_canceled:
            self.set_canceled(self.token)
            return True
        self._set_status("Running")
        self._runner, result = thread, None
        outer_task, outer_call, thread.task, thread.call = thread.task, thread.call, self, None
        try:
            with Catching() as caught:
                result = thread.run_in(self._flow, self._action)
            self._runner = None
            del self._action  # A lambda holds on to the frame that made it, and so perhaps to the task before this.
            self._finish(result, caught.exception)
        finally:
            thread.task, thread.call = outer_task, outer_call
        return True

    def _finish(self, result: Value, exception: ExceptionObject | None) -> None:
        for child in self._children:
            child.note_read()
        self.inputs = pending = [child for child in self._children if not child.is_completed]
        if pending:
            if self.status == "Running":
                self._set_status("WaitingForChildrenToComplete")
            pending[-1].add(Notice(lambda: self._finish(result, exception)))
            return
        failed = [child for child in self._children if child.status == "Faulted" and not child.is_observed]
        failures = [aggregate(child.failures()) for child in failed]
        is_canceled = exception is not None and self._is_own_cancellation(exception)
        if exception and not is_canceled:
            failures.insert(0, exception)
        if failures:
            self.set_exceptions(failures)
        elif is_canceled:
            self.set_canceled(self.token, exception)
        else:
            self.set_result(result)

    def _is_own_cancellation(self, exception: ExceptionObject) -> bool:
        is_own = self.token.is_canceled and exception.details.get("CancellationToken") is self.token
        return is_own and is_subtype(exception.type, OPERATION_CANCELED)

    def _set_status(self, status: Status) -> None:
        self.status = status
        thread = current_thread()
        if thread.is_tracing:
            thread.emit_at(self.place, events.TaskStatusChanged, self.subject.id, status)

    def waits_for(self) -> Sequence[Waitable]:
        if self._runner:
            return (self._runner,)
        if self.status == "WaitingToRun" and self.scheduler:
            return (self.queue or self.scheduler,)
        return super().waits_for()

    def stall(self) -> Stall:
        if self.status == "Created":
            return "unstarted"
        return "queued" if self.status == "WaitingToRun" else "pending"

    def describe(self) -> str:
        if self.status == "WaitingToRun":
            return f"is queued on {self.waits_for()[0].name}"
        if self._runner:
            return f"is running on {self._runner.name}"
        return "was never started" if self.status == "Created" else super().describe()


class ContinueWith(Continuation):
    __slots__ = ("_follower", "_scheduler", "is_always_queued")

    def __init__(self, follower: DelegateTask, scheduler: Scheduler) -> None:
        self._follower = follower
        self._scheduler = scheduler
        self.is_always_queued = not follower.options & EXECUTE_SYNCHRONOUSLY
        if not follower.options & LAZY_CANCELLATION:
            follower.watch_token()

    def run(self, task: Task, refusal: str) -> None:
        follower = self._follower
        if follower.options & NOT_ON[task.status]:
            follower.set_canceled()
        elif self.is_always_queued:
            follower.start(self._scheduler, "queued: ContinueWith runs on its scheduler")
        elif refusal:
            follower.start(self._scheduler, f"queued: {refusal}")
        else:
            inline, queued = "inline: it has ExecuteSynchronously", "queued: the scheduler would not run it inline"
            follower.start_inline(self._scheduler, inline, queued)


class Scheduler(Object, Waitable):
    """A `TaskScheduler`. This base class calls the overrides of a user's subclass."""

    kind = "scheduler"
    concurrency = 2**31 - 1

    def __init__(self, type: Type, name: str | None = None) -> None:
        self.type = type
        self.name = name or f"the {display(type)} scheduler"

    def schedule(self, task: DelegateTask, reason: str) -> None:
        task.enter_queue(self, reason)
        call(self, "QueueTask", task)

    def try_inline(self, task: DelegateTask, was_queued: bool, reason: str) -> bool:
        return bool(call(self, "TryExecuteTaskInline", task, was_queued))

    def describe(self) -> str:
        return "never runs what was queued to it"


class _PoolScheduler(Scheduler):
    _subject = Subject("scheduler", 0, "the default scheduler")

    def schedule(self, task: DelegateTask, reason: str) -> None:
        world = current_world()
        if task.options & LONG_RUNNING:
            task.queue = thread = Thread(world, "dedicated", task.execute, is_background=True)
            thread.start("a LongRunning task gets a thread of its own")
        else:
            world.pool.enqueue(task, reason, "global" if task.options & PREFER_FAIRNESS else "local")

    def try_inline(self, task: DelegateTask, was_queued: bool, reason: str) -> bool:
        return (not was_queued or current_world().pool.take_back(task)) and task.execute(reason)


DEFAULT_SCHEDULER: Scheduler = _PoolScheduler(
    subclass(TASK_SCHEDULER, "ThreadPoolTaskScheduler"), "the default scheduler"
)


def current_scheduler() -> Scheduler:
    task = current_thread().task
    return task.scheduler if task and task.scheduler and not task.options & HIDE_SCHEDULER else DEFAULT_SCHEDULER


class ContextScheduler(Scheduler):
    concurrency = 1

    def __init__(self, context: SynchronizationContext) -> None:
        super().__init__(_CONTEXT_SCHEDULER, f"the scheduler of {context.name}")
        self._context = context

    def schedule(self, task: DelegateTask, reason: str) -> None:
        self._context.post(task, f"posted: the task's scheduler runs it on {self._context.name}")

    def try_inline(self, task: DelegateTask, was_queued: bool, reason: str) -> bool:
        return current_thread().context is self._context and task.execute(reason)


class SchedulerPair:
    """Runs one exclusive task or several concurrent ones at a time, and prefers the exclusive."""

    def __init__(self, concurrency: int) -> None:
        self.exclusive = _PairScheduler(self, "the exclusive scheduler", 1)
        self.concurrent = _PairScheduler(self, "the concurrent scheduler", concurrency)
        self.completion = Task(core.TASK, "library", "the schedulers' Completion")
        self.is_completing = False

    def complete(self) -> None:
        current_thread().touch(self)
        self.is_completing = True
        self.dispatch()

    def dispatch(self) -> None:
        current_world().note(self)
        side, other = (self.exclusive, self.concurrent) if self.exclusive.tasks else (self.concurrent, self.exclusive)
        while not other.turns and side.turns < min(side.concurrency, len(side.tasks) + len(side.threads)):
            side.turns += 1
            turn = Callback(f"a turn of {side.name}", side.drain)
            current_world().pool.enqueue(turn, f"queued: {side.name} borrows a pool thread")
        if self.is_completing and not side.turns and not other.turns:
            self.completion.set_result()


class _PairScheduler(Scheduler):
    def __init__(self, pair: SchedulerPair, name: str, concurrency: int) -> None:
        super().__init__(_PAIR_SCHEDULER, name)
        self._pair = pair
        self.concurrency = concurrency
        self.tasks: deque[DelegateTask] = deque()
        self.turns = 0
        self.threads: list[Thread] = []

    def schedule(self, task: DelegateTask, reason: str) -> None:
        current_thread().touch(self._pair)
        if self._pair.is_completing:
            raise thrown(INVALID_OPERATION, _PAIR_SCHEDULER_NAME)
        task.enter_queue(self, reason)
        self.tasks.append(task)
        self._pair.dispatch()

    def try_inline(self, task: DelegateTask, was_queued: bool, reason: str) -> bool:
        return current_thread() in self.threads and task.execute(reason)

    def drain(self) -> None:
        thread, exclusive = current_thread(), self._pair.exclusive
        thread.world.note(self._pair)
        self.threads.append(thread)
        while self.tasks and (self is exclusive or not exclusive.tasks):
            self.tasks.popleft().run_from_queue()
            thread.touch(self._pair)
        self.threads.remove(thread)
        self.turns -= 1
        self._pair.dispatch()

    def waits_for(self) -> Sequence[Waitable]:
        return [*self._pair.exclusive.threads, *self._pair.concurrent.threads] or [current_world().pool]

    def describe(self) -> str:
        return "is busy"

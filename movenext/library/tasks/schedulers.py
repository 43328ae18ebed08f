"""`TaskScheduler` and `ConcurrentExclusiveSchedulerPair`."""

from movenext.library.declaration import declare, extend
from movenext.library.system.arguments import out_of_range
from movenext.runtime import current_thread, current_world
from movenext.runtime.schedulers import (
    DEFAULT_SCHEDULER,
    ContextScheduler,
    DelegateTask,
    Scheduler,
    SchedulerPair,
    current_scheduler,
)
from movenext.runtime.tasks import Task, UnobservedFaults
from movenext.runtime.types import TASK_SCHEDULER, TASKS
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Object, Value
from movenext.values.strand import NotModeled

scheduler = extend(TASK_SCHEDULER)
pair = declare(TASKS, "class ConcurrentExclusiveSchedulerPair")
unobserved = declare(TASKS, "class UnobservedTaskExceptionEventArgs : EventArgs")


class _Ids(dict[Scheduler, int]):
    pass


scheduler.abstract(
    "protected abstract void QueueTask(Task task)",
    "protected abstract bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued)",
    "protected abstract IEnumerable<Task> GetScheduledTasks()",
)
scheduler.member("TaskScheduler()")(Scheduler)
scheduler.member("static TaskScheduler Default { get; }")(lambda: DEFAULT_SCHEDULER)
scheduler.member("static TaskScheduler Current { get; }")(current_scheduler)
scheduler.member("virtual int MaximumConcurrencyLevel { get; }")(lambda self: self.concurrency)
scheduler.member("protected virtual bool TryDequeue(Task task)")(lambda self, task: False)


@scheduler.member("int Id { get; }")
def scheduler_id(self: Scheduler) -> int:
    ids = current_world().state(_Ids)
    ids.setdefault(DEFAULT_SCHEDULER, 1)
    return ids.setdefault(self, len(ids) + 1)


@scheduler.member("static TaskScheduler FromCurrentSynchronizationContext()")
def from_current_context() -> Scheduler:
    if context := current_thread().context:
        return ContextScheduler(context)
    raise thrown(INVALID_OPERATION, "The current SynchronizationContext may not be used as a TaskScheduler.")


@scheduler.member("protected bool TryExecuteTask(Task task)")
def try_execute(self: Scheduler, task: Task) -> bool:
    if not isinstance(task, DelegateTask) or task.scheduler is not self:
        message = "ExecuteTask may not be called for a task which was previously queued to a different TaskScheduler."
        raise thrown(INVALID_OPERATION, message)
    if task.queue is None:
        return task.execute(f"inline: {self.name} agreed to run it here")
    task.run_from_queue()
    return True


@scheduler.member(
    "static event EventHandler<UnobservedTaskExceptionEventArgs> UnobservedTaskException { add; remove; }",
)
def subscribe(handler: Value) -> None:
    current_world().state(UnobservedFaults).has_listener = True


unobserved.abstract("AggregateException Exception { get; }", "bool Observed { get; }", "void SetObserved()")


class Pair(Object, SchedulerPair):
    def __init__(self, type: Type, under: Scheduler = DEFAULT_SCHEDULER, concurrency: int = -1) -> None:
        if under is not DEFAULT_SCHEDULER:
            raise NotModeled("a ConcurrentExclusiveSchedulerPair over another scheduler")
        if concurrency == 0 or concurrency < -1:
            raise out_of_range("maxConcurrencyLevel")
        super().__init__(current_world().cores if concurrency < 0 else concurrency)
        self.type = type


pair.member(
    "ConcurrentExclusiveSchedulerPair()",
    "ConcurrentExclusiveSchedulerPair(TaskScheduler taskScheduler)",
    "ConcurrentExclusiveSchedulerPair(TaskScheduler taskScheduler, int maxConcurrencyLevel)",
)(Pair)
pair.member("TaskScheduler ExclusiveScheduler { get; }")(lambda self: self.exclusive)
pair.member("TaskScheduler ConcurrentScheduler { get; }")(lambda self: self.concurrent)
pair.member("void Complete()")(SchedulerPair.complete)
pair.member("Task Completion { get; }")(lambda self: self.completion)

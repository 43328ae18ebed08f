"""The operations that make tasks: running a delegate, waiting for time or I/O, and combining other tasks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.schedulers import DEFAULT_SCHEDULER, DelegateTask
from movenext.runtime.tasks import (
    COMPLETED,
    DENY_CHILD_ATTACH,
    RUN_CONTINUATIONS_ASYNCHRONOUSLY,
    Hook,
    Notice,
    Task,
    aggregate,
    from_canceled,
    task_type,
)
from movenext.runtime.threads import Thread
from movenext.runtime.timers import Io, Timer
from movenext.runtime.valuetasks import fail, is_cancellation
from movenext.runtime.waitable import INFINITE, current_thread
from movenext.semantics import core
from movenext.semantics.types import ArrayType, Type
from movenext.values.exceptions import TIMEOUT, Catching, ExceptionObject, Thrown
from movenext.values.objects import Array, Value


def run_on_pool(
    type: Type, action: Callable[[], Value], token: CancellationToken = NO_TOKEN, name: str = "Task.Run"
) -> Task:
    task = DelegateTask(type, name, action, token, DENY_CHILD_ATTACH)
    task.start(DEFAULT_SCHEDULER, f"queued: {name} runs its delegate on the pool")
    return task


def run_and_unwrap(type: Type, function: Callable[[], Value], token: CancellationToken) -> Task:
    """`Task.Run` of a function that returns a task."""

    def start() -> Value:
        inner = function()
        if (chooser := current_thread().world.chooser) and isinstance(inner, Task):
            inner.note_read()
            if not inner.is_completed:
                chooser.note_handover(outer, inner)
        return inner

    outer = run_on_pool(task_type(type), start, token)
    return unwrap(type, outer, "Task.Run", cancels_on_any_token=True)


def unwrap(type: Type, outer: Task, name: str = "Unwrap", cancels_on_any_token: bool = False) -> Task:
    proxy = Task(type, "unwrap", name, (outer,))

    def finish_later(inner: Task) -> None:
        thread = current_thread()
        if thread.world.chooser and cancels_on_any_token and _has_more_to_do(thread):
            thread.world.chooser.handover_matters = True
        proxy.set_from(inner)

    def follow_inner(_: Task) -> None:
        if outer.status == "Faulted" and cancels_on_any_token and is_cancellation(outer.exceptions[0]):
            fail(proxy, outer.failures()[0])
        elif outer.status != "RanToCompletion":
            proxy.set_from(outer)
        elif outer.result is None:
            proxy.set_canceled()
        else:
            proxy.inputs = (outer.result,)
            outer.result.add(Hook(f"the hook of {name}", proxy.set_from if outer.result.is_completed else finish_later))

    outer.add(Hook(f"the hook of {name}", follow_inner))
    return proxy


def delay(duration: int, token: CancellationToken = NO_TOKEN) -> Task:
    name = f"Task.Delay({duration})"
    if token.source and token.is_canceled:
        return from_canceled(core.TASK, token, name)
    if duration == 0:
        return COMPLETED
    task = Task(core.TASK, "delay", name, token=token)
    _complete_later(task, Timer, duration, task.set_result)
    return task


def start_io(
    type: Type, name: str, duration: int, finish: Callable[[], Value], token: CancellationToken = NO_TOKEN
) -> Task:
    """I/O that holds no thread. `finish` runs on the pool, and gives the result or throws. `INFINITE` never ends."""
    if token.is_canceled:
        return from_canceled(type, token, name)
    task = Task(type, "io", name, token=token)

    def complete() -> None:
        with Catching() as caught:
            result = finish()
        fail(task, caught.exception) if caught.exception else task.set_result(result)

    _complete_later(task, Io, duration, complete)
    return task


def _complete_later(task: Task, kind: type[Timer], duration: int, complete: Callable[[], object]) -> None:
    if duration != INFINITE:
        timer = kind(task.name, complete, task)
        task.inputs = (timer,)
        timer.set(duration)
        if task.token.source:
            task.add(Notice(timer.stop))
    if task.token.source:
        cancel_with_token(task, is_asynchronous=True)


def cancel_with_token(task: Task, is_asynchronous: bool = False) -> None:
    """Has the task's token cancel it. With `is_asynchronous`, no awaiter then resumes inside `Cancel`."""

    def cancel() -> None:
        if is_asynchronous:
            task.options |= RUN_CONTINUATIONS_ASYNCHRONOUSLY
        task.set_canceled(task.token)

    task.add(Notice(task.token.register(cancel).unregister))


def wait_async(task: Task, timeout: int, token: CancellationToken) -> Task:
    touch_all([task])
    if task.is_completed or (timeout == INFINITE and not token):
        return task
    timer = Timer(f"the timeout of WaitAsync({timeout})", lambda: proxy.set_exceptions([ExceptionObject(TIMEOUT)]))
    proxy = Task(task.type, "wait-async", "WaitAsync", (task,), token)

    def follow(_: Task) -> None:
        proxy.note_read()
        if not proxy.is_completed:
            proxy.set_from(task)

    hook = Hook("the hook of WaitAsync", follow)
    task.add(hook)
    proxy.add(Notice(partial(task.remove, hook)))
    proxy.add(Notice(timer.stop))
    cancel_with_token(proxy)
    if timeout == 0:
        timer.run()
    elif timeout > 0 and not proxy.is_completed:
        proxy.inputs = (task, timer)
        timer.start(timeout)
    return proxy


def when_all(tasks: Sequence[Task], element: Type | None = None) -> Task:
    """Exceptions are in the order of completion for plain tasks, and of the arguments for those with results."""
    if element is None and len(tasks) <= 1:
        return tasks[0] if tasks else COMPLETED
    chooser = current_thread().world.chooser
    if chooser and (chooser.preempts_when_all or (element is None and any(task.origin == "source" for task in tasks))):
        touch_all(tasks)  # Tasks that have already ended are counted in the order of the arguments.
    every = Task(task_type(element and ArrayType(element)), "when-all", "Task.WhenAll", tasks)
    ended: list[Task] = []

    def finish() -> None:
        ordered = ended if element is None else tasks
        if chooser and sum(task.status != "RanToCompletion" for task in ended) > 1 and element is None:
            chooser.when_all_matters = True
        failures = [failure for task in ordered if task.status == "Faulted" for failure in task.failures()]
        if failures:
            every.set_exceptions(failures)
        elif canceled := next((task for task in ordered if task.status == "Canceled"), None):
            every.set_from(canceled)
        else:
            every.set_result(element and Array(ArrayType(element), [task.result for task in tasks]))

    def count(task: Task) -> None:
        ended.append(task)
        if chooser and current_thread().inline_forks:
            chooser.when_all_matters = True  # Another continuation might have been added first.
        if _arrive(every, task, is_last=len(ended) == len(tasks)):
            finish()

    hook = Hook("the hook of Task.WhenAll", count)
    for task in tasks:
        task.add(hook)
    if not tasks:
        finish()
    return every


def _arrive(every: Task, task: Task, is_last: bool) -> bool:
    return arrive(every, is_last, task.origin == "source" or task.status != "RanToCompletion")


def arrive(every: Task, is_last: bool, order_matters: bool) -> bool:
    """Reports to the chooser that an input of `every` has ended, and returns `is_last`.

    The order of arrivals cannot matter if each input succeeds and leaves its pool thread with nothing more to do.
    """
    thread = current_thread()
    if chooser := thread.world.chooser:
        order_matters = order_matters or _has_more_to_do(thread)
        chooser.note((every, "start"), is_write=order_matters)
        chooser.note_arrival(every)
        if is_last and not order_matters:
            thread.go_on_after(every)
    return is_last


def _has_more_to_do(thread: Thread) -> bool:
    """Whether `thread` has work left after the continuations of the task that it is completing.

    If not, it is interchangeable with any other pool thread.
    """
    is_in_own_call = len(thread.frames) == (thread.call is not None and thread.call.has_ended)
    return bool(thread.role != "pool" or thread.context or thread.inline_forks or not is_in_own_call)


def when_any(tasks: Sequence[Task], element: Type, name: str = "Task.WhenAny") -> Task:
    """`element` is the type of the tasks."""
    first = Task(task_type(element), "when-any", name, tasks)
    touch_all(tasks)
    if winner := next((task for task in tasks if task.is_completed), None):
        first.set_result(winner)
        return first
    hook = Hook(f"the hook of {name}", first.set_result)
    for task in tasks:
        first.add(Notice(partial(task.remove, hook)))
        task.add(hook)
    return first


def touch_all(tasks: Sequence[Task]) -> None:
    thread = current_thread()
    if thread.world.chooser and tasks:
        thread.touch(tasks[0], is_write=False)
        for task in tasks:
            task.note_read()


def when_ended(tasks: Sequence[Task], name: str) -> Task:
    """A task that succeeds once all of `tasks` have ended, however they end."""
    every = Task(core.TASK, "when-all", name, tasks)
    remaining = reversed(range(len(tasks)))

    def count(task: Task) -> None:
        if _arrive(every, task, is_last=not next(remaining)):
            every.set_result()

    for task in tasks:
        task.add_first(Notice(partial(count, task)))
    return every


def wait_all(tasks: Sequence[Task], timeout: int, token: CancellationToken) -> bool:
    """`Task.WaitAll`. The pool is not told of this wait, and so adds no thread to compensate."""
    if timeout != INFINITE or token or current_thread().role == "pool":
        touch_all(tasks)  # Otherwise it waits for them all, however far they have got.
    token.throw_if_canceled()
    for task in reversed(tasks):
        task.note_read()
        task.record_wait("Task.WaitAll")
        if not task.is_completed and timeout == INFINITE and not token:
            task.try_run_inline()
    for task in tasks:
        task.note_read()
    if pending := [task for task in tasks if not task.is_completed]:
        every = when_ended(pending, "the set of tasks in Task.WaitAll")
        if not every.block_on("Task.WaitAll", timeout, token):
            return False
    if failures := [failure for task in tasks for failure in task.failures()]:
        if not any(task.status == "Faulted" for task in tasks):
            token.throw_if_canceled()
        raise Thrown(aggregate(failures))
    return True


def wait_any(tasks: Sequence[Task], timeout: int, token: CancellationToken) -> int:
    token.throw_if_canceled()
    if not tasks:
        return -1
    touch_all(tasks)
    first = Task(task_type(core.TASK), "when-any", "the set of tasks in Task.WaitAny", tasks)
    notices = [Notice(partial(first.set_result, task)) for task in tasks]
    for task, notice in zip(tasks, notices, strict=True):
        task.add_first(notice)
    try:
        return tasks.index(first.result) if first.wait("Task.WaitAny", timeout, token) else -1
    finally:
        for task, notice in zip(tasks, notices, strict=True):
            task.remove(notice)

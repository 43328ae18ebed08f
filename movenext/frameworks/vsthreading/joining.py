"""Joinable tasks: which queued work a thread may run while it is blocked in `JoinableTaskFactory.Run`.

Work for the main thread is posted twice, to the message loop and to the joinable task that asked for it, and runs
where it is taken first. A blocked thread takes only that of its own task, and of the tasks that this started or awaits.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property

from movenext.runtime.contexts import SynchronizationContext, UiContext
from movenext.runtime.flow import AsyncLocal
from movenext.runtime.tasks import Notice, Task, from_exception
from movenext.runtime.threads import Thread
from movenext.runtime.types import SYNCHRONIZATION_CONTEXT, subclass
from movenext.runtime.waitable import Waitable, Work, current_thread, current_world
from movenext.semantics.types import Type
from movenext.values.exceptions import Catching
from movenext.values.objects import Value

_CONTEXT_TYPE = subclass(SYNCHRONIZATION_CONTEXT, "JoinableTaskSynchronizationContext")


class Family:
    """The tasks of one `JoinableTaskContext`, which can join each other."""

    def __init__(self, main: UiContext | None) -> None:
        self.main = main
        self.ambient = AsyncLocal(SYNCHRONIZATION_CONTEXT)
        self.blocked: list[Thread] = []

    @property
    def is_on_main_thread(self) -> bool:
        return self.main is not None and self.main.has_access()

    @property
    def current(self) -> Joinable | None:
        """The unfinished task that the running code is part of."""
        joinable: Joinable | None = current_thread().flow.values.get(self.ambient)
        return None if joinable is None or joinable.is_completed else joinable

    def wake_blocked(self) -> None:
        """Wakes the blocked tasks that now have work to run."""
        current_world().note(self)
        for thread in self.blocked:
            if thread.locals[self].has_work:
                thread.wake()

    def post_to_main(self, work: Work, reason: str, joinable: Joinable | None) -> Message:
        assert self.main, "only a family with a main thread has its context"
        if joinable is None or joinable.is_completed:
            joinable = self.current
        message = Message(work, lambda: self.context_of(joinable))
        self.main.enqueue(message, reason)
        if joinable:
            joinable.for_main.append(message)
            self.wake_blocked()
        return message

    def context_of(self, joinable: Joinable | None) -> SynchronizationContext | None:
        """The context under which the task's code runs on the current thread."""
        if self.is_on_main_thread:
            return joinable.main_context if joinable else self._loose_context
        return joinable.own_context if joinable and not joinable.is_completed else None

    @cached_property
    def _loose_context(self) -> _MainContext:
        return _MainContext(self, None)


class Message(Work):
    """Work that is in two queues, and runs once."""

    def __init__(self, work: Work, context: Callable[[], SynchronizationContext | None]) -> None:
        self._work, self._context = work, context
        self.kind, self.name, self.place = work.kind, work.name, work.place
        self.is_taken = False

    def enter_queue(self, queue: Waitable, reason: str) -> None:
        self._work.enter_queue(queue, reason)

    def run_from_queue(self) -> None:
        thread = current_thread()
        thread.touch(self)
        if self.is_taken:
            return
        self.is_taken = True
        outer = thread.call, thread.task, thread.context
        thread.call, thread.task, thread.context = None, None, self._context()
        try:
            self._work.run_from_queue()
        finally:
            thread.call, thread.task, thread.context = outer


class Joinable:
    """One call of `Run` or `RunAsync`."""

    task: Task
    is_completed = False

    def __init__(self, family: Family, is_blocking: bool) -> None:
        self.family = family
        self.joined: list[Joinable] = []
        self.for_main: deque[Message] = deque()
        self.for_own_thread: deque[Message] = deque()
        self._is_on_main = family.is_on_main_thread
        self.own_context = _OwnContext(self) if is_blocking and not self._is_on_main else None
        """Off the main thread, `Run` has its awaits resume on the thread that it blocks."""

    @cached_property
    def main_context(self) -> _MainContext:
        return _MainContext(self.family, self)

    def start(self, work: Callable[[], Task], task_type: Type) -> None:
        family, thread = self.family, current_thread()
        self.be_joined()
        outer, parent = thread.context, thread.flow.values.get(family.ambient)
        thread.context = family.context_of(self)
        thread.switch_flow(thread.flow.with_value(family.ambient, self))
        with Catching() as caught:
            self.task = work()
        if caught.exception:
            self.task = from_exception(task_type, caught.exception, "the work")
        thread.context = outer
        thread.switch_flow(thread.flow.with_value(family.ambient, parent))
        self.task.add_first(Notice(lambda: setattr(self, "is_completed", True)))

    def be_joined(self) -> Callable[[], None]:
        """Has the task of the running code join this one. Returns a function that undoes that."""
        current = None if self.is_completed else self.family.current
        if current:
            current.joined.append(self)
            self.family.wake_blocked()
        return lambda: current.joined.remove(self) if current and self in current.joined else None

    def block(self, how: str) -> Value:
        """Runs its work on this thread until it has ended, and gives its result."""
        thread, task = current_thread(), self.task
        thread.touch(task, is_write=False)
        task.record_wait(how)
        while not task.is_completed:
            thread.touch(self.family)
            if message := self._next_message():
                self._run(message)
            elif not task.is_completed:
                self._sleep(how)
            task.note_read()
        for left in self.for_own_thread:
            if not left.is_taken:
                thread.world.pool.enqueue(left, f"queued: {how} has returned")
        return task.get_result()

    @property
    def has_work(self) -> bool:
        return self._next_message() is not None

    def _next_message(self) -> Message | None:
        for each in self._reach():
            queue = each.for_main if self._is_on_main else each.for_own_thread
            while queue and queue[0].is_taken:
                queue.popleft()
            if queue:
                return queue[0]
        return None

    def _reach(self) -> Iterator[Joinable]:
        """This task and all that it has joined. A task that has ended no longer lends its joins."""
        reached, seen = [self], {self}
        for each in reached:
            yield each
            each.joined = [other for other in each.joined if not other.is_completed or other.for_main]
            following = [] if each.is_completed else [other for other in each.joined if other not in seen]
            seen.update(following)
            reached += following

    def _run(self, message: Message) -> None:
        thread = current_thread()
        thread.give_way()
        thread.run_item(message)

    def _sleep(self, how: str) -> None:
        thread, family = current_thread(), self.family
        thread.locals[family] = self
        family.blocked.append(thread)
        try:
            self.task.block_cooperatively(how)
        finally:
            family.blocked.remove(thread)


class _MainContext(SynchronizationContext):
    def __init__(self, family: Family, joinable: Joinable | None) -> None:
        assert family.main, "only a family with a main thread has its context"
        super().__init__(_CONTEXT_TYPE, family.main.name)
        self._family, self._joinable, self._main = family, joinable, family.main
        self._subject = family.main.subject

    def enqueue(self, work: Work, reason: str) -> None:
        self._family.post_to_main(work, reason, self._joinable)

    def has_access(self) -> bool:
        return self._main.has_access()

    def invoke(self, action: Callable[[], Value], how: str) -> Value:
        return self._main.invoke(action, how)

    def operation_started(self, operation: Waitable) -> None:
        self._main.operation_started(operation)

    def operation_completed(self, operation: Waitable) -> None:
        self._main.operation_completed(operation)


class _OwnContext(SynchronizationContext):
    def __init__(self, joinable: Joinable) -> None:
        super().__init__(_CONTEXT_TYPE, "the context of JoinableTaskFactory.Run")
        self._joinable, self._thread = joinable, current_thread()

    def enqueue(self, work: Work, reason: str) -> None:
        joinable = self._joinable
        current_thread().touch(joinable.family)
        if joinable.is_completed:
            super().enqueue(work, reason)
            return
        work.enter_queue(self, reason)
        joinable.for_own_thread.append(Message(work, lambda: joinable.family.context_of(joinable)))
        joinable.family.wake_blocked()

    def waits_for(self) -> tuple[Waitable]:
        return (self._thread,)

    def describe(self) -> str:
        return f"runs its queue only on {self._thread.name}"

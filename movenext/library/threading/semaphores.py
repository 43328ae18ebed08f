"""`SemaphoreSlim`, which has no owner, and which both threads and tasks can wait for."""

from collections import OrderedDict

from movenext.library.declaration import declare
from movenext.library.system.arguments import out_of_range
from movenext.library.threading.timeouts import timeout_and_token, waits
from movenext.library.threading.waiting import Primitive, Waiters
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.tasks import RUN_CONTINUATIONS_ASYNCHRONOUSLY, Notice, Task, from_canceled, from_result, task_type
from movenext.runtime.timers import Timer
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import INFINITE, Waitable
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import ARGUMENT_OUT_OF_RANGE, SEMAPHORE_FULL, thrown
from movenext.values.objects import Value

_TASK = task_type(core.BOOL)
_NAME = "SemaphoreSlim.WaitAsync"
_NO_MAXIMUM = core.INTEGER_RANGES[core.INT][-1]

semaphore = declare(THREADING, "class SemaphoreSlim : IDisposable")


class SemaphoreSlim(Primitive):
    def __init__(self, type: Type, count: int, maximum: int = _NO_MAXIMUM) -> None:
        if not 0 <= count <= maximum:
            message = "The initialCount argument must be non-negative and less than or equal to the maximumCount."
            raise thrown(ARGUMENT_OUT_OF_RANGE, message, ParamName="initialCount", ActualValue=count)
        if maximum < 1:
            raise out_of_range(
                "maxCount",
                "The maximumCount argument must be a positive number. "
                "If a maximum is not required, use the constructor without a maxCount parameter.",
            )
        super().__init__(type, "semaphore", "semaphore")
        self.count = count
        self._maximum = maximum
        self._threads = Waiters()
        self._blocked = 0
        """Threads inside `Wait`, including any that have been woken and have yet to take their permit."""
        self._tasks: OrderedDict[Task, Waitable] = OrderedDict()
        """Oldest first, each with whoever will hold its permit."""

    def wait(self, timeout: int, token: CancellationToken) -> bool:
        thread = self.use()
        token.throw_if_canceled()
        if self._tasks:
            return bool(self.wait_async(timeout, token).get_result("SemaphoreSlim.Wait"))
        self._blocked += 1
        try:
            has_permit = self._threads.wait_until(lambda: self.count, self, "SemaphoreSlim.Wait", timeout, token)
        finally:
            self._blocked -= 1
        if has_permit:
            self.count -= 1
            self.record_acquired(thread.actor)
        return has_permit

    def wait_async(self, timeout: int = INFINITE, token: CancellationToken = NO_TOKEN) -> Task:
        actor = self.use().actor
        if token.is_canceled:
            return from_canceled(_TASK, token, _NAME)
        if self.count:
            self.count -= 1
            self.record_acquired(actor)
            return from_result(_TASK, True, _NAME)
        if timeout == 0:
            return from_result(_TASK, False, _NAME)
        task = Task(_TASK, "library", _NAME, (self,), token)
        task.options |= RUN_CONTINUATIONS_ASYNCHRONOUSLY
        self._tasks[task] = actor
        task.add(Notice(lambda: self._tasks.pop(task, None)))
        if token:
            task.add(Notice(token.register(lambda: task.set_canceled(token, token.exception())).unregister))
        if timeout > 0:
            timer = Timer(f"the timeout of {_NAME}({timeout})", lambda: task.set_result(False), task)
            task.inputs = (self, timer)
            task.add(Notice(timer.stop))
            timer.start(timeout)
        return task

    def release(self, permits: int = 1) -> int:
        """Blocked threads are only woken, and can be overtaken. A waiting task is handed its permit."""
        thread, previous = self.use(), self.count
        if permits < 1:
            raise out_of_range("releaseCount", "The releaseCount argument must be greater than zero.")
        if previous + permits > self._maximum:
            raise thrown(SEMAPHORE_FULL)
        self.count += permits
        self.record_returned(thread.actor, permits)
        for _ in range(min(permits, len(self._threads))):
            self._threads.wake_one()
        while self._tasks and self.count > self._blocked:
            task, holder = self._tasks.popitem(last=False)
            self.count -= 1
            self.record_acquired(holder, task.place)
            task.set_result(True)
            thread.world.note(self)
        return previous


semaphore.member("SemaphoreSlim(int initialCount)", "SemaphoreSlim(int initialCount, int maxCount)")(SemaphoreSlim)
semaphore.member("int Release()", "int Release(int releaseCount)")(SemaphoreSlim.release)
semaphore.member("void Dispose()")(SemaphoreSlim.dispose)


@semaphore.member(*waits("Wait"))
def wait(gate: SemaphoreSlim, *limits: Value) -> bool:
    return gate.wait(*timeout_and_token(*limits))


@semaphore.member(*waits("WaitAsync", "Task", "Task<bool>"))
def wait_async(gate: SemaphoreSlim, *limits: Value) -> Task:
    return gate.wait_async(*timeout_and_token(*limits))


@semaphore.member("int CurrentCount { get; }")
def current_count(gate: SemaphoreSlim) -> int:
    gate.look()
    return gate.count

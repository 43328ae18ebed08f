"""`ThreadPool`."""

from collections.abc import Callable
from functools import partial

from movenext.library.declaration import declare, declare_delegate
from movenext.library.system.arguments import require
from movenext.library.threading.registered_waits import RegisteredWait
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import Callback, current_thread, current_world
from movenext.values.dispatch import call
from movenext.values.numbers import Long
from movenext.values.objects import Delegate, Reference, Value

_MIN_IO_THREADS, _MAX_IO_THREADS = 1, 1000
"""What .NET reports, although it no longer has threads of that kind."""

WAIT_CALLBACK = declare_delegate(THREADING, "WaitCallback", "void", "object state").type
declare(THREADING, "interface IThreadPoolWorkItem").abstract("void Execute()")
pool = declare(THREADING, "static class ThreadPool")


def _queuer(name: str, flows: bool) -> Callable[..., bool]:
    def queue(callback: Delegate, state: Value = None, prefers_local: bool = False) -> bool:
        require(callback, "callBack")
        thread = current_thread()
        work = Callback(
            f"the callback of {name}", lambda: callback.invoke(state), thread.capture_flow() if flows else None
        )
        thread.world.pool.enqueue(
            work, f"queued: {name} asked for a pool thread", "local" if prefers_local else "global"
        )
        return True

    return queue


for method, is_flowing in (("QueueUserWorkItem", True), ("UnsafeQueueUserWorkItem", False)):
    pool.member(
        f"static bool {method}(WaitCallback callBack)",
        f"static bool {method}(WaitCallback callBack, object state)",
        f"static bool {method}<TState>(Action<TState> callBack, TState state, bool preferLocal)",
    )(_queuer(method, is_flowing))


@pool.member("static bool UnsafeQueueUserWorkItem(IThreadPoolWorkItem callBack, bool preferLocal)")
def queue_item(item: Value, prefers_local: bool) -> bool:
    require(item, "callBack")
    execute = Delegate(WAIT_CALLBACK, lambda _: call(item, "Execute"))
    return _queuer("UnsafeQueueUserWorkItem", flows=False)(execute, None, prefers_local)


def _registrations(name: str) -> list[str]:
    start = f"static RegisteredWaitHandle {name}(WaitHandle waitObject, WaitOrTimerCallback callBack, object state"
    timeouts = ("int millisecondsTimeOutInterval", "long millisecondsTimeOutInterval", "TimeSpan timeout")
    return [f"{start}, {timeout}, bool executeOnlyOnce)" for timeout in timeouts]


@pool.member(*_registrations("RegisterWaitForSingleObject"))
def register_wait(*arguments: Value) -> RegisteredWait:
    return RegisteredWait(current_thread().capture_flow(), *arguments)


pool.member(*_registrations("UnsafeRegisterWaitForSingleObject"))(partial(RegisteredWait, None))


@pool.member("static bool SetMinThreads(int workerThreads, int completionPortThreads)")
def set_minimum(workers: int, io_threads: int) -> bool:
    return io_threads >= 0 and current_world().pool.injection.set_minimum(workers)


@pool.member("static bool SetMaxThreads(int workerThreads, int completionPortThreads)")
def set_maximum(workers: int, io_threads: int) -> bool:
    return io_threads > 0 and current_world().pool.injection.set_maximum(workers)


@pool.member("static void GetMinThreads(out int workerThreads, out int completionPortThreads)")
def get_minimum(workers: Reference, io_threads: Reference) -> None:
    workers.set(current_world().pool.injection.minimum)
    io_threads.set(_MIN_IO_THREADS)


@pool.member("static void GetMaxThreads(out int workerThreads, out int completionPortThreads)")
def get_maximum(workers: Reference, io_threads: Reference) -> None:
    workers.set(current_world().pool.injection.maximum)
    io_threads.set(_MAX_IO_THREADS)


@pool.member("static void GetAvailableThreads(out int workerThreads, out int completionPortThreads)")
def get_available(workers: Reference, io_threads: Reference) -> None:
    threads = current_world().pool
    workers.set(max(0, threads.injection.maximum - threads.active))
    io_threads.set(_MAX_IO_THREADS)


@pool.member("static int ThreadCount { get; }")
def thread_count() -> int:
    return len(current_world().pool.workers)


@pool.member("static long PendingWorkItemCount { get; }")
def pending_count() -> Long:
    return Long(current_world().pool.queued)


@pool.member("static long CompletedWorkItemCount { get; }")
def completed_count() -> Long:
    return Long(current_world().pool.completed)

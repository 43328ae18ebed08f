"""How the host starts and stops a service. One that has nothing to do has not hung."""

from itertools import count

from movenext.frameworks.lifecycles import Methods
from movenext.frameworks.rules import record_broken
from movenext.frameworks.running import as_task
from movenext.library.standins.values import current_request, disclose
from movenext.library.threading.semaphores import SemaphoreSlim
from movenext.runtime.cancellation import CancellationSource
from movenext.runtime.operations import start_io
from movenext.runtime.routines import Routine, run_async
from movenext.runtime.tasks import COMPLETED, Task
from movenext.runtime.waitable import INFINITE, Callback, Waitable, current_world
from movenext.semantics import core
from movenext.trace.subjects import Rule
from movenext.values.objects import Value

_LIFETIME = 1_000
_SHUTDOWN_TIMEOUT = 30_000
_TURNS_OF_AN_ENDLESS_START = 50
_NEVER_STARTS = Rule(
    "never-completed",
    "the application never starts, because {what} does not return.",
    "The host awaits {what} before it starts anything else, and a normal start never cancels its token.",
    "Move the loop to the ExecuteAsync of a BackgroundService.",
)


def start_and_stop(methods: Methods) -> Task:
    request, turns = current_request(), count(1)

    def give_up_in_the_end() -> None:
        if next(turns) == _TURNS_OF_AN_ENDLESS_START:
            record_broken(_NEVER_STARTS, "StartAsync")
            current_world().give_up()

    def live() -> Routine:
        request.on_unstoppable_turn = give_up_in_the_end
        yield _task_of(methods.call("StartAsync", CancellationSource().token))
        request.on_unstoppable_turn = None
        if "StopAsync" in methods.names:
            disclose("StopAsync", f"is called {_LIFETIME} ms after the start")
            yield start_io(core.TASK, "the running application", _LIFETIME, lambda: None)
            patience = CancellationSource()
            patience.cancel_after(_SHUTDOWN_TIMEOUT)
            yield _task_of(methods.call("StopAsync", patience.token))
            patience.cancel_after(INFINITE)

    return run_async(core.TASK, "the host", live())


def execute(methods: Methods) -> Task:
    """Runs `ExecuteAsync`. Since .NET 10 it begins on the pool, so that blocking in it does not hold up the start."""
    queued = Task(core.TASK, "library", "the start of the service", (current_world().pool,))

    def live() -> Routine:
        yield queued
        yield _task_of(methods.call("ExecuteAsync"))

    running = run_async(core.TASK, "the host", live())
    current_world().pool.enqueue(
        Callback("ExecuteAsync", queued.set_result), "queued: the host starts a service on the pool"
    )
    return running


def _task_of(result: Value) -> Task:
    return task if isinstance(task := as_task(result), Task) else COMPLETED


def is_idle(service: str) -> bool:
    """Whether all that keeps the run alive is waits for more work, and a token would end at least one."""
    ends: list[Waitable] = []
    pending = [(root, frozenset[Waitable]()) for root in current_world().roots]
    while pending:
        node, path = pending.pop()
        if _brings_work(node) or isinstance(node, CancellationSource):
            ends.append(node)
        elif node in path or not node.waits_for():
            return False
        else:
            pending += [(each, path | {node}) for each in node.waits_for()]
    if {_brings_work(each) for each in ends} != {True, False}:
        return False
    disclose(service, "is a service, so the run ends when it only waits for more work")
    return True


def _brings_work(node: Waitable) -> bool:
    """Whether the wait is for more work: on an empty queue, or a semaphore that counts items."""
    return node.is_signal if isinstance(node, SemaphoreSlim) else node.describe().startswith("is empty")

"""`AsyncContext`, which runs all continuations on the calling thread."""

from movenext.library.declaration import declare
from movenext.runtime.contexts import UiContext
from movenext.runtime.tasks import COMPLETED, Notice, Task
from movenext.runtime.types import SYNCHRONIZATION_CONTEXT, subclass
from movenext.runtime.waitable import current_thread
from movenext.values.objects import Delegate, Value

_CONTEXT_TYPE = subclass(SYNCHRONIZATION_CONTEXT, "AsyncContextSynchronizationContext")
async_context = declare("Nito.AsyncEx", "sealed class AsyncContext")


@async_context.member(
    "static void Run(Action action)",
    "static T Run<T>(Func<T> action)",
    "static void Run(Func<Task> action)",
    "static T Run<T>(Func<Task<T>> action)",
)
def run(action: Delegate) -> Value:
    """Returns once the work and every async void call that it made have ended."""
    thread = current_thread()
    loop = UiContext(thread, _CONTEXT_TYPE, "the AsyncContext")
    outer, thread.context = thread.context, loop
    try:
        with loop.running():
            result = action.invoke()
            task = result if isinstance(result, Task) else COMPLETED
            loop.operation_started(task)
            task.add(Notice(lambda: loop.operation_completed(task)))
            loop.run_until(lambda: not (loop.operations or loop.backlog), loop)
    finally:
        thread.context = outer
    return task.get_result() if isinstance(result, Task) else result

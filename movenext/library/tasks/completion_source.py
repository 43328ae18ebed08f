"""`TaskCompletionSource`, with and without a result."""

from collections.abc import Callable
from functools import partial

from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import invalid, out_of_range, require
from movenext.library.tasks.overloads import overloads
from movenext.runtime import current_thread
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.tasks import ATTACHED_TO_PARENT, RUN_CONTINUATIONS_ASYNCHRONOUSLY, Task, task_type
from movenext.runtime.types import TASKS
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, ExceptionObject, thrown
from movenext.values.objects import Object, Value
from movenext.values.sequences import collect


class CompletionSource(Object):
    def __init__(self, types: tuple[Type, ...], type: Type, state: Value = None, creation: int = 0) -> None:
        if creation & ~(ATTACHED_TO_PARENT | RUN_CONTINUATIONS_ASYNCHRONOUSLY):
            raise out_of_range("creationOptions")
        self.type = type
        self.task = Task(task_type(*types), "source", "the task of a TaskCompletionSource")
        self.task.options, self.task.state = int(creation), state
        if creation & ATTACHED_TO_PARENT and (parent := current_thread().task):
            parent.adopt(self.task)

    def set_result(self, result: Value = None) -> bool:
        return self.task.set_result(result)

    def set_exception(self, exception: ExceptionObject) -> bool:
        require(exception, "exception")
        return self.task.set_exceptions([exception])

    def set_exceptions(self, sequence: Value) -> bool:
        require(sequence, "exceptions")
        if not (exceptions := collect(sequence)):
            raise invalid("The exceptions collection was empty.", "exceptions")
        return self.task.set_exceptions(exceptions)

    def set_canceled(self, token: CancellationToken = NO_TOKEN) -> bool:
        return self.task.set_canceled(token)

    def set_from_task(self, completed: Task) -> bool:
        require(completed, "completedTask")
        completed.note_read()
        if not completed.is_completed:
            raise invalid("The provided task must have already completed.", "completedTask")
        return self.task.set_from(completed)


def _insisting(attempt: Callable[..., bool], *arguments: Value) -> None:
    if not attempt(*arguments):
        message = "An attempt was made to transition a task to a final state when it had already completed."
        raise thrown(INVALID_OPERATION, message)


def _declare(source: LibraryType, task: str, result: str) -> None:
    overloads(source, "TaskCompletionSource(", "", "state", "creation", "state creation", types=True)(CompletionSource)
    source.member(f"{task} Task {{ get; }}")(lambda self: self.task)
    attempts: dict[str, Callable[..., bool]] = {
        f"SetResult({result})": CompletionSource.set_result,
        "SetException(Exception exception)": CompletionSource.set_exception,
        "SetException(IEnumerable<Exception> exceptions)": CompletionSource.set_exceptions,
        "SetCanceled()": CompletionSource.set_canceled,
        "SetCanceled(CancellationToken cancellationToken)": CompletionSource.set_canceled,
        f"SetFromTask({task} completedTask)": CompletionSource.set_from_task,
    }
    for signature, attempt in attempts.items():
        source.member(f"bool Try{signature}")(attempt)
        source.member(f"void {signature}")(partial(_insisting, attempt))


_declare(declare(TASKS, "class TaskCompletionSource"), "Task", "")
_declare(declare(TASKS, "class TaskCompletionSource<TResult>"), "Task<TResult>", "TResult result")

"""ValueTask, which holds a result, a task or a source that can be used once, and such sources."""

from __future__ import annotations

from collections.abc import Sequence

from movenext.runtime.awaiters import CONTINUE_ON_CAPTURED_CONTEXT, Awaiter, Target, TaskAwaiter, run_inline, send_to
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.rendering import Rendered, render
from movenext.runtime.schedulers import current_scheduler
from movenext.runtime.tasks import COMPLETED, Status, Task, from_result, task_type
from movenext.runtime.types import VALUE_TASK, VALUE_TASK_OF
from movenext.runtime.waitable import Callback, Waitable, Work, current_thread, current_world, note_resources, span_of
from movenext.semantics.hierarchy import is_subtype
from movenext.semantics.types import NamedType, Type
from movenext.trace import events
from movenext.values.exceptions import INVALID_OPERATION, OPERATION_CANCELED, Catching, ExceptionObject, Thrown, thrown
from movenext.values.objects import Object, Value, copied
from movenext.values.strand import Site


def value_task_type(result: Type | None = None) -> NamedType:
    return VALUE_TASK if result is None else VALUE_TASK_OF.of(result)


def is_cancellation(exception: ExceptionObject) -> bool:
    return is_subtype(exception.type, OPERATION_CANCELED)


def token_of(cancellation: ExceptionObject) -> CancellationToken:
    return cancellation.details.get("CancellationToken") or NO_TOKEN


def fail(task: Task, exception: ExceptionObject) -> None:
    """Ends `task` with an exception as an async method does, so that an OperationCanceledException cancels it."""
    if is_cancellation(exception):
        task.set_canceled(token_of(exception), exception)
    else:
        task.set_exceptions([exception])


def misuse(rule: str, what: str, earlier: Site | None = None, message: str | None = None) -> Thrown:
    thread = current_thread()
    if thread.is_tracing:
        thread.emit(events.Misused, rule, what, span_of(earlier))
    return thrown(INVALID_OPERATION, message)


class Source(Waitable):
    """One operation of an `IValueTaskSource`."""

    kind = "source"

    def status(self) -> Status:
        raise NotImplementedError

    def get_result(self) -> Value:
        raise NotImplementedError

    def on_completed(self, work: Work, target: Target) -> None:
        raise NotImplementedError


class ValueTask(Object, Rendered):
    """A `ValueTask`. With no `backing` task or source, it has succeeded with `result`."""

    type: NamedType
    is_preserved = False
    _consumed_at: Site | None = None

    def __init__(self, type: NamedType, result: Value = None, backing: Task | Source | None = None) -> None:
        self.type = type
        self.result = result
        self.backing = backing

    def status(self) -> Status:
        if self.backing is None:
            return "RanToCompletion"
        current_thread().touch(self.backing, is_write=False)
        return self.backing.status if isinstance(self.backing, Task) else self.backing.status()

    def is_completed(self) -> bool:
        return self.status() in ("RanToCompletion", "Faulted", "Canceled")

    def get_result(self, how: str = ".GetResult()") -> Value:
        self.consume()
        if self.backing is None:
            return copied(self.result)
        if isinstance(self.backing, Task):
            return self.backing.get_result(how)
        return self.backing.get_result()

    def consume(self) -> None:
        thread = current_thread()
        if thread.is_tracing and not self.is_preserved:
            if self._consumed_at:
                thread.emit(events.Misused, "valuetask-reused", "a ValueTask", self._consumed_at.span)
            self._consumed_at = thread.site

    def share(self) -> None:
        """Allows it to be awaited again, as when it is cached in a field.

        That is safe if it has finished and has no source.
        """
        if self.backing is None or (isinstance(self.backing, Task) and self.backing.is_completed):
            self.is_preserved = True

    def as_task(self) -> Task:
        backing = self.backing
        if isinstance(backing, Task):
            return backing
        type = task_type(self.type.arguments[0] if self.type.arguments else None)
        if backing is None:
            return from_result(type, self.result, "AsTask") if self.type.arguments else COMPLETED
        task = Task(type, "library", backing.name, (backing,))

        def finish() -> None:
            with Catching() as caught:
                result = backing.get_result()
            fail(task, caught.exception) if caught.exception else task.set_result(result)

        finish() if self.is_completed() else backing.on_completed(Callback("the hook of AsTask", finish), None)
        return task

    def render(self) -> str:
        return f"ValueTask of {self.backing.name if self.backing else render(self.result)}"


class ValueTaskAwaiter(Awaiter):
    def __init__(self, type: Type, value_task: ValueTask, options: int = CONTINUE_ON_CAPTURED_CONTEXT) -> None:
        self.type = type
        self.value_task = value_task
        self.awaited = value_task.backing
        self.options = options

    def is_completed(self) -> bool:
        return self.value_task.is_completed()

    def get_result(self) -> Value:
        return self.value_task.get_result()

    def on_completed(self, work: Work, target: Target) -> None:
        backing = self.value_task.backing or COMPLETED
        if isinstance(backing, Task):
            TaskAwaiter(self.type, backing).on_completed(work, target)
        else:
            backing.on_completed(work, target)


class Promise(Source):
    """A source for one result and one awaiter, as a channel's read or an async iterator's step has."""

    _status: Status = "WaitingForActivation"
    _result: Value = None
    _exception: ExceptionObject | None = None
    _waiter: tuple[Work, Target] | None = None
    is_reusable = False
    """Whether the result may be read twice."""
    is_spent = False

    def __init__(self, name: str, inputs: Sequence[Waitable] = (), is_asynchronous: bool = True) -> None:
        """Unless `is_asynchronous`, the awaiter may run inside `set_result`."""
        self.name = name
        self.inputs = inputs
        self.is_asynchronous = is_asynchronous
        self.place = current_thread().site

    @property
    def is_completed(self) -> bool:
        return self._status != "WaitingForActivation"

    def value_task(self, result_type: Type | None) -> ValueTask:
        return ValueTask(value_task_type(result_type), None, self)

    def set_result(self, result: Value = None) -> bool:
        return self._complete("RanToCompletion", result, None)

    def set_exception(self, exception: ExceptionObject) -> bool:
        return self._complete("Canceled" if is_cancellation(exception) else "Faulted", None, exception)

    def _complete(self, status: Status, result: Value, exception: ExceptionObject | None) -> bool:
        if (world := current_world()).chooser:
            world.note(self)
            note_resources(self.inputs)
        if self.is_completed:
            return False
        self._status, self._result, self._exception = status, result, exception
        if self._waiter:
            self._signal(*self._waiter, self.is_asynchronous)
        return True

    def _signal(self, work: Work, target: Target, is_asynchronous: bool) -> None:
        thread = current_thread()
        if not is_asynchronous and self._may_inline_on(target):
            run_inline(work, f"inline: {self.name} signals its awaiter directly")
        elif target:
            send_to(target, work)
        else:
            thread.world.pool.enqueue(work, f"queued: {self.name} never resumes its awaiter inline")

    def _may_inline_on(self, target: Target) -> bool:
        return target in (None, current_thread().context, current_scheduler())

    def status(self) -> Status:
        self._refuse_if_spent()
        return self._status

    def get_result(self) -> Value:
        current_world().note(self)
        self._refuse_if_spent()
        if not self.is_completed:
            raise self._misuse("valuetask-pending", "The asynchronous operation has not completed.")
        self.is_spent = not self.is_reusable
        if self._exception:
            raise Thrown(self._exception)
        return copied(self._result)

    def on_completed(self, work: Work, target: Target) -> None:
        current_world().note(self)
        self._refuse_if_spent()
        if self._waiter and not self.is_completed:
            raise self._misuse("valuetask-reused", "Another continuation was already registered.")
        self._waiter = (work, target)
        if self.is_completed:
            self._signal(work, target, is_asynchronous=True)

    def _refuse_if_spent(self) -> None:
        if self.is_spent:
            message = "The result of the operation was already consumed and may not be used again."
            raise self._misuse("valuetask-reused", message)

    def _misuse(self, rule: str, message: str) -> Thrown:
        return misuse(rule, self.name, self.place, message)

    def waits_for(self) -> Sequence[Waitable]:
        return self.inputs

    def describe(self) -> str:
        return "has not finished" if self.inputs else "is never completed"

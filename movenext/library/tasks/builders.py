"""The method builders, through which a state machine starts, suspends and ends."""

from typing import Self

from movenext.library import catalog
from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import require
from movenext.library.tasks.awaiters import COMPILER_SERVICES
from movenext.runtime import current_thread
from movenext.runtime.awaiters import Awaiter, TaskAwaiter, YieldAwaiter
from movenext.runtime.calls import AsyncCall, ModelCall
from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.rendering import Rendered
from movenext.runtime.tasks import Status, Task, from_result, task_type
from movenext.runtime.threads import Thread
from movenext.runtime.valuetasks import ValueTask, fail, misuse, value_task_type
from movenext.runtime.waitable import Callback
from movenext.semantics.types import NamedType
from movenext.trace.subjects import CallKind, TaskKind
from movenext.values.dispatch import call as virtual_call
from movenext.values.exceptions import INVALID_OPERATION, Catching, ExceptionObject, Thrown, thrown
from movenext.values.objects import Delegate, Reference, Struct, Value

declare(COMPILER_SERVICES, "interface IAsyncStateMachine").abstract(
    "void MoveNext()", "void SetStateMachine(IAsyncStateMachine stateMachine)"
)

_MACHINE = "<TStateMachine>(ref TStateMachine stateMachine)"
_AWAITER_AND_MACHINE = "<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)"

_NEVER_THROW = (TaskAwaiter, YieldAwaiter)
"""The awaiters whose `OnCompleted` cannot throw, unless they have captured a context or scheduler of the user's."""


class Builder(Struct, Rendered):
    type: NamedType
    call: AsyncCall | None = None
    task: Task | None = None
    finished: ValueTask | None = None
    """What an `async ValueTask` method that never suspended returns."""
    context: SynchronizationContext | None = None
    """The context that an `async void` method started on."""

    def __init__(self, type: NamedType, kind: CallKind) -> None:
        self.type = type
        self.kind = kind

    def copy(self) -> Self:
        twin = type(self)(self.type, self.kind)
        twin.call, twin.task, twin.finished, twin.context = self.call, self.task, self.finished, self.context
        return twin

    def render(self) -> str:
        return self.task.render() if self.task else "no task"

    def ensure_task(self) -> Task:
        if self.task is None:
            call = self.call
            name, inputs = (f"the task of {call.name}", (call,)) if call else ("a builder's task", ())
            origin: TaskKind = "async"
            if isinstance(call, ModelCall):
                origin, name = "library", call.name
            self.task = Task(task_type(*self.type.arguments), origin, name, inputs)
            if call:
                call.task = self.task
        return self.task

    def attach(self, machine: Reference, thread: Thread) -> AsyncCall:
        instance = machine.get()
        require(instance, "stateMachine")
        call = self.call = (ModelCall if instance.type.definition.model else AsyncCall)(instance, self.kind, thread)
        if self.task:
            call.task, self.task.inputs = self.task, (call,)
        return call


def _start(self: Builder, machine: Reference) -> None:
    thread = current_thread()
    self.attach(machine, thread).start(thread)


def _suspend(self: Builder, awaiter_place: Reference, machine: Reference, hook: str = "UnsafeOnCompleted") -> None:
    thread, awaiter = current_thread(), awaiter_place.get()
    call = self.call or self.attach(machine, thread)
    if not call.is_boxed:
        if self.kind in ("task", "valuetask"):
            self.ensure_task()
        call.box(thread)
    target = call.suspend(thread, awaiter)
    if target is None and awaiter.__class__ in _NEVER_THROW:
        awaiter.on_completed(call, None)
        return
    with Catching() as caught:
        if isinstance(awaiter, Awaiter):
            awaiter.on_completed(call, target)
        else:
            virtual_call(awaiter, hook, Delegate(catalog.definition("Action").type, call.run, target=call))
    if caught.exception:
        _throw_async(caught.exception, None, "an awaiter")


def _suspend_safely(self: Builder, awaiter: Reference, machine: Reference) -> None:
    _suspend(self, awaiter, machine, "OnCompleted")


def _throw_async(exception: ExceptionObject, context: SynchronizationContext | None, culprit: str) -> None:
    def rethrow() -> None:
        raise Thrown(exception)

    work, reason = Callback(f"the exception of {culprit}", rethrow), "no task can hold the exception, so it is rethrown"
    if context:
        context.post(work, f"posted: {reason} on {context.name}")
    else:
        current_thread().world.pool.enqueue(work, f"queued: {reason} on the pool")


def _end(self: Builder, exception: ExceptionObject | None = None) -> None:
    if self.task and self.task.is_completed:
        message = "An attempt was made to transition a task to a final state when it had already completed."
        raise thrown(INVALID_OPERATION, message)
    if self.call:
        self.call.end(current_thread(), exception)


def _set_result(self: Builder, result: Value = None) -> None:
    _end(self)
    if self.task:
        self.task.set_result(result)
    elif self.kind == "valuetask":
        self.finished = ValueTask(value_task_type(*self.type.arguments), result)
    else:
        name = f"the task of {self.call.name}" if self.call else "a builder's task"
        self.task = from_result(task_type(*self.type.arguments), result, name)


def _set_exception(self: Builder, exception: ExceptionObject) -> None:
    require(exception, "exception")
    task = self.ensure_task()
    _end(self, exception)
    fail(task, exception)


def _value_task(self: Builder) -> ValueTask:
    return self.finished or ValueTask(value_task_type(*self.type.arguments), None, self.ensure_task())


class _Pooled(ValueTask):
    """A pooled ValueTask. Its box is recycled once the result has been read, and any later use throws."""

    _is_spent = False

    def status(self) -> Status:
        self._refuse_if_spent()
        return super().status()

    def get_result(self, how: str = ".GetResult()") -> Value:
        self._refuse_if_spent()
        self._is_spent = self.is_completed()
        if not self._is_spent:
            raise misuse("valuetask-pending", "a pooled ValueTask")
        return super().get_result(how)

    def _refuse_if_spent(self) -> None:
        if self._is_spent:
            raise misuse("valuetask-reused", "a pooled ValueTask", self._consumed_at)


def _pooled_value_task(self: Builder) -> ValueTask:
    made = _value_task(self)
    return _Pooled(made.type, None, self.task) if self.task and not self.task.is_completed else made


def _start_void(self: Builder, machine: Reference) -> None:
    thread = current_thread()
    call, self.context = self.attach(machine, thread), thread.context
    if self.context:
        self.context.operation_started(call)
    if thread.world.is_fragment:
        thread.world.hold(call)
    call.start(thread)


def _end_void(self: Builder, exception: ExceptionObject | None = None) -> None:
    _end(self, exception)
    if exception:
        _throw_async(exception, self.context, self.call.name if self.call else "an async void method")
    if self.call:
        current_thread().world.release(self.call)
        if self.context:
            self.context.operation_completed(self.call)


def _move_iterator(self: Builder, machine: Reference) -> None:
    if self.call:
        self.call.advance_iterator()
    else:
        _start(self, machine)


def _declare(name: str, kind: CallKind) -> LibraryType:
    builder = declare(COMPILER_SERVICES, f"struct {name}")
    if builder.definition.type_parameters:
        create = builder.member(f"static {name} Create()", f"static {name} default()", types=True)
        create(lambda types: Builder(NamedType(builder.definition, types), kind))
    else:
        builder.member(f"static {name} Create()", f"static {name} default()")(lambda: Builder(builder.type, kind))
    builder.member(f"void AwaitUnsafeOnCompleted{_AWAITER_AND_MACHINE}")(_suspend)
    builder.member(f"void AwaitOnCompleted{_AWAITER_AND_MACHINE}")(_suspend_safely)
    if kind != "iterator":
        builder.member(f"void Start{_MACHINE}")(_start_void if kind == "void" else _start)
        builder.member("void SetException(Exception exception)")(_end_void if kind == "void" else _set_exception)
        builder.member("void SetStateMachine(IAsyncStateMachine stateMachine)")(lambda self, machine: None)
    return builder


for _of, _result in (("", ""), ("<TResult>", "TResult result")):
    _builder = _declare(f"AsyncTaskMethodBuilder{_of}", "task")
    _builder.member(f"Task{_of} Task {{ get; }}")(Builder.ensure_task)
    _builder.member(f"void SetResult({_result})")(_set_result)
    for _prefix, _getter in (("", _value_task), ("Pooling", _pooled_value_task)):
        _builder = _declare(f"{_prefix}AsyncValueTaskMethodBuilder{_of}", "valuetask")
        _builder.member(f"ValueTask{_of} Task {{ get; }}")(_getter)
        _builder.member(f"void SetResult({_result})")(_set_result)

_declare("AsyncVoidMethodBuilder", "void").member("void SetResult()")(_end_void)

_builder = _declare("AsyncIteratorMethodBuilder", "iterator")
_builder.member(f"void MoveNext{_MACHINE}")(_move_iterator)
_builder.member("void Complete()")(_end)

"""The awaiters of tasks, value tasks and `Task.Yield`, and the awaitables that hand them out."""

from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import out_of_range, require
from movenext.runtime import current_thread
from movenext.runtime.awaiters import (
    CONTINUE_ON_CAPTURED_CONTEXT,
    FORCE_YIELDING,
    SUPPRESS_THROWING,
    Awaiter,
    TaskAwaiter,
    YieldAwaiter,
)
from movenext.runtime.calls import AsyncCall
from movenext.runtime.tasks import Task
from movenext.runtime.valuetasks import ValueTask, ValueTaskAwaiter
from movenext.runtime.waitable import Callback
from movenext.semantics.types import NamedType
from movenext.values.objects import Delegate, Object, Value

COMPILER_SERVICES = "System.Runtime.CompilerServices"

declare(COMPILER_SERVICES, "interface INotifyCompletion").abstract("void OnCompleted(Action continuation)")
declare(COMPILER_SERVICES, "interface ICriticalNotifyCompletion : INotifyCompletion").abstract(
    "void UnsafeOnCompleted(Action continuation)"
)


class Awaitable(Object):
    def __init__(self, type: NamedType, awaiter: Awaiter) -> None:
        self.type = type
        self.awaiter = awaiter


def _is_completed(awaiter: Awaiter) -> bool:
    return awaiter.is_completed()


def _get_result(awaiter: Awaiter) -> Value:
    return awaiter.get_result()


def _get_awaiter(awaitable: Awaitable) -> Awaiter:
    return awaitable.awaiter


def _on_completed(awaiter: Awaiter, continuation: Delegate, flows: bool = True) -> None:
    require(continuation, "continuation")
    thread = current_thread()
    if isinstance(call := continuation.target, AsyncCall):
        # A user's awaiter has passed the builder's continuation on.
        call.awaited = awaiter.awaited
        awaiter.on_completed(call, awaiter.capture(thread))
    else:
        callback = Callback(
            "the callback of OnCompleted", continuation.invoke, thread.capture_flow() if flows else None
        )
        awaiter.on_completed(callback, awaiter.capture(thread))


def _unsafe_on_completed(awaiter: Awaiter, continuation: Delegate) -> None:
    _on_completed(awaiter, continuation, flows=False)


def _awaiter(name: str, result: str, awaitable: LibraryType | None = None) -> LibraryType:
    header = f"readonly struct {name} : ICriticalNotifyCompletion"
    awaiter = awaitable.nested(header) if awaitable else declare(COMPILER_SERVICES, header)
    awaiter.member("bool IsCompleted { get; }")(_is_completed)
    awaiter.member(f"{result} GetResult()")(_get_result)
    awaiter.member("void OnCompleted(Action continuation)")(_on_completed)
    awaiter.member("void UnsafeOnCompleted(Action continuation)")(_unsafe_on_completed)
    return awaiter


def _awaitable(name: str, awaiter_name: str, result: str) -> tuple[LibraryType, LibraryType]:
    awaitable = declare(COMPILER_SERVICES, f"readonly struct {name}")
    awaitable.member(f"{name}.{awaiter_name} GetAwaiter()")(_get_awaiter)
    return awaitable, _awaiter(awaiter_name, result, awaitable)


# Each of these is indexed by the number of type arguments.
_TASK = (_awaiter("TaskAwaiter", "void"), _awaiter("TaskAwaiter<TResult>", "TResult"))
_VALUE_TASK = (_awaiter("ValueTaskAwaiter", "void"), _awaiter("ValueTaskAwaiter<TResult>", "TResult"))
_CONFIGURED_TASK = (
    _awaitable("ConfiguredTaskAwaitable", "ConfiguredTaskAwaiter", "void"),
    _awaitable("ConfiguredTaskAwaitable<TResult>", "ConfiguredTaskAwaiter", "TResult"),
)
_CONFIGURED_VALUE_TASK = (
    _awaitable("ConfiguredValueTaskAwaitable", "ConfiguredValueTaskAwaiter", "void"),
    _awaitable("ConfiguredValueTaskAwaitable<TResult>", "ConfiguredValueTaskAwaiter", "TResult"),
)
_yield_awaitable, _yield_awaiter = _awaitable("YieldAwaitable", "YieldAwaiter", "void")

YIELD = Awaitable(_yield_awaitable.type, YieldAwaiter(_yield_awaiter.type))
_yield_awaitable.member("static YieldAwaitable default()")(lambda: YIELD)


def task_awaiter(task: Task) -> Awaiter:
    return TaskAwaiter(_TASK[0].type, task)


def task_of_awaiter(task: Task) -> Awaiter:
    return TaskAwaiter(NamedType(_TASK[1].definition, task.result_types), task)


def configured_task(task: Task, options: int, has_result: bool = False) -> Awaitable:
    if options & ~(CONTINUE_ON_CAPTURED_CONTEXT | SUPPRESS_THROWING | FORCE_YIELDING):
        raise out_of_range("options")
    arguments = task.result_types if has_result else ()
    awaitable, awaiter = _CONFIGURED_TASK[has_result]
    return Awaitable(awaitable.of(*arguments), TaskAwaiter(awaiter.of(*arguments), task, int(options)))


def value_task_awaiter(value_task: ValueTask) -> Awaiter:
    arguments = value_task.type.arguments
    return ValueTaskAwaiter(NamedType(_VALUE_TASK[len(arguments)].definition, arguments), value_task)


def configured_value_task(value_task: ValueTask, captures: bool) -> Awaitable:
    arguments = value_task.type.arguments
    awaitable, awaiter = _CONFIGURED_VALUE_TASK[len(arguments)]
    return Awaitable(awaitable.of(*arguments), ValueTaskAwaiter(awaiter.of(*arguments), value_task, int(captures)))

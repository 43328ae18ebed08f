"""`TaskFactory`, and `Unwrap`, which its async lambdas need."""

from functools import partial

from movenext.library.declaration import declare
from movenext.library.system.arguments import require
from movenext.library.tasks.async_results import declare_from_async
from movenext.library.tasks.combinators import listed
from movenext.library.tasks.overloads import overloads
from movenext.library.tasks.starting import CONTINUATION, Types, delegate_task, follow, with_state
from movenext.runtime import operations
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.schedulers import Scheduler, current_scheduler
from movenext.runtime.tasks import Task, task_type
from movenext.runtime.types import TASKS
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.objects import Delegate, Object, Value

factory = declare(TASKS, "class TaskFactory")
factory_of = declare(TASKS, "class TaskFactory<TResult>")
extensions = declare(TASKS, "static class TaskExtensions")

_START = ("", "token", "creation", "token creation scheduler")
_SETTINGS = ("", "token", "scheduler", "creation continuation", "token creation continuation scheduler")


class Factory(Object):
    def __init__(
        self,
        type: Type,
        token: CancellationToken = NO_TOKEN,
        creation: int = 0,
        continuation: int = 0,
        scheduler: Scheduler | None = None,
    ) -> None:
        self.type = type
        self.token = token
        self.creation = creation
        self.continuation = continuation
        self.scheduler = scheduler


DEFAULT_FACTORY = Factory(factory.type)

declare_from_async(factory, factory_of)
for _owner in (factory, factory_of):
    overloads(_owner, "TaskFactory(", *_SETTINGS)(Factory)
    _owner.member("TaskScheduler Scheduler { get; }")(lambda self: self.scheduler)
    _owner.member("CancellationToken CancellationToken { get; }")(lambda self: self.token)


@overloads(factory, "Task StartNew(Action action", *_START, types=True)
@overloads(factory, "Task StartNew(Action<object> action", *with_state(_START), types=True)
@overloads(factory, "Task<TResult> StartNew<TResult>(Func<TResult> function", *_START, types=True)
@overloads(factory, "Task<TResult> StartNew<TResult>(Func<object, TResult> function", *with_state(_START), types=True)
@overloads(factory_of, "Task<TResult> StartNew(Func<TResult> function", *_START, types=True)
@overloads(factory_of, "Task<TResult> StartNew(Func<object, TResult> function", *with_state(_START), types=True)
def start_new(
    types: Types,
    self: Factory,
    action: Delegate,
    token: CancellationToken | None = None,
    creation: int | None = None,
    scheduler: Scheduler | None = None,
    **state: Value,
) -> Task:
    token, creation = self.token if token is None else token, self.creation if creation is None else creation
    made = delegate_task(task_type(*types), "StartNew", action, token, creation, state)
    made.start(scheduler or self.scheduler or current_scheduler(), "queued: StartNew hands the task to its scheduler")
    return made


def _continue_when(
    name: str,
    has_result: bool,
    types: Types,
    self: Factory,
    sequence: Value,
    action: Delegate,
    token: CancellationToken | None = None,
    continuation: int | None = None,
    scheduler: Scheduler | None = None,
) -> Task:
    require(action, "continuationFunction" if has_result else "continuationAction")
    tasks = listed(sequence)
    gate = (
        operations.when_ended(tasks, name) if name == "ContinueWhenAll" else operations.when_any(tasks, core.TASK, name)
    )

    def invoke() -> Value:
        return action.invoke(gate.result or sequence)

    token = self.token if token is None else token
    options = self.continuation if continuation is None else continuation
    return follow(
        gate, task_type(types[-1] if has_result else None), name, invoke, token, options, scheduler or self.scheduler
    )


for _name, _array in (("ContinueWhenAll", "[]"), ("ContinueWhenAny", "")):
    for _given, _each in (("", "Task"), ("TAntecedentResult", "Task<TAntecedentResult>")):
        _tails = [tail for tail in CONTINUATION if tail != "scheduler"]
        _own, _own_and_result = (f"<{_given}>", f"<{_given}, TResult>") if _given else ("", "<TResult>")
        _action = f"Task {_name}{_own}({_each}[] tasks, Action<{_each}{_array}> continuationAction"
        _function = f"({_each}[] tasks, Func<{_each}{_array}, TResult> continuationFunction"
        overloads(factory, _action, *_tails, types=True)(partial(_continue_when, _name, False))
        overloads(factory, f"Task<TResult> {_name}{_own_and_result}{_function}", *_tails, types=True)(
            partial(_continue_when, _name, True)
        )


@extensions.member(
    "static Task Unwrap(this Task<Task> task)",
    "static Task<TResult> Unwrap<TResult>(this Task<Task<TResult>> task)",
    types=True,
)
def unwrap(types: Types, outer: Task) -> Task:
    require(outer, "task")
    if outer.status == "RanToCompletion" and isinstance(outer.result, Task):
        return outer.result
    return operations.unwrap(task_type(*types), outer)

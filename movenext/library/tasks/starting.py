"""Tasks that run a delegate: the constructors, `Start`, `Run` and `ContinueWith`."""

from collections.abc import Callable
from functools import partial

from movenext.library.system.arguments import out_of_range, require
from movenext.library.tasks.declared import task, task_of
from movenext.library.tasks.overloads import overloads
from movenext.runtime import operations
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.schedulers import NOT_ON, ContinueWith, DelegateTask, Scheduler, current_scheduler
from movenext.runtime.tasks import Task, task_type
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Delegate, Value

Types = tuple[Type, ...]

_NEVER = sum(NOT_ON.values())
_CREATION = ("", "token", "creation", "token creation")
CONTINUATION = ("", "token", "continuation", "scheduler", "token continuation scheduler")


def with_state(tails: tuple[str, ...]) -> list[str]:
    return [f"state {tail}" for tail in tails]


def delegate_task(
    type: Type, name: str, action: Delegate, token: CancellationToken, options: int, state: dict[str, Value]
) -> DelegateTask:
    """`state` holds the argument of that name, in the overloads that have it."""
    require(action, "action" if type == core.TASK else "function")
    made = DelegateTask(type, name, partial(action.invoke, *state.values()), token, int(options))
    made.state = state.get("state")
    return made


@overloads(task, "Task(Action action", *_CREATION)
@overloads(task, "Task(Action<object> action", *with_state(_CREATION))
@overloads(task_of, "Task(Func<TResult> function", *_CREATION)
@overloads(task_of, "Task(Func<object, TResult> function", *with_state(_CREATION))
def create(
    type: Type, action: Delegate, token: CancellationToken = NO_TOKEN, creation: int = 0, **state: Value
) -> Task:
    made = delegate_task(type, "new Task", action, token, creation, state)
    made.watch_token()
    return made


def _unstarted(self: Task, member: str) -> DelegateTask:
    if self.is_completed:
        has_completed = "has completed" if member == "Start" else "has already completed"
        raise thrown(INVALID_OPERATION, f"{member} may not be called on a task that {has_completed}.")
    if not isinstance(self, DelegateTask):
        raise thrown(
            INVALID_OPERATION,
            "Start may not be called on a promise-style task."
            if member == "Start"
            else "RunSynchronously may not be called on a task not bound to a delegate, such as the task returned "
            "from an asynchronous method.",
        )
    if self.origin == "continuation":
        raise thrown(INVALID_OPERATION, f"{member} may not be called on a continuation task.")
    if self.status != "Created":
        raise thrown(INVALID_OPERATION, f"{member} may not be called on a task that was already started.")
    return self


@overloads(task, "void Start(", "", "scheduler")
def start(self: Task, scheduler: Scheduler | None = None) -> None:
    _unstarted(self, "Start").start(scheduler or current_scheduler(), "queued: Start hands the task to its scheduler")


@overloads(task, "void RunSynchronously(", "", "scheduler")
def run_synchronously(self: Task, scheduler: Scheduler | None = None) -> None:
    inline, queued = (
        "inline: RunSynchronously uses the caller's thread",
        "queued: the scheduler would not run it inline",
    )
    _unstarted(self, "RunSynchronously").start_inline(scheduler or current_scheduler(), inline, queued)
    if not self.is_completed:
        self.wait("RunSynchronously")


@overloads(task, "static Task Run(Action action", "", "token", types=True)
@overloads(task, "static Task<TResult> Run<TResult>(Func<TResult> function", "", "token", types=True)
def run(types: Types, action: Delegate, token: CancellationToken = NO_TOKEN) -> Task:
    require(action, "function" if types else "action")
    return operations.run_on_pool(task_type(*types), action.invoke, token)


@overloads(task, "static Task Run(Func<Task> function", "", "token", types=True)
@overloads(task, "static Task<TResult> Run<TResult>(Func<Task<TResult>> function", "", "token", types=True)
def run_and_unwrap(types: Types, function: Delegate, token: CancellationToken = NO_TOKEN) -> Task:
    require(function, "function")
    return operations.run_and_unwrap(task_type(*types), function.invoke, token)


def follow(
    antecedent: Task,
    type: Type,
    name: str,
    action: Callable[[], Value],
    token: CancellationToken,
    options: int,
    scheduler: Scheduler | None,
) -> DelegateTask:
    if options & _NEVER == _NEVER:
        raise out_of_range(
            "continuationOptions", "The specified TaskContinuationOptions excluded all continuation kinds."
        )
    follower = DelegateTask(type, name, action, token, int(options), "continuation", (antecedent,))
    antecedent.add(ContinueWith(follower, scheduler or current_scheduler()))
    return follower


def _continue_with(
    has_result: bool,
    types: Types,
    self: Task,
    action: Delegate,
    token: CancellationToken = NO_TOKEN,
    continuation: int = 0,
    scheduler: Scheduler | None = None,
    **state: Value,
) -> Task:
    require(action, "continuationFunction" if has_result else "continuationAction")
    type, invoke = task_type(types[-1] if has_result else None), partial(action.invoke, self, *state.values())
    follower = follow(self, type, "ContinueWith", invoke, token, continuation, scheduler)
    follower.state = state.get("state")
    return follower


for _owner, _self, _result in ((task, "Task", "TResult"), (task_of, "Task<TResult>", "TNewResult")):
    for _state, _tails in (("", CONTINUATION), (", object", with_state(CONTINUATION))):
        _action = f"Task ContinueWith(Action<{_self}{_state}> continuationAction"
        _function = f"Task<{_result}> ContinueWith<{_result}>(Func<{_self}{_state}, {_result}> continuationFunction"
        overloads(_owner, _action, *_tails, types=True)(partial(_continue_with, False))
        overloads(_owner, _function, *_tails, types=True)(partial(_continue_with, True))


@task.member("static TaskFactory Factory { get; }", types=True)
@task_of.member("static TaskFactory<TResult> Factory { get; }", types=True)
def default_factory(types: Types) -> Value:
    from movenext.library.tasks.factory import DEFAULT_FACTORY, Factory, factory_of

    return Factory(factory_of.of(*types)) if types else DEFAULT_FACTORY

"""`JoinableTaskFactory`, and the types around it."""

from collections.abc import Callable

from movenext.frameworks.vsthreading.joining import Family, Joinable
from movenext.library import catalog
from movenext.library.declaration import declare, declare_enum
from movenext.library.standins.values import leave_gap
from movenext.library.tasks.awaiters import task_awaiter
from movenext.runtime.awaiters import TaskAwaiter
from movenext.runtime.calls import AsyncCall
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken, Registration
from movenext.runtime.contexts import UiContext
from movenext.runtime.operations import wait_async
from movenext.runtime.tasks import Notice, Task, task_type
from movenext.runtime.waitable import INFINITE, Callback, current_thread, current_world
from movenext.semantics.types import Type
from movenext.values.exceptions import NULL_REFERENCE, thrown
from movenext.values.objects import Delegate, Object, Value

_NAMESPACE = "Microsoft.VisualStudio.Threading"
_TOKEN = "CancellationToken cancellationToken = default"
_OPTIONS = "JoinableTaskCreationOptions creationOptions = default"

declare_enum(_NAMESPACE, "JoinableTaskCreationOptions", flags=True, **{"None": 0, "LongRunning": 1})
context = declare(_NAMESPACE, "class JoinableTaskContext : IDisposable")
factory = declare(_NAMESPACE, "class JoinableTaskFactory")
joinable = declare(_NAMESPACE, "class JoinableTask")
joinable_of = declare(_NAMESPACE, "class JoinableTask<T> : JoinableTask")
switch = factory.nested("readonly struct MainThreadAwaitable")
switch_awaiter = factory.nested("readonly struct MainThreadAwaiter : ICriticalNotifyCompletion")


class Handle(Object):
    """A context or one of its factories."""

    def __init__(self, type: Type, family: Family) -> None:
        self.type, self.family = type, family


class _Application(Family):
    """The shared family of every factory that the code does not make itself."""

    def __init__(self) -> None:
        ui = current_world().host.ui
        super().__init__(ui if isinstance(ui, UiContext) else None)


@context.member("JoinableTaskContext()")
def create_context(type: Type) -> Handle:
    own = current_thread().context
    if own and not isinstance(own, UiContext):
        leave_gap(f"a JoinableTaskContext on {own.name}")
    return Handle(type, Family(own if isinstance(own, UiContext) else None))


context.member("static JoinableTaskContext unknown()")(
    lambda: Handle(context.type, current_world().state(_Application))
)
context.member("JoinableTaskFactory Factory { get; }")(lambda self: Handle(factory.type, self.family))
context.member("bool IsOnMainThread { get; }")(lambda self: self.family.is_on_main_thread)
context.member("void Dispose()")(lambda self: None)

factory.member("static JoinableTaskFactory unknown()")(
    lambda: Handle(factory.type, current_world().state(_Application))
)
factory.member("JoinableTaskFactory(JoinableTaskContext owner)")(lambda type, owner: Handle(type, owner.family))
factory.member("JoinableTaskContext Context { get; }")(lambda self: Handle(context.type, self.family))


# Starting and joining


class JoinableTask(Object):
    def __init__(self, type: Type, work: Joinable) -> None:
        self.type, self.work = type, work


def _start(family: Family, work: Callable[[], Value], type: Type, is_blocking: bool) -> Joinable:
    def task() -> Task:
        started: Task | None = work()
        if started is None:
            raise thrown(NULL_REFERENCE)
        return started

    started = Joinable(family, is_blocking)
    started.start(task, type)
    return started


@factory.member(
    f"void Run(Func<Task> asyncMethod, {_OPTIONS})", f"T Run<T>(Func<Task<T>> asyncMethod, {_OPTIONS})", types=True
)
def run(types: tuple[Type, ...], self: Handle, work: Delegate, options: int) -> Value:
    type = task_type(types[0] if types else None)
    return _start(self.family, work.invoke, type, is_blocking=True).block("JoinableTaskFactory.Run")


@factory.member(
    f"JoinableTask RunAsync(Func<Task> asyncMethod, {_OPTIONS})",
    f"JoinableTask<T> RunAsync<T>(Func<Task<T>> asyncMethod, {_OPTIONS})",
    types=True,
)
def run_async(types: tuple[Type, ...], self: Handle, work: Delegate, options: int) -> JoinableTask:
    started = _start(self.family, work.invoke, task_type(types[0] if types else None), is_blocking=False)
    return JoinableTask(joinable_of.of(*types) if types else joinable.type, started)


@joinable.member(f"Task JoinAsync({_TOKEN})")
@joinable_of.member(f"Task<T> JoinAsync({_TOKEN})")
def join_async(self: JoinableTask, token: CancellationToken = NO_TOKEN) -> Value:
    token.throw_if_canceled()
    leave = self.work.be_joined()
    joining = wait_async(self.work.task, INFINITE, token)
    if joining is not self.work.task:
        joining.add_first(Notice(lambda: token.is_canceled and leave()))
    return joining


@joinable.member(f"void Join({_TOKEN})")
@joinable_of.member(f"T Join({_TOKEN})")
def join(self: JoinableTask, token: CancellationToken) -> Value:
    token.throw_if_canceled()
    work = self.work
    return _start(work.family, lambda: join_async(self, token), work.task.type, True).block("JoinableTask.Join")


joinable.member("TaskAwaiter GetAwaiter()")(lambda self: task_awaiter(join_async(self)))
joinable.member("bool IsCompleted { get; }")(lambda self: self.work.task.is_completed)
joinable.member("Task Task { get; }")(lambda self: self.work.task)
joinable_of.member("Task<T> Task { get; }")(lambda self: self.work.task)


@joinable_of.member("TaskAwaiter<T> GetAwaiter()", types=True)
def get_awaiter(types: tuple[Type, ...], self: JoinableTask) -> TaskAwaiter:
    return TaskAwaiter(catalog.definition("TaskAwaiter", 1).of(*types), join_async(self))


# Switching to the main thread


class Switch(Object):
    """What `SwitchToMainThreadAsync` returns, and also its awaiter."""

    type = switch_awaiter.type
    _registration: Registration | None = None

    def __init__(self, family: Family, always_yields: bool, token: CancellationToken) -> None:
        self._family, self._always_yields, self._token = family, always_yields, token
        self._joinable = family.current

    def is_completed(self) -> bool:
        family = self._family
        return not self._always_yields and (family.is_on_main_thread or not family.main or self._token.is_canceled)

    def on_completed(self, continuation: Delegate) -> None:
        family, pool, work = self._family, current_world().pool, continuation.target
        if not isinstance(work, AsyncCall):
            work = Callback("the callback of OnCompleted", continuation.invoke, current_thread().capture_flow())
        if not family.main:
            pool.enqueue(work, "queued: there is no main thread to switch to")
            return
        message = family.post_to_main(work, "posted: SwitchToMainThreadAsync asks for the UI thread", family.current)

        def give_up() -> None:
            if not message.is_taken:
                work.queue = pool
                pool.enqueue(message, "queued: the switch to the UI thread was canceled")

        self._registration = self._token.register(give_up)

    def get_result(self) -> None:
        if self._registration:
            self._registration.unregister()
        current_thread().context = self._family.context_of(self._joinable)
        self._token.throw_if_canceled()


@factory.member(f"JoinableTaskFactory.MainThreadAwaitable SwitchToMainThreadAsync(bool alwaysYield, {_TOKEN})")
def switch_to_main_thread(self: Handle, always_yields: bool, token: CancellationToken) -> Switch:
    return Switch(self.family, always_yields, token)


factory.member(f"JoinableTaskFactory.MainThreadAwaitable SwitchToMainThreadAsync({_TOKEN})")(
    lambda self, token: Switch(self.family, False, token)
)
switch.member("JoinableTaskFactory.MainThreadAwaiter GetAwaiter()")(lambda self: self)
switch_awaiter.member("bool IsCompleted { get; }")(Switch.is_completed)
switch_awaiter.member("void GetResult()")(Switch.get_result)
switch_awaiter.member("void OnCompleted(Action continuation)", "void UnsafeOnCompleted(Action continuation)")(
    Switch.on_completed
)

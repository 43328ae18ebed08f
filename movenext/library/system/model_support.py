"""What a model that is written in C# can do and a program cannot."""

from collections.abc import Sequence

from movenext.library import catalog
from movenext.library.declaration import declare
from movenext.library.standins.conditions import NULL
from movenext.library.standins.inventing import invent
from movenext.library.standins.values import Answer
from movenext.library.tasks.completion_source import CompletionSource
from movenext.library.threading.locks import LockObject
from movenext.runtime.tasks import RUN_CONTINUATIONS_ASYNCHRONOUSLY, Task, task_type
from movenext.runtime.waitable import INFINITE, Waitable, current_world
from movenext.semantics.types import Type
from movenext.trace.waits import Stall
from movenext.values.objects import Value
from movenext.values.strand import NotModeled

_WHY: dict[Stall, str] = {
    "pending": "is never completed",
    "full": "finds the block full, and nothing makes room in it",
    "empty": "finds the block empty, and nothing fills or completes it",
    "unread": "is held up by output that nothing takes",
    "open": "never comes, because nothing calls Complete or passes completion on to it",
}

model = declare("System", "internal static class Model")


@model.member("static Exception NotModeled(string what)")
def not_modeled(what: str) -> None:
    """Stops the run. It has a result only so that `throw Model.NotModeled(...)` can end a method."""
    raise NotModeled(what)


@model.member("static Lock NewLock()")
def new_lock() -> LockObject:
    """For a model's own state. Taking it is not traced."""
    made = LockObject(catalog.definition("Lock").type)
    made.lock.is_traced = False
    return made


class _Promise(Task):
    """A task that the model completes, and that can say why it has not."""

    reason: Stall = "pending"

    def waits_for(self) -> Sequence[Waitable]:
        return () if self.is_completed else super().waits_for()

    def can_be_signaled_from_outside(self) -> bool:
        return True

    def describe(self) -> str:
        return super().describe() if self.is_completed or self.waits_for() else _WHY[self.reason]

    def stall(self) -> Stall:
        return "pending" if self.waits_for() else self.reason


class _PromiseSource(CompletionSource):
    def __init__(self, result: Type, name: str) -> None:
        self.type = catalog.definition("TaskCompletionSource", 1).of(result)
        self.task = _Promise(task_type(result), "library", name)
        self.task.options = RUN_CONTINUATIONS_ASYNCHRONOUSLY


model.member("static TaskCompletionSource<T> NewPromise<T>(string name)", types=True)(
    lambda types, name: _PromiseSource(types[0], name)
)


@model.member("static void Explain(Task promise, string stall, Task awaited = null)")
def explain(promise: Task, stall: Stall, awaited: Task | None) -> None:
    """Sets how a hang describes a pending promise: as waiting for `awaited`, or else by the reason that it stalls."""
    if isinstance(promise, _Promise):
        promise.reason, promise.inputs = stall, (awaited,) if awaited else ()


@model.member("static void Block(Task task, string how)")
def block(task: Task, how: str) -> None:
    """Waits as a blocking member called `how`, and not as the user's `.Wait()`."""
    task.note_read()
    if not task.is_completed:
        task.block_on(how, INFINITE, task.token)


@model.member("static T Outside<T>(string name)", types=True)
def outside(types: tuple[Type], name: str) -> Value:
    """An unknown that is not null. Only a run that may hold unknowns can ask for one."""
    value = invent(types[0], name)
    value.answers[NULL] = Answer(False, None)
    return value


model.member("static bool IsInFragment { get; }")(lambda: not current_world().is_complete)


@model.member("static void Print(string text, bool isError)")
def print_text(text: str, is_error: bool) -> None:
    (current_world().write_error if is_error else current_world().write)(text)


@model.member("static SynchronizationContext Ui { get; }")
def ui() -> Value:
    """The context that owns the controls, if the host has one."""
    return current_world().host.ui

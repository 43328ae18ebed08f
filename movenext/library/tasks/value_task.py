"""`ValueTask` and `ValueTask<TResult>`."""

from movenext.library.declaration import extend
from movenext.library.system.arguments import require
from movenext.library.tasks import awaiters, combinators
from movenext.library.tasks.sources import UserSource
from movenext.runtime.cancellation import CancellationToken
from movenext.runtime.tasks import Task
from movenext.runtime.types import VALUE_TASK, VALUE_TASK_OF
from movenext.runtime.valuetasks import Source, ValueTask, value_task_type
from movenext.semantics.types import NamedType, Type
from movenext.values.defaults import default_of
from movenext.values.equality import equals, hash_code
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import Value
from movenext.values.text import to_text

Types = tuple[Type, ...]

plain = extend(VALUE_TASK)
generic = extend(VALUE_TASK_OF)

generic.member("ValueTask(TResult result)")(ValueTask)


@plain.member("ValueTask(Task task)")
@generic.member("ValueTask(Task<TResult> task)")
def wrap(type: NamedType, task: Task) -> ValueTask:
    require(task, "task")
    return ValueTask(type, None, task)


@plain.member("ValueTask(IValueTaskSource source, short token)")
@generic.member("ValueTask(IValueTaskSource<TResult> source, short token)")
def from_source(type: NamedType, source: Value, token: int) -> ValueTask:
    require(source, "source")
    return ValueTask(type, None, UserSource(source, token))


@plain.member("static ValueTask default()", "static ValueTask CompletedTask { get; }")
def completed() -> ValueTask:
    return ValueTask(VALUE_TASK)


@generic.member("static ValueTask<TResult> default()", types=True)
def default(types: Types) -> ValueTask:
    return from_result(types, default_of(*types))


@plain.member("static ValueTask<TResult> FromResult<TResult>(TResult result)", types=True)
def from_result(types: Types, result: Value) -> ValueTask:
    return ValueTask(value_task_type(*types), result)


@plain.member(
    "static ValueTask FromException(Exception exception)",
    "static ValueTask<TResult> FromException<TResult>(Exception exception)",
    types=True,
)
def from_exception(types: Types, exception: ExceptionObject) -> ValueTask:
    return wrap(value_task_type(*types), combinators.from_exception(types, exception))


@plain.member(
    "static ValueTask FromCanceled(CancellationToken cancellationToken)",
    "static ValueTask<TResult> FromCanceled<TResult>(CancellationToken cancellationToken)",
    types=True,
)
def from_canceled(types: Types, token: CancellationToken) -> ValueTask:
    return wrap(value_task_type(*types), combinators.from_canceled(types, token))


@generic.member("TResult Result { get; }")
def result(self: ValueTask) -> Value:
    if isinstance(self.backing, Task) and self.backing.is_completed:
        self.backing.record_wait(".Result")
    return self.get_result(".Result")


@generic.member("override string ToString()")
def to_string(self: ValueTask) -> str:
    return to_text(self.get_result()) if self.status() == "RanToCompletion" else ""


def _equals(self: ValueTask, other: Value) -> bool:
    return isinstance(other, ValueTask) and self.backing is other.backing and equals(self.result, other.result)


def _as_task(self: ValueTask) -> Task:
    self.consume()
    return self.as_task()


def _preserve(self: ValueTask) -> ValueTask:
    preserved = ValueTask(self.type, self.result, self.as_task() if isinstance(self.backing, Source) else self.backing)
    preserved.is_preserved = True
    return preserved


for _owner, _of in ((plain, ""), (generic, "<TResult>")):
    _owner.member("bool IsCompleted { get; }")(ValueTask.is_completed)
    _owner.member("bool IsCompletedSuccessfully { get; }")(lambda self: self.status() == "RanToCompletion")
    _owner.member("bool IsFaulted { get; }")(lambda self: self.status() == "Faulted")
    _owner.member("bool IsCanceled { get; }")(lambda self: self.status() == "Canceled")
    _operands = f"(ValueTask{_of} left, ValueTask{_of} right)"
    _owner.member("override bool Equals(object obj)", f"static bool op_Equality{_operands}")(_equals)
    _owner.member(f"static bool op_Inequality{_operands}")(lambda left, right: not _equals(left, right))
    _owner.member("override int GetHashCode()")(lambda self: hash_code(self.backing or self.result))
    _owner.member(f"Task{_of} AsTask()")(_as_task)
    _owner.member(f"ValueTask{_of} Preserve()")(_preserve)
    _owner.member(f"ValueTaskAwaiter{_of} GetAwaiter()")(awaiters.value_task_awaiter)
    _owner.member(f"ConfiguredValueTaskAwaitable{_of} ConfigureAwait(bool continueOnCapturedContext)")(
        awaiters.configured_value_task
    )

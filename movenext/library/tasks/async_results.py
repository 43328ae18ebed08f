"""The `Begin` and `End` pattern: `IAsyncResult`, and `TaskFactory.FromAsync`, which makes a task of such a pair."""

from collections.abc import Callable
from functools import partial

from movenext.library import catalog
from movenext.library.declaration import LibraryType, declare_delegate
from movenext.library.system.arguments import require
from movenext.library.tasks.overloads import overloads
from movenext.runtime.schedulers import DEFAULT_SCHEDULER, current_scheduler
from movenext.runtime.tasks import Task, task_type
from movenext.runtime.valuetasks import fail
from movenext.runtime.waitable import INFINITE, current_thread
from movenext.semantics.types import Type
from movenext.values.dispatch import call
from movenext.values.exceptions import Catching
from movenext.values.objects import Delegate, Value
from movenext.values.strand import NotModeled

_MOST_ARGUMENTS = 3

CALLBACK = declare_delegate("System", "AsyncCallback", "void", "IAsyncResult ar").type


def _finish(made: Task, end: Delegate, result: Value) -> None:
    with Catching() as caught:
        value = end.invoke(result)
    current_thread().touch(made)
    fail(made, caught.exception) if caught.exception else made.set_result(value)


def _is_made_up(value: Value) -> bool:
    from movenext.library.standins.values import StandInValue

    return isinstance(value, StandInValue)


def _call_back_after_io(stand_in: Value, callback: Delegate) -> None:
    from movenext.library.standins.callbacks import call_later

    call_later(stand_in.name, "is I/O that calls back", callback, is_on_ui=False)


def _from_methods(
    type: Type, begin: Delegate, end: Delegate, *arguments: Value, state: Value, creation: int = 0
) -> Task:
    require(begin, "beginMethod")
    require(end, "endMethod")
    made = Task(type, "library", "FromAsync")
    made.state, made.options = state, int(creation)

    def has_ended_at_once(result: Value) -> bool:
        return not _is_made_up(result) and bool(call(result, "get_CompletedSynchronously"))

    def on_end(result: Value) -> None:
        if not has_ended_at_once(result):
            _finish(made, end, result)

    callback = Delegate(CALLBACK, on_end)
    result = begin.invoke(*arguments, callback, state)
    if _is_made_up(begin.method):
        _call_back_after_io(begin.method, callback)
    elif result is not None and has_ended_at_once(result):
        _finish(made, end, result)
    return made


def _from_result(type: Type, result: Value, end: Delegate, creation: int = 0) -> Task:
    from movenext.library.threading.registered_waits import RegisteredWait

    require(result, "asyncResult")
    require(end, "endMethod")
    if current_scheduler() is not DEFAULT_SCHEDULER:
        raise NotModeled("FromAsync of an IAsyncResult on another scheduler")
    made = Task(type, "library", "FromAsync")
    made.options = int(creation)
    callback = Delegate(catalog.definition("Action").type, lambda *_: _finish(made, end, result))
    if _is_made_up(result):
        _call_back_after_io(result, callback)
    elif call(result, "get_IsCompleted"):
        callback.invoke()
    else:
        handle = call(result, "get_AsyncWaitHandle")
        RegisteredWait(current_thread().capture_flow(), handle, callback, None, INFINITE, is_once=True)
    return made


def _on_factory(
    make: Callable[..., Task], result_at: int | None, types: tuple[Type, ...], _: Value, *given: Value, **named: Value
) -> Task:
    """`result_at` says which of the type arguments is the result's."""
    return make(task_type(None if result_at is None else types[result_at]), *given, **named)


def declare_from_async(factory: LibraryType, factory_of: LibraryType) -> None:
    for owner, own, result_at in ((factory, [], None), (factory, ["TResult"], -1), (factory_of, [], 0)):
        returns = "Task" if result_at is None else "Task<TResult>"
        end = "Action<IAsyncResult> endMethod" if result_at is None else "Func<IAsyncResult, TResult> endMethod"
        head = f"{returns} FromAsync{_angled(own)}(IAsyncResult asyncResult, {end}"
        overloads(owner, head, "", "creation", types=True)(partial(_on_factory, _from_result, result_at))
        for count in range(_MOST_ARGUMENTS + 1):
            given = [f"TArg{number + 1}" for number in range(count)]
            begin = f"Func{_angled([*given, 'AsyncCallback', 'object', 'IAsyncResult'])} beginMethod"
            parameters = ", ".join([begin, end, *[f"{each} {each[1:].lower()}" for each in given]])
            head = f"{returns} FromAsync{_angled(given + own)}({parameters}"
            overloads(owner, head, "state", "state creation", types=True)(
                partial(_on_factory, _from_methods, result_at)
            )


def _angled(types: list[str]) -> str:
    return f"<{', '.join(types)}>" if types else ""

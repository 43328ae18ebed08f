"""Giving a value the type of the place where it goes, where an undeclared type on either side leaves that open."""

from collections.abc import Iterable
from functools import lru_cache

from movenext.library import catalog
from movenext.library.collections.enumerables import Deferred
from movenext.library.collections.lists import List, list_of
from movenext.library.standins.roles import PLAIN, role_of
from movenext.library.standins.values import StandInValue
from movenext.runtime.tasks import COMPLETED, Notice, Task, from_result, task_type
from movenext.runtime.valuetasks import ValueTask
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import ancestors, invoke_method, is_subtype, library_name, without_nullable
from movenext.semantics.standins import is_task, result_type
from movenext.semantics.types import ArrayType, NamedType, StandInType, TupleType, Type, substitute, substitution_of
from movenext.values.arithmetic import is_number, of_type
from movenext.values.defaults import default_of
from movenext.values.numbers import type_of
from movenext.values.objects import Array, Delegate, Tuple, Value
from movenext.values.sequences import iterate


def coerce(value: Value, type: Type) -> Value:
    if value is None:
        return default_of(type)
    type = without_nullable(type)
    if isinstance(value, StandInValue):
        return _unknown_as(value, type)
    if isinstance(type, StandInType) or is_subtype(type_of(value), type):
        return value
    if isinstance(value, Task | ValueTask) and is_task(type):
        return as_task_of(value.as_task() if isinstance(value, ValueTask) else value, type)
    if is_number(type_of(value)) and is_number(type):
        return of_type(value, type)
    if isinstance(value, Iterable) and not isinstance(value, str) and (element := element_type(type)):
        return _with_elements(value, element, type)
    if isinstance(value, Delegate) and (returns := returned_by(type)):
        return Delegate(type, lambda *arguments: coerce(value.invoke(*arguments), returns), value.method, value.target)
    if isinstance(value, Tuple) and isinstance(type, TupleType) and len(value.fields) == len(type.elements):
        return Tuple(type, list(map(coerce, value.fields, type.elements)))
    if isinstance(type, NamedType) and any(_definition(each) is type.definition for each in ancestors(type_of(value))):
        from movenext.library.standins.samples import with_type_arguments

        return with_type_arguments(value, type)
    return invent(type, display(type_of(value)))


def invent(type: Type, name: str) -> Value:
    """A new unknown."""
    return _unknown_as(StandInValue(core.UNKNOWN, name), without_nullable(type))


def _unknown_as(value: StandInValue, type: Type) -> Value:
    if type == core.VOID:
        return None
    if must_be_real(type):
        # It loads much of the library, which most runs never need.
        from movenext.library.standins.samples import sample

        return sample(value, type)
    if isinstance(type, StandInType):
        if type.name and value.type == core.UNKNOWN:
            value.type = type
            value.role = role_of(type.name) if value.role is PLAIN else value.role
    elif type not in (core.OBJECT, value.type) and not _is_already(value.type, type):
        value.type = type
        if value.role is PLAIN and isinstance(type, NamedType) and type.definition.model:
            value.role = role_of(type.definition.name)
    return value


_is_already = lru_cache(maxsize=1024)(is_subtype)
"""Safe to cache: by the time that anything runs, the user's types have all their bases."""


@lru_cache(maxsize=1024)
def must_be_real(type: Type) -> bool:
    """Whether it is a task, a token or a list of tasks, which the runtime looks into wherever it finds one."""
    name, element = library_name(type) or "", element_type(type)
    return (
        is_task(type)
        or name in ("CancellationToken", "CancellationTokenRegistration")
        or name.endswith("TaskAwaiter")
        or bool(element and is_task(element))
    )


def as_task_of(task: Task, type: Type) -> Value:
    """The same task as a `Task` or `ValueTask` of another result."""
    result = result_type(type)
    if result is not None and task is COMPLETED:
        task = from_result(task_type(result), invent(result, task.name), task.name)
    elif result is not None and task.type != task_type(result):
        has_result = task.type != core.TASK

        def convert() -> None:
            if task.status == "RanToCompletion":
                task.result = coerce(task.result, result) if has_result else invent(result, task.name)

        task.add_first(Notice(convert))
    return ValueTask(type, None, task) if isinstance(type, NamedType) and library_name(type) == "ValueTask" else task


def element_type(type: Type) -> Type | None:
    """The element type of an array, a `List<T>` or an interface of one."""
    if isinstance(type, ArrayType):
        return type.element
    if isinstance(type, NamedType) and type.definition.name.endswith(("List", "Enumerable", "Collection")):
        element = type.arguments[0] if type.arguments else core.OBJECT
        return element if is_subtype(catalog.definition("List", 1).of(element), type) else None
    return None


def collection_of(type: Type, element: Type, items: Iterable[Value]) -> Value:
    held = [coerce(item, element) for item in items]
    return (
        Array(type, held, (len(held), *[1] * (type.rank - 1)))
        if isinstance(type, ArrayType)
        else list_of(element, held)
    )


def _with_elements(source: Value, element: Type, type: Type) -> Value:
    if library_name(type) == "IEnumerable":
        return Deferred(element, lambda: (coerce(item, element) for item in iterate(source)))
    if not isinstance(source, Array if isinstance(type, ArrayType) else List):
        return collection_of(type, element, iterate(source))
    # Both names must go on meaning one collection.
    source.items[:] = [coerce(item, element) for item in source.items]
    return source


def returned_by(delegate: Type) -> Type | None:
    invoke = invoke_method(delegate)
    return substitute(invoke.return_type, substitution_of(delegate)) if invoke else None


def _definition(type: Type) -> object:
    return type.definition if isinstance(type, NamedType) else None

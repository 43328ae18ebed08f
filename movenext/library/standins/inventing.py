"""Making up a value of a known type, where a stand-in meets code that needs the real thing."""

import re
from collections.abc import Iterable
from functools import lru_cache

from movenext.library import catalog
from movenext.library.collections.enumerables import Deferred
from movenext.library.collections.lists import List, list_of
from movenext.library.standins import operations
from movenext.library.standins.roles import PLAIN, role_of
from movenext.library.standins.values import HAS_ITEMS, ITEMS, StandInValue, disclose
from movenext.runtime.tasks import COMPLETED, Notice, Task, from_result, task_type
from movenext.runtime.valuetasks import ValueTask
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import ancestors, invoke_method, is_subtype, library_name, without_nullable
from movenext.semantics.standins import is_task, result_type
from movenext.semantics.symbols import Field
from movenext.semantics.types import ArrayType, NamedType, StandInType, TupleType, Type, substitute, substitution_of
from movenext.values.arithmetic import is_number, of_type
from movenext.values.defaults import default_of
from movenext.values.numbers import type_of
from movenext.values.objects import Array, Delegate, Tuple, Value
from movenext.values.sequences import iterate
from movenext.values.strand import current_strand

LONG_TIMEOUT = 30_000
"""For anything named a timeout, so that it does not cut the run short."""

_UNHAPPY = (
    r"(?i:_?(is|has|was)?(cancel|disposed|error|fail|fault|empty|null|invalid|expired|closed|timedOut|postBack"
    r"|busy|deleted|disabled|locked|abort|stop|dbNull|tooMany|notFound|unauthorized|forbidden|badRequest|conflict"
    r"|serviceUnavailable|internalServer|badGateway|requestTimeout|gatewayTimeout|rejected|denied|pending))"
)
_SUCCESS_CODES = {"statuscode": 200, "exitcode": 0, "errorcode": 0}
_DEEPEST_OBJECT = 3


def coerce(value: Value, type: Type) -> Value:
    """`value` as a `type`, where a stand-in on either side of the conversion leaves that open."""
    if value is None:
        return default_of(type)
    if isinstance(value, StandInValue):
        return _realize(value, without_nullable(type))
    type = without_nullable(type)
    if isinstance(type, StandInType) or is_subtype(type_of(value), type):
        return value
    if isinstance(value, Task | ValueTask) and is_task(type):
        return as_task_of(value.as_task() if isinstance(value, ValueTask) else value, type)
    if is_number(type_of(value)) and is_number(type):
        return of_type(value, type)
    if isinstance(value, Iterable) and not isinstance(value, str) and (element := _element_type(type)):
        return _with_elements(value, element, type)
    if isinstance(value, Delegate) and (returns := _returned_by(type)):
        return Delegate(type, lambda *arguments: coerce(value.invoke(*arguments), returns), value.method, value.target)
    if isinstance(value, Tuple) and isinstance(type, TupleType) and len(value.fields) == len(type.elements):
        return Tuple(type, list(map(coerce, value.fields, type.elements)))
    if isinstance(type, NamedType) and any(_definition(each) is type.definition for each in ancestors(type_of(value))):
        from movenext.library.standins.library_objects import with_type_arguments

        return with_type_arguments(value, type)
    return invent(type, display(type_of(value)))


def invent(type: Type, name: str, number: int = ITEMS) -> Value:
    return _realize(StandInValue(core.UNKNOWN, name, number=number), without_nullable(type))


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


def _realize(value: StandInValue, type: Type, depth: int = 0) -> Value:
    if isinstance(type, StandInType):
        if type.name and value.type == core.UNKNOWN:
            value.type = type
            value.role = role_of(type.name) if value.role is PLAIN else value.role
        return value
    if type in (core.OBJECT, value.type):
        return value
    if type == core.VOID:
        return None
    if type == core.STRING:
        return str(value)
    if type == core.BOOL:
        return not is_unhappy(value.last_name)
    if is_number(type):
        return of_type(_as_number(value, type), type)
    if isinstance(type, TupleType):
        return Tuple(type, [invent(each, value.name, value.number) for each in type.elements])
    if element := _element_type(type):
        if depth == 0 and value.name != "args":
            disclose(value.name, HAS_ITEMS)
        items = [_realize(item, without_nullable(element), depth + 1) for item in value]
        return _collection(type, element, items)
    assert isinstance(type, NamedType), f"{type} is open"
    if returns := _returned_by(type):
        return Delegate(type, lambda *arguments: _call_of(value, returns, list(arguments)), value)
    if is_task(type):
        return _call_of(value, type, [])
    if type.definition.origin == "library":
        # It loads much of the library, which most runs never need.
        from movenext.library.standins.library_objects import library_object

        return library_object(value, type)
    if type.definition.kind == "interface" or "abstract" in type.definition.modifiers:
        return StandInValue(type, value.name, value.role, value.number)

    def fill(field: Field, field_type: Type) -> Value:
        if depth >= _DEEPEST_OBJECT or _returned_by(field_type) or is_task(field_type):
            return default_of(field_type)
        member = StandInValue(core.UNKNOWN, f"{value.name}.{field.name}", number=value.number)
        return _realize(member, without_nullable(field_type), depth + 1)

    return current_strand().code.blank(type, fill)


def _call_of(value: StandInValue, returns: Type, arguments: list[Value]) -> Value:
    operation = operations.Operation(value.name, value, arguments)
    if not is_task(returns):
        return operation.run(lambda: invent(returns, f"{value.name}()"))
    result = result_type(returns)
    return as_task_of(operation.start(task_type(result), lambda: result and invent(result, value.name)), returns)


def _as_number(value: StandInValue, type: Type) -> int:
    name = value.last_name.lower()
    if isinstance(type, NamedType) and type.definition.kind == "enum":
        return 0
    if type == core.CHAR:
        return ord("a")
    if name in ("count", "length"):
        return ITEMS
    if name in _SUCCESS_CODES:
        return _SUCCESS_CODES[name]
    return LONG_TIMEOUT if "timeout" in name else value.number


@lru_cache(maxsize=1024)
def is_unhappy(name: str) -> bool:
    """Unknown conditions follow the path on which the work gets done."""
    return name.startswith("TryGet") or re.match(_UNHAPPY, name) is not None


def _element_type(type: Type) -> Type | None:
    """For an array, a `List<T>` or an interface of one."""
    if isinstance(type, ArrayType):
        return type.element
    if isinstance(type, NamedType) and type.definition.name.endswith(("List", "Enumerable", "Collection")):
        element = type.arguments[0] if type.arguments else core.OBJECT
        return element if is_subtype(catalog.definition("List", 1).of(element), type) else None
    return None


def _collection(type: Type, element: Type, items: list[Value]) -> Value:
    if isinstance(type, ArrayType):
        return Array(type, items, (len(items), *[1] * (type.rank - 1)))
    return list_of(element, items)


def _with_elements(source: Value, element: Type, type: Type) -> Value:
    if library_name(type) == "IEnumerable":
        return Deferred(element, lambda: (coerce(item, element) for item in iterate(source)))
    if not isinstance(source, Array if isinstance(type, ArrayType) else List):
        return _collection(type, element, [coerce(item, element) for item in iterate(source)])
    # Both names must go on meaning one collection.
    source.items[:] = [coerce(item, element) for item in source.items]
    return source


def _returned_by(delegate: Type) -> Type | None:
    invoke = invoke_method(delegate)
    return substitute(invoke.return_type, substitution_of(delegate)) if invoke else None


def _definition(type: Type) -> object:
    return type.definition if isinstance(type, NamedType) else None

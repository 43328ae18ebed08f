"""Making up a value of a known type, where a stand-in meets code that needs the real thing."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from movenext.library import catalog
from movenext.library.collections.enumerables import Deferred
from movenext.library.collections.lists import List, list_of
from movenext.library.standins import operations
from movenext.library.standins.assumptions import DEFAULT_DURATION, Assumptions
from movenext.library.standins.roles import PLAIN, role_of
from movenext.library.standins.values import ITEMS, StandInValue, disclose
from movenext.library.system.spans import View
from movenext.library.system.timespan import TimeSpan
from movenext.library.tasks.sequences import AsyncSequence, Item
from movenext.runtime.awaiters import CONTINUE_ON_CAPTURED_CONTEXT, TaskAwaiter
from movenext.runtime.cancellation import CancellationSource, CancellationToken
from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.tasks import COMPLETED, Notice, Task, from_result, task_type
from movenext.runtime.valuetasks import ValueTask, ValueTaskAwaiter, value_task_type
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import ancestors, invoke_method, is_subtype, without_nullable
from movenext.semantics.symbols import Field, Method
from movenext.semantics.types import ArrayType, NamedType, StandInType, TupleType, Type, substitute, substitution_of
from movenext.values.arithmetic import is_number, of_type
from movenext.values.defaults import default_of
from movenext.values.dispatch import call
from movenext.values.exceptions import ExceptionObject
from movenext.values.numbers import type_of
from movenext.values.objects import Array, Delegate, Tuple, Value
from movenext.values.sequences import collect, iterate
from movenext.values.strand import NotModeled, current_strand

_UNHAPPY = (
    r"(?i:_?(is|has|was)?(cancel|disposed|error|fail|fault|empty|null|invalid|expired|closed|timedOut|postBack"
    r"|busy|deleted|disabled|locked|abort|stop|dbNull))"
)
_LONG_TIMEOUT = 30_000
_TICKS_PER_MS = 10_000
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
    if isinstance(value, List | Array | Deferred) and (element := _element_type(type)):
        return _with_elements(value, element, type)
    if isinstance(value, Delegate) and (returns := _returned_by(type)):
        return Delegate(type, lambda *arguments: coerce(value.invoke(*arguments), returns), value.method, value.target)
    if isinstance(value, Tuple) and isinstance(type, TupleType) and len(value.fields) == len(type.elements):
        return Tuple(type, list(map(coerce, value.fields, type.elements)))
    if isinstance(type, NamedType) and any(_definition(each) is type.definition for each in ancestors(type_of(value))):
        return value
    return invent(type, display(type_of(value)))


def invent(type: Type, name: str, number: int = ITEMS) -> Value:
    return _realize(StandInValue(core.UNKNOWN, name, number=number), without_nullable(type))


def is_task(type: Type) -> bool:
    return _library_name(type) in ("Task", "ValueTask")


def result_type(task: Type) -> Type | None:
    return task.arguments[0] if isinstance(task, NamedType) and task.arguments else None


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
    return ValueTask(type, None, task) if isinstance(type, NamedType) and _library_name(type) == "ValueTask" else task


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
        return not _is_unhappy(_last_name(value))
    if is_number(type):
        return of_type(_as_number(value, type), type)
    if isinstance(type, TupleType):
        return Tuple(type, [invent(each, value.name, value.number) for each in type.elements])
    if element := _element_type(type):
        items = [_realize(item, without_nullable(element), depth + 1) for item in value]
        return _collection(type, element, items)
    assert isinstance(type, NamedType), f"{type} is open"
    if returns := _returned_by(type):
        return Delegate(type, lambda *arguments: _call_of(value, returns, list(arguments)), value)
    if type.definition.origin == "library":
        return _library_object(value, type)
    if type.definition.kind == "interface" or "abstract" in type.definition.modifiers:
        return StandInValue(type, value.name, value.role, value.number)

    def fill(field: Field, field_type: Type) -> Value:
        if depth >= _DEEPEST_OBJECT or _returned_by(field_type) or is_task(field_type):
            return default_of(field_type)
        member = StandInValue(core.UNKNOWN, f"{value.name}.{field.name}", number=value.number)
        return _realize(member, without_nullable(field_type), depth + 1)

    return current_strand().code.blank(type, fill)


def _library_object(value: StandInValue, type: NamedType) -> Value:
    name = type.definition.name
    if is_task(type):
        return _call_of(value, type, [])
    if name in _MAKERS:
        return _MAKERS[name](value, type)
    if name.endswith("TaskAwaiter"):
        return _awaiter(value, type)
    if is_subtype(type, core.EXCEPTION):
        return ExceptionObject(type, str(value))
    if type.definition.kind == "struct":
        return default_of(type)
    if name in ("IDictionary", "IReadOnlyDictionary", "ISet"):
        type = catalog.definition("HashSet" if name == "ISet" else "Dictionary", len(type.arguments)).of(
            *type.arguments
        )
    if (made := _construct(type)) is not None:
        return made
    if type.definition.kind != "interface" and not name.endswith("EventArgs"):
        raise NotModeled(f"a {display(type)} that the snippet does not create ({value.name})")
    return StandInValue(type, value.name, value.role, value.number)


def _construct(type: NamedType, *arguments: int) -> Value:
    for method in type.definition.members(".ctor"):
        if isinstance(method, Method) and method.implementation:
            if [parameter.type for parameter in method.parameters] == [core.INT] * len(arguments):
                return method.implementation(*[type.arguments] * method.takes_types, type, *arguments)
    return None


def _call_of(value: StandInValue, returns: Type, arguments: list[Value]) -> Value:
    operation = operations.Operation(value.name, value, arguments)
    if not is_task(returns):
        return operation.run(lambda: invent(returns, f"{value.name}()"))
    result = result_type(returns)
    return as_task_of(operation.start(task_type(result), lambda: result and invent(result, value.name)), returns)


def _token(value: StandInValue, type: NamedType) -> CancellationToken:
    source, delay = CancellationSource(), current_world().state(Assumptions).cancel_after
    if delay is not None:
        disclose(value.name, f"is canceled after {delay} ms")
        source.cancel_after(delay)
    return source.token


def _semaphore(value: StandInValue, type: NamedType) -> Value:
    disclose(value.name, "is a SemaphoreSlim with one permit")
    return _construct(type, 1)


def _queue(value: StandInValue, type: NamedType) -> Value:
    raise NotModeled(f"a {type.definition.name} that the snippet does not create ({value.name})")


def _end_of_channel(value: StandInValue, type: NamedType) -> Value:
    create = next(m for m in catalog.definition("Channel").members("CreateUnbounded") if isinstance(m, Method))
    assert create.implementation
    channel = create.implementation(type.arguments, *[None] * len(create.parameters))
    writer = call(channel, "get_Writer")
    if type.definition.name == "ChannelWriter":
        disclose(value.name, "writes to an unbounded channel")
        return writer
    disclose(value.name, f"gives {ITEMS} items, and then ends")
    for item in value:
        call(writer, "TryWrite", coerce(item, type.arguments[0]))
    call(writer, "TryComplete", None)
    return call(channel, "get_Reader")


def _context(value: StandInValue, type: NamedType) -> Value:
    context = current_world().host.ui or SynchronizationContext()
    disclose(value.name, f"is {context.name}")
    return context


def _awaiter(value: StandInValue, type: NamedType) -> Value:
    result, name = result_type(type), value.name.partition("()")[0]
    is_value_task = "ValueTask" in type.definition.name
    task = invent(value_task_type(result) if is_value_task else task_type(result), name)
    options = 0 if "Configured" in type.definition.name else CONTINUE_ON_CAPTURED_CONTEXT
    return (ValueTaskAwaiter if is_value_task else TaskAwaiter)(type, task, options)


def _async_sequence(value: StandInValue, type: NamedType) -> Value:
    def produce(token: CancellationToken) -> Iterator[Value]:
        for item in value:
            yield operations.Operation(value.name.removesuffix("()"), value, [token]).start(core.TASK, lambda: None)
            yield Item(coerce(item, type.arguments[0]))

    return AsyncSequence(type.arguments[0], value.name, produce)


def _duration(value: StandInValue, type: NamedType) -> TimeSpan:
    is_timeout = "timeout" in _last_name(value).lower()
    return TimeSpan((_LONG_TIMEOUT if is_timeout else DEFAULT_DURATION) * _TICKS_PER_MS)


def _view(value: StandInValue, type: NamedType) -> View:
    element = type.arguments[0]
    return View(type, collect(coerce(value, core.STRING if element == core.CHAR else ArrayType(element))))


_MAKERS: dict[str, Callable[[StandInValue, NamedType], Value]] = {
    "CancellationToken": _token,
    "SemaphoreSlim": _semaphore,
    "SynchronizationContext": _context,
    "Channel": _queue,
    "BlockingCollection": _queue,
    "ChannelReader": _end_of_channel,
    "ChannelWriter": _end_of_channel,
    "IAsyncEnumerable": _async_sequence,
    "TimeSpan": _duration,
    **dict.fromkeys(("Span", "ReadOnlySpan", "Memory", "ReadOnlyMemory"), _view),
}


def _as_number(value: StandInValue, type: Type) -> int:
    name = _last_name(value).lower()
    if isinstance(type, NamedType) and type.definition.kind == "enum":
        return 0
    if type == core.CHAR:
        return ord("a")
    if name in ("count", "length"):
        return ITEMS
    return _LONG_TIMEOUT if "timeout" in name else value.number


def _last_name(value: StandInValue) -> str:
    return value.name.removesuffix("()").rpartition(".")[2]


@lru_cache(maxsize=1024)
def _is_unhappy(name: str) -> bool:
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


def _with_elements(source: List | Array | Deferred, element: Type, type: Type) -> Value:
    if _library_name(type) == "IEnumerable":
        return Deferred(element, lambda: (coerce(item, element) for item in iterate(source)))
    if isinstance(source, Deferred) or isinstance(source, Array) != isinstance(type, ArrayType):
        return _collection(type, element, [coerce(item, element) for item in iterate(source)])
    # Both names must go on meaning one collection.
    source.items[:] = [coerce(item, element) for item in source.items]
    return source


def _returned_by(delegate: Type) -> Type | None:
    invoke = invoke_method(delegate)
    return substitute(invoke.return_type, substitution_of(delegate)) if invoke else None


def _definition(type: Type) -> object:
    return type.definition if isinstance(type, NamedType) else None


def _library_name(type: Type) -> str | None:
    return type.definition.name if isinstance(type, NamedType) and type.definition.origin == "library" else None

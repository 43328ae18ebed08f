"""Making up an object of one of the library's types."""

from collections.abc import Callable, Iterator

from movenext.library import catalog
from movenext.library.collections.comparers import comparer_or_default, equality_comparer_or_default
from movenext.library.collections.dictionaries import Dictionary, dictionary_of, dictionary_type
from movenext.library.collections.tables import HashTable
from movenext.library.standins import operations
from movenext.library.standins.assumptions import DEFAULT_DURATION, Assumptions
from movenext.library.standins.inventing import LONG_TIMEOUT, as_task_of, coerce, invent
from movenext.library.standins.values import ITEMS, StandInValue, disclose
from movenext.library.system.formattable import FormattableString
from movenext.library.system.reflection import type_object
from movenext.library.system.spans import View
from movenext.library.system.timespan import TimeSpan
from movenext.library.tasks.sequences import AsyncSequence, Item
from movenext.library.threading.properties import Settings
from movenext.runtime.awaiters import CONTINUE_ON_CAPTURED_CONTEXT, TaskAwaiter
from movenext.runtime.cancellation import CancellationSource, CancellationToken
from movenext.runtime.contexts import SynchronizationContext
from movenext.runtime.tasks import task_type
from movenext.runtime.timers import Io
from movenext.runtime.valuetasks import ValueTaskAwaiter, value_task_type
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import is_subtype
from movenext.semantics.standins import result_type
from movenext.semantics.symbols import Method
from movenext.semantics.types import ArrayType, NamedType, StandInType
from movenext.values.defaults import default_of
from movenext.values.dispatch import call
from movenext.values.exceptions import ExceptionObject
from movenext.values.objects import StructInstance, Value
from movenext.values.sequences import collect
from movenext.values.strand import NotModeled
from movenext.values.text import to_text

_TICKS_PER_MS = 10_000


def library_object(value: StandInValue, type: NamedType) -> Value:
    name = type.definition.name
    if name in _MAKERS:
        return _MAKERS[name](value, type)
    if name.endswith("TaskAwaiter"):
        return _awaiter(value, type)
    if is_subtype(type, core.EXCEPTION):
        return ExceptionObject(type, str(value))
    if type.definition.kind == "struct":
        return default_of(type)
    if name == "ISet":
        type = catalog.definition("HashSet", len(type.arguments)).of(*type.arguments)
    if (made := _construct(type)) is not None:
        return made
    is_inert = name.endswith(("EventArgs", "Builder")) or type.definition.namespace.endswith("RegularExpressions")
    if type.definition.kind != "interface" and not is_inert:
        raise NotModeled(f"a {display(type)} that the snippet does not create ({value.name})")
    return StandInValue(type, value.name, value.role, value.number)


def with_type_arguments(value: Value, type: NamedType) -> Value:
    """A `Dictionary<int, Unknown>` as a `Dictionary<int, string>`, and the like. A collection is copied."""
    arguments = type.arguments
    if all(isinstance(argument, StandInType) for argument in arguments):
        return value
    if isinstance(value, Dictionary) and len(arguments) == 2:
        copy = dictionary_of(arguments, None)
        for pair in value:
            call(copy, "set_Item", *map(coerce, pair.fields, arguments))
        return copy
    if type.definition.name == "KeyValuePair":
        return StructInstance(type, list(map(coerce, value.fields, arguments)))
    if type.definition.name == "HashSet":
        items = _construct(type)
        for item in collect(value):
            call(items, "Add", coerce(item, arguments[0]))
        return items
    if isinstance(value, TaskAwaiter):
        return TaskAwaiter(type, as_task_of(value.awaited, task_type(arguments[0])), value.options)
    return value


def _construct(type: NamedType, *arguments: int) -> Value:
    for method in type.definition.members(".ctor"):
        if isinstance(method, Method) and method.implementation:
            if [parameter.type for parameter in method.parameters] == [core.INT] * len(arguments):
                return method.implementation(*[type.arguments] * method.takes_types, type, *arguments)
    return None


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


def _worker(value: StandInValue, type: NamedType) -> Value:
    from movenext.library.standins.workers import designed_worker

    return designed_worker(value.last_name)


def _success(value: StandInValue, type: NamedType) -> Settings:
    result, state = (StandInValue(core.UNKNOWN, f"{value.name}.{name}") for name in ("Result", "UserState"))
    return Settings(type, Error=None, Cancelled=False, Result=result, UserState=state)


def _wait_handle(value: StandInValue, type: NamedType) -> Value:
    from movenext.library.threading.handles import FollowingEvent

    disclose(value.name, f"is signaled after {DEFAULT_DURATION} ms")
    event = FollowingEvent(value.name, lambda: (io,))
    io = Io(value.name, event.set)
    io.start(DEFAULT_DURATION)
    return event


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


def _immutable(value: StandInValue, type: NamedType) -> Value:
    name, types = type.definition.name, type.arguments
    convert = next(m for m in catalog.definition(name).members(f"To{name}") if isinstance(m, Method))
    assert convert.implementation
    item = catalog.definition("KeyValuePair", 2).of(*types) if len(types) == 2 else types[0]
    return convert.implementation(types, coerce(value, ArrayType(item)))


def _duration(value: StandInValue, type: NamedType) -> TimeSpan:
    is_timeout = "timeout" in value.last_name.lower()
    return TimeSpan((LONG_TIMEOUT if is_timeout else DEFAULT_DURATION) * _TICKS_PER_MS)


def _view(value: StandInValue, type: NamedType) -> View:
    element = type.arguments[0]
    return View(type, collect(coerce(value, core.STRING if element == core.CHAR else ArrayType(element))))


class _OpenDictionary(Dictionary):
    """Starts empty, so that a cache misses, but has whatever key its indexer is asked for."""

    def __init__(self, value: StandInValue, type: NamedType) -> None:
        types = type.arguments or (core.OBJECT, core.OBJECT)
        super().__init__(dictionary_type.of(*types), types, HashTable(None))
        self._name = value.name

    def missing(self, key: Value) -> Value:
        return invent(self.types[1], f"{self._name}[{to_text(key)}]")


_MAKERS: dict[str, Callable[[StandInValue, NamedType], Value]] = {
    "CancellationToken": _token,
    "SemaphoreSlim": _semaphore,
    "SynchronizationContext": _context,
    "BackgroundWorker": _worker,
    "AsyncCompletedEventArgs": _success,
    "RunWorkerCompletedEventArgs": _success,
    "WaitHandle": _wait_handle,
    "Channel": _queue,
    "BlockingCollection": _queue,
    "ChannelReader": _end_of_channel,
    "ChannelWriter": _end_of_channel,
    "IAsyncEnumerable": _async_sequence,
    "TimeSpan": _duration,
    "Type": lambda value, type: type_object(StandInType(str(value))),
    "FormattableString": lambda value, type: FormattableString("{0}", [value]),
    **dict.fromkeys(("ImmutableList", "ImmutableArray", "ImmutableHashSet", "FrozenSet"), _immutable),
    "KeyValuePair": lambda value, type: StructInstance(
        type, [invent(t, value.name, value.number) for t in type.arguments]
    ),
    "IComparer": lambda value, type: comparer_or_default(None, result_type(type) or core.OBJECT),
    "IEqualityComparer": lambda value, type: equality_comparer_or_default(None, result_type(type) or core.OBJECT),
    **dict.fromkeys(("ImmutableDictionary", "FrozenDictionary"), _immutable),
    **dict.fromkeys(("Dictionary", "IDictionary", "IReadOnlyDictionary"), _OpenDictionary),
    **dict.fromkeys(("Span", "ReadOnlySpan", "Memory", "ReadOnlyMemory"), _view),
}

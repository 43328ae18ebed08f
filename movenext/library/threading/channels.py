"""The members of `System.Threading.Channels`."""

from collections.abc import Generator

from movenext.library.declaration import declare, declare_enum
from movenext.library.system.arguments import OPTIONAL_TOKEN, out_of_range
from movenext.library.tasks.sequences import AsyncSequence, Item
from movenext.library.threading.channel_buffer import CHANNEL_CLOSED, FULL_MODES, Channel
from movenext.library.threading.properties import Settings, declare_setting
from movenext.runtime.cancellation import CancellationSource, CancellationToken
from movenext.runtime.tasks import Task
from movenext.runtime.valuetasks import ValueTask
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.exceptions import NOT_SUPPORTED, ExceptionObject, thrown
from movenext.values.numbers import EnumValue
from movenext.values.objects import Delegate, Object, Reference, Value, copied

_NAMESPACE = "System.Threading.Channels"
_FLAGS = ("SingleReader", "SingleWriter", "AllowSynchronousContinuations")

FULL_MODE = declare_enum(_NAMESPACE, "BoundedChannelFullMode", flags=False, **FULL_MODES)
options = declare(_NAMESPACE, "abstract class ChannelOptions")
unbounded_options = declare(_NAMESPACE, "sealed class UnboundedChannelOptions : ChannelOptions")
bounded_options = declare(_NAMESPACE, "sealed class BoundedChannelOptions : ChannelOptions")
factory = declare(_NAMESPACE, "static class Channel")
channel_type = declare(_NAMESPACE, "abstract class Channel<T>")
reader = declare(_NAMESPACE, "abstract class ChannelReader<T>")
writer = declare(_NAMESPACE, "abstract class ChannelWriter<T>")

for flag in _FLAGS:
    declare_setting(options, "bool", flag)
declare_setting(bounded_options, "int", "Capacity")
declare_setting(bounded_options, "BoundedChannelFullMode", "FullMode")


@unbounded_options.member("UnboundedChannelOptions()")
@bounded_options.member("BoundedChannelOptions(int capacity)")
def create_options(type: Type, capacity: int | None = None) -> Settings:
    if capacity is not None and capacity < 0:
        raise out_of_range("capacity")
    return Settings(type, Capacity=capacity, FullMode=EnumValue(FULL_MODE, 0), **dict.fromkeys(_FLAGS, False))


class End(Object):
    """A channel's reader or its writer."""

    def __init__(self, type: Type, channel: Channel) -> None:
        self.type = type
        self.channel = channel


@factory.member(
    "static Channel<T> CreateUnbounded<T>()",
    "static Channel<T> CreateUnbounded<T>(UnboundedChannelOptions options)",
    "static Channel<T> CreateBounded<T>(int capacity)",
    "static Channel<T> CreateBounded<T>(BoundedChannelOptions options)",
    "static Channel<T> CreateBounded<T>(BoundedChannelOptions options, Action<T> itemDropped)",
    types=True,
)
def create(types: tuple[Type], wanted: Settings | int | None = None, on_dropped: Delegate | None = None) -> Channel:
    values = (wanted if isinstance(wanted, Settings) else create_options(options.type, wanted)).values
    channel = Channel(
        channel_type.of(*types),
        values["Capacity"],
        not values["AllowSynchronousContinuations"],
        values["FullMode"],
        on_dropped.invoke if on_dropped else None,
    )
    channel.has_one_reader = values["SingleReader"] and values["Capacity"] is None
    channel.reader, channel.writer = End(reader.of(*types), channel), End(writer.of(*types), channel)
    return channel


@channel_type.member("ChannelReader<T> Reader { get; }", "static ChannelReader<T> op_Implicit(Channel<T> channel)")
def reader_of(channel: Channel) -> Value:
    return channel.reader


@channel_type.member("ChannelWriter<T> Writer { get; }", "static ChannelWriter<T> op_Implicit(Channel<T> channel)")
def writer_of(channel: Channel) -> Value:
    return channel.writer


@reader.member("bool TryRead(out T item)")
def try_read(end: End, item: Reference) -> bool:
    channel = end.channel
    channel.look()
    has_item = channel.has_item
    item.set(channel.take() if has_item else default_of(channel.element))
    return has_item


@reader.member("bool TryPeek(out T item)")
def try_peek(end: End, item: Reference) -> bool:
    channel = end.channel
    channel.look()
    item.set(copied(channel.peek()) if channel.has_item else default_of(channel.element))
    return channel.has_item


@reader.member(f"ValueTask<T> ReadAsync({OPTIONAL_TOKEN})")
def read_async(end: End, token: CancellationToken) -> ValueTask:
    return end.channel.read_async(token)


@reader.member(f"ValueTask<bool> WaitToReadAsync({OPTIONAL_TOKEN})")
def wait_to_read(end: End, token: CancellationToken) -> ValueTask:
    return end.channel.wait_to_read(token)


@reader.member(f"IAsyncEnumerable<T> ReadAllAsync({OPTIONAL_TOKEN})")
def read_all(end: End, token: CancellationToken) -> AsyncSequence:
    def items(enumerator_token: CancellationToken) -> Generator[Value, Value, None]:
        item, either = Reference([None], 0), _either(token, enumerator_token)
        while (yield end.channel.wait_to_read(either)):
            while try_read(end, item):
                yield Item(item.get())

    return AsyncSequence(end.channel.element, "ReadAllAsync", items)


def _either(first: CancellationToken, second: CancellationToken) -> CancellationToken:
    if not (first and second) or first is second:
        return first or second
    linked = CancellationSource()
    linked.link_to(first)
    linked.link_to(second)
    return linked.token


@reader.member("Task Completion { get; }")
def completion(end: End) -> Task:
    return end.channel.completion()


@reader.member("int Count { get; }")
def count(end: End) -> int:
    end.channel.look()
    if end.channel.has_one_reader:
        raise thrown(NOT_SUPPORTED)
    return len(end.channel.items)


reader.member("bool CanCount { get; }")(lambda end: not end.channel.has_one_reader)
reader.member("bool CanPeek { get; }")(lambda end: True)


@writer.member("bool TryWrite(T item)")
def try_write(end: End, item: Value) -> bool:
    return end.channel.try_write(item)


@writer.member(f"ValueTask WriteAsync(T item, {OPTIONAL_TOKEN})")
def write_async(end: End, item: Value, token: CancellationToken) -> ValueTask:
    return end.channel.write_async(item, token)


@writer.member(f"ValueTask<bool> WaitToWriteAsync({OPTIONAL_TOKEN})")
def wait_to_write(end: End, token: CancellationToken) -> ValueTask:
    return end.channel.wait_to_write(token)


@writer.member("bool TryComplete(Exception error = null)")
def try_complete(end: End, error: ExceptionObject | None) -> bool:
    return end.channel.try_complete(error)


@writer.member("void Complete(Exception error = null)")
def complete(end: End, error: ExceptionObject | None) -> None:
    if not end.channel.try_complete(error):
        raise thrown(CHANNEL_CLOSED)

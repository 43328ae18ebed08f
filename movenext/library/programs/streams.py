"""`MemoryStream`, the only `Stream` that is modeled. Its async members finish at once."""

from collections.abc import Callable
from functools import partial

from movenext.library.declaration import LibraryType, declare, declare_enum
from movenext.library.system.arguments import (
    NON_NEGATIVE_REQUIRED,
    OPTIONAL_TOKEN,
    invalid,
    non_negative,
    out_of_range,
    require,
)
from movenext.library.system.closable import Closable
from movenext.library.system.encoding import byte_array
from movenext.library.system.exceptions import END_OF_STREAM, IO
from movenext.library.system.spans import View, span
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.tasks import Task, from_canceled, from_exception, from_result, task_type
from movenext.runtime.types import VALUE_TASK
from movenext.runtime.valuetasks import ValueTask, value_task_type
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import NOT_SUPPORTED, OBJECT_DISPOSED, Catching, thrown
from movenext.values.numbers import Byte, Long
from movenext.values.objects import Array, Object, Value
from movenext.values.strand import reserve

_SECTION = "byte[] buffer, int offset, int count"

declare_enum("System.IO", "SeekOrigin", Begin=0, Current=1, End=2)
stream = declare("System.IO", "abstract class Stream : IDisposable, IAsyncDisposable")
memory_stream = declare("System.IO", "class MemoryStream : Stream")


class MemoryStream(Closable):
    refusal = "Cannot access a closed Stream."
    position = 0

    def __init__(self, type: Type, buffer: Array | None = None, is_writable: bool = True) -> None:
        """Over a `buffer`, it changes that array, and cannot outgrow it."""
        self.type = type
        self._bytes: list[Value] = buffer.items if buffer else []
        self._is_expandable = buffer is None
        self._is_writable = is_writable
        self.length = len(self._bytes)

    @property
    def can_write(self) -> bool:
        return self.is_open and self._is_writable

    @property
    def content(self) -> bytes:
        return bytes(self._bytes[: self.length])

    def opened(self, is_write: bool = False) -> "MemoryStream":
        current_world().note(self)
        self.check_open()
        if is_write and not self._is_writable:
            raise thrown(NOT_SUPPORTED, "Stream does not support writing.")
        return self

    def read(self, most: int) -> list[Value]:
        taken = self.opened()._bytes[self.position : min(self.position + most, self.length)]
        self.position += len(taken)
        return taken

    def write(self, data: bytes) -> None:
        end = self.opened(is_write=True).position + len(data)
        if end > self.length:
            self.set_length(end)
        self._bytes[self.position : end] = map(Byte, data)
        self.position = end

    def set_length(self, length: int) -> None:
        _check_position(length, "value")
        self.opened(is_write=True)
        if length > len(self._bytes) and not self._is_expandable:
            raise thrown(NOT_SUPPORTED, "Memory stream is not expandable.")
        reserve(length)
        self._bytes[self.length : length] = [Byte(0)] * (length - self.length)
        self.length, self.position = int(length), min(self.position, length)

    def seek(self, offset: int, origin: int) -> Long:
        self.opened()
        if origin not in range(3):
            raise invalid("Invalid seek origin.")
        position = (0, self.position, self.length)[origin] + offset
        if position < 0:
            raise thrown(IO, "An attempt was made to move the position before the beginning of the stream.")
        _check_position(position, "offset")
        self.position = position
        return Long(position)


def _check_position(position: int, name: str) -> None:
    if position not in range(2**31):
        raise out_of_range(name, "Stream length must be non-negative and less than 2^31 - 1 - origin.")


def shared(owner: LibraryType, *signatures: str) -> Callable[[Callable[..., Value]], object]:
    """Declares members that are each one access to their object, as a collection's are."""

    def attach(behaviour: Callable[..., Value]) -> object:
        def use(receiver: Object, *arguments: Value) -> Value:
            current_thread().touch(receiver)
            return behaviour(receiver, *arguments)

        return owner.member(*signatures)(use)

    return attach


def finished(result: Type | None, name: str, work: Callable[[], Value], token: CancellationToken = NO_TOKEN) -> Task:
    """The task of work that is done at once."""
    type = task_type(result)
    if token.is_canceled:
        return from_canceled(type, token, name)
    with Catching() as caught:
        value = work()
    return from_exception(type, caught.exception, name) if caught.exception else from_result(type, value, name)


def as_value_task(task: Task) -> ValueTask:
    return ValueTask(value_task_type(*task.result_types), None, task)


@memory_stream.member("MemoryStream()", "MemoryStream(int capacity)")
def create(type: Type, capacity: int = 0) -> MemoryStream:
    non_negative(capacity, "capacity")
    return MemoryStream(type)


@memory_stream.member("MemoryStream(byte[] buffer, bool writable = true)")
def create_over(type: Type, buffer: Array, is_writable: bool) -> MemoryStream:
    require(buffer, "buffer")
    return MemoryStream(type, buffer, is_writable)


def _section(buffer: Array, offset: int, count: int) -> View:
    require(buffer, "buffer")
    if offset < 0:
        raise out_of_range("offset", NON_NEGATIVE_REQUIRED)
    if not 0 <= count <= len(buffer.items) - offset:
        raise out_of_range(
            "count",
            "Offset and length were out of bounds for the array or count is greater than the number of elements "
            "from index to the end of the source collection.",
        )
    return View(span.of(core.BYTE), buffer.items, range(offset, offset + count))


def _read(source: MemoryStream, buffer: View) -> int:
    buffer.overwrite(taken := source.read(buffer.count))
    return len(taken)


def _read_exactly(source: MemoryStream, buffer: View) -> None:
    if buffer.count and _read(source, buffer) < buffer.count:
        raise thrown(END_OF_STREAM, "Unable to read beyond the end of the stream.")


def _write(target: MemoryStream, buffer: View) -> None:
    target.write(bytes(buffer.items))


def _declare_transfer(name: str, result: Type | None, move: Callable[[MemoryStream, View], Value]) -> None:
    plain, of = ("int", "<int>") if result else ("void", "")
    access = "ReadOnly" if move is _write else ""

    def start(self: MemoryStream, buffer: View, token: CancellationToken) -> Task:
        return finished(result, f"{name}Async", partial(move, self, buffer), token)

    def start_on_section(self: MemoryStream, buffer: Array, offset: int, count: int, token: Value) -> Value:
        task = start(self, _section(buffer, offset, count), token)
        return as_value_task(task) if move is _read_exactly else task

    shared(stream, f"{plain} {name}({access}Span<byte> buffer)")(move)
    shared(stream, f"{plain} {name}({_SECTION})")(lambda self, *section: move(self, _section(*section)))
    shared(stream, f"ValueTask{of} {name}Async({access}Memory<byte> buffer, {OPTIONAL_TOKEN})")(
        lambda *given: as_value_task(start(*given))
    )
    shared(stream, f"{'Value' * (move is _read_exactly)}Task{of} {name}Async({_SECTION}, {OPTIONAL_TOKEN})")(
        start_on_section
    )


_declare_transfer("Read", core.INT, _read)
_declare_transfer("ReadExactly", None, _read_exactly)
_declare_transfer("Write", None, _write)


def _copying(source: MemoryStream, target: MemoryStream) -> Callable[[], None]:
    """Refuses bad arguments now, and gives the copying."""
    require(target, "destination")
    current_world().note(target)
    if not target.is_open:
        raise thrown(OBJECT_DISPOSED, target.refusal, ObjectName="MemoryStream")
    target.opened(is_write=True)
    source.opened()
    return lambda: target.write(bytes(source.read(source.length)))


@shared(stream, "long Position { set; }")
def set_position(self: MemoryStream, position: int) -> None:
    non_negative(position, "value")
    self.seek(position, 0)


shared(stream, "void CopyTo(Stream destination)")(lambda self, target: _copying(self, target)())
shared(stream, f"Task CopyToAsync(Stream destination, {OPTIONAL_TOKEN})")(
    lambda self, target, token: finished(None, "CopyToAsync", _copying(self, target), token)
)
shared(stream, "int ReadByte()")(lambda self: int(next(iter(self.read(1)), -1)))
shared(stream, "void WriteByte(byte value)")(lambda self, value: self.write(bytes([value])))
shared(stream, "long Seek(long offset, SeekOrigin origin)")(MemoryStream.seek)
shared(stream, "void SetLength(long value)")(MemoryStream.set_length)
shared(stream, "long Position { get; }")(lambda self: Long(self.opened().position))
shared(stream, "long Length { get; }")(lambda self: Long(self.opened().length))
shared(stream, "bool CanRead { get; }", "bool CanSeek { get; }")(lambda self: self.is_open)
shared(stream, "bool CanWrite { get; }")(lambda self: self.can_write)
shared(stream, "void Close()", "void Dispose()")(MemoryStream.close)
shared(stream, "ValueTask DisposeAsync()")(lambda self: self.close() or ValueTask(VALUE_TASK))
stream.member("void Flush()")(lambda self: None)
stream.member(f"Task FlushAsync({OPTIONAL_TOKEN})")(
    lambda self, token: finished(None, "FlushAsync", lambda: None, token)
)
shared(memory_stream, "byte[] ToArray()")(lambda self: byte_array(self.content))

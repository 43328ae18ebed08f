"""What a channel does: its items, and the reads and writes that wait on it."""

from collections import OrderedDict, deque
from collections.abc import Callable

from movenext.library.system.exceptions import declare_exception
from movenext.library.threading.waiting import Primitive
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken, Registration
from movenext.runtime.tasks import RUN_CONTINUATIONS_ASYNCHRONOUSLY, Task, from_canceled, from_exception, task_type
from movenext.runtime.valuetasks import Promise, ValueTask, is_cancellation, token_of, value_task_type
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.types import NamedType, Type
from movenext.trace.waits import Stall
from movenext.values.exceptions import INVALID_OPERATION, ExceptionObject, define_exception
from movenext.values.objects import Value
from movenext.values.strand import reserve

CHANNEL_CLOSED = define_exception(
    "System.Threading.Channels.ChannelClosedException", INVALID_OPERATION, "The channel has been closed."
)
declare_exception(CHANNEL_CLOSED)

FULL_MODES = {"Wait": 0, "DropNewest": 1, "DropOldest": 2, "DropWrite": 3}


class _WaitQueue:
    """A queue of waiting reads or writes, oldest first, each with the item that it brings."""

    def __init__(self, channel: "Channel", name: str, result_type: Type | None) -> None:
        self._channel = channel
        self._name = name
        self._result_type = result_type
        self._waiting: OrderedDict[Promise, tuple[Value, Registration]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @property
    def oldest_item(self) -> Value:
        return next(iter(self._waiting.values()))[0]

    def ready(self, result: Value = None) -> ValueTask:
        return ValueTask(value_task_type(self._result_type), result)

    def canceled(self, token: CancellationToken) -> ValueTask:
        task = from_canceled(task_type(self._result_type), token, self._name)
        return ValueTask(value_task_type(self._result_type), None, task)

    def failed(self, exception: ExceptionObject) -> ValueTask:
        task = from_exception(task_type(self._result_type), exception, self._name)
        return ValueTask(value_task_type(self._result_type), None, task)

    def join(self, token: CancellationToken, item: Value = None) -> ValueTask:
        def cancel() -> None:
            if self._waiting.pop(promise, None):
                promise.set_exception(token.exception())

        current_world().note(self._channel)
        promise = Promise(self._name, (self._channel, *token.waits_for()), self._channel.is_asynchronous)
        self._waiting[promise] = item, token.register(cancel)
        return promise.value_task(self._result_type)

    def next(self) -> tuple[Promise, Value]:
        promise, (item, registration) = self._waiting.popitem(last=False)
        registration.unregister()
        return promise, item

    def end_all(self, result: Value, exception: ExceptionObject | None = None) -> None:
        for promise, _ in [self.next() for _ in range(len(self._waiting))]:
            promise.set_exception(exception) if exception else promise.set_result(result)


class Channel(Primitive):
    type: NamedType
    reader: Value
    writer: Value
    is_closed = False
    has_one_reader = False
    """An unbounded channel with `SingleReader` keeps no count, and has room for one waiting read of each kind."""
    _error: ExceptionObject | None = None
    _completion: Task | None = None

    def __init__(
        self,
        type: NamedType,
        capacity: int | None,
        is_asynchronous: bool = True,
        full_mode: int = FULL_MODES["Wait"],
        on_dropped: Callable[[Value], object] | None = None,
    ) -> None:
        super().__init__(type, "channel", "channel")
        self.element = type.arguments[0]
        self.items: deque[Value] = deque()
        self.is_asynchronous = is_asynchronous
        self._capacity = capacity
        self._full_mode = full_mode
        self._on_dropped = on_dropped
        self._reads = _WaitQueue(self, "ReadAsync", self.element)
        self._writes = _WaitQueue(self, "WriteAsync", None)
        self._waits_to_read = _WaitQueue(self, "WaitToReadAsync", core.BOOL)
        self._waits_to_write = _WaitQueue(self, "WaitToWriteAsync", core.BOOL)

    # Reading

    @property
    def has_item(self) -> bool:
        """With a capacity of zero, an item goes straight from a waiting writer."""
        return bool(self.items or self._writes)

    def peek(self) -> Value:
        return self.items[0] if self.items else self._writes.oldest_item

    def take(self) -> Value:
        """Admits a waiting writer's item at once."""
        write = None
        if self._writes:
            write, admitted = self._writes.next()
            self.items.append(admitted)
        item = self.items.popleft()
        self.record_signaled("Read")
        write.set_result() if write else self._waits_to_write.end_all(True)
        self._finish_if_drained()
        return item

    def read_async(self, token: CancellationToken) -> ValueTask:
        self.look()
        if token.is_canceled:
            return self._reads.canceled(token)
        if self.has_item:
            return self._reads.ready(self.take())
        if self.is_closed:
            if self._error and is_cancellation(self._error):
                return self._reads.canceled(token_of(self._error))
            return self._reads.failed(self._closed_exception())
        self._displace(self._reads)
        read = self._reads.join(token)
        self._waits_to_write.end_all(True)
        return read

    def wait_to_read(self, token: CancellationToken) -> ValueTask:
        self.look()
        return self._wait(self._waits_to_read, self.has_item, token)

    def _wait(self, line: _WaitQueue, is_possible: bool, token: CancellationToken) -> ValueTask:
        if token.is_canceled:
            return line.canceled(token)
        if is_possible:
            return line.ready(True)
        if self.is_closed:
            return line.failed(self._error) if self._error else line.ready(False)
        self._displace(line)
        return line.join(token)

    def _displace(self, line: _WaitQueue) -> None:
        if self.has_one_reader and line:
            line.end_all(None, NO_TOKEN.exception())

    # Writing

    def _is_full(self) -> bool:
        return len(self.items) == self._capacity and not self._reads

    def _accepts(self) -> bool:
        return not self.is_closed and not (self._is_full() and self._full_mode == FULL_MODES["Wait"])

    def try_write(self, item: Value) -> bool:
        self.look()
        return self._write(item)

    def _write(self, item: Value) -> bool:
        if not self._accepts():
            return False
        self.record_signaled("Write")
        if self._reads:
            self._reads.next()[0].set_result(item)
        elif self._is_full():
            self._drop_for(item)
        else:
            reserve(len(self.items) + 1)
            self.items.append(item)
            self._waits_to_read.end_all(True)
        return True

    def _drop_for(self, item: Value) -> None:
        dropped = item
        if self.items and self._full_mode != FULL_MODES["DropWrite"]:
            dropped = self.items.pop() if self._full_mode == FULL_MODES["DropNewest"] else self.items.popleft()
            self.items.append(item)
        if self._on_dropped:
            self._on_dropped(dropped)

    def write_async(self, item: Value, token: CancellationToken) -> ValueTask:
        self.look()
        if token.is_canceled:
            return self._writes.canceled(token)
        if self._write(item):
            return self._writes.ready()
        if self.is_closed:
            return self._writes.failed(self._closed_exception())
        write = self._writes.join(token, item)
        self._waits_to_read.end_all(True)
        return write

    def wait_to_write(self, token: CancellationToken) -> ValueTask:
        self.look()
        return self._wait(self._waits_to_write, self._accepts(), token)

    # Completing

    def try_complete(self, error: ExceptionObject | None) -> bool:
        self.use()
        if self.is_closed:
            return False
        self.is_closed, self._error = True, error
        self.record_signaled("Complete")
        self._finish_if_drained()
        self._reads.end_all(None, self._closed_exception())
        self._writes.end_all(None, self._closed_exception())
        self._waits_to_read.end_all(False, error)
        self._waits_to_write.end_all(False, error)
        return True

    def _closed_exception(self) -> ExceptionObject:
        if self._error and is_cancellation(self._error):
            return self._error
        return ExceptionObject(CHANNEL_CLOSED, None, self._error)

    def completion(self) -> Task:
        current_world().note(self, is_write=self._completion is None)
        if self._completion is None:
            self._completion = Task(core.TASK, "library", "the channel's Completion", (self,))
            self._completion.options |= RUN_CONTINUATIONS_ASYNCHRONOUSLY if self.is_asynchronous else 0
            self._finish_if_drained()
        return self._completion

    def _finish_if_drained(self) -> None:
        if not self._completion or not self.is_closed or self.items:
            return
        if self._error is None:
            self._completion.set_result()
        elif is_cancellation(self._error):
            self._completion.set_canceled(token_of(self._error))
        else:
            self._completion.set_exceptions([self._error])

    def stall(self) -> Stall:
        return "full" if self.has_item else "empty"

    def describe(self) -> str:
        if self.has_item:
            return f"{'is full' if self._is_full() else 'still holds items'}, and nobody reads from it"
        return "is empty, and nobody writes to it or completes it"

"""`BlockingCollection<T>`."""

from collections import deque
from collections.abc import Iterator

from movenext.library.collections.enumerables import Deferred, new_enumerator
from movenext.library.declaration import declare
from movenext.library.system.arguments import POSITIVE, must
from movenext.library.threading.timeouts import timed, timeout_and_token
from movenext.library.threading.waiting import Primitive, Waiters
from movenext.runtime.cancellation import NO_TOKEN, CancellationToken
from movenext.runtime.waitable import INFINITE
from movenext.semantics.types import Type
from movenext.trace.waits import Stall
from movenext.values import dispatch
from movenext.values.defaults import default_of
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.objects import Array, Reference, Value
from movenext.values.sequences import array_of, iterate
from movenext.values.strand import reserve

_UNBOUNDED = -1
_TOKEN = "CancellationToken cancellationToken"

blocking = declare("System.Collections.Concurrent", "class BlockingCollection<T> : IReadOnlyCollection<T>, IDisposable")


class BlockingCollection(Primitive):
    is_adding_completed = False

    def __init__(self, types: tuple[Type], type: Type, *arguments: Value) -> None:
        super().__init__(type, "collection", "BlockingCollection")
        self.element = types[0]
        self.capacity = _UNBOUNDED
        self._store: Value = None
        """The collection that it was given, which decides the order. Otherwise it is a queue."""
        for argument in arguments:
            if not isinstance(argument, int):
                self._store = argument
            elif argument < 1:
                raise must(argument, "boundedCapacity", POSITIVE)
            else:
                self.capacity = argument
        self._queue: deque[Value] = deque()
        self.count: int = 0 if self._store is None else dispatch.call(self._store, "get_Count")
        self._producers, self._consumers = Waiters(), Waiters()

    def __iter__(self) -> Iterator[Value]:
        self.use(is_write=False)
        return iter([*self._queue]) if self._store is None else iterate(self._store)

    def add(self, item: Value, timeout: int, token: CancellationToken) -> bool:
        def may_go_on() -> bool:
            return self.count != self.capacity or self.is_adding_completed

        self.use()
        token.throw_if_canceled()
        if self.is_adding_completed:
            raise thrown(INVALID_OPERATION, "The collection has been marked as complete with regards to additions.")
        if not self._producers.wait_until(may_go_on, self, "BlockingCollection.Add", timeout, token):
            return False
        if self.is_adding_completed:
            message = "CompleteAdding may not be used concurrently with additions to the collection."
            raise thrown(INVALID_OPERATION, message)
        reserve(self.count + 1)
        self._queue.append(item) if self._store is None else dispatch.call(self._store, "TryAdd", item)
        self.count += 1
        self.record_signaled("Add")
        self._consumers.wake_one()
        return True

    def take(self, item: Reference, timeout: int, token: CancellationToken) -> bool:
        self.use()
        token.throw_if_canceled()
        self._consumers.wait_until(
            lambda: self.count or self.is_adding_completed, self, "BlockingCollection.Take", timeout, token
        )
        if not self.count:
            item.set(default_of(self.element))
            return False
        self.count -= 1
        item.set(self._queue.popleft()) if self._store is None else dispatch.call(self._store, "TryTake", item)
        self.record_signaled("Take")
        self._producers.wake_one()
        return True

    def complete_adding(self) -> None:
        self.use()
        self.is_adding_completed = True
        self.record_signaled("CompleteAdding")
        self._consumers.wake_all()
        self._producers.wake_all()

    def stall(self) -> Stall:
        return "full" if self.count else "empty"

    def describe(self) -> str:
        if self.count:
            return "is full, and nobody takes from it"
        return "is empty, and nobody adds to it or calls CompleteAdding"


blocking.member(
    "BlockingCollection()",
    "BlockingCollection(int boundedCapacity)",
    "BlockingCollection(IProducerConsumerCollection<T> collection)",
    "BlockingCollection(IProducerConsumerCollection<T> collection, int boundedCapacity)",
    types=True,
)(BlockingCollection)
blocking.member("void CompleteAdding()")(BlockingCollection.complete_adding)
blocking.member("void Dispose()")(BlockingCollection.dispose)
blocking.member("protected IEnumerator<T> GetEnumerator()")(new_enumerator)


def _tries(start: str) -> tuple[str, ...]:
    return f"{start})", *timed(f"{start}, {{}})"), f"{start}, int millisecondsTimeout, {_TOKEN})"


@blocking.member("void Add(T item)", f"void Add(T item, {_TOKEN})")
def add(collection: BlockingCollection, item: Value, token: CancellationToken = NO_TOKEN) -> None:
    collection.add(item, INFINITE, token)


@blocking.member(*_tries("bool TryAdd(T item"))
def try_add(collection: BlockingCollection, item: Value, *limits: Value) -> bool:
    return collection.add(item, *timeout_and_token(*limits or [0]))


@blocking.member("T Take()", f"T Take({_TOKEN})")
def take(collection: BlockingCollection, token: CancellationToken = NO_TOKEN) -> Value:
    item = Reference([None], 0)
    if not collection.take(item, INFINITE, token):
        message = "The collection argument is empty and has been marked as complete with regards to additions."
        raise thrown(INVALID_OPERATION, message)
    return item.get()


@blocking.member(*_tries("bool TryTake(out T item"))
def try_take(collection: BlockingCollection, item: Reference, *limits: Value) -> bool:
    return collection.take(item, *timeout_and_token(*limits or [0]))


@blocking.member("IEnumerable<T> GetConsumingEnumerable()", f"IEnumerable<T> GetConsumingEnumerable({_TOKEN})")
def consuming(collection: BlockingCollection, token: CancellationToken = NO_TOKEN) -> Deferred:
    def consume() -> Iterator[Value]:
        item = Reference([None], 0)
        while collection.take(item, INFINITE, token):
            yield item.get()

    return Deferred(collection.element, consume)


@blocking.member("T[] ToArray()")
def to_array(collection: BlockingCollection) -> Array:
    return array_of(collection.element, list(collection))


@blocking.member("int Count { get; }")
def count(collection: BlockingCollection) -> int:
    collection.use(is_write=False)
    return collection.count


@blocking.member("int BoundedCapacity { get; }")
def capacity(collection: BlockingCollection) -> int:
    return collection.capacity


@blocking.member("bool IsAddingCompleted { get; }")
def is_adding_completed(collection: BlockingCollection) -> bool:
    collection.use(is_write=False)
    return collection.is_adding_completed


@blocking.member("bool IsCompleted { get; }")
def is_completed(collection: BlockingCollection) -> bool:
    return is_adding_completed(collection) and not collection.count

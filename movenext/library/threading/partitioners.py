"""How the items of a parallel loop are shared out among its workers, and `Partitioner`."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import TypeAlias

from movenext.library import catalog
from movenext.library.collections.enumerables import Deferred, Enumerator
from movenext.library.collections.lists import list_of
from movenext.library.declaration import declare, declare_enum
from movenext.library.system.arguments import POSITIVE, must, require
from movenext.library.threading.locks import OwnedLock
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics.hierarchy import ancestor_of
from movenext.semantics.types import NamedType, Type
from movenext.values.dispatch import call, user_method
from movenext.values.exceptions import INVALID_OPERATION, Catching, Thrown, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Instance, Object, Value
from movenext.values.sequences import Disposing, Enumerating, iterate, stop
from movenext.values.strand import NotModeled

Turn: TypeAlias = tuple[int, Value]
"""An index and its item."""

_CONCURRENT = "System.Collections.Concurrent"
_LONGEST_RUN = 16
_LARGEST_CHUNK = 64
_CHUNKS_OF_A_SIZE = 3
_RANGES_PER_CORE = 3


class Ranges:
    """Indices, cut into one range for each worker. A worker that has finished its own helps with the next."""

    def __init__(self, start: int, end: int, item: Callable[[int], Value], workers: int) -> None:
        self.count = max(0, end - start)
        size = max(1, self.count // max(2, workers))
        self._ranges = [iter(range(low, min(low + size, end))) for low in range(start, end, size)]
        self._item = item
        self._left = self.count

    @property
    def has_more(self) -> bool:
        for each in self._ranges:
            current_world().note(each, is_write=False)
        return self._left > 0

    @property
    def is_one_to_a_range(self) -> bool:
        return len(self._ranges) == self.count

    def take(self, worker: int, helps: bool) -> Iterator[Turn]:
        """Yields a worker's indices, which it claims in batches that double in size."""
        world, run = current_world(), 1
        for offset in range(len(self._ranges) if helps else 1):
            indices = self._ranges[(worker + offset) % len(self._ranges)]
            while claimed := list(islice(indices, run)):
                world.note(indices)
                self._left -= len(claimed)
                run = min(2 * run, _LONGEST_RUN)
                yield from ((index, self._item(index)) for index in claimed)
            world.note(indices, is_write=False)


class Chunks:
    """One enumerator, whose `MoveNext` may block. A worker reads ahead by more as it goes on."""

    def __init__(self, source: Value, how: str, reads_ahead: bool = True) -> None:
        self._items = iterate(source)
        self._numbers = count()
        self._how = how
        self._largest = _LARGEST_CHUNK if reads_ahead else 1
        self._lock = OwnedLock()
        self._is_exhausted = False

    @property
    def has_more(self) -> bool:
        current_world().note(self, is_write=False)
        return not self._is_exhausted

    def take(self) -> Iterator[Turn]:
        for taken in count():
            chunk = self._read(min(1 << min(taken // _CHUNKS_OF_A_SIZE, _LARGEST_CHUNK), self._largest))
            if not chunk:
                return
            yield from chunk

    def _read(self, size: int) -> list[Turn]:
        if not self.has_more:
            return []
        self._lock.enter(self._how)
        chunk: list[Turn] = []
        with Catching() as caught:
            chunk = [(next(self._numbers), item) for item in islice(self._items, size)]
        if len(chunk) < size:
            current_world().note(self)
            self._is_exhausted = True
        self._lock.exit()
        if caught.exception:
            raise Thrown(caught.exception)
        return chunk

    def dispose(self) -> None:
        stop(self._items)


class OwnChunks(Chunks):
    """A partitioner of the program's own, which gives each worker an enumerator and does its own locking."""

    def __init__(self, source: Value) -> None:
        if not call(source, "get_SupportsDynamicPartitions"):
            raise thrown(INVALID_OPERATION, "The Partitioner used here must support dynamic partitioning.")
        self._has_keys = ancestor_of(source.type, orderable.definition) is not None
        self._partitions = call(source, "GetOrderableDynamicPartitions" if self._has_keys else "GetDynamicPartitions")
        self._is_exhausted = False

    def take(self) -> Iterator[Turn]:
        with Enumerating(self._partitions) as items:
            for item in items:
                yield (item.fields[0], item.fields[1]) if self._has_keys else (0, item)
        current_world().note(self)
        self._is_exhausted = True

    def dispose(self) -> None:
        if dispose := user_method(self._partitions, "Dispose", 0):
            dispose(self._partitions)


factory = declare(_CONCURRENT, "static class Partitioner")
partitioner = declare(_CONCURRENT, "abstract class Partitioner<TSource>")
orderable = declare(_CONCURRENT, "abstract class OrderablePartitioner<TSource> : Partitioner<TSource>")
declare_enum(_CONCURRENT, "EnumerablePartitionerOptions", flags=True, **{"None": 0, "NoBuffering": 1})


class Partitioner(Object):
    type: NamedType

    def __init__(self, element: Type, source: Value, reads_ahead: bool) -> None:
        self.type = orderable.of(element)
        self._source = source
        self._reads_ahead = reads_ahead

    def chunks(self, how: str) -> Chunks:
        return Chunks(self._source, how, self._reads_ahead)


def chunks_of(source: Value, how: str) -> Chunks:
    if isinstance(source, Partitioner):
        return source.chunks(how)
    return OwnChunks(source) if ancestor_of(type_of(source), partitioner.definition) else Chunks(source, how)


_CREATE = "static OrderablePartitioner<T> Create<T>(IEnumerable<T> source"


@factory.member(f"{_CREATE})", f"{_CREATE}, EnumerablePartitionerOptions partitionerOptions)", types=True)
def create(types: tuple[Type], source: Value, options: int = 0) -> Partitioner:
    require(source, "source")
    return Partitioner(types[0], source, reads_ahead=not options)


@factory.member(
    *[
        f"static OrderablePartitioner<Tuple<{each}, {each}>> Create({each} fromInclusive, {each} toExclusive{size})"
        for each in ("int", "long")
        for size in ("", f", {each} rangeSize")
    ]
)
def create_ranges(start: int, end: int, size: int | None = None) -> Partitioner:
    if end <= start:
        raise must(end, "toExclusive", f"be greater than '{start}'")
    if size is not None and size < 1:
        raise must(size, "rangeSize", POSITIVE)
    step = size or max(1, (end - start) // (current_world().cores * _RANGES_PER_CORE))
    pair, number = catalog.definition("Tuple", 2).of(type_of(start), type_of(start)), type(start)

    def pairs() -> Iterator[Value]:
        return (Instance(pair, [number(low), number(min(low + step, end))]) for low in range(start, end, step))

    return Partitioner(pair, Deferred(pair, pairs), reads_ahead=False)


_KEYED = "KeyValuePair<long, TSource>"
partitioner.member("protected Partitioner()")(lambda type: Instance(type, []))
partitioner.member("virtual bool SupportsDynamicPartitions { get; }")(lambda self: isinstance(self, Partitioner))
partitioner.abstract("virtual IEnumerable<TSource> GetDynamicPartitions()")
orderable.member(
    "protected OrderablePartitioner(bool keysOrderedInEachPartition, bool keysOrderedAcrossPartitions, "
    "bool keysNormalized)"
)(lambda type, *promises: Instance(type, []))
orderable.abstract(
    f"abstract IList<IEnumerator<{_KEYED}>> GetOrderablePartitions(int partitionCount)",
    f"virtual IEnumerable<{_KEYED}> GetOrderableDynamicPartitions()",
)


@partitioner.member("virtual IList<IEnumerator<TSource>> GetPartitions(int partitionCount)")
def partitions(self: Partitioner, wanted: int) -> Value:
    if not isinstance(self, Partitioner):
        raise NotModeled("GetPartitions on a class derived from OrderablePartitioner")
    if wanted < 1:
        raise must(wanted, "partitionCount", POSITIVE)
    chunks, element, still_open = self.chunks("a partition's MoveNext"), self.type.arguments[0], reversed(range(wanted))

    def partition() -> Iterator[Value]:
        try:
            for _, item in chunks.take():
                yield item
        except Disposing:
            current_thread().touch(chunks)
            if not next(still_open):
                chunks.dispose()
            raise

    enumerators = [Enumerator(element, partition()) for _ in range(wanted)]
    return list_of(catalog.definition("IEnumerator", 1).of(element), enumerators)

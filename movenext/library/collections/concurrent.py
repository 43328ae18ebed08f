"""The concurrent collections. One modeled thread runs at a time, so an operation that calls no delegate is atomic."""

from collections.abc import Callable, Iterator

from movenext.library.collections import dictionaries
from movenext.library.collections.dictionaries import DICTIONARY_INTERFACES, PAIR, Dictionary
from movenext.library.collections.enumerables import arguments_of, new_enumerator
from movenext.library.collections.lists import to_array
from movenext.library.collections.queues import Buffer, Queue, Stack, declare_buffer
from movenext.library.collections.tables import HashTable
from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import Checked, at_most, invalid, non_negative
from movenext.runtime import current_thread, current_world
from movenext.semantics.types import Type
from movenext.values.equality import equals
from movenext.values.objects import Array, Delegate, Value, copied
from movenext.values.sequences import collect

CONCURRENT = "System.Collections.Concurrent"

declare(CONCURRENT, "interface IProducerConsumerCollection<T> : IEnumerable<T>, ICollection").abstract(
    "bool TryAdd(T item)", "bool TryTake(out T item)", "T[] ToArray()"
)


class ConcurrentQueue(Queue):
    def __iter__(self) -> Iterator[Value]:
        """A snapshot that costs nothing, since a queue only ever adds to its list or replaces it."""
        current_world().note(self, is_write=False)
        return map(copied, map(self.items.__getitem__, range(self.taken, len(self.items))))


class ConcurrentStack(Stack):
    def __iter__(self) -> Iterator[Value]:
        return iter([*super().__iter__()])


def _try_add(buffer: Buffer, item: Value) -> bool:
    buffer.put(item)
    return True


def _declare(name: str, make: Callable[[Type, Type, list[Value]], Buffer], put: str, take: str) -> LibraryType:
    owner = declare(CONCURRENT, f"class {name}<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>")
    declare_buffer(owner, make, put, take)
    owner.member("bool IsEmpty { get; }")(lambda buffer: not buffer.count)
    owner.member("IEnumerator<T> GetEnumerator()")(new_enumerator)
    owner.member("protected bool TryAdd(T item)")(_try_add)
    if take != "Take":
        owner.member("protected bool TryTake(out T item)")(Buffer.try_take)
    return owner


_declare("ConcurrentQueue", ConcurrentQueue, "Enqueue", "Dequeue")
# A bag promises no order. This one has the order that one thread sees.
_declare("ConcurrentBag", ConcurrentStack, "Add", "Take")
checked_stack = Checked(_declare("ConcurrentStack", ConcurrentStack, "Push", "Pop"))


@checked_stack("void PushRange(T[] items)")
def push_range(stack: Buffer, items: Array) -> None:
    for item in collect(items):
        stack.put(item)


@checked_stack("int TryPopRange(T[] items)", "int TryPopRange(T[] items, int startIndex, int count)")
def pop_range(stack: Buffer, items: Array, start: int = 0, most: int | None = None) -> int:
    most = len(items.items) if most is None else most
    non_negative(most, "count")
    non_negative(start, "startIndex")
    at_most(start, len(items.items), "startIndex")
    if start + most > len(items.items):
        raise invalid(
            "The sum of the startIndex and count arguments must be less than or equal to the collection's Count."
        )
    count = min(most, stack.count)
    items.items[start : start + count] = [stack.take() for _ in range(count)]
    return count


dictionary = declare(CONCURRENT, f"class ConcurrentDictionary<TKey, TValue> : {DICTIONARY_INTERFACES}")
checked = Checked(dictionary)


class ConcurrentDictionary(Dictionary):
    def __iter__(self) -> Iterator[Value]:
        """A snapshot. .NET goes by bucket, which is only predictable for integers: small ones come out in order."""
        pairs = [self.present(entry) for entry in self.table.entries if entry]
        if all(type(pair.fields[0]) is int for pair in pairs):
            pairs.sort(key=lambda pair: pair.fields[0] % 2**32)
        return map(copied, pairs)


dictionaries.declare_constructors(dictionary, "IEqualityComparer", HashTable, ConcurrentDictionary)
dictionaries.declare_lookups(dictionary)
dictionaries.declare_changes(dictionary, "protected ")
dictionary.member("ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer = null)")(
    lambda type, level, capacity, comparer: ConcurrentDictionary(
        type, arguments_of(type, dictionary), HashTable(comparer)
    )
)
dictionary.member(f"IEnumerator<{PAIR}> GetEnumerator()")(new_enumerator)
dictionary.member(f"{PAIR}[] ToArray()")(to_array)
dictionary.member("bool IsEmpty { get; }")(lambda dictionary: not dictionary.count)
dictionary.member("ICollection<TKey> Keys { get; }")(lambda dictionary: dictionaries.snapshot(dictionary, 0))
dictionary.member("ICollection<TValue> Values { get; }")(lambda dictionary: dictionaries.snapshot(dictionary, 1))
dictionary.member("bool TryRemove(TKey key, out TValue value)", f"bool TryRemove({PAIR} item)")(dictionaries.remove)


@dictionary.member("bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue)")
def try_update(dictionary: Dictionary, key: Value, value: Value, expected: Value) -> bool:
    entry = dictionary.find(key)
    if entry is None or not equals(entry[1], expected):
        return False
    entry[1] = value
    return True


def _get_or_add(dictionary: Dictionary, key: Value, make: Callable[[], Value]) -> Value:
    """The factory runs outside any lock, so several threads may run it. The first to finish wins."""
    if entry := dictionary.find(key):
        return entry[1]
    value = make()
    current_thread().touch(dictionary.table)
    entry = dictionary.table.add(key, value)
    return entry[1] if entry else value


def _add_or_update(
    dictionary: Dictionary, key: Value, make: Callable[[], Value], update: Delegate, *state: Value
) -> Value:
    """Retries whenever another thread changed the entry while a factory ran."""
    while True:
        entry = dictionary.find(key)
        old = entry[1] if entry else None
        value = update.invoke(key, copied(old), *state) if entry else make()
        current_thread().touch(dictionary.table)
        if try_update(dictionary, key, value, old) if entry else dictionaries.try_add(dictionary, key, value):
            return value


_UPDATE = "Func<TKey, TValue, TValue> updateValueFactory"
dictionary.member("TValue GetOrAdd(TKey key, TValue value)")(
    lambda map, key, value: _get_or_add(map, key, lambda: value)
)
checked(
    "TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory)",
    "TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument)",
)(lambda map, key, factory, *state: _get_or_add(map, key, lambda: factory.invoke(key, *state)))
checked(f"TValue AddOrUpdate(TKey key, TValue addValue, {_UPDATE})")(
    lambda map, key, value, update: _add_or_update(map, key, lambda: value, update)
)
checked(
    f"TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory, {_UPDATE})",
    "TValue AddOrUpdate<TArg>(TKey key, Func<TKey, TArg, TValue> addValueFactory, "
    "Func<TKey, TValue, TArg, TValue> updateValueFactory, TArg factoryArgument)",
)(lambda map, key, add, update, *state: _add_or_update(map, key, lambda: add.invoke(key, *state), update, *state))

"""`Dictionary`, `SortedDictionary`, `SortedList` and `ReadOnlyDictionary`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

from movenext.library.collections.comparers import comparer_or_default, equality_comparer_or_default
from movenext.library.collections.enumerables import Collection, arguments_of, declare_enumerator
from movenext.library.collections.interfaces import GENERIC
from movenext.library.collections.lists import OBJECT_MODEL, ReadOnlyView, declare_collection, list_of, refuse_change
from movenext.library.collections.lists import read_only as read_only_list
from movenext.library.collections.pairs import pair
from movenext.library.collections.searching import item_index
from movenext.library.collections.tables import Entry, HashTable, SortedTable, Table
from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import Checked, invalid, out_of_range, require
from movenext.library.system.exceptions import KEY_NOT_FOUND
from movenext.semantics.hierarchy import ancestor_of
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.dispatch import call
from movenext.values.equality import equals
from movenext.values.exceptions import thrown
from movenext.values.objects import Reference, StructInstance, Value, copied
from movenext.values.sequences import Enumerating, collect
from movenext.values.strand import NotModeled
from movenext.values.text import to_text

PAIR = "KeyValuePair<TKey, TValue>"
DICTIONARY_INTERFACES = "IDictionary<TKey, TValue>, IReadOnlyDictionary<TKey, TValue>"

dictionary_type = declare(GENERIC, f"class Dictionary<TKey, TValue> : {DICTIONARY_INTERFACES}")
sorted_dictionary = declare(GENERIC, f"class SortedDictionary<TKey, TValue> : {DICTIONARY_INTERFACES}")
sorted_list = declare(GENERIC, f"class SortedList<TKey, TValue> : {DICTIONARY_INTERFACES}")
read_only = declare(OBJECT_MODEL, f"class ReadOnlyDictionary<TKey, TValue> : {DICTIONARY_INTERFACES}")
extensions = declare(GENERIC, "static class CollectionExtensions")


class TableView(Collection):
    """The keys of a table's entries, or their values."""

    def __init__(self, type: Type, element: Type, table: Table, part: int = 0) -> None:
        super().__init__(type, element)
        self.table = table
        self.part = part

    @property
    def state(self) -> Table:
        return self.table

    @property
    def count(self) -> int:
        return self.table.count

    def advance(self, position: int) -> tuple[int, Value] | None:
        step = self.table.advance(position)
        return step and (step[0], self.present(step[1]))

    def present(self, entry: Entry) -> Value:
        return entry[self.part]


class Dictionary(TableView):
    def __init__(self, type: Type, types: tuple[Type, ...], table: Table) -> None:
        super().__init__(type, pair.of(*types), table)
        self.types = types

    def present(self, entry: Entry) -> Value:
        return StructInstance(self.element, [*entry])

    def contents(self) -> Iterator[Value]:
        return (tuple(entry) for entry in self.table.entries if entry)

    def find(self, key: Value) -> Entry | None:
        require(key, "key")
        return self.table.find(key)

    def missing(self, key: Value) -> Value:
        """Handles a key that the indexer does not find."""
        raise thrown(KEY_NOT_FOUND, f"The given key '{to_text(key)}' was not present in the dictionary.")

    def hand_out(self, entry: Entry | None, value: Reference) -> bool:
        """Sets an `out` parameter to the entry's value."""
        value.set(copied(entry[1]) if entry else default_of(self.types[1]))
        return entry is not None

    def is_pair(self, value: Value) -> bool:
        return isinstance(value, StructInstance) and value.type == self.element


def dictionary_of(types: tuple[Type, ...], comparer: Value) -> Dictionary:
    return Dictionary(dictionary_type.of(*types), types, HashTable(comparer))


def get_item(dictionary: Dictionary, key: Value) -> Value:
    entry = dictionary.find(key)
    return entry[1] if entry else dictionary.missing(key)


def set_item(dictionary: Dictionary, key: Value, value: Value) -> None:
    require(key, "key")
    dictionary.table.put(key, value)


def try_add(dictionary: Dictionary, key: Value, value: Value) -> bool:
    require(key, "key")
    return dictionary.table.add(key, value) is None


def add(dictionary: Dictionary, key: Value, value: Value) -> None:
    if not try_add(dictionary, key, value):
        shown = dictionary.present([key, value]) if ancestor_of(dictionary.type, sorted_dictionary.definition) else key
        parameter = "key" if ancestor_of(dictionary.type, sorted_list.definition) else None
        raise invalid(f"An item with the same key has already been added. Key: {to_text(shown)}", parameter)


def contains_pair(dictionary: Dictionary, pair: StructInstance) -> bool:
    entry = dictionary.find(pair.fields[0])
    return entry is not None and equals(entry[1], pair.fields[1])


def remove(dictionary: Dictionary, key: Value, value: Reference | None = None) -> bool:
    """Also implements `ICollection<KeyValuePair>.Remove`, which has the same name and arity."""
    require(key, "key")
    if dictionary.is_pair(key):
        return contains_pair(dictionary, key) and remove(dictionary, key.fields[0])
    entry = dictionary.table.remove(key)
    return dictionary.hand_out(entry, value) if value else entry is not None


def declare_constructors(
    owner: LibraryType, comparer: str, new_table: Callable[[Value], Table], make: type[Dictionary] = Dictionary
) -> None:
    name = owner.definition.name

    def create(type: Type, comparer: Value = None, pairs: Value = None) -> Dictionary:
        created = make(type, arguments_of(type, owner), new_table(comparer))
        with Enumerating(pairs or ()) as items:
            for item in items:
                add(created, *item.fields)
        return created

    @owner.member(f"{name}(int capacity, {comparer}<TKey> comparer = null)")
    def create_with_capacity(type: Type, capacity: int, comparer: Value) -> Dictionary:
        if capacity < 0:
            raise out_of_range("capacity")
        return create(type, comparer)

    owner.member(f"{name}()", f"{name}({comparer}<TKey> comparer)")(create)
    Checked(owner)(f"{name}(IEnumerable<{PAIR}> collection, {comparer}<TKey>? comparer = null)")(
        lambda type, pairs, comparer: create(type, comparer, pairs)
    )


def declare_lookups(owner: LibraryType, is_read_only: bool = False) -> None:
    declare_collection(owner, PAIR, is_read_only)
    owner.member("TValue this[TKey key] { get; }")(get_item)
    owner.member("bool ContainsKey(TKey key)")(lambda dictionary, key: dictionary.find(key) is not None)
    owner.member("bool TryGetValue(TKey key, out TValue value)")(
        lambda dictionary, key, value: dictionary.hand_out(dictionary.find(key), value)
    )
    owner.member(f"protected bool Contains({PAIR} item)")(contains_pair)


def declare_changes(owner: LibraryType, prefix: str = "") -> None:
    """`prefix` hides `Add` and `Remove` where they only implement the interface."""
    owner.member("TValue this[TKey key] { set; }")(set_item)
    owner.member("bool TryAdd(TKey key, TValue value)")(try_add)
    owner.member("void Clear()")(lambda dictionary: dictionary.table.clear())
    owner.member(f"{prefix}void Add(TKey key, TValue value)")(add)
    owner.member(f"{prefix}bool Remove(TKey key)", "bool Remove(TKey key, out TValue value)")(remove)
    owner.member(f"protected void Add({PAIR} item)")(lambda dictionary, item: add(dictionary, *item.fields))


def _declare_view(owner: LibraryType, part: int, word: str) -> None:
    view = owner.nested(f"sealed class {word}Collection : ICollection<T{word}>, IReadOnlyCollection<T{word}>")
    declare_enumerator(view, f"T{word}")
    declare_collection(view, f"T{word}", is_read_only=True)
    view.member(f"bool Contains(T{word} item)")(_holds if part else lambda keys, key: bool(keys.table.find(key)))
    view.member(f"protected void Add(T{word} item)", f"protected bool Remove(T{word} item)", "protected void Clear()")(
        refuse_change
    )
    owner.member(f"{owner.definition.name}<TKey, TValue>.{word}Collection {word}s {{ get; }}")(
        lambda dictionary: TableView(view.of(*dictionary.types), dictionary.types[part], dictionary.table, part)
    )


def _holds(view: TableView, value: Value) -> bool:
    return any(entry and equals(entry[1], value) for entry in view.table.entries)


def snapshot(dictionary: Dictionary, part: int) -> Value:
    """The keys or the values, as they are now."""
    return list_of(dictionary.types[part], [item.fields[part] for item in collect(dictionary)])


class _Parts(Sequence[Value]):
    """The keys or the values of a table that has no gaps."""

    def __init__(self, table: Table, part: int) -> None:
        self._table, self._part = table, part

    def __len__(self) -> int:
        return self._table.count

    def __getitem__(self, index: Any) -> Value:
        found: Any = self._table.entries[index]
        return [entry[self._part] for entry in found] if isinstance(index, slice) else found[self._part]


def _column(sorted: Dictionary, part: int) -> ReadOnlyView:
    """The keys or the values of a `SortedList`, which follow its changes."""
    element = sorted.types[part]
    return ReadOnlyView(read_only_list.of(element), list_of(element, cast(Any, _Parts(sorted.table, part))))


declare_constructors(dictionary_type, "IEqualityComparer", HashTable)
dictionary_type.member("IEqualityComparer<TKey> Comparer { get; }")(
    lambda dictionary: equality_comparer_or_default(dictionary.table.comparer, dictionary.types[0])
)
for _owner in (sorted_dictionary, sorted_list):
    declare_constructors(_owner, "IComparer", SortedTable)
    _owner.member("IComparer<TKey> Comparer { get; }")(
        lambda dictionary: comparer_or_default(dictionary.table.comparer, dictionary.types[0])
    )
for _owner in (dictionary_type, sorted_dictionary, sorted_list, read_only):
    declare_lookups(_owner, is_read_only=_owner is read_only)
    declare_enumerator(_owner, PAIR)
    if _owner is not read_only:
        declare_changes(_owner)
        _owner.member("bool ContainsValue(TValue value)")(_holds)
    for _part, _word in enumerate(("Key", "Value")):
        if _owner is sorted_list:
            _owner.member(f"IList<T{_word}> {_word}s {{ get; }}")(lambda sorted, part=_part: _column(sorted, part))
        else:
            _declare_view(_owner, _part, _word)

sorted_list.member("int IndexOfKey(TKey key)")(lambda sorted, key: max(sorted.table.search(key), -1))
for _part, _word in enumerate(("Key", "Value")):
    sorted_list.member(f"T{_word} Get{_word}AtIndex(int index)")(
        lambda sorted, index, part=_part: sorted.table.entries[item_index(sorted.table.entries, index)][part]
    )
sorted_list.member("void RemoveAt(int index)")(
    lambda sorted, index: remove(sorted, sorted.table.entries[item_index(sorted.table.entries, index)][0])
)


@Checked(read_only)("ReadOnlyDictionary(IDictionary<TKey, TValue> dictionary)")
def create_read_only(type: Type, source: Value) -> Dictionary:
    types = arguments_of(type, read_only)
    if not isinstance(source, Dictionary):
        raise NotModeled("a ReadOnlyDictionary around a dictionary of the user's own")
    return Dictionary(type, types, source.table)


read_only.member(
    "protected TValue this[TKey key] { set; }",
    "protected void Add(TKey key, TValue value)",
    "protected bool Remove(TKey key)",
    "protected void Clear()",
)(refuse_change)

checked = Checked(extensions)
_READ = "<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key"
_WRITE = "<TKey, TValue>(this IDictionary<TKey, TValue> dictionary"


@checked(f"static TValue GetValueOrDefault{_READ}, TValue defaultValue)")
def value_or(dictionary: Value, key: Value, default: Value) -> Value:
    found = Reference([None], 0)
    return found.get() if call(dictionary, "TryGetValue", key, found) else default


@checked(f"static bool TryAdd{_WRITE}, TKey key, TValue value)")
def try_add_to_any(dictionary: Value, key: Value, value: Value) -> bool:
    if is_new := not call(dictionary, "ContainsKey", key):
        call(dictionary, "Add", key, value)
    return is_new


checked(f"static TValue GetValueOrDefault{_READ})", types=True)(
    lambda types, dictionary, key: value_or(dictionary, key, default_of(types[1]))
)
checked(f"static bool Remove{_WRITE}, TKey key, out TValue value)")(
    lambda dictionary, key, value: call(dictionary, "TryGetValue", key, value) and call(dictionary, "Remove", key)
)
checked(f"static ReadOnlyDictionary<TKey, TValue> AsReadOnly{_WRITE})", types=True)(
    lambda types, dictionary: create_read_only(read_only.of(*types), dictionary)
)

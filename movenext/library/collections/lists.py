"""`List<T>`, and `ReadOnlyCollection<T>`, which is a view of one."""

from collections.abc import Callable, Iterator

from movenext.library.collections.enumerables import Collection, arguments_of, declare_enumerator, new_enumerator
from movenext.library.collections.interfaces import GENERIC
from movenext.library.collections.searching import declare_searches, index_of, item_index
from movenext.library.collections.sorting import binary_search
from movenext.library.declaration import LibraryType, declare
from movenext.library.system import arrays
from movenext.library.system.arguments import (
    INDEX_MUST_BE_AT_MOST,
    INDEX_MUST_BE_LESS,
    NON_NEGATIVE_REQUIRED,
    Checked,
    out_of_range,
    section,
)
from movenext.semantics.types import Type
from movenext.values.dispatch import call
from movenext.values.equality import comparison_of
from movenext.values.exceptions import NOT_SUPPORTED, thrown
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import array_of, collect, iterate
from movenext.values.strand import reserve

OBJECT_MODEL = "System.Collections.ObjectModel"
LIST_INTERFACES = "IList<T>, IReadOnlyList<T>, IList"

list_type = declare(GENERIC, f"class List<T> : {LIST_INTERFACES}")
read_only = declare(OBJECT_MODEL, f"class ReadOnlyCollection<T> : {LIST_INTERFACES}")
checked = Checked(list_type)


class List(Collection):
    def __init__(self, type: Type, element: Type, items: list[Value]) -> None:
        super().__init__(type, element)
        self.items = items
        self.capacity = len(items)

    @property
    def count(self) -> int:
        return len(self.items)

    def advance(self, position: int) -> tuple[int, Value] | None:
        return (position + 1, self.items[position]) if position < len(self.items) else None

    def splice(self, start: int, stop: int, items: list[Value]) -> None:
        self.grow_to(len(self.items) + len(items) - (stop - start))
        self.items[start:stop] = items
        self.version += 1

    def grow_to(self, size: int) -> int:
        if size > self.capacity:
            reserve(size)
            self.capacity = max(2 * self.capacity or 4, size)
        return self.capacity


def list_of(element: Type, items: list[Value]) -> List:
    return List(list_type.of(element), element, items)


def check_capacity(capacity: int) -> None:
    if capacity < 0:
        raise out_of_range("capacity", NON_NEGATIVE_REQUIRED)


def declare_collection(owner: LibraryType, element: str, is_read_only: bool = False) -> None:
    """The members that every `Collection` has."""
    owner.member("int Count { get; }")(lambda collection: collection.count)
    owner.member("protected bool IsReadOnly { get; }")(lambda collection: is_read_only)
    Checked(owner)(f"void CopyTo({element}[] array, int arrayIndex = 0)")(
        lambda collection, array, index: arrays.copy_into(collect(collection), array, index)
    )


def to_array(collection: Collection) -> Value:
    return array_of(collection.element, collect(collection))


@list_type.member("List()", "List(int capacity)")
def create(type: Type, capacity: int = 0) -> List:
    check_capacity(capacity)
    created = List(type, arguments_of(type, list_type)[0], [])
    created.capacity = capacity
    return created


checked("List(IEnumerable<T> collection)")(
    lambda type, items: List(type, arguments_of(type, list_type)[0], collect(items))
)
declare_enumerator(list_type, "T")
declare_collection(list_type, "T")
declare_searches(checked, "", "", list_of)


@list_type.member("T this[int index] { get; }")
def get_item(list: List, index: int) -> Value:
    if 0 <= index < len(list.items):
        return list.items[index]
    raise out_of_range("index", INDEX_MUST_BE_LESS)


@list_type.member("T this[int index] { set; }")
def set_item(list: List, index: int, value: Value) -> None:
    list.items[item_index(list.items, index)] = value
    list.version += 1


@list_type.member("void Add(T item)")
def add(list: List, item: Value) -> None:
    if len(list.items) >= list.capacity:
        list.grow_to(len(list.items) + 1)
    list.items.append(item)
    list.version += 1


@list_type.member("void Insert(int index, T item)")
def insert(list: List, index: int, item: Value) -> None:
    if not 0 <= index <= list.count:
        raise out_of_range("index", "Index must be within the bounds of the List.")
    list.splice(index, index, [item])


@checked("void InsertRange(int index, IEnumerable<T> collection)")
def insert_range(list: List, index: int, items: Value) -> None:
    if not 0 <= index <= list.count:
        raise out_of_range("index", INDEX_MUST_BE_AT_MOST)
    list.splice(index, index, collect(items))


@list_type.member("void RemoveAt(int index)")
def remove_at(list: List, index: int) -> None:
    list.splice(item_index(list.items, index), index + 1, [])


@list_type.member("bool Remove(T item)")
def remove(list: List, item: Value) -> bool:
    if (index := index_of(list, item)) >= 0:
        remove_at(list, index)
    return index >= 0


@list_type.member("void RemoveRange(int index, int count)")
def remove_range(list: List, index: int, count: int) -> None:
    list.splice(index, section(list.count, index, count).stop, [])


@checked("int RemoveAll(Predicate<T> match)")
def remove_all(list: List, match: Delegate) -> int:
    kept = [item for item in collect(list) if not match.invoke(item)]
    if removed := list.count - len(kept):
        list.splice(0, list.count, kept)
    return removed


@list_type.member("int Capacity { set; }")
def set_capacity(list: List, capacity: int) -> None:
    if capacity < list.count:
        raise out_of_range("value", "capacity was less than the current size.")
    list.capacity = capacity


def _rearranging(rearrange: Callable[..., None]) -> Callable[..., None]:
    def run(list: List, *arguments: Value) -> None:
        rearrange(list, *arguments)
        list.version += 1

    return run


checked("void AddRange(IEnumerable<T> collection)")(lambda list, items: insert_range(list, list.count, items))
list_type.member("void Clear()")(lambda list: list.splice(0, list.count, []))
list_type.member("bool Contains(T item)")(lambda list, item: index_of(list, item) >= 0)
list_type.member("int Capacity { get; }")(lambda list: list.capacity)
list_type.member("int EnsureCapacity(int capacity)")(List.grow_to)
list_type.member("void TrimExcess()")(lambda list: set_capacity(list, list.count))
list_type.member("T[] ToArray()")(to_array)
list_type.member("List<T> GetRange(int index, int count)", "List<T> Slice(int start, int length)")(
    lambda list, index, count: list_of(
        list.element, collect(array_of(list.element, list.items[section(list.count, index, count)]))
    )
)
list_type.member("void Reverse()", "void Reverse(int index, int count)")(_rearranging(arrays.reverse))
checked("void Sort()", "void Sort(IComparer<T>? comparer)", "void Sort(Comparison<T> comparison)")(
    _rearranging(arrays.sort)
)
list_type.member("void Sort(int index, int count, IComparer<T> comparer)")(_rearranging(arrays.sort_section))
list_type.member("int BinarySearch(T item, IComparer<T> comparer = null)")(
    lambda list, item, comparer: binary_search(list.items, item, comparison_of(comparer))
)
checked("void ForEach(Action<T> action)")(arrays.for_each)
checked("List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter)", types=True)(
    lambda types, list, converter: list_of(types[1], [converter.invoke(item) for item in collect(list)])
)


class ReadOnlyView(Collection):
    """A read-only view of any `IList<T>`."""

    def __init__(self, type: Type, source: Value) -> None:
        super().__init__(type, arguments_of(type, read_only)[0])
        self.source = source

    @property
    def count(self) -> int:
        return int(call(self.source, "get_Count"))

    def contents(self) -> None:
        return None

    def __iter__(self) -> Iterator[Value]:
        return iterate(self.source)


@list_type.member("ReadOnlyCollection<T> AsReadOnly()")
def read_only_view(list: List) -> ReadOnlyView:
    return ReadOnlyView(read_only.of(list.element), list)


def refuse_change(*arguments: Value) -> None:
    raise thrown(NOT_SUPPORTED, "Collection is read-only.")


Checked(read_only)("ReadOnlyCollection(IList<T> list)")(ReadOnlyView)
declare_collection(read_only, "T", is_read_only=True)
read_only.member("IEnumerator<T> GetEnumerator()")(new_enumerator)
read_only.member("T this[int index] { get; }")(lambda view, index: call(view.source, "get_Item", index))
read_only.member("bool Contains(T value)")(lambda view, item: call(view.source, "Contains", item))
read_only.member("int IndexOf(T value)")(lambda view, item: call(view.source, "IndexOf", item))
read_only.member(
    "protected T this[int index] { set; }",
    "protected void Add(T item)",
    "protected void Insert(int index, T item)",
    "protected bool Remove(T item)",
    "protected void RemoveAt(int index)",
    "protected void Clear()",
)(refuse_change)

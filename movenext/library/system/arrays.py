"""`Array`, and what makes `T[]` a generic collection."""

from collections.abc import Sequence

from movenext.library.collections.enumerables import Enumerator
from movenext.library.collections.searching import declare_searches, index_of, item_index
from movenext.library.collections.sorting import binary_search, introsort
from movenext.library.declaration import extend
from movenext.library.system.arguments import (
    NON_NEGATIVE_REQUIRED,
    Checked,
    invalid,
    non_negative,
    out_of_range,
    section,
)
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.equality import comparison_of
from movenext.values.exceptions import INDEX_OUT_OF_RANGE, NOT_SUPPORTED, thrown
from movenext.values.numbers import Long
from movenext.values.objects import Array, Delegate, Reference, Value, copied
from movenext.values.sequences import array_of, collect, iterate
from movenext.values.strand import reserve

array = extend(core.ARRAY, "IList, ICloneable")
vector = extend(core.ARRAY_OF, "Array, IList<T>, IReadOnlyList<T>")
checked = Checked(array)


def defaults(element: Type, count: int) -> list[Value]:
    reserve(count)
    return [default_of(element) for _ in range(count)]


array.member("int Length { get; }", "protected int Count { get; }")(lambda array: len(array.items))
array.member("long LongLength { get; }")(lambda array: Long(len(array.items)))
array.member("int Rank { get; }")(lambda array: len(array.lengths))
array.member("object Clone()")(lambda array: Array(array.type, collect(array), array.lengths))
array.member("IEnumerator GetEnumerator()")(lambda array: Enumerator(array.type.element, iterate(array)))
array.member("static T[] Empty<T>()", types=True)(lambda types: array_of(types[0], []))
array.member("object GetValue(int index)")(lambda array, index: array.items[_inside(array.items, index)])
vector.member("protected T this[int index] { get; }")(lambda array, index: array.items[item_index(array.items, index)])
vector.member("protected bool IsReadOnly { get; }")(lambda array: True)
vector.member("protected int IndexOf(T item)")(index_of)
vector.member("protected bool Contains(T item)")(lambda array, item: index_of(array, item) >= 0)
declare_searches(checked, "static ", "T[] array", array_of)


def _inside(items: Sequence[Value], index: int) -> int:
    if not 0 <= index < len(items):
        raise thrown(INDEX_OUT_OF_RANGE)
    return index


@array.member("int GetLength(int dimension)")
def length_of(array: Array, dimension: int) -> int:
    return array.lengths[_inside(array.lengths, dimension)]


array.member("int GetUpperBound(int dimension)")(lambda array, dimension: length_of(array, dimension) - 1)
array.member("int GetLowerBound(int dimension)")(lambda array, dimension: 0 * length_of(array, dimension))


@vector.member("protected T this[int index] { set; }")
def set_item(array: Array, index: int, value: Value) -> None:
    array.items[item_index(array.items, index)] = value


@vector.member(
    "protected void Add(T item)",
    "protected void Insert(int index, T item)",
    "protected bool Remove(T item)",
    "protected void RemoveAt(int index)",
    "protected void Clear()",
)
def refuse_resizing(*arguments: Value) -> None:
    raise thrown(NOT_SUPPORTED, "Collection was of a fixed size.")


def copy_into(items: list[Value], destination: Array, index: int) -> None:
    non_negative(index, "destinationIndex")
    if index + len(items) > len(destination.items):
        raise invalid(
            "Destination array was not long enough. Check the destination index, length, and the array's lower bounds.",
            "destinationArray",
        )
    destination.items[index : index + len(items)] = items


@checked(
    "static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)"
)
def copy(source: Array, start: int, destination: Array, index: int, length: int) -> None:
    non_negative(length, "length")
    non_negative(start, "sourceIndex")
    if start + length > len(source.items):
        raise invalid(
            "Source array was not long enough. Check the source index, length, and the array's lower bounds.",
            "sourceArray",
        )
    copy_into(collect(Array(source.type, source.items[start : start + length])), destination, index)


checked("static void Copy(Array sourceArray, Array destinationArray, int length)")(
    lambda source, destination, length: copy(source, 0, destination, 0, length)
)
checked("void CopyTo(Array array, int index)")(lambda source, target, index: copy_into(collect(source), target, index))


@array.member("static void Resize<T>(ref T[] array, int newSize)", types=True)
def resize(types: tuple[Type], variable: Reference, size: int) -> None:
    if size < 0:
        raise out_of_range("newSize", NON_NEGATIVE_REQUIRED)
    kept = collect(variable.get())[:size] if variable.get() else []
    variable.set(array_of(types[0], kept + defaults(types[0], size - len(kept))))


@checked("static void Clear(Array array)", "static void Clear(Array array, int index, int length)")
def clear(array: Array, start: int = 0, length: int | None = None) -> None:
    length = len(array.items) if length is None else length
    if not 0 <= start <= start + length <= len(array.items):
        raise thrown(INDEX_OUT_OF_RANGE)
    array.items[start : start + length] = defaults(array.type.element, length)


@checked(
    "static void Fill<T>(T[] array, T value)", "static void Fill<T>(T[] array, T value, int startIndex, int count)"
)
def fill(array: Array, value: Value, start: int = 0, count: int | None = None) -> None:
    part = section(len(array.items), start, count)
    array.items[part] = [copied(value) for _ in array.items[part]]


@checked(
    "static void Reverse(Array array)",
    "static void Reverse<T>(T[] array)",
    "static void Reverse(Array array, int index, int length)",
)
def reverse(holder: Value, start: int = 0, count: int | None = None) -> None:
    part = section(len(holder.items), start, count)
    holder.items[part] = holder.items[part][::-1]


@checked(
    "static void Sort(Array array)",
    "static void Sort<T>(T[] array)",
    "static void Sort<T>(T[] array, IComparer<T>? comparer)",
    "static void Sort<T>(T[] array, Comparison<T> comparison)",
)
def sort(holder: Value, order: Value = None) -> None:
    sort_section(holder, 0, None, order)


@checked("static void Sort<T>(T[] array, int index, int length, IComparer<T>? comparer = null)")
def sort_section(holder: Value, start: int, count: int | None, order: Value) -> None:
    part = section(len(holder.items), start, count)
    holder.items[part] = introsort(
        holder.items[part], order.invoke if isinstance(order, Delegate) else comparison_of(order)
    )


@checked("static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey>? comparer = null)")
def sort_by_keys(keys: Array, values: Array, comparer: Value) -> None:
    section(len(values.items), 0, len(keys.items))
    compare = comparison_of(comparer)
    pairs = introsort([*zip(keys.items, values.items, strict=False)], lambda left, right: compare(left[0], right[0]))
    for position, (key, value) in enumerate(pairs):
        keys.items[position], values.items[position] = key, value


checked("static int BinarySearch<T>(T[] array, T value, IComparer<T>? comparer = null)")(
    lambda array, value, comparer: binary_search(array.items, value, comparison_of(comparer))
)


@checked("static void ForEach<T>(T[] array, Action<T> action)")
def for_each(items: Value, action: Delegate) -> None:
    for item in iterate(items):
        action.invoke(item)


checked(
    "static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)", types=True
)(lambda types, array, converter: array_of(types[1], [converter.invoke(item) for item in iterate(array)]))


@checked("static ReadOnlyCollection<T> AsReadOnly<T>(T[] array)")
def as_read_only(array: Array) -> Value:
    from movenext.library.collections.lists import list_of, read_only_view

    return read_only_view(list_of(array.type.element, array.items))


array.member("object SyncRoot { get; }")(lambda array: array)

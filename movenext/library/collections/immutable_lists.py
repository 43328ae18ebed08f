"""`ImmutableList<T>` and `ImmutableArray<T>`. Each change is that of a `List<T>`, made to a copy."""

from collections.abc import Callable, Iterator

from movenext.library.collections import lists
from movenext.library.collections.enumerables import Collection, declare_enumerator
from movenext.library.collections.lists import List, declare_collection
from movenext.library.collections.persistent import ChunkedList
from movenext.library.collections.searching import index_of
from movenext.library.declaration import LibraryType, declare
from movenext.library.system import arrays
from movenext.library.system.arguments import Checked, out_of_range
from movenext.semantics.types import Type
from movenext.values.dispatch import EXPLICIT
from movenext.values.exceptions import INVALID_OPERATION, NOT_SUPPORTED, NULL_REFERENCE, thrown
from movenext.values.objects import Value
from movenext.values.sequences import collect

IMMUTABLE = "System.Collections.Immutable"

_CHANGES: dict[str, Callable[..., object]] = {
    "Add(T item)": lists.add,
    "AddRange(IEnumerable<T> items)": lambda list, items: lists.insert_range(list, list.count, items),
    "Insert(int index, T item)": lists.insert,
    "InsertRange(int index, IEnumerable<T> items)": lists.insert_range,
    "SetItem(int index, T item)": lists.set_item,
    "Remove(T item)": lists.remove,
    "RemoveAt(int index)": lists.remove_at,
    "RemoveRange(int index, int count)": lists.remove_range,
    "RemoveAll(Predicate<T> match)": lists.remove_all,
    "Clear()": lambda list: list.items.clear(),
    "Sort()": arrays.sort,
    "Sort(Comparison<T> comparison)": arrays.sort,
    "Sort(IComparer<T>? comparer)": arrays.sort,
}


def _on_a_copy(change: Callable[..., object]) -> Callable[..., List]:
    def apply(list: List, *arguments: Value) -> List:
        changed = List(list.type, list.element, [*list.items])
        change(changed, *arguments)
        return changed if changed.version or changed.items != list.items else list

    return apply


def _item_at(list: List, index: int) -> Value:
    step = list.advance(index) if index >= 0 else None
    return step[1] if step else lists.get_item(list, index)


def _splice(list: List, index: int, removed: int, *added: Value) -> List:
    if not 0 <= index <= list.count - removed:
        raise out_of_range("index")
    return ChunkedList.of(list).spliced(index, removed, *added)


_SINGLE_CHANGES: dict[str, Callable[..., List]] = {
    "Add(T item)": lambda list, item: _splice(list, list.count, 0, item),
    "Insert(int index, T item)": lambda list, index, item: _splice(list, index, 0, item),
    "SetItem(int index, T item)": lambda list, index, item: _splice(list, index, 1, item),
    "RemoveAt(int index)": lambda list, index: _splice(list, index, 1),
}
"""The changes that an `ImmutableList` makes without copying every item."""


def refuse_changes(owner: LibraryType, *changes: str) -> None:
    """Declares the members of the mutable interfaces, which throw. Each is given as a name and parameters."""
    owner.member(*(f"protected void {EXPLICIT}{change}" for change in (*changes, "Clear()")))(refuse)


def refuse(*arguments: Value) -> None:
    raise thrown(NOT_SUPPORTED)


def _declare(kind: str, name: str) -> LibraryType:
    owner = declare(IMMUTABLE, f"{kind} {name}<T> : {lists.LIST_INTERFACES}")
    builder = owner.nested("sealed class Builder : List<T>")
    factory = Checked(declare(IMMUTABLE, f"static class {name}"))

    @factory(
        f"static {name}<T> Create<T>(params T[] items)",
        f"static {name}<T> CreateRange<T>(IEnumerable<T> items)",
        f"static {name}<T> To{name}<T>(this IEnumerable<T> source)",
        types=True,
    )
    def create(types: tuple[Value], items: Value = ()) -> List:
        return List(owner.of(*types), types[0], collect(items))

    factory(f"static {name}<T>.Builder CreateBuilder<T>(int initialCapacity = 0)", types=True)(
        lambda types, capacity: List(builder.of(*types), types[0], [])
    )
    owner.member(f"static {name}<T> Empty {{ get; }}", types=True)(create)
    owner.member(f"{name}<T>.Builder ToBuilder()")(
        lambda list: List(builder.of(list.element), list.element, collect(list))
    )
    builder.member(f"{name}<T> ToImmutable()")(lambda list: create((list.element,), list))
    declare_collection(owner, "T", is_read_only=True)
    declare_enumerator(owner, "T")
    owner.member("bool IsEmpty { get; }")(lambda list: not list.count)
    owner.member("T this[int index] { get; }")(_item_at)
    owner.member("bool Contains(T item)")(lambda list, item: index_of(list, item) >= 0)
    owner.member("int IndexOf(T item)")(index_of)
    owner.member("protected T this[int index] { set; }")(refuse)
    refuse_changes(owner, "Add(T item)", "Insert(int index, T item)", "Remove(T item)", "RemoveAt(int index)")
    for signature, change in _CHANGES.items():
        quick = _SINGLE_CHANGES.get(signature) if name == "ImmutableList" else None
        Checked(owner)(f"{name}<T> {signature}")(quick or _on_a_copy(change))
    return owner


class _Unset(List):
    """`default(ImmutableArray<T>)`, which wraps a null array."""

    def __init__(self, type: Type, element: Type) -> None:
        Collection.__init__(self, type, element)

    @property
    def items(self) -> list[Value]:  # type: ignore[override]
        raise thrown(NULL_REFERENCE)

    def contents(self) -> None:
        return None

    def __iter__(self) -> Iterator[Value]:
        raise thrown(
            INVALID_OPERATION,
            "This operation cannot be performed on a default instance of ImmutableArray<T>.  Consider initializing the "
            "array, or checking the ImmutableArray<T>.IsDefault property.",
        )


immutable_list = _declare("sealed class", "ImmutableList")
immutable_list.member("ImmutableList<T> Reverse()")(lambda list: List(list.type, list.element, list.items[::-1]))

immutable_array = _declare("struct", "ImmutableArray")
immutable_array.member("static ImmutableArray<T> default()", types=True)(
    lambda types: _Unset(immutable_array.of(*types), types[0])
)
immutable_array.member("int Length { get; }")(lambda array: array.count)
immutable_array.member("bool IsDefault { get; }")(lambda array: isinstance(array, _Unset))
immutable_array.member("bool IsDefaultOrEmpty { get; }")(lambda array: isinstance(array, _Unset) or not array.items)

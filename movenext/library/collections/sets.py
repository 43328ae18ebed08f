"""`HashSet<T>` and `SortedSet<T>`."""

from collections.abc import Callable

from movenext.library.collections.comparers import comparer_or_default, equality_comparer_or_default
from movenext.library.collections.dictionaries import TableView
from movenext.library.collections.enumerables import Collection, Deferred, arguments_of, declare_enumerator
from movenext.library.collections.interfaces import GENERIC, SET_RELATIONS
from movenext.library.collections.lists import check_capacity, declare_collection
from movenext.library.collections.tables import HashTable, SortedTable, Table
from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import Checked, invalid
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.equality import comparison_of
from movenext.values.objects import Reference, Value, copied
from movenext.values.sequences import collect
from movenext.values.strand import NotModeled

hash_set = declare(GENERIC, "class HashSet<T> : ISet<T>, IReadOnlySet<T>")
sorted_set = declare(GENERIC, "class SortedSet<T> : ISet<T>, IReadOnlySet<T>")


def filled(table: Table, items: Value) -> Table:
    for item in collect(items):
        table.add(item)
    return table


def _like(set: TableView, items: Value) -> Table:
    """The distinct `items`, under the comparer of `set`."""
    return filled(type(set.table)(set.table.comparer), items)


def _remove_where(set: TableView, matches: Callable[[Value], bool]) -> int:
    return sum([set.table.remove(item) is not None for item in collect(set) if matches(item)])


def intersect_with(set: TableView, other: Value) -> None:
    kept = _like(set, other)
    _remove_where(set, lambda item: not kept.find(item))


def except_with(set: TableView, other: Value) -> None:
    for item in collect(other):
        set.table.remove(item)


def _symmetric_except_with(set: TableView, other: Value) -> None:
    for entry in [entry for entry in _like(set, other).entries if entry and set.table.add(entry[0])]:
        set.table.remove(entry[0])


def _try_get(set: TableView, value: Value, actual: Reference) -> bool:
    entry = set.table.find(value)
    actual.set(copied(entry[0]) if entry else default_of(set.element))
    return entry is not None


_RELATIONS: tuple[Callable[[int, int, int], bool], ...] = (
    lambda mine, shared, theirs: mine == shared,
    lambda mine, shared, theirs: shared == theirs,
    lambda mine, shared, theirs: mine == shared < theirs,
    lambda mine, shared, theirs: mine > shared == theirs,
    lambda mine, shared, theirs: shared > 0,
    lambda mine, shared, theirs: mine == shared == theirs,
)
"""Each of `SET_RELATIONS`, from the sizes of the two sets and of what they share."""


def _relation(holds: Callable[[int, int, int], bool]) -> Callable[[TableView, Value], bool]:
    def test(set: TableView, other: Value) -> bool:
        theirs = _like(set, other)
        return holds(
            set.count, len([1 for entry in theirs.entries if entry and set.table.find(entry[0])]), theirs.count
        )

    return test


def declare_queries(owner: LibraryType) -> None:
    owner.member("bool Contains(T item)")(lambda set, item: set.table.find(item) is not None)
    owner.member("bool TryGetValue(T equalValue, out T actualValue)")(_try_get)
    for relation, holds in zip(SET_RELATIONS, _RELATIONS, strict=True):
        Checked(owner)(f"bool {relation}(IEnumerable<T> other)")(_relation(holds))


def _declare_set(owner: LibraryType, comparer: str, new_table: Callable[[Value], Table]) -> Callable[..., TableView]:
    name, checked = owner.definition.name, Checked(owner)

    @checked(f"{name}(IEnumerable<T> collection, {comparer}<T>? comparer = null)")
    def create(type: Type, items: Value, comparer: Value) -> TableView:
        return TableView(type, arguments_of(type, owner)[0], filled(new_table(comparer), items))

    owner.member(f"{name}()", f"{name}({comparer}<T> comparer)")(lambda type, comparer=None: create(type, (), comparer))
    declare_enumerator(owner, "T")
    declare_collection(owner, "T")
    owner.member("bool Add(T item)")(lambda set, item: set.table.add(item) is None)
    owner.member("bool Remove(T item)")(lambda set, item: set.table.remove(item) is not None)
    declare_queries(owner)
    owner.member("void Clear()")(lambda set: set.table.clear())
    checked("int RemoveWhere(Predicate<T> match)")(lambda set, match: _remove_where(set, match.invoke))
    checked("void UnionWith(IEnumerable<T> other)")(lambda set, other: filled(set.table, other))
    checked("void IntersectWith(IEnumerable<T> other)")(intersect_with)
    checked("void ExceptWith(IEnumerable<T> other)")(except_with)
    checked("void SymmetricExceptWith(IEnumerable<T> other)")(_symmetric_except_with)
    return create


new_hash_set = _declare_set(hash_set, "IEqualityComparer", HashTable)
_new_sorted_set = _declare_set(sorted_set, "IComparer", SortedTable)


@hash_set.member("HashSet(int capacity, IEqualityComparer<T> comparer = null)")
def create_with_capacity(type: Type, capacity: int, comparer: Value) -> TableView:
    check_capacity(capacity)
    return new_hash_set(type, (), comparer)


class _Range(TableView):
    """The result of `GetViewBetween`. It is a copy where .NET's is a view, so the run stops if either set changes."""

    def __init__(self, copy: TableView, whole: Table) -> None:
        Collection.__init__(self, copy.type, copy.element)
        self.part = 0
        self._whole, self._version = whole, whole.version
        self._table = _Unchanging(whole.comparer)
        self._table.entries, self._table.count = copy.table.entries, copy.count

    @property
    def table(self) -> Table:  # type: ignore[override]
        if self._whole.version != self._version:
            raise NotModeled("using a view of a SortedSet after the set has changed")
        return self._table


class _Unchanging(SortedTable):
    def _changed(self) -> None:
        raise NotModeled("changing a SortedSet through a view")


@sorted_set.member("SortedSet<T> GetViewBetween(T lowerValue, T upperValue)")
def between(set: TableView, low: Value, high: Value) -> TableView:
    compare = comparison_of(set.table.comparer)
    if compare(low, high) > 0:
        raise invalid("Must be less than or equal to upperValue.", "lowerValue")
    view = _new_sorted_set(sorted_set.of(set.element), set, set.table.comparer)
    _remove_where(view, lambda item: compare(item, low) < 0 or compare(item, high) > 0)
    return _Range(view, set.table)


hash_set.member("IEqualityComparer<T> Comparer { get; }")(
    lambda set: equality_comparer_or_default(set.table.comparer, set.element)
)
sorted_set.member("IComparer<T> Comparer { get; }")(lambda set: comparer_or_default(set.table.comparer, set.element))
sorted_set.member("IEnumerable<T> Reverse()")(lambda set: Deferred(set.element, lambda: reversed(collect(set))))
for _name, _end in (("Min", 0), ("Max", -1)):
    sorted_set.member(f"T {_name} {{ get; }}")(
        lambda set, end=_end: set.table.entries[end][0] if set.count else default_of(set.element)
    )

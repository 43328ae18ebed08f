"""The immutable and frozen dictionaries and sets. Each change is made to a copy."""

from collections.abc import Callable
from functools import partial

from movenext.library import catalog
from movenext.library.collections import dictionaries, sets
from movenext.library.collections.dictionaries import PAIR, Dictionary, TableView
from movenext.library.collections.enumerables import declare_enumerator
from movenext.library.collections.immutable_lists import IMMUTABLE, refuse, refuse_changes
from movenext.library.collections.lists import List, declare_collection
from movenext.library.collections.pairs import new_pair
from movenext.library.collections.persistent import TrieTable
from movenext.library.collections.tables import Table
from movenext.library.declaration import LibraryType, declare
from movenext.library.system.arguments import Checked, invalid
from movenext.semantics import core
from movenext.semantics.hierarchy import kind_of
from movenext.semantics.types import Type
from movenext.values.equality import equals
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import collect
from movenext.values.text import to_text

_FROZEN = "System.Collections.Frozen"
_COMPARER = "IEqualityComparer<TKey>? keyComparer = null"


def _new_table(key: Type, comparer: Value) -> Table:
    """.NET's tree is ordered by hash code, which for a small whole number is the number itself."""
    is_whole = key in core.INTEGER_RANGES or kind_of(key) == "enum"
    return TrieTable(comparer, is_in_key_order=is_whole and comparer is None)


def _copy_of(view: TableView, type: Type) -> TableView:
    table = view.table.copy()
    return Dictionary(type, view.types, table) if isinstance(view, Dictionary) else TableView(type, view.element, table)


def _on_a_copy(change: Callable[..., object]) -> Callable[..., TableView]:
    def apply(view: TableView, *arguments: Value) -> TableView:
        changed = _copy_of(view, view.type)
        change(changed, *arguments)
        return view if (changed.table.version, changed.count) == (view.table.version, view.count) else changed

    return apply


def _add(dictionary: Dictionary, key: Value, value: Value) -> None:
    if not dictionaries.try_add(dictionary, key, value) and not equals(dictionaries.get_item(dictionary, key), value):
        raise invalid(f"An element with the same key but a different value already exists. Key: '{to_text(key)}'")


def _set_item(dictionary: Dictionary, key: Value, value: Value) -> None:
    if not ((entry := dictionary.find(key)) and equals(entry[1], value)):
        dictionaries.set_item(dictionary, key, value)


def _add_range(dictionary: Dictionary, pairs: Value) -> None:
    for pair in collect(pairs):
        _add(dictionary, *pair.fields)


def _array_of_parts(part: int, view: Dictionary) -> List:
    parts = dictionaries.snapshot(view, part)
    return List(catalog.definition("ImmutableArray", 1).of(parts.element), parts.element, parts.items)


def _declare_dictionary(namespace: str, name: str) -> tuple[LibraryType, Checked]:
    whole = f"{name}<TKey, TValue>"
    owner = declare(namespace, f"sealed class {whole} : {dictionaries.DICTIONARY_INTERFACES}")
    factory = Checked(declare(namespace, f"static class {name}"))

    @factory(f"static {whole} To{name}<TKey, TValue>(this IEnumerable<{PAIR}> source, {_COMPARER})", types=True)
    def create(types: tuple[Type, ...], pairs: Value = (), comparer: Value = None) -> TableView:
        created = Dictionary(owner.of(*types), types, _new_table(types[0], comparer))
        _add_range(created, pairs)
        return created

    source = "this IEnumerable<TSource> source, Func<TSource, TKey> keySelector"

    @factory(
        f"static {whole} To{name}<TSource, TKey, TValue>({source}, Func<TSource, TValue> elementSelector, {_COMPARER})",
        types=True,
    )
    def project(
        types: tuple[Type, ...], items: Value, key: Delegate, value: Delegate | None, comparer: Value
    ) -> TableView:
        pairs = [
            new_pair(types[1:], key.invoke(item), value.invoke(item) if value else item) for item in collect(items)
        ]
        return create(types[1:], pairs, comparer)

    factory(f"static {name}<TKey, TSource> To{name}<TSource, TKey>({source}, {_COMPARER})", types=True)(
        lambda types, items, key, comparer: project((*types, types[0]), items, key, None, comparer)
    )
    owner.member(f"static {whole} Empty {{ get; }}", types=True)(create)
    dictionaries.declare_lookups(owner, is_read_only=True)
    declare_enumerator(owner, PAIR)
    owner.member("protected TValue this[TKey key] { set; }")(refuse)
    refuse_changes(owner, "Add(TKey key, TValue value)", f"Add({PAIR} item)", "Remove(TKey key)")
    for part, word in enumerate(("Key", "Value")):
        if namespace == _FROZEN:
            owner.member(f"ImmutableArray<T{word}> {word}s {{ get; }}")(partial(_array_of_parts, part))
        else:
            owner.member(f"IEnumerable<T{word}> {word}s {{ get; }}")(partial(dictionaries.snapshot, part=part))
    return owner, factory


def _declare_set(namespace: str, name: str) -> tuple[LibraryType, Checked]:
    owner = declare(namespace, f"sealed class {name}<T> : ISet<T>, IReadOnlySet<T>")
    factory = Checked(declare(namespace, f"static class {name}"))

    def create(types: tuple[Type], items: Value = (), comparer: Value = None) -> TableView:
        return TableView(owner.of(*types), types[0], sets.filled(_new_table(types[0], comparer), items))

    factory(
        f"static {name}<T> Create<T>(params T[] items)",
        f"static {name}<T> To{name}<T>(this IEnumerable<T> source, IEqualityComparer<T>? comparer = null)",
        types=True,
    )(create)
    owner.member(f"static {name}<T> Empty {{ get; }}", types=True)(create)
    declare_collection(owner, "T", is_read_only=True)
    declare_enumerator(owner, "T")
    sets.declare_queries(owner)
    merges = (f"{merge}With(IEnumerable<T> other)" for merge in ("Union", "Intersect", "Except", "SymmetricExcept"))
    refuse_changes(owner, "Add(T item)", "Remove(T item)", *merges)
    return owner, factory


_declare_dictionary(_FROZEN, "FrozenDictionary")
_declare_set(_FROZEN, "FrozenSet")
_dictionary, _factory = _declare_dictionary(IMMUTABLE, "ImmutableDictionary")
_set, _ = _declare_set(IMMUTABLE, "ImmutableHashSet")

_DICTIONARY_CHANGES: dict[str, Callable[..., object]] = {
    "Add(TKey key, TValue value)": _add,
    f"AddRange(IEnumerable<{PAIR}> pairs)": _add_range,
    "SetItem(TKey key, TValue value)": _set_item,
    "Remove(TKey key)": dictionaries.remove,
}
_SET_CHANGES: dict[str, Callable[..., object]] = {
    "Add(T item)": lambda set, item: set.table.add(item),
    "Remove(T item)": lambda set, item: set.table.remove(item),
    "Union(IEnumerable<T> other)": lambda set, other: sets.filled(set.table, other),
    "Intersect(IEnumerable<T> other)": sets.intersect_with,
    "Except(IEnumerable<T> other)": sets.except_with,
}
_BUILDERS: dict[LibraryType, LibraryType] = {}
for _owner, _whole, _mutable, _changes in (
    (_dictionary, "ImmutableDictionary<TKey, TValue>", "Dictionary<TKey, TValue>", _DICTIONARY_CHANGES),
    (_set, "ImmutableHashSet<T>", "HashSet<T>", _SET_CHANGES),
):
    for _signature, _change in {**_changes, "Clear()": lambda view: view.table.clear()}.items():
        Checked(_owner)(f"{_whole} {_signature}")(_on_a_copy(_change))
    _owner.member("bool IsEmpty { get; }")(lambda view: not view.count)
    _builder = _BUILDERS[_owner] = _owner.nested(f"sealed class Builder : {_mutable}")
    _owner.member(f"{_whole}.Builder ToBuilder()")(
        lambda view, builder=_builder: _copy_of(view, builder.of(*view.type.arguments))
    )
    _builder.member(f"{_whole} ToImmutable()")(
        lambda view, owner=_owner: _copy_of(view, owner.of(*view.type.arguments))
    )
_factory(f"static ImmutableDictionary<TKey, TValue> Create<TKey, TValue>({_COMPARER})", types=True)(
    lambda types, comparer: Dictionary(_dictionary.of(*types), types, _new_table(types[0], comparer))
)
_factory(f"static ImmutableDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>({_COMPARER})", types=True)(
    lambda types, comparer: Dictionary(_BUILDERS[_dictionary].of(*types), types, _new_table(types[0], comparer))
)

"""The operators that match items by a key: grouping, joins and the set operators."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Self

from movenext.library.collections.dictionaries import TableView
from movenext.library.collections.enumerables import Deferred, enumerable, new_enumerator
from movenext.library.collections.linq.operators import KEY, SAME, SAME_KEY, SOURCE, eager, first_type, invoker, lazy
from movenext.library.collections.linq.streaming import concat
from movenext.library.collections.lists import List
from movenext.library.collections.pairs import new_pair, pair
from movenext.library.collections.sets import filled
from movenext.library.collections.tables import HashTable
from movenext.library.declaration import declare
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.objects import Delegate, Value, copied
from movenext.values.sequences import Enumerating, collect

Items = Iterator[Value]
Types = tuple[Type, ...]

_ELEMENT = "Func<T, TElement> elementSelector"

group_interface = declare("System.Linq", "interface IGrouping<out TKey, out TElement> : IEnumerable<TElement>")
group_interface.abstract("TKey Key { get; }")
declare("System.Linq", "interface ILookup<TKey, TElement> : IEnumerable<IGrouping<TKey, TElement>>").abstract(
    "int Count { get; }", "IEnumerable<TElement> this[TKey key] { get; }", "bool Contains(TKey key)"
)
group = enumerable.nested("class Grouping<TKey, TElement> : IGrouping<TKey, TElement>")
lookup = enumerable.nested("class Lookup<TKey, TElement> : ILookup<TKey, TElement>")


class Group(List):
    def __init__(self, types: Types, key: Value) -> None:
        super().__init__(group.of(*types), types[1], [])
        self.key = key


class Lookup(TableView):
    def __init__(self, types: Types, comparer: Value) -> None:
        super().__init__(lookup.of(*types), group_interface.of(*types), HashTable(comparer), part=1)
        self.types = types

    def add(self, key: Value, element: Value) -> None:
        members = self.group_of(key)
        if not members.items:
            self.table.add(members.key, members)
        members.splice(members.count, members.count, [element])

    def fill(self, source: Value, key: Delegate, element: Delegate | None = None) -> Self:
        select = invoker(element)
        with Enumerating(source) as items:
            for item in items:
                self.add(key.invoke(item), select(item))
        return self

    def group_of(self, key: Value) -> Group:
        entry = self.table.find(key)
        found: Group = entry[1] if entry else Group(self.types, key)
        return found


group.member("TKey Key { get; }")(lambda group: group.key)
group.member("IEnumerator<TElement> GetEnumerator()")(new_enumerator)
lookup.member("IEnumerator<IGrouping<TKey, TElement>> GetEnumerator()")(new_enumerator)
lookup.member("int Count { get; }")(lambda lookup: lookup.count)
lookup.member("IEnumerable<TElement> this[TKey key] { get; }")(Lookup.group_of)
lookup.member("bool Contains(TKey key)")(lambda lookup, key: lookup.table.find(key) is not None)


def _declare_grouping(parameters: str, selectors: str, element: str) -> None:
    """`element` names the type parameter of a group's members."""

    def to_lookup(types: Types, source: Value, key: Delegate, *rest: Value) -> Lookup:
        has_selector = element != "T"
        made = Lookup((types[1], types[2 * has_selector]), rest[-1])
        return made.fill(source, key, rest[0] if has_selector else None)

    def groups(types: Types, *arguments: Value) -> Items:
        yield from to_lookup(types, *arguments)

    def results(types: Types, *arguments: Value) -> Items:
        for members in to_lookup(types, *arguments):
            yield arguments[-2].invoke(members.key, members)

    given = f"{SOURCE}, {selectors}"
    eager(f"ILookup<TKey, {element}> ToLookup<{parameters}>({given}, {SAME_KEY})", types=True)(to_lookup)
    eager(f"IEnumerable<IGrouping<TKey, {element}>> GroupBy<{parameters}>({given}, {SAME_KEY})", types=True)(
        lambda types, *rest: Deferred(
            group_interface.of(types[1], types[2 * (element != "T")]), partial(groups, types, *rest)
        )
    )
    eager(
        f"IEnumerable<TResult> GroupBy<{parameters}, TResult>({given}, "
        f"Func<TKey, IEnumerable<{element}>, TResult> resultSelector, {SAME_KEY})",
        types=True,
    )(lambda types, *rest: Deferred(types[-1], partial(results, types, *rest)))


_declare_grouping("T, TKey", KEY, "T")
_declare_grouping("T, TKey, TElement", f"{KEY}, {_ELEMENT}", "TElement")


def _fold_by(types: Types, source: Value, key: Delegate, seed: Value, combine: Value, comparer: Value) -> Deferred:
    def start() -> Items:
        totals = HashTable(comparer)
        with Enumerating(source) as items:
            for item in items:
                entry = totals.find(name := key.invoke(item))
                totals.put(name, combine(entry[1] if entry else copied(seed), item))
        yield from (new_pair(types, *entry) for entry in totals.entries if entry)

    return Deferred(pair.of(*types), start)


eager(f"IEnumerable<KeyValuePair<TKey, int>> CountBy<T, TKey>({SOURCE}, {KEY}, {SAME_KEY})", types=True)(
    lambda types, source, key, comparer: _fold_by((types[1], core.INT), source, key, 0, lambda n, _: n + 1, comparer)
)
eager(
    f"IEnumerable<KeyValuePair<TKey, TAccumulate>> AggregateBy<T, TKey, TAccumulate>({SOURCE}, {KEY}, "
    f"TAccumulate seed, Func<TAccumulate, T, TAccumulate> func, {SAME_KEY})",
    types=True,
)(lambda types, source, key, seed, func, comparer: _fold_by(types[1:], source, key, seed, func.invoke, comparer))


def _declare_join(name: str, partner: str, partners: Callable[[Group], list[Value]]) -> None:
    """`partners` gives what an outer item is combined with, from the inner items that have its key."""

    @eager(
        f"IEnumerable<TResult> {name}<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer, "
        "IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector, "
        f"Func<TOuter, {partner}, TResult> resultSelector, {SAME_KEY})",
        types=True,
    )
    def join(types: Types, outer: Value, inner: Value, *selectors: Value) -> Deferred:
        outer_key, inner_key, combine, comparer = selectors

        def start() -> Items:
            matches = None
            with Enumerating(outer) as items:
                for item in items:
                    if matches is None:
                        matches = Lookup((types[2], types[1]), comparer).fill(inner, inner_key)
                        matches.table.remove(None)
                    for other in partners(matches.group_of(outer_key.invoke(item))):
                        yield combine.invoke(item, other)

        return Deferred(types[-1], start)


_declare_join("Join", "TInner", collect)
_declare_join("LeftJoin", "TInner", lambda members: collect(members) or [default_of(members.element)])
_declare_join("GroupJoin", "IEnumerable<TInner>", lambda members: [members])


def _except(first: Value, second: Value, key: Delegate | None, comparer: Value) -> Items:
    seen, select = filled(HashTable(comparer), second), invoker(key)
    with Enumerating(first) as items:
        for item in items:
            if not seen.add(select(item)):
                yield item


def _intersect(first: Value, second: Value, key: Delegate | None, comparer: Value) -> Items:
    wanted, select = filled(HashTable(comparer), second), invoker(key)
    with Enumerating(first) as items:
        for item in items:
            if wanted.remove(select(item)):
                yield item


def _union(first: Value, second: Value, key: Delegate | None, comparer: Value) -> Items:
    return _except(concat(first, second), (), key, comparer)


for _name, _generator, _second in (
    ("Except", _except, "TKey"),
    ("Intersect", _intersect, "TKey"),
    ("Union", _union, "T"),
):
    lazy(f"IEnumerable<T> {_name}<T>(this IEnumerable<T> first, IEnumerable<T> second, {SAME})")(
        lambda first, second, comparer, generator=_generator: generator(first, second, None, comparer)
    )
    lazy(
        f"IEnumerable<T> {_name}By<T, TKey>(this IEnumerable<T> first, "
        f"IEnumerable<{_second}> second, {KEY}, {SAME_KEY})",
        element=first_type,
    )(_generator)
lazy(f"IEnumerable<T> Distinct<T>({SOURCE}, {SAME})")(lambda source, comparer: _except(source, (), None, comparer))
lazy(f"IEnumerable<T> DistinctBy<T, TKey>({SOURCE}, {KEY}, {SAME_KEY})", element=first_type)(
    lambda source, key, comparer: _except(source, (), key, comparer)
)

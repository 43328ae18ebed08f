"""The operators that pick one item, answer a question about a sequence, or copy it to a collection."""

from collections.abc import Callable

from movenext.library.collections import dictionaries
from movenext.library.collections.dictionaries import TableView
from movenext.library.collections.linq.operators import (
    KEY,
    PREDICATE,
    SAME,
    SAME_KEY,
    SOURCE,
    Indexed,
    eager,
    indexed,
    known_count,
    no_elements,
)
from movenext.library.collections.lists import List, list_of
from movenext.library.collections.sets import hash_set, new_hash_set
from movenext.library.system.arguments import INDEX_MUST_BE_LESS, out_of_range
from movenext.library.system.ranges import offset_of
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.dispatch import call
from movenext.values.equality import equality_of
from movenext.values.exceptions import INVALID_OPERATION, thrown
from movenext.values.numbers import Long
from movenext.values.objects import Array, Delegate, Reference, Value
from movenext.values.sequences import Enumerating, array_of, collect

_MISSING = object()


def _first_where(source: Value, matches: Callable[[Value], bool]) -> Value:
    with Enumerating(source) as items:
        for item in items:
            if matches(item):
                return item
    return _MISSING


def _matcher(predicate: Delegate | None) -> Callable[[Value], bool]:
    return predicate.invoke if predicate else lambda item: True


def _first(source: Value, predicate: Delegate | None) -> Value:
    return _first_where(source, _matcher(predicate))


def _last(source: Value, predicate: Delegate | None) -> Value:
    matches, last = _matcher(predicate), _MISSING
    if (reachable := indexed(source)) and not (predicate and reachable is source):
        return _first_where((reachable.item(at) for at in reversed(range(reachable.count()))), matches)
    with Enumerating(source) as items:
        for item in items:
            last = item if matches(item) else last
    return last


def _single(source: Value, predicate: Delegate | None) -> Value:
    matches, found = _matcher(predicate), _MISSING
    with Enumerating(source) as items:
        for item in items:
            if matches(item):
                if found is not _MISSING:
                    what = "matching element" if predicate else "element"
                    raise thrown(INVALID_OPERATION, f"Sequence contains more than one {what}")
                found = item
    return found


def _or(item: Value, default: Value) -> Value:
    return default if item is _MISSING else item


def _declare_picker(name: str, pick: Callable[[Value, Delegate | None], Value]) -> None:
    @eager(f"T {name}<T>({SOURCE})", f"T {name}<T>({SOURCE}, {PREDICATE})")
    def pick_or_throw(source: Value, predicate: Delegate | None = None) -> Value:
        if (item := pick(source, predicate)) is _MISSING:
            raise no_elements(predicate)
        return item

    head = f"T {name}OrDefault<T>({SOURCE}"
    eager(f"{head})", f"{head}, {PREDICATE})", types=True)(
        lambda types, source, predicate=None: _or(pick(source, predicate), default_of(*types))
    )
    eager(f"{head}, T defaultValue)")(lambda source, default: _or(pick(source, None), default))
    eager(f"{head}, {PREDICATE}, T defaultValue)")(
        lambda source, predicate, default: _or(pick(source, predicate), default)
    )


_declare_picker("First", _first)
_declare_picker("Last", _last)
_declare_picker("Single", _single)


def _at(source: Value, index: Value) -> Value:
    if not isinstance(index, int):
        source = collect(source)
        index = offset_of(index, len(source))
    if reachable := indexed(source):
        return reachable.item(index) if 0 <= index < reachable.count() else _MISSING
    with Enumerating(source) as items:
        for position, item in zip(range(index + 1), items, strict=False):
            if position == index:
                return item
    return _MISSING


@eager(f"T ElementAt<T>({SOURCE}, int index)", f"T ElementAt<T>({SOURCE}, Index index)")
def element_at(source: Value, index: Value) -> Value:
    if (item := _at(source, index)) is _MISSING:
        raise out_of_range("index", INDEX_MUST_BE_LESS if isinstance(source, Array | List) else None)
    return item


eager(f"T ElementAtOrDefault<T>({SOURCE}, int index)", f"T ElementAtOrDefault<T>({SOURCE}, Index index)", types=True)(
    lambda types, source, index: _or(_at(source, index), default_of(*types))
)
eager(f"bool Any<T>({SOURCE})")(lambda source: bool(known_count(source)) or _first(source, None) is not _MISSING)
eager(f"bool Any<T>({SOURCE}, {PREDICATE})")(lambda source, predicate: _first(source, predicate) is not _MISSING)
eager(f"bool All<T>({SOURCE}, {PREDICATE})")(
    lambda source, predicate: _first_where(source, lambda item: not predicate.invoke(item)) is _MISSING
)


@eager(f"bool Contains<T>({SOURCE}, T value, {SAME})")
def contains(source: Value, value: Value, comparer: Value) -> bool:
    if comparer is None and isinstance(source, TableView) and not source.part:
        return bool(call(source, "Contains", value))
    equals = equality_of(comparer)
    return _first_where(source, lambda item: equals(item, value)) is not _MISSING


@eager(f"int Count<T>({SOURCE})", f"int Count<T>({SOURCE}, {PREDICATE})")
def count(source: Value, predicate: Delegate | None = None) -> int:
    """`Count`, which runs the selectors of a deferred sequence for their side effects."""
    if not predicate and not isinstance(source, Indexed) and (known := known_count(source)) is not None:
        return known
    matches, total = _matcher(predicate), 0
    with Enumerating(source) as items:
        for item in items:
            total += matches(item)
    return total


eager(f"long LongCount<T>({SOURCE})", f"long LongCount<T>({SOURCE}, {PREDICATE})")(lambda *given: Long(count(*given)))


@eager(f"bool TryGetNonEnumeratedCount<T>({SOURCE}, out int count)")
def try_get_count(source: Value, result: Reference) -> bool:
    result.set(known_count(source) or 0)
    return known_count(source) is not None


@eager(f"bool SequenceEqual<T>(this IEnumerable<T> first, IEnumerable<T> second, {SAME})")
def sequence_equal(first: Value, second: Value, comparer: Value) -> bool:
    equals = equality_of(comparer)
    with Enumerating(first) as lefts, Enumerating(second) as rights:
        for left in lefts:
            if (right := next(rights, _MISSING)) is _MISSING or not equals(left, right):
                return False
        return next(rights, _MISSING) is _MISSING


eager(f"T[] ToArray<T>({SOURCE})", types=True)(lambda types, source: array_of(types[0], collect(source)))
eager(f"List<T> ToList<T>({SOURCE})", types=True)(lambda types, source: list_of(types[0], collect(source)))
eager(f"HashSet<T> ToHashSet<T>({SOURCE}, {SAME})", types=True)(
    lambda types, source, comparer: new_hash_set(hash_set.of(*types), source, comparer)
)


def _to_dictionary(types: tuple[Type, ...], source: Value, split: Callable[[Value], Value], comparer: Value) -> Value:
    created = dictionaries.dictionary_of(types, comparer)
    with Enumerating(source) as items:
        for item in items:
            dictionaries.add(created, *split(item))
    return created


eager(f"Dictionary<TKey, T> ToDictionary<T, TKey>({SOURCE}, {KEY}, {SAME_KEY})", types=True)(
    lambda types, source, key, comparer: _to_dictionary(types[::-1], source, lambda x: (key.invoke(x), x), comparer)
)
eager(
    f"Dictionary<TKey, TValue> ToDictionary<T, TKey, TValue>({SOURCE}, {KEY}, "
    f"Func<T, TValue> elementSelector, {SAME_KEY})",
    types=True,
)(
    lambda types, source, key, value, comparer: _to_dictionary(
        types[1:], source, lambda item: (key.invoke(item), value.invoke(item)), comparer
    )
)
for _pair in (dictionaries.PAIR, "(TKey Key, TValue Value)"):
    eager(
        f"Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(this IEnumerable<{_pair}> source, {SAME_KEY})", types=True
    )(lambda types, source, comparer: _to_dictionary(types, source, lambda pair: pair.fields, comparer))

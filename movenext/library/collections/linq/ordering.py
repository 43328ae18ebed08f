"""`OrderBy` and `ThenBy`."""

from collections.abc import Iterator

from movenext.library.collections.enumerables import Deferred, enumerable, new_enumerator
from movenext.library.collections.linq.operators import KEY, SOURCE, eager, invoker
from movenext.library.collections.sorting import stable_order
from movenext.library.declaration import declare
from movenext.semantics.types import Type
from movenext.values.equality import comparison_of
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import collect

declare("System.Linq", "interface IOrderedEnumerable<out T> : IEnumerable<T>")
ordered = enumerable.nested("class OrderedIterator<T> : IOrderedEnumerable<T>")
ordered.member("IEnumerator<T> GetEnumerator()")(new_enumerator)

Criterion = tuple[Delegate | None, Value, bool]
"""A key selector, a comparer, and whether the order is descending."""


class Ordered(Deferred):
    def __init__(self, element: Type, source: Value, *criteria: Criterion) -> None:
        super().__init__(element, self._sorted)
        self.type = ordered.of(element)
        self.source = source
        self.criteria = criteria

    def _sorted(self) -> Iterator[Value]:
        items = collect(self.source)
        columns = [[invoker(selector)(item) for item in items] for selector, _, _ in self.criteria]
        positions = [*range(len(items))]
        for keys, (_, comparer, descending) in zip(reversed(columns), reversed(self.criteria), strict=True):
            stable_order(positions, keys, comparison_of(comparer), descending)
        yield from map(items.__getitem__, positions)


def _declare(suffix: str, descending: bool) -> None:
    by_key = f"{KEY}, IComparer<TKey>? comparer = null"
    eager(f"IOrderedEnumerable<T> Order{suffix}<T>({SOURCE}, IComparer<T>? comparer = null)", types=True)(
        lambda types, source, comparer: Ordered(types[0], source, (None, comparer, descending))
    )
    eager(f"IOrderedEnumerable<T> OrderBy{suffix}<T, TKey>({SOURCE}, {by_key})", types=True)(
        lambda types, source, key, comparer: Ordered(types[0], source, (key, comparer, descending))
    )

    @eager(f"IOrderedEnumerable<T> ThenBy{suffix}<T, TKey>(this IOrderedEnumerable<T> source, {by_key})", types=True)
    def then_by(types: tuple[Type, ...], source: Value, key: Delegate, comparer: Value) -> Ordered:
        earlier = (source.source, *source.criteria) if isinstance(source, Ordered) else (source,)
        return Ordered(types[0], *earlier, (key, comparer, descending))


_declare("", descending=False)
_declare("Descending", descending=True)

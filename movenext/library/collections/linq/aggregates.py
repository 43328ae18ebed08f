"""`Aggregate`, `Sum`, `Average`, `Min` and `Max`."""

from collections.abc import Callable
from functools import partial

from movenext.library.collections.linq.operators import KEY, SOURCE, eager, invoker, no_elements
from movenext.semantics import core
from movenext.semantics.hierarchy import is_nullable, is_value_type
from movenext.semantics.types import Type
from movenext.values.arithmetic import binary, convert
from movenext.values.equality import comparison_of
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import Enumerating

_MEANS = {"int": "double", "long": "double", "float": "float", "double": "double", "decimal": "decimal"}
"""The types that can be summed, each with the type of its average."""
_WIDER: dict[Type, Type] = {core.INT: core.LONG, core.FLOAT: core.DOUBLE}
_FOLD = "TAccumulate seed, Func<TAccumulate, T, TAccumulate> func"


@eager(
    f"TAccumulate Aggregate<T, TAccumulate>({SOURCE}, {_FOLD})",
    f"TResult Aggregate<T, TAccumulate, TResult>({SOURCE}, {_FOLD}, Func<TAccumulate, TResult> resultSelector)",
)
def fold(source: Value, seed: Value, combine: Delegate, finish: Delegate | None = None) -> Value:
    with Enumerating(source) as items:
        for item in items:
            seed = combine.invoke(seed, item)
    return invoker(finish)(seed)


@eager(f"T Aggregate<T>({SOURCE}, Func<T, T, T> func)")
def reduce(source: Value, combine: Delegate) -> Value:
    with Enumerating(source) as items:
        for first in items:
            return fold(items, first, combine)
    raise no_elements()


def total_of(type: Type, source: Value, selector: Delegate | None) -> tuple[Value, int]:
    """The sum of the numbers that are not null, and how many those are."""
    add, select = binary("+", type, checked=True), invoker(selector)
    total, count = convert(0, type), 0
    with Enumerating(source) as items:
        for item in items:
            if (number := select(item)) is not None:
                total, count = add(total, number), count + 1
    return total, count


def _declare_sums(keyword: str, mark: str) -> None:
    type, mean = core.KEYWORD_TYPES[keyword], core.KEYWORD_TYPES[_MEANS[keyword]]
    forms = (f"(this IEnumerable<{keyword}{mark}> source)", f"<T>({SOURCE}, Func<T, {keyword}{mark}> selector)")

    @eager(*(f"{keyword}{mark} Sum{form}" for form in forms))
    def add_up(source: Value, selector: Delegate | None = None) -> Value:
        return convert(total_of(core.DOUBLE if type == core.FLOAT else type, source, selector)[0], type)

    @eager(*(f"{_MEANS[keyword]}{mark} Average{form}" for form in forms))
    def average(source: Value, selector: Delegate | None = None) -> Value:
        total, count = total_of(_WIDER.get(type, type), source, selector)
        if not count and not mark:
            raise no_elements()
        return binary("/", mean)(total, convert(count, mean)) if count else None


for _keyword in _MEANS:
    _declare_sums(_keyword, "")
    _declare_sums(_keyword, "?")


def extreme(
    sign: int, type: Type, source: Value, rank: Callable[[Value], tuple[Value, Value]], comparer: Value
) -> Value:
    """The result whose key is greatest, or least for a negative `sign`. `rank` gives an item's key and result."""
    compare = comparison_of(comparer)
    best: tuple[Value, Value] | None = None
    with Enumerating(source) as items:
        for item in items:
            ranked = rank(item)
            if best is None or (ranked[0] is not None and (best[0] is None or compare(ranked[0], best[0]) * sign > 0)):
                best = ranked
    if best is None and is_value_type(type) and not is_nullable(type):
        raise no_elements()
    return best[1] if best else None


def _declare_extreme(name: str, sign: int) -> None:
    find = partial(extreme, sign)
    eager(f"T {name}<T>({SOURCE}, IComparer<T>? comparer = null)", types=True)(
        lambda types, source, comparer: find(types[0], source, lambda item: (item, item), comparer)
    )
    eager(f"TResult {name}<T, TResult>({SOURCE}, Func<T, TResult> selector)", types=True)(
        lambda types, source, selector: find(types[1], source, lambda item: (selector.invoke(item),) * 2, None)
    )
    eager(f"T {name}By<T, TKey>({SOURCE}, {KEY}, IComparer<TKey>? comparer = null)", types=True)(
        lambda types, source, key, comparer: find(types[0], source, lambda item: (key.invoke(item), item), comparer)
    )


_declare_extreme("Min", -1)
_declare_extreme("Max", 1)

"""The operators that take items from their source as they are asked for."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from movenext.library.collections.enumerables import Deferred
from movenext.library.collections.linq.operators import SOURCE, Indexed, eager, indexed, lazy
from movenext.library.system.arguments import out_of_range
from movenext.library.system.ranges import offset_of
from movenext.semantics import core
from movenext.semantics.hierarchy import is_nullable, is_subtype, is_value_type, without_nullable
from movenext.semantics.types import ArrayType, StandInType, TupleType, Type
from movenext.values.defaults import default_of
from movenext.values.exceptions import INVALID_CAST, NULL_REFERENCE, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Delegate, Tuple, Value, copied, unboxed
from movenext.values.sequences import Enumerating, array_of, collect
from movenext.values.strand import LimitReached, current_strand
from movenext.values.type_names import full_name

Items = Iterator[Value]
WithIndex = Callable[[Value, int], Value]


def _with_and_without_index(signature: str, generator: Callable[..., Items]) -> None:
    """`signature` has `{}` where its delegate may take the item's index. `generator` always passes that."""

    def without_index(source: Value, function: Delegate, *rest: Value) -> Items:
        invoke = function.invoke
        return generator(source, lambda item, index: invoke(item), *rest)

    lazy(signature.format(""))(without_index)
    lazy(signature.format("int, "))(lambda source, function, *rest: generator(source, function.invoke, *rest))


def _where(source: Value, matches: WithIndex) -> Items:
    with Enumerating(source) as items:
        for index, item in enumerate(items):
            if matches(item, index):
                yield item


def _select(source: Value, project: WithIndex) -> Items:
    with Enumerating(source) as items:
        for index, item in enumerate(items):
            yield project(item, index)


def _select_many(source: Value, expand: WithIndex, combine: Delegate | None = None) -> Items:
    with Enumerating(source) as items:
        for index, item in enumerate(items):
            with Enumerating(expand(item, index)) as parts:
                for part in parts:
                    yield combine.invoke(item, part) if combine else part


def _take_while(source: Value, matches: WithIndex) -> Items:
    with Enumerating(source) as items:
        for index, item in enumerate(items):
            if not matches(item, index):
                return
            yield item


def _skip_while(source: Value, matches: WithIndex) -> Items:
    with Enumerating(source) as items:
        is_skipping = True
        for index, item in enumerate(items):
            if not (is_skipping := is_skipping and matches(item, index)):
                yield item


for _name, _generator in (("Where", _where), ("TakeWhile", _take_while), ("SkipWhile", _skip_while)):
    _with_and_without_index(f"IEnumerable<T> {_name}<T>({SOURCE}, Func<T, {{}}bool> predicate)", _generator)
lazy(f"IEnumerable<TResult> Select<T, TResult>({SOURCE}, Func<T, int, TResult> selector)")(
    lambda source, selector: _select(source, selector.invoke)
)
_with_and_without_index(
    f"IEnumerable<TResult> SelectMany<T, TResult>({SOURCE}, Func<T, {{}}IEnumerable<TResult>> selector)", _select_many
)
_with_and_without_index(
    f"IEnumerable<TResult> SelectMany<T, TPart, TResult>({SOURCE}, Func<T, {{}}IEnumerable<TPart>> collectionSelector, "
    "Func<T, TPart, TResult> resultSelector)",
    _select_many,
)


@eager(f"IEnumerable<TResult> Select<T, TResult>({SOURCE}, Func<T, TResult> selector)", types=True)
def select(types: tuple[Type, Type], source: Value, selector: Delegate) -> Deferred:
    project = selector.invoke
    start = partial(_select, source, lambda item, index: project(item))
    if reachable := indexed(source):
        return Indexed(types[1], start, reachable.count, lambda at: project(reachable.item(at)))
    return Deferred(types[1], start)


def _window(source: Indexed, skipped: int, most: int) -> Indexed:
    def count() -> int:
        return max(0, min(most, source.count() - skipped))

    def start() -> Items:
        at = 0
        while at < count():
            yield source.item(skipped + at)
            at += 1

    return Indexed(source.element, start, count, lambda at: source.item(skipped + at))


@eager(f"IEnumerable<T> Take<T>({SOURCE}, int count)", types=True)
def take(types: tuple[Type], source: Value, count: int) -> Deferred:
    reachable = indexed(source)
    return _window(reachable, 0, count) if reachable else Deferred(types[0], partial(_take, source, count))


def _take(source: Value, count: int) -> Items:
    if count > 0:
        with Enumerating(source) as items:
            for _, item in zip(range(count), items, strict=False):
                yield item


@lazy(f"IEnumerable<T> Take<T>({SOURCE}, Range range)")
def take_range(source: Value, range: Value) -> Items:
    items = collect(source)
    start, end = (max(offset_of(position, len(items)), 0) for position in range.fields)
    yield from items[start:end]


@eager(f"IEnumerable<T> Skip<T>({SOURCE}, int count)", types=True)
def skip(types: tuple[Type], source: Value, count: int) -> Deferred:
    if reachable := indexed(source):
        return _window(reachable, max(count, 0), 2**31)
    return Deferred(types[0], partial(_skip_while, source, lambda item, index: index < count))


@lazy(f"IEnumerable<T> TakeLast<T>({SOURCE}, int count)")
def take_last(source: Value, count: int) -> Items:
    yield from collect(source)[-count:] if count > 0 else ()


@lazy(f"IEnumerable<T> SkipLast<T>({SOURCE}, int count)")
def skip_last(source: Value, count: int) -> Items:
    held: deque[Value] = deque()
    with Enumerating(source) as items:
        for item in items:
            held.append(item)
            if len(held) > count:
                yield held.popleft()


@lazy("IEnumerable<T> Concat<T>(this IEnumerable<T> first, IEnumerable<T> second)")
def concat(*sources: Value) -> Items:
    for source in sources:
        with Enumerating(source) as items:
            for item in items:  # noqa: UP028 (`yield from` would close the source for the garbage collector)
                yield item


lazy(f"IEnumerable<T> Append<T>({SOURCE}, T element)")(lambda source, item: concat(source, [copied(item)]))
lazy(f"IEnumerable<T> Prepend<T>({SOURCE}, T element)")(lambda source, item: concat([copied(item)], source))
lazy("IEnumerable<T> Empty<T>()")(lambda: iter(()))
eager(f"IEnumerable<T> AsEnumerable<T>({SOURCE})")(lambda source: source)


@lazy(f"IEnumerable<T> Reverse<T>({SOURCE})", "IEnumerable<T> Reverse<T>(this T[] source)")
def reverse(source: Value) -> Items:
    yield from reversed(collect(source))


@lazy(f"IEnumerable<T> DefaultIfEmpty<T>({SOURCE}, T defaultValue)")
def default_if_empty(source: Value, default: Value) -> Items:
    is_empty = True
    with Enumerating(source) as items:
        for item in items:
            is_empty = False
            yield item
    if is_empty:
        yield copied(default)


eager(f"IEnumerable<T> DefaultIfEmpty<T>({SOURCE})", types=True)(
    lambda types, source: Deferred(types[0], lambda: default_if_empty(source, default_of(*types)))
)


@eager("IEnumerable<int> Range(int start, int count)")
def count_from(start: int, count: int) -> Deferred:
    if count < 0 or start + count - 1 not in range(-(2**31) - 1, 2**31):
        raise out_of_range("count")
    numbers = range(start, start + count)
    return Indexed(core.INT, partial(_metered, numbers), numbers.__len__, numbers.__getitem__)


@eager("IEnumerable<T> Repeat<T>(T element, int count)", types=True)
def repeat(types: tuple[Type], item: Value, count: int) -> Deferred:
    if count < 0:
        raise out_of_range("count")
    return Deferred(types[0], lambda: (copied(item) for _ in _metered(range(count))))


def _metered(numbers: range) -> Iterator[int]:
    """The numbers, until there have been as many as the step limit, which then ends the run."""
    limit = current_strand().limits.steps
    yield from numbers[:limit]
    if len(numbers) > limit:
        raise LimitReached("steps")


def _chunks(element: Type, source: Value, size: int) -> Items:
    with Enumerating(source) as items:
        while chunk := [item for _, item in zip(range(size), items, strict=False)]:
            yield array_of(element, chunk)


@eager(f"IEnumerable<T[]> Chunk<T>({SOURCE}, int size)", types=True)
def chunk(types: tuple[Type], source: Value, size: int) -> Deferred:
    if size < 1:
        raise out_of_range("size")
    return Deferred(ArrayType(types[0]), lambda: _chunks(types[0], source, size))


def _zip(first: Value, second: Value, third: Value, combine: Callable[..., Value]) -> Items:
    with Enumerating(first) as firsts, Enumerating(second) as seconds, Enumerating(third or ()) as thirds:
        for items in zip(firsts, seconds, *([] if third is None else [thirds]), strict=False):
            yield combine(*items)


def _tuples(types: tuple[Type, ...], start: Callable[[Callable[..., Tuple]], Items]) -> Deferred:
    type = TupleType(types)
    return Deferred(type, lambda: start(lambda *fields: Tuple(type, [*fields])))


_ZIPPED = "this IEnumerable<TFirst> first, IEnumerable<TSecond> second"
lazy(f"IEnumerable<TResult> Zip<TFirst, TSecond, TResult>({_ZIPPED}, Func<TFirst, TSecond, TResult> resultSelector)")(
    lambda first, second, selector: _zip(first, second, None, selector.invoke)
)
eager(f"IEnumerable<(TFirst First, TSecond Second)> Zip<TFirst, TSecond>({_ZIPPED})", types=True)(
    lambda types, first, second: _tuples(types, partial(_zip, first, second, None))
)
eager(
    f"IEnumerable<(TFirst First, TSecond Second, TThird Third)> Zip<TFirst, TSecond, TThird>({_ZIPPED}, "
    "IEnumerable<TThird> third)",
    types=True,
)(lambda types, *sources: _tuples(types, partial(_zip, *sources)))
eager(f"IEnumerable<(int Index, T Item)> Index<T>({SOURCE})", types=True)(
    lambda types, source: _tuples((core.INT, *types), lambda make: _select(source, lambda item, at: make(at, item)))
)


def _is_a(item: Value, type: Type) -> bool:
    if item is None:
        return False
    return StandInType in (type.__class__, type_of(item).__class__) or is_subtype(type_of(item), without_nullable(type))


def _cast(item: Value, type: Type) -> Value:
    if item is None and is_value_type(type) and not is_nullable(type):
        raise thrown(NULL_REFERENCE)
    if item is not None and not _is_a(item, type):
        names = f"'{full_name(type_of(item))}' to type '{full_name(type)}'"
        raise thrown(INVALID_CAST, f"Unable to cast object of type {names}.")
    return _held_as(item, type)


def _held_as(item: Value, type: Type) -> Value:
    return int(item) if type == core.INT else unboxed(item) if is_value_type(type) else item


def _of_type(source: Value, type: Type) -> Items:
    with Enumerating(source) as items:
        for item in items:
            if _is_a(item, type):
                yield _held_as(item, type)


eager("IEnumerable<T> OfType<T>(this IEnumerable source)", types=True)(
    lambda types, source: Deferred(types[0], lambda: _of_type(source, *types))
)
eager("IEnumerable<T> Cast<T>(this IEnumerable source)", types=True)(
    lambda types, source: Deferred(types[0], lambda: _select(source, lambda item, index: _cast(item, *types)))
)

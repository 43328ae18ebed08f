"""LINQ over `IAsyncEnumerable<T>`. As in .NET 10, its awaits resume on the captured context."""

from collections.abc import Callable, Generator
from functools import partial
from itertools import count
from typing import TypeAlias, cast

from movenext.library.collections import dictionaries
from movenext.library.collections.linq.aggregates import extreme, total_of
from movenext.library.collections.linq.grouping import Lookup
from movenext.library.collections.linq.operators import invoker, no_elements
from movenext.library.collections.linq.streaming import count_from
from movenext.library.collections.lists import list_of, list_type
from movenext.library.collections.sets import hash_set, new_hash_set
from movenext.library.collections.tables import HashTable
from movenext.library.declaration import declare
from movenext.library.system.arguments import OPTIONAL_TOKEN, POSITIVE, Checked, must
from movenext.library.tasks.sequences import AsyncSequence, Item
from movenext.runtime.cancellation import CancellationToken
from movenext.runtime.routines import Capturing, run_async
from movenext.runtime.tasks import task_type
from movenext.runtime.valuetasks import ValueTask, value_task_type
from movenext.semantics import core
from movenext.semantics.hierarchy import library_name
from movenext.semantics.types import ArrayType, NamedType, Type
from movenext.values.defaults import default_of
from movenext.values.dispatch import call
from movenext.values.equality import equals
from movenext.values.exceptions import INVALID_OPERATION, Thrown, thrown
from movenext.values.objects import Delegate, Value
from movenext.values.sequences import Disposing, Enumerating, array_of
from movenext.values.strand import reserve

Steps: TypeAlias = Generator[Value, Value, Value]
"""Yields what it awaits, and the `Item`s that it produces."""
Function: TypeAlias = Callable[[Value], Steps]

_SOURCE = "this IAsyncEnumerable<T> source"

checked = Checked(declare("System.Linq", "static class AsyncEnumerable"))


def _for_each(source: Value, token: CancellationToken, body: Function) -> Steps:
    """`await foreach`, which breaks when `body` returns true."""
    enumerator = call(source, "GetAsyncEnumerator", token)
    try:
        while (yield Capturing(call(enumerator, "MoveNextAsync"))):
            if (yield from body(call(enumerator, "get_Current"))):
                break
    except (Thrown, Disposing):
        yield Capturing(call(enumerator, "DisposeAsync"))
        raise
    yield Capturing(call(enumerator, "DisposeAsync"))


def _plain(function: Callable[[Value], Value]) -> Function:
    def apply(item: Value) -> Steps:
        yield from ()
        return function(item)

    return apply


def _awaited(function: Delegate, token: CancellationToken) -> Function:
    def apply(item: Value) -> Steps:
        return (yield Capturing(function.invoke(item, token)))

    return apply


def _forms(returns: str, name: str) -> dict[str, Callable[[Delegate, CancellationToken], Function]]:
    """A delegate parameter in its plain and its async form, each with the way to call it."""
    return {
        f"Func<T, {returns}> {name}": lambda function, token: _plain(function.invoke),
        f"Func<T, CancellationToken, ValueTask<{returns}>> {name}": _awaited,
    }


def _emit(item: Value) -> Steps:
    yield Item(item)


def _where(matches: Function) -> Function:
    def body(item: Value) -> Steps:
        if (yield from matches(item)):
            yield Item(item)

    return body


def _take_while(matches: Function) -> Function:
    def body(item: Value) -> Steps:
        if not (yield from matches(item)):
            return True
        yield Item(item)
        return False

    return body


def _select(project: Function) -> Function:
    def body(item: Value) -> Steps:
        yield Item((yield from project(item)))

    return body


def _declare_streaming(name: str, returns: str, make_body: Callable[[Function], Function]) -> None:
    head = f"<TResult> {name}<T, TResult>" if returns == "TResult" else f"<T> {name}<T>"
    for parameter, adapt in _forms(returns, "selector" if returns == "TResult" else "predicate").items():
        checked(f"static IAsyncEnumerable{head}({_SOURCE}, {parameter})", types=True)(
            lambda types, source, function, adapt=adapt: AsyncSequence(
                types[-1], name, lambda token: _for_each(source, token, make_body(adapt(function, token)))
            )
        )


def _skip_while(matches: Function) -> Function:
    is_skipping = True

    def body(item: Value) -> Steps:
        nonlocal is_skipping
        is_skipping = is_skipping and (yield from matches(item))
        if not is_skipping:
            yield Item(item)

    return body


_declare_streaming("SkipWhile", "bool", _skip_while)
_declare_streaming("Where", "bool", _where)
_declare_streaming("TakeWhile", "bool", _take_while)
_declare_streaming("Select", "TResult", _select)


def _sequence(name: str, parameters: str) -> Callable[[Callable[..., Steps]], Callable[..., Steps]]:
    """Declares an operator from a generator, which takes the enumerator's token and then the arguments."""

    def attach(generator: Callable[..., Steps]) -> Callable[..., Steps]:
        checked(f"static IAsyncEnumerable<T> {name}<T>({parameters})", types=True)(
            lambda types, *arguments: AsyncSequence(types[0], name, lambda token: generator(token, *arguments))
        )
        return generator

    return attach


@_sequence("Take", f"{_SOURCE}, int count")
def take(token: CancellationToken, source: Value, most: int) -> Steps:
    taken = count(1)

    def body(item: Value) -> Steps:
        yield Item(item)
        return next(taken) == most

    if most > 0:
        yield from _for_each(source, token, body)


@_sequence("Skip", f"{_SOURCE}, int count")
def skip(token: CancellationToken, source: Value, skipped: int) -> Steps:
    seen = count(1)
    return _for_each(source, token, _where(_plain(lambda item: next(seen) > skipped)))


@_sequence("Distinct", f"{_SOURCE}, IEqualityComparer<T>? comparer = null")
def distinct(token: CancellationToken, source: Value, comparer: Value) -> Steps:
    seen = HashTable(comparer)
    return _for_each(source, token, _where(_plain(lambda item: not seen.add(item))))


@_sequence("Concat", "this IAsyncEnumerable<T> first, IAsyncEnumerable<T> second")
def concat(token: CancellationToken, *sources: Value) -> Steps:
    for source in sources:
        yield from _for_each(source, token, _emit)


@_sequence("ToAsyncEnumerable", "this IEnumerable<T> source")
def from_sequence(token: CancellationToken, source: Value) -> Steps:
    with Enumerating(source) as items:
        for item in items:
            yield Item(item)


@_sequence("Append", f"{_SOURCE}, T element")
def append(token: CancellationToken, source: Value, last: Value) -> Steps:
    yield from _for_each(source, token, _emit)
    yield Item(last)


@checked(f"static IAsyncEnumerable<T[]> Chunk<T>({_SOURCE}, int size)", types=True)
def chunk(types: tuple[Type], source: Value, size: int) -> AsyncSequence:
    def steps(token: CancellationToken) -> Steps:
        held: list[Value] = []

        def body(item: Value) -> Steps:
            held.append(item)
            if len(held) == size:
                yield Item(array_of(types[0], held[:]))
                held.clear()

        yield from _for_each(source, token, body)
        if held:
            yield Item(array_of(types[0], held))

    if size < 1:
        raise must(size, "size", POSITIVE)
    return AsyncSequence(ArrayType(types[0]), "Chunk", steps)


@checked(
    f"static IAsyncEnumerable<TResult> SelectMany<T, TResult>({_SOURCE}, Func<T, IEnumerable<TResult>> selector)",
    f"static IAsyncEnumerable<TResult> SelectMany<T, TResult>({_SOURCE}, Func<T, IAsyncEnumerable<TResult>> selector)",
    types=True,
)
def select_many(types: tuple[Type, Type], source: Value, selector: Delegate) -> AsyncSequence:
    is_async = library_name(cast(NamedType, selector.type).arguments[-1]) == "IAsyncEnumerable"

    def steps(token: CancellationToken) -> Steps:
        emit_all = concat if is_async else from_sequence
        return _for_each(source, token, lambda item: emit_all(token, selector.invoke(item)))

    return AsyncSequence(types[1], "SelectMany", steps)


_sequence("Empty", "")(lambda token: from_sequence(token, ()))


@checked("static IAsyncEnumerable<int> Range(int start, int count)")
def numbers(start: int, size: int) -> AsyncSequence:
    source = count_from(start, size)
    return AsyncSequence(core.INT, "Range", lambda token: from_sequence(token, source))


def _started(result: Type, name: str, steps: Steps) -> ValueTask:
    return ValueTask(value_task_type(result), None, run_async(task_type(result), name, steps))


def _gather(
    source: Value, token: CancellationToken, matches: Function, most: int, finish: Callable[..., Value]
) -> Steps:
    """Calls `finish` with the items that match. It stops as soon as it has `most` of them."""
    found: list[Value] = []

    def body(item: Value) -> Steps:
        if (yield from matches(item)):
            reserve(len(found) + 1)
            found.append(item)
        return len(found) == most

    yield from _for_each(source, token, body)
    return finish(found)


def _latest(element: Type, predicate: Delegate | None, found: list[Value]) -> Value:
    if not found:
        raise no_elements(predicate)
    return found[-1]


_ALL = -1
_EVERYTHING = _plain(lambda item: True)


def _declare_result(signature: str, most: int, finish: Callable[..., Value], is_filtered: bool = True) -> None:
    """`signature` is the result's type and the name. `finish` takes the element type, the predicate and the items."""
    returns, name = signature.split()

    def start(
        types: tuple[Type], source: Value, predicate: Value, matches: Function, token: CancellationToken
    ) -> Value:
        element = types[0]
        known = {"T": element, "T[]": ArrayType(element), "List<T>": list_type.of(element), **core.KEYWORD_TYPES}
        steps = _gather(source, token, matches, most, partial(finish, element, predicate))
        return _started(known[returns], name, steps)

    head = f"static ValueTask<{returns}> {name}<T>({_SOURCE}"
    checked(f"{head}, {OPTIONAL_TOKEN})", types=True)(
        lambda types, source, token: start(types, source, None, _EVERYTHING, token)
    )
    for parameter, adapt in _forms("bool", "predicate").items() if is_filtered else ():
        checked(f"{head}, {parameter}, {OPTIONAL_TOKEN})", types=True)(
            lambda types, source, test, token, adapt=adapt: start(types, source, test, adapt(test, token), token)
        )


_declare_result("List<T> ToListAsync", _ALL, lambda element, _, found: list_of(element, found), is_filtered=False)
_declare_result("T[] ToArrayAsync", _ALL, lambda element, _, found: array_of(element, found), is_filtered=False)
_declare_result("int CountAsync", _ALL, lambda element, _, found: len(found))
_declare_result("bool AnyAsync", 1, lambda element, _, found: bool(found))
for _name, _most in (("First", 1), ("Last", _ALL)):
    _declare_result(f"T {_name}Async", _most, _latest)
    _declare_result(
        f"T {_name}OrDefaultAsync", _most, lambda element, _, found: found[-1] if found else default_of(element)
    )


def _only(or_default: bool, element: Type, predicate: Delegate | None, found: list[Value]) -> Value:
    if found[1:]:
        raise thrown(INVALID_OPERATION, f"Sequence contains more than one {'matching ' * bool(predicate)}element")
    return default_of(element) if or_default and not found else _latest(element, predicate, found)


_declare_result("T SingleAsync", 2, partial(_only, False))
_declare_result("T SingleOrDefaultAsync", 2, partial(_only, True))


def _any(name: str, source: Value, token: CancellationToken, test: Callable[[Value], Value], answer: bool) -> ValueTask:
    """A task whose result is `answer` as soon as an item passes `test`, and otherwise the opposite."""
    return _started(core.BOOL, name, _gather(source, token, _plain(test), 1, lambda found: bool(found) == answer))


checked(f"static ValueTask<bool> AllAsync<T>({_SOURCE}, Func<T, bool> predicate, {OPTIONAL_TOKEN})")(
    lambda source, test, token: _any("AllAsync", source, token, lambda item: not test.invoke(item), False)
)
checked(f"static ValueTask<bool> ContainsAsync<T>({_SOURCE}, T value, {OPTIONAL_TOKEN})")(
    lambda source, value, token: _any("ContainsAsync", source, token, partial(equals, value), True)
)


@checked(
    f"static ValueTask<TResult> AggregateAsync<T, TResult>({_SOURCE}, TResult seed, Func<TResult, T, TResult> func, "
    f"{OPTIONAL_TOKEN})",
    types=True,
)
def fold(types: tuple[Type, Type], source: Value, total: Value, combine: Delegate, token: CancellationToken) -> Value:
    def add(item: Value) -> None:
        nonlocal total
        total = combine.invoke(total, item)

    return _started(types[1], "AggregateAsync", _gather(source, token, _plain(add), _ALL, lambda _: total))


_KEY = "Func<T, TKey> keySelector"
_KEYS_EQUAL = f"IEqualityComparer<TKey>? comparer = null, {OPTIONAL_TOKEN}"


def _filling(table: Value, name: str, source: Value, token: CancellationToken, add: Callable[[Value], Value]) -> Value:
    """A task that calls `add` for each item, and then has `table` as its result."""
    steps = _gather(source, token, _plain(add), _ALL, lambda _: table)
    return _started(table.type, name, steps)


@checked(f"static ValueTask<HashSet<T>> ToHashSetAsync<T>({_SOURCE}, {_KEYS_EQUAL.replace('TKey', 'T')})", types=True)
def to_hash_set(types: tuple[Type], source: Value, comparer: Value, token: CancellationToken) -> Value:
    made = new_hash_set(hash_set.of(*types), list_of(types[0], []), comparer)
    return _filling(made, "ToHashSetAsync", source, token, made.table.add)


@checked(
    f"static ValueTask<Dictionary<TKey, T>> ToDictionaryAsync<T, TKey>({_SOURCE}, {_KEY}, {_KEYS_EQUAL})",
    f"static ValueTask<Dictionary<TKey, TValue>> ToDictionaryAsync<T, TKey, TValue>({_SOURCE}, {_KEY}, "
    f"Func<T, TValue> elementSelector, {_KEYS_EQUAL})",
    types=True,
)
def to_dictionary(types: tuple[Type, ...], source: Value, key: Delegate, *rest: Value) -> Value:
    *selector, comparer, token = rest
    made = dictionaries.dictionary_of(types[1:] if selector else types[::-1], comparer)
    select = invoker(selector[0] if selector else None)
    return _filling(
        made, "ToDictionaryAsync", source, token, lambda item: dictionaries.add(made, key.invoke(item), select(item))
    )


@checked(f"static ValueTask<ILookup<TKey, T>> ToLookupAsync<T, TKey>({_SOURCE}, {_KEY}, {_KEYS_EQUAL})", types=True)
def to_lookup(types: tuple[Type, Type], source: Value, key: Delegate, comparer: Value, token: Value) -> Value:
    made = Lookup(types[::-1], comparer)
    return _filling(made, "ToLookupAsync", source, token, lambda item: made.add(key.invoke(item), item))


def _extreme(sign: int, element: Type, predicate: None, found: list[Value]) -> Value:
    return extreme(sign, element, found, lambda item: (item, item), None)


_declare_result("T MinAsync", _ALL, partial(_extreme, -1), is_filtered=False)
_declare_result("T MaxAsync", _ALL, partial(_extreme, 1), is_filtered=False)


def _declare_sum(keyword: str) -> None:
    type = core.KEYWORD_TYPES[keyword]
    checked(f"static ValueTask<{keyword}> SumAsync(this IAsyncEnumerable<{keyword}> source, {OPTIONAL_TOKEN})")(
        lambda source, token: _started(
            type, "SumAsync", _gather(source, token, _EVERYTHING, _ALL, lambda found: total_of(type, found, None)[0])
        )
    )


for _keyword in ("int", "long", "double", "decimal"):
    _declare_sum(_keyword)

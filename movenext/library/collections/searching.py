"""The searches that arrays and `List<T>` share. Each takes something whose `items` is a Python list."""

from collections.abc import Callable, Sequence

from movenext.library.system.arguments import INDEX_MUST_BE_AT_MOST, INDEX_MUST_BE_LESS, Checked, out_of_range
from movenext.semantics.types import Type
from movenext.values.defaults import default_of
from movenext.values.equality import equals
from movenext.values.objects import Delegate, Value, copied
from movenext.values.sequences import iterate


def item_index(items: Sequence[Value], index: int) -> int:
    if not 0 <= index < len(items):
        raise out_of_range("index", INDEX_MUST_BE_LESS)
    return index


def _first(items: list[Value], positions: range, matches: Callable[[Value], bool]) -> int:
    for position in positions:
        if position < len(items) and matches(items[position]):
            return position
    return -1


def _forwards(items: list[Value], start: int) -> range:
    if not 0 <= start <= len(items):
        raise out_of_range("startIndex", INDEX_MUST_BE_AT_MOST)
    return range(start, len(items))


def index_of(holder: Value, value: Value, start: int = 0) -> int:
    return _first(holder.items, _forwards(holder.items, start), lambda item: equals(item, value))


def last_index_of(holder: Value, value: Value) -> int:
    return _first(holder.items, range(len(holder.items))[::-1], lambda item: equals(item, value))


def find_index(holder: Value, match: Delegate, start: int = 0) -> int:
    return _first(holder.items, _forwards(holder.items, start), lambda item: match.invoke(copied(item)))


def find_last_index(holder: Value, match: Delegate) -> int:
    return _first(holder.items, range(len(holder.items))[::-1], lambda item: match.invoke(copied(item)))


def _found(search: Callable[[Value, Delegate], int]) -> Callable[[tuple[Type], Value, Delegate], Value]:
    def find(types: tuple[Type], holder: Value, match: Delegate) -> Value:
        position = search(holder, match)
        return holder.items[position] if 0 <= position < len(holder.items) else default_of(*types)

    return find


def declare_searches(checked: Checked, prefix: str, subject: str, make: Callable[[Type, list[Value]], Value]) -> None:
    """As instance members, or as static ones whose first parameter is `subject`. `FindAll` returns what `make` does."""

    def member(returns: str, name: str, parameters: str, types: bool = False) -> Callable[[Value], Value]:
        head = f"{name}<T>({subject}, " if subject else f"{name}("
        return checked(f"{prefix}{returns} {head}{parameters})", types=types)

    match = "Predicate<T> match"
    member("int", "IndexOf", "T item")(index_of)
    member("int", "IndexOf", "T item, int index")(index_of)
    member("int", "LastIndexOf", "T item")(last_index_of)
    member("int", "FindIndex", match)(find_index)
    member("int", "FindIndex", f"int startIndex, {match}")(
        lambda holder, start, match: find_index(holder, match, start)
    )
    member("int", "FindLastIndex", match)(find_last_index)
    member("T", "Find", match, types=True)(_found(find_index))
    member("T", "FindLast", match, types=True)(_found(find_last_index))
    member("bool", "Exists", match)(lambda holder, match: find_index(holder, match) >= 0)
    member("bool", "TrueForAll", match)(lambda holder, match: all(match.invoke(item) for item in iterate(holder)))
    member("T[]" if subject else "List<T>", "FindAll", match, types=True)(
        lambda types, holder, match: make(types[0], [item for item in iterate(holder) if match.invoke(item)])
    )

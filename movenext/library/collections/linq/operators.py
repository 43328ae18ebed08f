"""Declaring an operator, and what LINQ knows about a sequence without enumerating it."""

from collections.abc import Callable, Iterator
from functools import partial, wraps

from movenext.library.collections.enumerables import Collection, Deferred, enumerable
from movenext.library.collections.lists import List
from movenext.library.declaration import Behaviour
from movenext.library.system.arguments import Checked
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, Thrown, thrown
from movenext.values.objects import Array, Delegate, Value, copied
from movenext.values.sequences import iterate

SOURCE = "this IEnumerable<T> source"
PREDICATE = "Func<T, bool> predicate"
KEY = "Func<T, TKey> keySelector"
SAME = "IEqualityComparer<T>? comparer = null"
SAME_KEY = "IEqualityComparer<TKey>? comparer = null"

_CALLS_PER_OPERATOR = 2
_checked = Checked(enumerable)


def eager(*signatures: str, types: bool = False) -> Callable[[Behaviour], Behaviour]:
    def attach(operator: Behaviour) -> Behaviour:
        @_checked(*(f"static {signature}" for signature in signatures), types=types)
        @wraps(operator)
        def apply(*arguments: Value) -> Value:
            result = operator(*arguments)
            if isinstance(result, Deferred):
                depths = [source.depth for source in arguments if isinstance(source, Deferred)]
                result.depth = max(depths, default=0) + _CALLS_PER_OPERATOR
                if all(result is not argument for argument in arguments):
                    result.sources = arguments
            return result

        return operator

    return attach


def lazy(
    *signatures: str, element: Callable[[tuple[Type, ...]], Type] = lambda types: types[-1]
) -> Callable[[Behaviour], Behaviour]:
    """Declares a deferred operator from a generator, which restarts at each enumeration.

    Its items have the last type argument, or `element`.
    """

    def attach(generator: Behaviour) -> Behaviour:
        @eager(*signatures, types=True)
        def defer(types: tuple[Type, ...], *arguments: Value) -> Deferred:
            return Deferred(element(types), lambda: generator(*arguments))

        return generator

    return attach


def first_type(types: tuple[Type, ...]) -> Type:
    return types[0]


def invoker(selector: Delegate | None) -> Callable[[Value], Value]:
    """The function of an optional selector, which defaults to the identity."""
    return selector.invoke if selector else lambda item: item


class Indexed(Deferred):
    """A sequence that LINQ can index directly, without running the selectors of earlier items."""

    def __init__(
        self,
        element: Type,
        start: Callable[[], Iterator[Value]],
        count: Callable[[], int],
        item: Callable[[int], Value],
    ) -> None:
        super().__init__(element, start)
        self.count = count
        self.item = item


def indexed(source: Value) -> Indexed | None:
    if not isinstance(source, Array | List):
        return source if isinstance(source, Indexed) else None
    element = source.type.element if isinstance(source, Array) else source.element
    return Indexed(element, partial(iterate, source), lambda: len(source.items), lambda at: copied(source.items[at]))


def known_count(source: Value) -> int | None:
    if reachable := indexed(source):
        return reachable.count()
    return source.count if isinstance(source, Collection) else None


def no_elements(predicate: Delegate | None = None) -> Thrown:
    return thrown(INVALID_OPERATION, "Sequence contains no " + ("matching element" if predicate else "elements"))

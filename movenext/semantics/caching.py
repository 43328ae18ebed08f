"""A cache for functions of library types. Those never change, so a result holds for every program."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from movenext.semantics.symbols import Method, Property
from movenext.semantics.types import ArrayType, NamedType, Type

_MOST_RESULTS = 10_000

Function = TypeVar("Function", bound=Callable[..., Any])


def cached_for_library(function: Function) -> Function:
    """Caches a function of types, members and names. No caller may change its result.

    The user's types get their members and bases while they are being bound, so calls on those are not cached.
    """
    results: dict[tuple[Hashable, ...], object] = {}

    @wraps(function)
    def call(*arguments: Hashable) -> object:
        result = results.get(arguments, call)
        if result is call:
            result = function(*arguments)
            if all(map(never_changes, arguments)) and len(results) < _MOST_RESULTS:
                results[arguments] = result
        return result

    return cast(Function, call)


def never_changes(argument: Type | Hashable) -> bool:
    """Whether it mentions nothing that the user declared, or that is guessed."""
    if type(argument) is NamedType:
        return argument.definition.signatures is not None and all(map(never_changes, argument.arguments))
    if type(argument) is ArrayType:
        return never_changes(argument.element)
    if type(argument) is Method or type(argument) is Property:
        return argument.container.signatures is not None
    return all(map(never_changes, argument)) if type(argument) is tuple else type(argument) in (str, bool, int)

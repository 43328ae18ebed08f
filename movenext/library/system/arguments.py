"""Refusing a bad argument with the exception and the words that .NET uses."""

import re
from collections.abc import Callable
from typing import Any

from movenext.library.declaration import Behaviour, LibraryType
from movenext.values.exceptions import ARGUMENT, ARGUMENT_NULL, ARGUMENT_OUT_OF_RANGE, Thrown, thrown
from movenext.values.objects import Value
from movenext.values.text import to_text

INDEX_MUST_BE_LESS = "Index was out of range. Must be non-negative and less than the size of the collection."
INDEX_MUST_BE_AT_MOST = (
    "Index was out of range. Must be non-negative and less than or equal to the size of the collection."
)
NON_NEGATIVE_REQUIRED = "Non-negative number required."
POSITIVE = "be a non-negative and non-zero value"
OPTIONAL_TOKEN = "CancellationToken cancellationToken = default"

_NOT_NULL = (
    r"(?:this |params )?(?:(?:string|Array|Type|Exception|Func|Action|Predicate|Comparison|Converter|StringBuilder"
    r"|FormattableString|TextWriter|LinkedListNode|I[A-Z]\w+)|.*\[\]) (\w+)"
)


def require(value: Value, name: str | None) -> None:
    if value is None:
        raise thrown(ARGUMENT_NULL, ParamName=name)


def out_of_range(name: str | None, message: str | None = None) -> Thrown:
    return thrown(ARGUMENT_OUT_OF_RANGE, message, ParamName=name)


def invalid(message: str, name: str | None = None) -> Thrown:
    return thrown(ARGUMENT, message, ParamName=name)


def must(value: Value, name: str | None, requirement: str) -> Thrown:
    """As `ArgumentOutOfRangeException.ThrowIfNegative` and its kin word it."""
    message = f"{name or ''} ('{to_text(value)}') must {requirement}."
    return thrown(ARGUMENT_OUT_OF_RANGE, message, ParamName=name, ActualValue=value)


def non_negative(value: int, name: str) -> None:
    if value < 0:
        raise must(value, name, "be a non-negative value")


def at_most(value: int, limit: int, name: str) -> None:
    if value > limit:
        raise must(value, name, f"be less than or equal to '{limit}'")


def section(size: int, index: int, count: int | None) -> slice:
    """`count` items from `index`, or all that follow it, in a collection of `size` items."""
    count = size - index if count is None else count
    for value, name in ((index, "index"), (count, "count")):
        if value < 0:
            raise out_of_range(name, NON_NEGATIVE_REQUIRED)
    if index + count > size:
        raise invalid(
            "Offset and length were out of bounds for the array or count is greater than the number of elements "
            "from index to the end of the source collection."
        )
    return slice(index, index + count)


class Checked:
    """Declares members that throw `ArgumentNullException` for null, unless the parameter's type is marked `?`."""

    def __init__(self, owner: LibraryType) -> None:
        self._owner = owner

    def __call__(self, *signatures: str, types: bool = False) -> Callable[[Behaviour], Behaviour]:
        def attach(behaviour: Behaviour) -> Behaviour:
            for signature in signatures:
                self._owner.member(signature, types=types)(_refusing_null(behaviour, signature))
            return behaviour

        return attach


def _refusing_null(behaviour: Callable[..., Value], signature: str) -> Callable[..., Value]:
    def checked(*arguments: Value) -> Value:
        if None in arguments:
            parameters = _parameters(signature)
            for parameter, argument in zip(parameters, arguments[len(arguments) - len(parameters) :], strict=True):
                if argument is None and (match := re.fullmatch(_NOT_NULL, parameter)):
                    require(argument, match[1])
        return behaviour(*arguments)

    wrapper: Any = checked
    wrapper.__wrapped__ = behaviour
    return checked


def _parameters(signature: str) -> list[str]:
    """Each parameter as written, less its type arguments."""
    removed = 1
    while removed:
        signature, removed = re.subn(r"<[^<>]*>", "", signature)
    listed = signature[signature.rindex("(") + 1 : signature.rindex(")")]
    return listed.split(", ") if listed else []

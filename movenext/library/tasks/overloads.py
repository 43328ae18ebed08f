"""Declaring the families of overloads that differ only in which optional things they take."""

from collections.abc import Callable
from functools import partial

from movenext.library.declaration import Behaviour, LibraryType
from movenext.values.objects import Value

_PARAMETERS = {
    "state": "object state",
    "token": "CancellationToken cancellationToken",
    "creation": "TaskCreationOptions creationOptions",
    "continuation": "TaskContinuationOptions continuationOptions",
    "scheduler": "TaskScheduler scheduler",
    "milliseconds": "int millisecondsTimeout",
    "timeout": "TimeSpan timeout",
    "provider": "object timeProvider",
}


def overloads(owner: LibraryType, head: str, *tails: str, types: bool = False) -> Callable[[Behaviour], Behaviour]:
    """`head` is a signature up to its optional parameters, and each tail names some of those.

    The behaviour gets them by these names, as in `overloads(task, "void Start(", "", "scheduler")`.
    """

    def attach(behaviour: Behaviour) -> Behaviour:
        for tail in tails:
            names = tail.split()
            comma = ", " if names and not head.endswith("(") else ""
            signature = f"{head}{comma}{', '.join(_PARAMETERS[name] for name in names)})"
            owner.member(signature, types=types)(partial(_by_name, behaviour, names) if names else behaviour)
        return behaviour

    return attach


def _by_name(behaviour: Callable[..., Value], names: list[str], *arguments: Value) -> Value:
    fixed = len(arguments) - len(names)
    return behaviour(*arguments[:fixed], **dict(zip(names, arguments[fixed:], strict=True)))

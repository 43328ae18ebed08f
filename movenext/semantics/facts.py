"""Remembering what is true of the library's types. Those never change, so an answer holds for every program."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from movenext.semantics.symbols import Method, Property
from movenext.semantics.types import ArrayType, NamedType, Type

_MOST_ANSWERS = 10_000

Question = TypeVar("Question", bound=Callable[..., Any])


def remembered_for_library(question: Question) -> Question:
    """For a function of types, members and names, whose answer no caller changes.

    The user's types get their members and bases while they are being bound, so it is asked about those each time.
    """
    answers: dict[tuple[Hashable, ...], object] = {}

    @wraps(question)
    def ask(*arguments: Hashable) -> object:
        answer = answers.get(arguments, ask)
        if answer is ask:
            answer = question(*arguments)
            if all(map(_never_changes, arguments)) and len(answers) < _MOST_ANSWERS:
                answers[arguments] = answer
        return answer

    return cast(Question, ask)


def _never_changes(argument: Type | Hashable) -> bool:
    if type(argument) is NamedType:
        return argument.definition.signatures is not None and all(map(_never_changes, argument.arguments))
    if type(argument) is ArrayType:
        return _never_changes(argument.element)
    if type(argument) is Method or type(argument) is Property:
        return argument.container.signatures is not None
    return all(map(_never_changes, argument)) if type(argument) is tuple else type(argument) in (str, bool)

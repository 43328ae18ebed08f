"""`ArgumentNullException.ThrowIfNull` and its kin."""

from collections.abc import Callable, Mapping
from numbers import Number

from movenext.library.declaration import LibraryType
from movenext.library.system.arguments import POSITIVE, invalid, must, require
from movenext.library.system.characters import WHITE_SPACE
from movenext.library.system.reflection import TypeObject
from movenext.semantics.types import NamedType
from movenext.values import exceptions
from movenext.values.equality import compare, equals
from movenext.values.numbers import type_of
from movenext.values.objects import Value
from movenext.values.text import to_text
from movenext.values.type_names import full_name

_NAME = "[CallerArgumentExpression] string paramName = null"
_SIGNS: dict[str, tuple[Callable[[Value], bool], str]] = {
    "Negative": (lambda value: value < 0, "be a non-negative value"),
    "Zero": (lambda value: value == 0, "be a non-zero value"),
    "NegativeOrZero": (lambda value: value <= 0, POSITIVE),
}
_BOUNDS: dict[str, tuple[Callable[[Value, Value], bool], str]] = {
    "GreaterThan": (lambda value, other: compare(value, other) > 0, "be less than or equal to"),
    "GreaterThanOrEqual": (lambda value, other: compare(value, other) >= 0, "be less than"),
    "LessThan": (lambda value, other: compare(value, other) < 0, "be greater than or equal to"),
    "LessThanOrEqual": (lambda value, other: compare(value, other) <= 0, "be greater than"),
    "Equal": (equals, "not be equal to"),
    "NotEqual": (lambda value, other: not equals(value, other), "be equal to"),
}


def _require_text(text: str, name: str | None) -> None:
    require(text, name)
    if not text:
        raise invalid("The value cannot be an empty string.", name)


def _require_visible_text(text: str, name: str | None) -> None:
    require(text, name)
    if not text.strip(WHITE_SPACE):
        raise invalid("The value cannot be an empty string or composed entirely of whitespace.", name)


def _require_not_disposed(is_disposed: bool, instance: Value) -> None:
    if is_disposed:
        type = instance.subject if isinstance(instance, TypeObject) else None if instance is None else type_of(instance)
        raise exceptions.thrown(exceptions.OBJECT_DISPOSED, ObjectName=type and full_name(type))


def _range_guard(fails: Callable[..., bool], requirement: str) -> Callable[..., None]:
    def guard(value: Value, *rest: Value) -> None:
        *bounds, name = rest
        if (bounds or isinstance(value, Number)) and fails(value, *bounds):
            raise must(value, name, " ".join([requirement, *(f"'{to_text(bound)}'" for bound in bounds)]))

    return guard


def declare_guards(types: Mapping[NamedType, LibraryType]) -> None:
    argument, out_of_range = types[exceptions.ARGUMENT], types[exceptions.ARGUMENT_OUT_OF_RANGE]
    types[exceptions.ARGUMENT_NULL].member(f"static void ThrowIfNull(object argument, {_NAME})")(require)
    argument.member(f"static void ThrowIfNullOrEmpty(string argument, {_NAME})")(_require_text)
    argument.member(f"static void ThrowIfNullOrWhiteSpace(string argument, {_NAME})")(_require_visible_text)
    types[exceptions.OBJECT_DISPOSED].member("static void ThrowIf(bool condition, object instance)")(
        _require_not_disposed
    )
    for parameters, rules in (("T value", _SIGNS), ("T value, T other", _BOUNDS)):
        for name, (fails, requirement) in rules.items():
            out_of_range.member(f"static void ThrowIf{name}<T>({parameters}, {_NAME})")(
                _range_guard(fails, requirement)
            )

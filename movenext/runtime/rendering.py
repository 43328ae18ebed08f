"""Values and exceptions as the trace shows them. Nothing here runs the user's code."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import islice

from movenext.runtime.waitable import Waitable, current_world
from movenext.semantics.display import display
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import NamedType, Type
from movenext.trace.subjects import ExceptionInfo
from movenext.values.dispatch import library_method
from movenext.values.exceptions import ExceptionObject
from movenext.values.numbers import Char, type_of
from movenext.values.objects import Array, Instance, Tuple, Value
from movenext.values.strand import NO_SITE, current_strand

_LONGEST_STRING = 60
_ITEMS_SHOWN = 5
_LEVELS_SHOWN = 3


def _quoted(text: str) -> str:
    import json

    return json.dumps(text, ensure_ascii=False)


class Rendered:
    """A runtime object that has more to show than its type."""

    def render(self) -> str:
        raise NotImplementedError


class Container:
    """A runtime object that is shown as what it holds."""

    def contents(self) -> Iterable[Value] | None:
        """Its items, or `(key, value)` pairs. None if only the user's code could tell."""
        raise NotImplementedError


class _ExceptionIds(dict[ExceptionObject, int]):
    pass


def from_utf16(text: str) -> str:
    """A C# string is held as UTF-16 code units. What leaves the run is ordinary text."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def render(value: Value, levels: int = _LEVELS_SHOWN) -> str:
    if type(value) is int:
        return str(value)
    if isinstance(value, Rendered):
        return value.render()
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case str():
            cut = value[:_LONGEST_STRING] + "…" * (len(value) > _LONGEST_STRING)
            return _quoted(from_utf16(cut))
        case Char():
            return f"'{_quoted(from_utf16(chr(value)))[1:-1]}'"
        case int():
            return str(int(value))
        case float() | Decimal():
            return str(value)
        case Waitable():
            return value.name
        case Tuple() if levels:
            return f"({_listed(value.fields, levels)})"
        case Array() if levels:
            return f"[{_listed(value.items, levels)}]"
        case Container() if levels and (contents := value.contents()) is not None:
            return f"[{_listed(contents, levels)}]"
        case (key, item):
            return f"{render(key, levels)}: {render(item, levels)}"
        case Instance(type=NamedType(definition=TypeDefinition(origin="closure"))) if levels:
            captured = zip(
                [field.name for field, _ in current_strand().code.fields(value.type)], value.fields, strict=True
            )
            return f"{{ {', '.join(f'{name} = {render(field, levels - 1)}' for name, field in captured)} }}"
    return display(type_of(value))


def _listed(items: Iterable[Value], levels: int) -> str:
    first = list(islice(items, _ITEMS_SHOWN + 1))
    shown = [render(item, levels - 1) for item in first[:_ITEMS_SHOWN]]
    return ", ".join(shown + ["…"] * (len(first) > _ITEMS_SHOWN))


def exception_info(exception: ExceptionObject, levels: int = _LEVELS_SHOWN) -> ExceptionInfo:
    ids = current_world().state(_ExceptionIds)
    site = exception.thrown_at or NO_SITE
    return ExceptionInfo(
        ids.setdefault(exception, len(ids) + 1),
        _full_name(exception.type),
        from_utf16(_message(exception)),
        site.line,
        site.span,
        tuple([exception_info(each, levels - 1) for each in _inner_exceptions(exception) if levels]),
    )


def _inner_exceptions(exception: ExceptionObject) -> list[ExceptionObject]:
    """The first few, without those that are unknowns."""
    inner = exception.details.get("InnerExceptions") or [exception.inner]
    return [each for each in inner[:_ITEMS_SHOWN] if isinstance(each, ExceptionObject)]


def _message(exception: ExceptionObject, levels: int = _LEVELS_SHOWN) -> str:
    if "InnerExceptions" in exception.details:
        # The library's getter would ask each inner exception, and the user may have overridden `Message`.
        inner = (f" ({_message(each, levels - 1)})" for each in _inner_exceptions(exception) if levels)
        return (exception.message or "One or more errors occurred.") + "".join(inner)
    getter = library_method(exception.type, "get_Message", 0)
    if getter and getter.implementation:
        return str(getter.implementation(exception))
    return exception.message or ""


def _full_name(type: Type) -> str:
    return _definition_name(type.definition) if isinstance(type, NamedType) else display(type)


def _definition_name(definition: TypeDefinition) -> str:
    name = definition.name + (f"`{len(definition.type_parameters)}" if definition.type_parameters else "")
    if definition.container and definition.container.origin != "wrapper":
        return f"{_definition_name(definition.container)}+{name}"
    return f"{definition.namespace}.{name}" if definition.namespace else name

"""Expressions that make an object, an array, a tuple or a string."""

from __future__ import annotations

from typing import TYPE_CHECKING

from movenext.printing import unsafe_accessors
from movenext.printing.accesses import arguments
from movenext.printing.literals import escaped_text
from movenext.printing.names import escaped
from movenext.printing.precedence import ASSIGNMENT, COALESCE, CONDITIONAL, PRIMARY, SWITCH, UNARY, Spelled
from movenext.semantics.expressions import (
    ArrayCreation,
    Assignment,
    Call,
    CollectionExpression,
    Deconstruction,
    Initialized,
    InterpolatedString,
    Interpolation,
    Literal,
    ObjectCreation,
    Spread,
    StandIn,
    TupleCreation,
)
from movenext.semantics.tree import Expression
from movenext.semantics.types import ArrayType, TupleType, Type

if TYPE_CHECKING:
    from movenext.printing.expressions import ExpressionPrinter


def object_creation(printer: ExpressionPrinter, node: ObjectCreation) -> Spelled:
    if node.defers_required:
        return unsafe_accessors.construction(printer, node)
    if not (node.constructor and printer.types.is_anonymous(node.type)):
        return f"new {printer.types(node.type)}({arguments(printer, node.arguments)})", PRIMARY
    members = []
    for parameter, argument in zip(node.constructor.parameters, node.arguments, strict=True):
        name, value = escaped(parameter.name), printer.text(argument.value)
        members.append(value if _implies(value, name) else f"{name} = {value}")
    return f"new {_braced(members)}", PRIMARY


def array_creation(printer: ExpressionPrinter, node: ArrayCreation) -> Spelled:
    assert isinstance(node.type, ArrayType)
    if node.elements is None:
        element: Type = node.type.element
        ranks = ""
        while isinstance(element, ArrayType):
            ranks += f"[{',' * (element.rank - 1)}]"
            element = element.element
        return f"new {printer.types(element)}[{printer.listed(node.sizes)}]{ranks}", UNARY
    rows = [printer.text(element) for element in node.elements]
    for size in reversed(node.sizes[1:]):
        assert isinstance(size, Literal)
        rows = [_braced(rows[start : start + size.value]) for start in range(0, len(rows), size.value or 1)]
    is_inferred = rows and not printer.types.has_spelling(node.type)
    created = f"[{',' * (len(node.sizes) - 1)}]" if is_inferred else f" {printer.types(node.type)}"
    return f"new{created} {_braced(rows)}", PRIMARY


def tuple_creation(printer: ExpressionPrinter, node: TupleCreation) -> Spelled:
    names = node.type.names if isinstance(node.type, TupleType) else (None,) * len(node.elements)
    named = zip(names, map(printer.text, node.elements), strict=True)
    listed = [value if not name or _implies(value, name) else f"{escaped(name)}: {value}" for name, value in named]
    return f"({', '.join(listed)})", PRIMARY


def deconstruction(printer: ExpressionPrinter, node: Deconstruction) -> Spelled:
    return f"{targets(printer, node.targets)} = {printer.text(node.value)}", ASSIGNMENT


def targets(printer: ExpressionPrinter, node: Expression) -> str:
    if type(node) is not TupleCreation:
        return printer.text(node)
    listed = [targets(printer, element) for element in node.elements]
    if all(target.startswith("var ") or target == "_" for target in listed) and set(listed) != {"_"}:
        return f"var ({', '.join(target.removeprefix('var ') for target in listed)})"
    return f"({', '.join(listed)})"


def initialized(printer: ExpressionPrinter, node: Initialized) -> Spelled:
    printer.placeholders[node.placeholder] = ""
    subject = printer.text(node.subject, UNARY if node.form == "with" else ASSIGNMENT)
    steps = _braced([_step(printer, step) for step in node.steps])
    if node.form == "with":
        return f"{subject} with {steps}", SWITCH
    if node.form == "nested":
        return f"{subject} = {steps}", ASSIGNMENT
    return f"{subject if subject == 'new()' else subject.removesuffix('()')} {steps}", PRIMARY


def _step(printer: ExpressionPrinter, step: Expression) -> str:
    if isinstance(step, Assignment | Initialized):
        return printer.text(step).removeprefix(".")
    assert isinstance(step, Call | StandIn)
    added = [argument for argument in step.arguments if argument.form not in ("receiver", "omitted", "caller-info")]
    if len(added) == 1 and added[0].form == "written":
        value, binds = printer.spell(added[0].value)
        return f"({value})" if value.startswith("[") or (binds == ASSIGNMENT and "=>" not in value) else value
    return _braced([arguments(printer, added)])


def collection_expression(printer: ExpressionPrinter, node: CollectionExpression) -> Spelled:
    listed = [
        f".. {printer.text(element.collection, CONDITIONAL)}" if isinstance(element, Spread) else printer.text(element)
        for element in node.elements
    ]
    text = f"[{', '.join(listed)}]"
    return (
        (f"({printer.types(node.type)}){text}", UNARY)
        if printer.context.starts_with(node.span, "(")
        else (text, PRIMARY)
    )


def interpolated_string(printer: ExpressionPrinter, node: InterpolatedString) -> Spelled:
    parts = [
        _hole(printer, part) if isinstance(part, Interpolation) else _doubled_braces(escaped_text(part.value))
        for part in node.parts
    ]
    return f'$"{"".join(parts)}"', PRIMARY


def _hole(printer: ExpressionPrinter, hole: Interpolation) -> str:
    value = printer.text(hole.value, COALESCE)
    value = f"({value})" if "::" in value else value
    alignment = "" if hole.alignment is None else f",{hole.alignment}"
    format = "" if hole.format is None else f":{escaped_text(hole.format)}"
    return f"{{{value}{alignment}{format}}}"


def _doubled_braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _braced(items: list[str]) -> str:
    return f"{{ {', '.join(items)} }}" if items else "{ }"


def _implies(value: str, name: str) -> bool:
    """Whether C# would take `name` from the expression."""
    path = value.split(".")
    return path[-1] == name and all(part.isidentifier() for part in path)

"""The heads of generated members, lambdas and local functions."""

from functools import cache

from movenext import syntax
from movenext.printing.context import Context
from movenext.printing.expressions import ExpressionPrinter
from movenext.printing.types import TypeSpeller
from movenext.semantics.symbols import Method, Variable
from movenext.source.text import Span

_MODIFIER_ORDER = (
    "public",
    "private",
    "protected",
    "internal",
    "static",
    "sealed",
    "extern",
    "readonly",
    "unsafe",
    "async",
)


@cache
def modifiers(words: frozenset[str]) -> str:
    return "".join(f"{word} " for word in _MODIFIER_ORDER if word in words)


def signature(printer: ExpressionPrinter, method: Method, name: str) -> str:
    """All that follows the modifiers."""
    types = printer.types
    listed = parameters(printer, method)
    if method.kind == "constructor":
        return f"{name}({listed})"
    generic, constraints = types.type_parameters(method.type_parameters), types.constraints(method.type_parameters)
    return f"{result(types, method)} {name}{generic}({listed}){constraints}"


def result(types: TypeSpeller, method: Method) -> str:
    return ("ref " if method.returns_ref else "") + types(method.return_type)


def attributes(context: Context, node: syntax.Lambda | syntax.LocalFunction | syntax.Parameter | None) -> str:
    return "".join(
        f"[{f'{each.target}: ' if each.target else ''}{context.source[Span(each.type.span.start, each.span.end)]}] "
        for each in (node.attributes if node else ())
    )


def parameters(printer: ExpressionPrinter, method: Method, *, with_types: bool = True) -> str:
    if not method.parameters:
        return ""
    function = None if method.container.origin == "machine" else printer.context.written.function(method.span)
    written = {each.name_span: each for each in (function and function.parameters) or ()}
    return ", ".join(
        attributes(printer.context, written.get(each.span)) + _parameter(printer, each, with_types)
        for each in method.parameters
    )


def _parameter(printer: ExpressionPrinter, variable: Variable, with_type: bool) -> str:
    passing = "params " if variable.is_params else f"{variable.ref_kind} " if variable.ref_kind else ""
    default = f" = {printer.assigned(variable.constant)}" if variable.constant else ""
    type = f"{printer.types(variable.type)} " if with_type else ""
    return f"{passing}{type}{printer.locals.of(variable)}{default}"

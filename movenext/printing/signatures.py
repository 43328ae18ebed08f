"""The heads of generated members, lambdas and local functions."""

from movenext.printing.expressions import ExpressionPrinter
from movenext.printing.types import TypeSpeller
from movenext.semantics.symbols import Method, Variable

_MODIFIER_ORDER = ("public", "private", "protected", "internal", "static", "sealed", "readonly", "unsafe", "async")


def modifiers(words: frozenset[str]) -> str:
    return "".join(f"{word} " for word in _MODIFIER_ORDER if word in words)


def signature(printer: ExpressionPrinter, method: Method, name: str) -> str:
    """All that follows the modifiers."""
    types = printer.types
    listed = ", ".join(parameter(printer, each) for each in method.parameters)
    if method.kind == "constructor":
        return f"{name}({listed})"
    generic, constraints = types.type_parameters(method.type_parameters), types.constraints(method.type_parameters)
    return f"{result(types, method)} {name}{generic}({listed}){constraints}"


def result(types: TypeSpeller, method: Method) -> str:
    return ("ref " if method.returns_ref else "") + types(method.return_type)


def parameter(printer: ExpressionPrinter, variable: Variable) -> str:
    passing = "params " if variable.is_params else f"{variable.ref_kind} " if variable.ref_kind else ""
    default = f" = {printer.assigned(variable.constant)}" if variable.constant else ""
    return f"{passing}{printer.types(variable.type)} {printer.locals.of(variable)}{default}"

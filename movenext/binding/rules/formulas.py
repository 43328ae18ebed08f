"""Binding code that the language implies."""

from collections.abc import Callable

from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Formula, VariableAccess
from movenext.semantics.types import Type
from movenext.source.text import Span


def formula_of(span: Span, body: Callable[..., Expression], *types: Type, are_guessed: bool = False) -> Formula:
    """`body` is given one placeholder of each type."""
    parameters = tuple([Variable("value", type, "placeholder", is_type_guessed=are_guessed) for type in types])
    return Formula(parameters, body(*[VariableAccess(span, parameter.type, parameter) for parameter in parameters]))

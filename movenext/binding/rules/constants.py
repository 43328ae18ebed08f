"""Folding constant expressions, with the same arithmetic that a run uses."""

from movenext.semantics import core
from movenext.semantics.expressions import (
    Binary,
    Conditional,
    Conversion,
    Default,
    FieldAccess,
    InterpolatedString,
    Interpolation,
    Literal,
    Unary,
)
from movenext.semantics.hierarchy import is_reference_type
from movenext.semantics.tree import Expression, VariableAccess
from movenext.values import arithmetic
from movenext.values.exceptions import Thrown
from movenext.values.objects import Value

_FOLDED = frozenset({Default, FieldAccess, VariableAccess, Conversion, Unary, Binary, Conditional, InterpolatedString})


class _NotConstant(Exception):
    pass


def constant_of(expression: Expression) -> Literal | None:
    if type(expression) is Literal:
        return expression
    if type(expression) not in _FOLDED or (type(expression) is VariableAccess and not expression.variable.constant):
        return None
    try:
        value = _fold(expression)
    except (_NotConstant, Thrown):
        return None
    if not isinstance(value, bool) and isinstance(value, int | float):
        value = int(value) if isinstance(value, int) else float(value)
    return Literal(expression.span, expression.type, value)


def _fold(expression: Expression | None) -> Value:
    if expression is None:
        raise _NotConstant
    type, is_number = expression.type, arithmetic.is_number(expression.type)
    if not (is_number or type in (core.BOOL, core.UNTYPED) or is_reference_type(type)):
        raise _NotConstant
    match expression:
        case Literal(value=value):
            return arithmetic.of_type(value, type) if is_number else value
        case Default():
            return arithmetic.of_type(0, type) if is_number else False if type == core.BOOL else None
        case FieldAccess(field=field):
            return _fold(field.constant)
        case VariableAccess(variable=variable) if variable.kind == "local":
            return _fold(variable.constant)
        case Conversion(kind="identity", operand=operand):
            return _fold(operand)
        case Conversion(kind="numeric", operand=operand):
            return arithmetic.convert(_fold(operand), type)
        case Unary(method=None, operator=operator, operand=operand):
            return arithmetic.unary(operator, type)(_fold(operand))
        case Binary(method=None):
            return _fold_binary(expression)
        case Conditional(condition=condition, when_true=when_true, when_false=when_false):
            values = _fold(when_false), _fold(when_true)
            return values[_fold(condition)]
        case InterpolatedString(parts=parts, type=core.STRING):
            return "".join(_fold_text(part.value if isinstance(part, Interpolation) else part) for part in parts)
    raise _NotConstant


def _fold_text(expression: Expression) -> str:
    if expression.type != core.STRING:
        raise _NotConstant
    return _fold(expression) or ""


def _fold_binary(binary: Binary) -> Value:
    if binary.type == core.STRING:
        return _fold_text(binary.left) + _fold_text(binary.right)
    if is_reference_type(binary.type):
        raise _NotConstant
    operator = {"&&": "&", "||": "|"}.get(binary.operator, binary.operator)
    return arithmetic.binary(operator, binary.type)(_fold(binary.left), _fold(binary.right))

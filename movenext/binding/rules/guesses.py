"""Expressions whose type was guessed from a stand-in. A clash with such a type is not the user's mistake."""

from collections.abc import Callable
from typing import Any

from movenext.semantics.expressions import (
    Argument,
    ArrayAccess,
    Await,
    Binary,
    Call,
    Coalesce,
    Conditional,
    ConditionalAccess,
    Conversion,
    FieldAccess,
    Lambda,
    PropertyAccess,
    StandIn,
    SwitchExpression,
    TupleElement,
)
from movenext.semantics.statements import Return
from movenext.semantics.tree import Expression, VariableAccess, walk
from movenext.semantics.types import StandInType

_ARITHMETIC = ("+", "-", "*", "/", "%")


def _is_of_unknown_type(argument: Argument) -> bool:
    value = argument.value
    if type(value) is StandIn and argument.ref_kind:
        return True
    return type(value) is Conversion and value.kind == "stand-in" and isinstance(value.operand.type, StandInType)


def is_guessed(expression: Expression | None) -> bool:
    test = _TESTS.get(type(expression))
    return test is not None and test(expression)


def _is_guessed_use(use: Call | PropertyAccess) -> bool:
    if type(use) is Call and use.infers_type_arguments and any(is_guessed(each.value) for each in use.arguments):
        return True
    # An argument of unknown type may have led to the wrong overload.
    return is_guessed(use.receiver) or any(map(_is_of_unknown_type, use.arguments))


def _returns_a_guess(function: Lambda) -> bool:
    return any(type(each) is Return and is_guessed(each.value) for each in walk(function.body, stop=(Lambda,)))


_TESTS: dict[type, Callable[[Any], bool]] = {
    StandIn: lambda node: True,
    VariableAccess: lambda node: node.variable.is_type_guessed,
    Await: lambda node: is_guessed(node.operand),
    Conversion: lambda node: not node.is_explicit and is_guessed(node.operand),
    ConditionalAccess: lambda node: is_guessed(node.access),
    FieldAccess: lambda node: is_guessed(node.receiver),
    TupleElement: lambda node: is_guessed(node.receiver),
    ArrayAccess: lambda node: is_guessed(node.array),
    Lambda: _returns_a_guess,
    Call: _is_guessed_use,
    PropertyAccess: _is_guessed_use,
    Binary: lambda node: node.operator in _ARITHMETIC and (is_guessed(node.left) or is_guessed(node.right)),
    Conditional: lambda node: is_guessed(node.when_true) or is_guessed(node.when_false),
    Coalesce: lambda node: is_guessed(node.left) or is_guessed(node.right),
    SwitchExpression: lambda node: any(is_guessed(arm.value) for arm in node.arms),
}

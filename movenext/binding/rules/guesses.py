"""Expressions whose type was guessed from a stand-in. A clash with such a type is not the user's mistake."""

from movenext.semantics.expressions import (
    Argument,
    ArrayAccess,
    Await,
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
from movenext.semantics.statements import Block, Return
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import StandInType


def _is_of_unknown_type(argument: Argument) -> bool:
    value = argument.value
    if isinstance(value, StandIn) and argument.ref_kind:
        return True
    return isinstance(value, Conversion) and value.kind == "stand-in" and isinstance(value.operand.type, StandInType)


def is_guessed(expression: Expression | None) -> bool:
    match expression:
        case StandIn():
            return True
        case VariableAccess(variable=variable):
            return variable.is_type_guessed
        case Await(operand=inner) | Conversion(operand=inner, is_explicit=False) | ConditionalAccess(access=inner):
            return is_guessed(inner)
        case FieldAccess(receiver=inner) | TupleElement(receiver=inner) | ArrayAccess(array=inner):
            return is_guessed(inner)
        case Lambda(body=Block(statements=[*_, Return(value=result)])):
            return is_guessed(result)
        case Call(infers_type_arguments=True, arguments=arguments) if any(is_guessed(each.value) for each in arguments):
            return True
        case Call(receiver=receiver, arguments=arguments) | PropertyAccess(receiver=receiver, arguments=arguments):
            # An argument of unknown type may have led to the wrong overload.
            return is_guessed(receiver) or any(map(_is_of_unknown_type, arguments))
        case Conditional(when_true=one, when_false=other) | Coalesce(left=one, right=other):
            return is_guessed(one) or is_guessed(other)
        case SwitchExpression(arms=arms):
            return any(is_guessed(arm.value) for arm in arms)
    return False

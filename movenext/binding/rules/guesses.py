"""Expressions whose type was guessed from the name of a stand-in. A clash with such a type is not the user's mistake."""

from movenext.semantics.expressions import Await, Call, ConditionalAccess, Conversion, PropertyAccess, StandIn
from movenext.semantics.tree import Expression, VariableAccess


def is_guessed(expression: Expression | None) -> bool:
    match expression:
        case StandIn():
            return True
        case VariableAccess(variable=variable):
            return variable.is_type_guessed
        case Await(operand=inner) | Conversion(operand=inner, is_explicit=False) | ConditionalAccess(access=inner):
            return is_guessed(inner)
        case Call(receiver=receiver) | PropertyAccess(receiver=receiver):
            return is_guessed(receiver)
    return False

"""The tests that a condition is made of. Each is a site where an unknown can be asked about."""

from msgspec.structs import replace

from movenext.semantics import core
from movenext.semantics.expressions import Binary, Is, Literal, StandIn, Unary
from movenext.semantics.patterns import ComparisonPattern, NotPattern, Pattern
from movenext.semantics.tree import Expression


def negated(condition: Expression) -> Expression | None:
    """The `x` of `!x`, and the `x is P` of `x is not P`."""
    match condition:
        case Unary(operator="!", method=None) if condition.operand.type == core.BOOL:
            return condition.operand
        case StandIn() if condition.site.form == "operator" and condition.site.name == "!":
            return condition.arguments[0].value
        case Is(pattern=NotPattern(pattern=pattern)):
            return Is(condition.span, condition.type, condition.operand, pattern)
        case Binary(is_opposite=True):
            return opposite(condition)
    return None


def opposite(equality: Binary) -> Binary:
    return replace(equality, operator="!=" if equality.operator == "==" else "==", is_opposite=not equality.is_opposite)


def is_null_pattern(pattern: Pattern) -> bool:
    return type(pattern) is ComparisonPattern and type(pattern.value) is Literal and pattern.value.value is None

"""How tightly each form of expression binds, which decides where parentheses go."""

ASSIGNMENT, CONDITIONAL, COALESCE = 0, 1, 2
RELATIONAL = 9
SWITCH, RANGE, UNARY, NULL_CONDITIONAL, PRIMARY = 13, 14, 15, 16, 17

_BINARY_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >> >>>", "+ -", "* / %")
BINARY = {operator: level for level, each in enumerate(_BINARY_LEVELS, COALESCE + 1) for operator in each.split()}

Spelled = tuple[str, int]
"""An expression's text, and its precedence."""


def at_least(spelled: Spelled, precedence: int) -> str:
    text, own = spelled
    return text if own >= precedence else f"({text})"

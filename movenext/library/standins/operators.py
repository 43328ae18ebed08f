"""Operators that have an unknown or an undeclared type in them."""

from collections.abc import Hashable

from movenext.library.standins.conditions import is_null, negation, question
from movenext.library.standins.inventing import coerce
from movenext.library.standins.values import StandInValue, identity, name_of, unknown_if_made_up
from movenext.semantics import core
from movenext.semantics.hierarchy import without_nullable
from movenext.semantics.types import Type
from movenext.values import arithmetic
from movenext.values.equality import equals
from movenext.values.numbers import type_of
from movenext.values.objects import Value
from movenext.values.text import to_text

_OPPOSITES = {"!=": "==", ">=": "<", "<=": ">"}


def operate(symbol: str, type: Type, *operands: Value) -> Value:
    if type == core.STRING and symbol == "+":
        return unknown_if_made_up("".join(map(to_text, operands)))
    unknown = next((each for each in operands if isinstance(each, StandInValue)), None)
    if unknown is None:
        return _on_real_values(symbol, type, operands)
    if symbol == "!":
        return negation(unknown)
    if symbol in _OPPOSITES:
        opposite = operate(_OPPOSITES[symbol], type, *operands)
        return negation(opposite) if isinstance(opposite, StandInValue) else not opposite
    names = [*map(name_of, operands)]
    name = f" {symbol} ".join(names) if operands[1:] else symbol + names[0]
    if symbol == "==":
        return _equality(unknown, operands[operands[0] is unknown], name)
    asked: Hashable = (symbol, *map(identity, operands))
    return question(unknown, asked, name) if without_nullable(type) == core.BOOL else unknown.part(asked, type, name)


def _equality(unknown: StandInValue, other: Value, name: str) -> Value:
    if other is unknown:
        return True
    if other is None:
        return is_null(unknown)
    if isinstance(other, bool):
        return unknown if other else negation(unknown)
    return question(unknown, ("==", identity(other)), name)


def _on_real_values(symbol: str, type: Type, operands: tuple[Value, ...]) -> Value:
    """Applies the operator to real values that are held as an undeclared type, as a stand-in's assigned member is."""
    if symbol in ("==", "!="):
        return equals(*operands) == (symbol == "==")
    types = [type_of(each) for each in operands if each is not None]
    if types == [core.BOOL] * len(operands):
        return not operands[0] if symbol == "!" else arithmetic.binary(symbol, core.BOOL)(*operands)
    if len(types) < len(operands) or not all(map(arithmetic.is_number, types)):
        return coerce(StandInValue(core.UNKNOWN, f" {symbol} ".join(map(name_of, operands))), type)
    number = type if arithmetic.is_number(type) else types[0]
    numbers = [coerce(operand, number) for operand in operands]
    if symbol in ("++", "--"):
        return arithmetic.binary(symbol[0], number)(numbers[0], arithmetic.of_type(1, number))
    return (arithmetic.unary if len(numbers) == 1 else arithmetic.binary)(symbol, number)(*numbers)

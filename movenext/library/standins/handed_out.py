"""Streams and writers in memory that have been given to a stand-in, which may have filled them."""

from movenext.library.standins.roles import MEMORY
from movenext.library.standins.values import StandInValue, surroundings
from movenext.semantics.display import display
from movenext.semantics.types import NamedType
from movenext.values.objects import Instance, Value

_HOLD_CONTENT = ("MemoryStream", "StringWriter")


def hand_out(value: Value) -> bool:
    """From now on an unknown takes the place of `value`, and of what it wraps. Whether it is of that kind."""
    if type(value) is not Instance or not isinstance(value.type, NamedType):
        return False
    definition = value.type.definition
    if not (definition.model and definition.namespace == "System.IO"):
        return False
    if is_handed_out := definition.name in _HOLD_CONTENT or any([*map(hand_out, value.fields)]):
        surroundings().handed_out.setdefault(value, StandInValue(value.type, display(value.type), MEMORY))
    return is_handed_out


def replaced(value: Value) -> Value:
    return surroundings().handed_out.get(value, value) if type(value) is Instance else value

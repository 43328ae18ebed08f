"""Buffers, collections, and streams and writers in memory that have been given to a stand-in, which may fill them."""

from movenext.library.collections.dictionaries import Dictionary
from movenext.library.collections.lists import List
from movenext.library.standins.conditions import count_in
from movenext.library.standins.guessing import guess
from movenext.library.standins.inventing import invent, must_be_real
from movenext.library.standins.roles import MEMORY
from movenext.library.standins.values import ITEMS, StandInValue, surroundings
from movenext.library.system.spans import View
from movenext.library.system.string_builder import StringBuilder
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import library_name
from movenext.semantics.types import NamedType, Type
from movenext.values.defaults import default_of
from movenext.values.objects import Array, Instance, Value

_HOLD_CONTENT = ("MemoryStream", "StringWriter")
_BUFFERS_OF = ("Byte", "Char")
_TOLD_APART = 16
"""How many elements get an unknown of their own. The rest share one, so that a large buffer costs little."""


def fill(caller: str, value: Value) -> None:
    """Lets the stand-in fill a buffer that the paste has left blank, or add to a collection that it has left empty."""
    if isinstance(value, Array):
        _read_into(value.items, value.type.element, caller)
    elif isinstance(value, View) and not value.type.definition.name.startswith("ReadOnly"):
        _read_into(value.storage, value.element, caller)
    elif type(value) is List and not value.items and not must_be_real(value.element):

        def claim(option: str) -> str:
            return f"`{caller}` adds {option.replace('-', ' ')} to the list that it is given"

        count = count_in(guess("items", caller, "0-items", f"{ITEMS}-items", claim))
        value.items += [invent(value.element, f"{caller}(out)[{index}]") for index in range(count)]
    elif isinstance(value, Dictionary) and not value.count:
        surroundings().lent.add(value)
    elif isinstance(value, StringBuilder) and not value.length:
        value.append(StandInValue(core.STRING, f"{caller}(out)").text)


def _read_into(buffer: list[Value], element: Type, caller: str) -> None:
    if library_name(element) in _BUFFERS_OF and all(
        type(each) is StandInValue or each == default_of(element) for each in buffer[:_TOLD_APART]
    ):
        read = [invent(element, f"{caller}(out)[{index}]") for index in range(min(len(buffer), _TOLD_APART))]
        if buffer and type(buffer[-1]) is not StandInValue:
            buffer[:] = read[-1:] * len(buffer)
        buffer[: len(read)] = read


def hand_out(value: Value) -> bool:
    """Puts an unknown in place of `value` and of what it wraps.

    Returns whether it is of a kind that can be replaced.
    """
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

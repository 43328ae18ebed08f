"""The numbers that Python's own `int`, `float` and `Decimal` do not stand for, and the type of any value."""

from decimal import Decimal

from movenext.semantics import core
from movenext.semantics.types import NamedType, Type
from movenext.values.objects import Value


class Integer(int):
    """Python's operators give a plain `int` back, so a result must be wrapped again."""

    type: NamedType


class SByte(Integer):
    type = core.SBYTE


class Byte(Integer):
    type = core.BYTE


class Short(Integer):
    type = core.SHORT


class UShort(Integer):
    type = core.USHORT


class Char(Integer):
    type = core.CHAR


class UInt(Integer):
    type = core.UINT


class Long(Integer):
    type = core.LONG


class ULong(Integer):
    type = core.ULONG


class BoxedInt(Integer):
    """An `int` in a box of its own. Python shares small integers, but two boxes are never the same object."""

    type = core.INT


class NewString(str):
    """What `new string(…)` gives. Python shares strings of one character, but a new one is never the same object."""

    type = core.STRING


class EnumValue(Integer):
    def __new__(cls, type: NamedType, number: int) -> "EnumValue":
        value = super().__new__(cls, number)
        value.type = type
        return value


class Single(float):
    type = core.FLOAT


_PLAIN_TYPES: dict[type, Type] = {
    bool: core.BOOL,
    int: core.INT,
    float: core.DOUBLE,
    Decimal: core.DECIMAL,
    str: core.STRING,
}


def type_of(value: Value) -> Type:
    """The run-time type of a value that is not null."""
    return _PLAIN_TYPES.get(type(value)) or value.type

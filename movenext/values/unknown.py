"""A value from outside the paste. It can be held in a variable of any type, and nothing can be read off it."""

from typing import NoReturn

from movenext.values.objects import Object, Value
from movenext.values.strand import NotModeled


class UnknownUsed(NotModeled):
    """Python code treated an unknown as a real value. Only `standins.guess` may decide anything about one."""


class Unknown(Object):
    name: str
    """As the user would write it: `order.Lines[0]`."""
    rank: int
    """Its serial number in the run, which serves as its hash code and its sort order."""

    @property
    def text(self) -> str:
        """What it prints as."""
        raise NotImplementedError

    def _refuse(self, *operands: object) -> NoReturn:
        raise UnknownUsed(f"computing with {self.name}")

    __bool__ = __index__ = __int__ = __float__ = __len__ = __getitem__ = __contains__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __abs__ = _refuse


def refuse_unknowns(*values: Value) -> None:
    """Raises `UnknownUsed` for an unknown. It is for code that bypasses the operators above, as `decimal` does."""
    for value in values:
        if isinstance(value, Unknown):
            value._refuse()

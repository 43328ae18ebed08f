"""Acting out what nobody declared. `binding.standins` makes the nodes that lead here."""

from movenext.library.standins.inventing import coerce
from movenext.library.standins.values import StandInValue

__all__ = ["StandInValue", "coerce"]

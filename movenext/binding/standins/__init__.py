"""Binding what nobody declared. `library.standins` acts out the nodes made here."""

from movenext.binding.standins.binder import Assumed, StandIns

__all__ = ["Assumed", "StandIns"]

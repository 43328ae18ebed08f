"""Paste C#. See the state machine it becomes, watch it run thread by thread, and learn why it hangs."""

from typing import TYPE_CHECKING, Any

from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.limits import Limits

if TYPE_CHECKING:
    from movenext.api import check, explain, explore, load, lower, parse, run, stack
else:

    def __getattr__(name: str) -> Any:
        """The functions load the compiler on first use, so that `movenext --help` does not pay for it."""
        if name not in __all__:
            raise AttributeError(f"module 'movenext' has no attribute {name!r}")
        from movenext import api

        return getattr(api, name)


__all__ = [
    "Diagnostic",
    "Limits",
    "SourceError",
    "check",
    "explain",
    "explore",
    "load",
    "lower",
    "parse",
    "run",
    "stack",
]

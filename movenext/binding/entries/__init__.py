"""Where a snippet starts."""

from movenext.binding.entries.drivers import Entries

__all__ = ["Entries"]

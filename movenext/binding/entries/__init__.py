"""Where a snippet starts."""

from movenext.binding.entries.drivers import with_entries

__all__ = ["with_entries"]

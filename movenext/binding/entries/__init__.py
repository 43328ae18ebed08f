"""Where a snippet runs, and where it starts."""

from movenext.binding.entries.drivers import with_entries
from movenext.binding.entries.hosts import infer_host

__all__ = ["infer_host", "with_entries"]

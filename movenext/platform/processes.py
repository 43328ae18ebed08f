"""What the operating system says of a process, and how a child is started."""

import subprocess
import sys
from typing import Any

import psutil

# Options for `Popen`. Ctrl-C goes to a whole process group, so a child that should not hear it gets its own.
if sys.platform == "win32":
    OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    OWN_GROUP: dict[str, Any] = {"start_new_session": True}


def resident_bytes(pid: int | None = None) -> int:
    """The memory that a process uses: this one by default, and 0 for one that has ended."""
    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.NoSuchProcess:
        return 0

"""Python's process-wide settings, which are changed only while some thread is inside movenext."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_RECURSION_LIMIT = 600_000
"""Enough for the deepest tree and C# stack that our own limits allow, and for printing a record that holds itself."""
_ALLOCATIONS_PER_COLLECTION = 200_000
"""Nearly all that an import, a stage or a run allocates lives to its end, so collecting early only costs time."""

_lock = threading.Lock()
_users = 0
_usual = sys.getrecursionlimit(), gc.get_threshold()


@contextmanager
def tuned() -> Iterator[None]:
    """Allows deep recursion and collects rarely. Blocks may overlap, and the last to end puts both settings back."""
    global _users, _usual
    with _lock:
        _users += 1
        if _users == 1:
            _usual = limit, threshold = sys.getrecursionlimit(), gc.get_threshold()
            sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
            gc.set_threshold(max(threshold[0], _ALLOCATIONS_PER_COLLECTION))
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                limit, threshold = _usual
                sys.setrecursionlimit(limit)
                gc.set_threshold(*threshold)

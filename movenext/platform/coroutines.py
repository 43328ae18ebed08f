"""Coroutines that have a stack each, so that a modeled thread can stop at any depth.

This much of greenlet is used:

- `Coroutine(run, parent)` has not started. The parent defaults to the current coroutine.
- `switch()` starts or resumes it, and suspends the caller. `throw(error)` resumes it by raising there.
- When `run` ends, the parent resumes, and its `switch()` returns or raises what `run` did.
- Each has its own `contextvars` context, which starts empty.
"""

from greenlet import greenlet as Coroutine

__all__ = ["Coroutine"]

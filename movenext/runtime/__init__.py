"""Threads, the clock, the pool, contexts, tasks and hosts. It sees the user's code only as callables."""

from movenext.runtime.waitable import current_thread, current_world

__all__ = ["current_thread", "current_world"]

"""Threads, locks, signals, channels, timers and parallel loops."""

TYPES: dict[str, str] = {}
"""Each module of this package, and the names of the types that importing it declares."""

EXTENSION_CLASSES: tuple[str, ...] = ()

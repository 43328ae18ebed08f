"""Collections and LINQ."""

TYPES: dict[str, str] = {}
"""Each module of this package, and the names of the types that importing it declares."""

EXTENSION_CLASSES: tuple[str, ...] = ()

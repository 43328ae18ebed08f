"""How much input and how much work are accepted. docs/limits.md describes each limit."""

import msgspec


class Limits(msgspec.Struct, frozen=True):
    source_size: int = 2_000_000
    """Characters of source."""
    nesting: int = 1_000
    """Depth of brackets, and of the syntax tree."""
    steps: int = 5_000_000
    """Loop turns and calls in one run."""
    call_depth: int = 10_000
    """C# frames on one thread."""
    threads: int = 2_000
    """Threads alive at once."""
    memory: int = 50_000_000
    """Items or characters in one array, collection or string, or in the output."""
    events: int = 1_000_000
    """Events in one trace."""

    def describe(self, name: str) -> str:
        """Names the limit that was passed, and how to raise it."""
        spelled = name.replace("_", "-")
        return f"the {spelled} limit of {msgspec.structs.asdict(self)[name]:,} (raise it with --limit {spelled}=N)"


DEFAULT_LIMITS = Limits()

"""How much input and how much work are accepted. docs/limits.md describes each limit."""

import msgspec

_HIGHEST = {"source_size": 100_000_000, "nesting": 10_000, "call_depth": 50_000}
"""How far these can be raised. Reading or recursing past this would end the process, with no message."""
_BYTES_PER_ITEM = 9


class Limits(msgspec.Struct, frozen=True):
    source_size: int = 2_000_000
    """Characters of source."""
    nesting: int = 1_000
    """Depth of brackets, and of the syntax tree."""
    steps: int = 12_000_000
    """Loop turns and calls in one run."""
    call_depth: int = 12_000
    """C# frames on one thread. A call of an async function takes two."""
    threads: int = 2_000
    """Threads alive at once."""
    memory: int = 50_000_000
    """Items or characters in one array, collection or string, or in the output."""
    events: int = 7_200_000
    """Events in one trace."""

    def __post_init__(self) -> None:
        for name, value in msgspec.structs.asdict(self).items():
            highest = _HIGHEST.get(name, 10**12)
            if type(value) is not int or not 1 <= value <= highest:
                spelled = name.replace("_", "-")
                raise ValueError(f"the {spelled} limit must be a whole number from 1 to {highest:,}, not {value!r}")

    @property
    def bytes_of_a_run(self) -> int:
        """What all of a run's objects may take together."""
        return max(self.memory, DEFAULT_LIMITS.memory) * _BYTES_PER_ITEM

    def describe(self, name: str) -> str:
        """Names the limit that was passed, and how to raise it."""
        spelled = name.replace("_", "-")
        return f"the {spelled} limit of {msgspec.structs.asdict(self)[name]:,} (raise it with --limit {spelled}=N)"


DEFAULT_LIMITS = Limits()

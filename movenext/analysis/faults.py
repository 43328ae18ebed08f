"""What a finding's detector gives: a fault that was observed, and edits that may cure it but have not been run."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from movenext.analysis.report import Step
from movenext.source.paste import Edit


class Remedy(Struct, frozen=True):
    title: str
    edits: list[Edit]
    caveat: str = ""
    leaves: tuple[str, ...] = ()
    """The ids of the faults that `caveat` owns up to."""


class Fault(Struct, eq=False):
    line: int
    message: str
    """One sentence, in the words of the symptom."""
    steps: list[Step]
    remedies: Callable[[], Iterable[Remedy | None]] = tuple
    """Best first. None stands for one that does not fit this code."""
    advice: str = ""
    ends_run: bool = False
    """It is why the run hung or threw."""
    id: str = ""
    """Set by the registry."""

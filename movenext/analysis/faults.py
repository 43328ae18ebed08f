"""What a finding's detector gives: a fault that was observed, and edits that may cure it but have not been run."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from movenext.analysis.report import Step
from movenext.source.paste import Edit
from movenext.source.text import Span

if TYPE_CHECKING:
    from movenext.analysis.observation import Observation


class Remedy(Struct, frozen=True):
    title: str
    edits: list[Edit]
    caveat: str = ""
    leaves: tuple[str, ...] = ()
    """The ids of the faults that `caveat` owns up to."""


class Fault:
    """Most are found only to be counted, so `steps` may be a generator, and nothing is edited until it is asked for."""

    id = ""
    line = 0
    """The registry sets both."""

    def __init__(
        self,
        span: Span,
        message: str,
        steps: Iterable[Step],
        remedies: Callable[[], Iterable[Remedy | None]] = tuple,
        advice: str = "",
        ends_run: bool = False,
        shown_by: "Observation | None" = None,
    ) -> None:
        self.span = span
        self.message = message
        """One sentence, in the words of the symptom."""
        self._steps = steps
        self.remedies = remedies
        """Best first. None stands for one that does not fit this code."""
        self.advice = advice
        self.ends_run = ends_run
        """It is why the run hung or threw."""
        self.shown_by = shown_by
        """Where it takes a call that fails, the run in which one does."""

    @cached_property
    def steps(self) -> list[Step]:
        return list(self._steps)

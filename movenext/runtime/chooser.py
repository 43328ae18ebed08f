"""Every choice that a schedule can make goes through one chooser, so that a short string replays it.

A run without a chooser follows the default schedule and pays for none of this.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from movenext.source.diagnostics import Diagnostic, SourceError

if TYPE_CHECKING:
    from movenext.runtime.clock import Alarm
    from movenext.runtime.threads import Thread
    from movenext.runtime.waitable import Work

Option: TypeAlias = "Thread | Work | Alarm"
"""A thread that can run (its `access` is what it does next), a queued pool item, or a timer or I/O that ends."""


def _refusal(message: str) -> SourceError:
    return SourceError(Diagnostic(message, cause="input"))


class Chooser:
    """Takes the first option every time. A search overrides `choose`."""

    def __init__(self, races_clock: bool = False) -> None:
        self.races_clock = races_clock
        """Whether timers and I/O may end while a thread can run, and so before their task is first awaited."""
        self.position = 0
        """How many choices have been made."""
        self.departures: dict[int, int] = {}
        """The option taken at each position where that was not the first."""

    def choose(self, options: Sequence[Option], is_preemption: bool) -> int:
        """With `is_preemption`, the first option is the running thread, and any other preempts it."""
        return 0

    def pick(self, options: Sequence[Option], is_preemption: bool) -> Option:
        if len(options) == 1:
            return options[0]
        index = self.choose(options, is_preemption)
        if index:
            self.departures[self.position] = index
        self.position += 1
        return options[index]

    def finish(self) -> str:
        """The schedule of the run that has just ended."""
        listed = "-".join(f"{position}.{index}" for position, index in self.departures.items())
        return ("r" if self.races_clock else "s") + listed


class Replay(Chooser):
    def __init__(self, schedule: str) -> None:
        if not re.fullmatch(r"[rs]([0-9]{1,9}\.[0-9]{1,9}(-[0-9]{1,9}\.[0-9]{1,9})*)?", schedule):
            raise _refusal(f"{schedule!r} is not a schedule; one looks like s3.1-12.2")
        super().__init__(races_clock=schedule[0] == "r")
        self._misfit = _refusal(f"the schedule {schedule} does not fit this source, host and entry point")
        self._wanted = {int(position): int(index) for position, index in re.findall(r"(\d+)\.(\d+)", schedule)}

    def choose(self, options: Sequence[Option], is_preemption: bool) -> int:
        index = self._wanted.pop(self.position, 0)
        if index >= len(options):
            raise self._misfit
        return index

    def finish(self) -> str:
        if self._wanted:
            raise self._misfit
        return super().finish()

"""The part of a schedule that holds its turned guesses, as in `5f3a9c:d+4.9=true+12.5=start`.

A place is a line and a column of the code alone, without blank lines, comment lines and indentation. So a schedule
still fits once it is written into a comment above that code.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from movenext.semantics.guesses import Setting, topic_of
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.text import SourceFile

START = "start"
"""Takes the place of an option, to say at which member the run starts."""

_PART = r"([1-9]\d{0,8})\.(\d{1,9})(?:\.(\d{1,9}))?=([\w.:-]+)"


@lru_cache(maxsize=256)
def _code_in(file: SourceFile) -> tuple[list[int], str]:
    """Where each line of code starts, and those lines. Many slices of a codebase hold the same file."""
    starts, kept = [], []
    for offset, line in zip(file.line_starts, file.lines, strict=True):
        if (code := line.strip()) and not code.startswith("//"):
            kept.append(code)
            starts.append(offset + len(line) - len(line.lstrip()))
    return starts, "\n".join(kept)


class CodeLines:
    def __init__(self, files: Iterable[SourceFile]) -> None:
        parts = list(map(_code_in, files))
        self._starts = list(chain.from_iterable(starts for starts, _ in parts))
        self.text = "\n".join(text for _, text in parts if text)

    def write(self, settings: Iterable[Setting]) -> str:
        parts = []
        for setting in settings:
            line = bisect_right(self._starts, setting.offset)
            place = [line, setting.offset - self._starts[line - 1], *filter(None, [setting.occurrence])]
            parts.append(f"+{'.'.join(map(str, place))}={setting.option}")
        return "".join(parts)

    def read(self, schedule: str) -> tuple[str, list[Setting]]:
        """The order of events, and the guesses."""
        order, *parts = schedule.split("+")
        settings = []
        for found in (re.fullmatch(_PART, part) for part in parts):
            if not (found and int(found[1]) <= len(self._starts) and (found[4] == START or topic_of(found[4]))):
                raise SourceError(
                    Diagnostic(f"the guesses in the schedule {schedule} do not fit this code", cause="input")
                )
            settings.append(Setting(self._starts[int(found[1]) - 1] + int(found[2]), found[4], int(found[3] or 0)))
        return order, settings

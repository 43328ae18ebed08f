"""The UI thread blocks or computes for long enough to be noticed."""

from collections.abc import Iterator
from functools import partial

from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.blocking import move_to_the_pool, stop_blocking, use_async_form
from movenext.analysis.history import Hold, holds_by_line
from movenext.analysis.narration.story import tell_holds
from movenext.analysis.observation import Observation
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, modeled

_NOTICEABLE_MS = 50


def detect(seen: Observation) -> Iterator[Fault]:
    if not seen.is_whole and any(each.ends_run for each in seen.faults or ()):
        return  # A freeze that never ends has been told, and the part of it that was traced is no measure.
    on_ui = (
        hold
        for hold in seen.history.holds
        if seen.history.role_of(hold.began.thread) == "ui" and "Console." not in hold.how
    )
    for holds in holds_by_line(on_ui):
        line, total = holds[0].began.line, sum(hold.duration for hold in holds)
        if total >= _NOTICEABLE_MS:
            steps = [
                Step(line, f"{capital(tell_holds(seen, holds))}. The window cannot repaint or take input meanwhile.")
            ]
            if holds[0].began.call:
                steps.append(
                    Step(line, "Being in an async method does not help: between its awaits it runs on the UI thread.")
                )
            message = f"The UI is frozen for {modeled(total)} on line {line}."
            advice = "Move the work to the pool with await Task.Run(...), or await its asynchronous form."
            yield Fault(line, message, steps, partial(_remedies, seen, holds[0]), advice)


def _remedies(seen: Observation, hold: Hold) -> Iterator[Remedy | None]:
    outline, line = seen.outline, hold.began.line
    if hold.is_on_task:
        yield from stop_blocking(seen, hold.stack)
        return
    if not hold.is_computing:
        yield use_async_form(outline, seen, line, hold.how)
    if len(hold.stack) > 1:
        yield move_to_the_pool(outline, hold.stack[-1].line, hold.stack[-2].function)
    else:
        yield move_to_the_pool(outline, line, hold.how)

"""A method that looks asynchronous holds its thread in a blocking call."""

from collections.abc import Iterator
from functools import partial

from movenext.analysis.conventions import starts_a_server
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.blocking import move_to_the_pool, use_async_form
from movenext.analysis.history import Hold, holds_by_line
from movenext.analysis.narration.story import tell_holds
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, modeled


def detect(seen: Observation) -> Iterator[Fault]:
    for holds in holds_by_line(hold for hold in seen.history.holds if hold.duration and _async_function(seen, hold)):
        first, line = holds[0], holds[0].began.line
        function = _async_function(seen, first)
        assert function
        looks = (
            "is async, but that frees its thread only at an await"
            if function.is_async
            else "returns a task, but only after it has done the waiting"
        )
        steps = [Step(line, f"{capital(function.name)} {looks}. Here {tell_holds(seen, holds)}.")]
        total = modeled(sum(hold.duration for hold in holds))
        what = "freezes the UI" if seen.history.role_of(first.began.thread) == "ui" else "holds a thread"
        message = f"{first.how} on line {line} {what} for {total}, although {function.name} looks asynchronous."
        yield Fault(line, message, steps, partial(_remedies, seen, first), "Await the asynchronous form of the call.")


def _async_function(seen: Observation, hold: Hold) -> Function | None:
    """The function that should not have blocked, if there is one."""
    is_wait = (hold.on is None and not hold.is_computing) or hold.how == "SemaphoreSlim.Wait"
    if not is_wait or "Console." in hold.how:
        return None
    call = seen.history.calls.get(hold.began.call)
    if hold.within and (call is None or seen.run.host in ("ui", "blazor")):
        # Task.Run is where blocking work belongs.
        return None
    functions = [seen.outline.function_on(frame.line) for frame in hold.stack[:1]]
    found = next(filter(seen.outline.returns_task, functions), None) or (seen.function_of(call) if call else None)
    return None if found is None or (found.is_main and seen.run.host == "console") or starts_a_server(found) else found


def _remedies(seen: Observation, hold: Hold) -> Iterator[Remedy | None]:
    yield use_async_form(seen.outline, seen, hold.began.line, hold.how)
    if seen.run.host == "ui" and len(hold.stack) > 1:
        yield move_to_the_pool(seen.outline, hold.stack[-1].line, hold.stack[-2].function)

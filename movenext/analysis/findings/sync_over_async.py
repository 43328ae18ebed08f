"""A thread blocks until an asynchronous operation has finished."""

from collections.abc import Iterator
from functools import partial

from movenext.analysis.alternatives import HOSTS_WITH_A_CONTEXT
from movenext.analysis.blocking_waits import blocking_on
from movenext.analysis.conventions import starts_a_server
from movenext.analysis.faults import Fault
from movenext.analysis.fixes.blocking import advice_on_blocking, stop_blocking
from movenext.analysis.history import Hold, holds_by_line
from movenext.analysis.narration.hangs import tell_stack
from movenext.analysis.narration.story import tell_holds
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, duration, modeled

_COSTS = {
    "ui": "The window cannot repaint or take input meanwhile.",
    "pool": "It does no work meanwhile. With many calls at once the pool runs out of threads, and all of them queue.",
}


def detect(seen: Observation) -> Iterator[Fault]:
    for holds in holds_by_line(hold for hold in seen.history.holds if hold.duration and _is_needless(seen, hold)):
        first, line = holds[0], holds[0].began.line
        role, total = seen.history.role_of(first.began.thread), sum(hold.duration for hold in holds)
        name = seen.subject_name(first.on) if first.on else "the task"
        cost = _COSTS.get(role, "An await would free it to do other work.")
        steps = [Step(line, f"{capital(tell_holds(seen, holds))}, waiting for {name}. {cost}")]
        if stack := tell_stack(seen, first.stack):
            steps.append(Step(line, stack))
        steps += _starved_awaits(seen, first)
        if name == "Task.Run" and seen.run.host in HOSTS_WITH_A_CONTEXT:
            steps.append(
                Step(line, "Task.Run avoids a deadlock, since the work starts with no context, but not the wait.")
            )
        elif seen.run.host == "aspnetcore":
            steps.append(
                Step(0, "It does not deadlock here, because ASP.NET Core has no context for an await to return to.")
            )
        what = "freezes the UI" if role == "ui" else "blocks a pool thread" if role == "pool" else "blocks its thread"
        message = f"{first.how} on line {line} {what} for {modeled(total)}{' in all' * (len(holds) > 1)}."
        advice = advice_on_blocking(seen.outline, line)
        yield Fault(line, message, steps, partial(stop_blocking, seen, first.stack), advice)


def _is_needless(seen: Observation, hold: Hold) -> bool:
    history = seen.history
    task, role = history.task_of(hold.on), history.role_of(hold.began.thread)
    if task is None or not hold.is_on_task:
        return False
    if role == "main" and not hold.began.call and len(hold.stack) == 1 and seen.named(hold.stack[0].function) == "Main":
        # The compiler blocks in just this way for an async Main.
        return False
    if len(hold.stack) == 1 and starts_a_server(_blocker(seen, hold)):
        return False
    is_async = any(each.created.kind in ("async", "io", "delay", "library") for each in history.underlying(task))
    if is_async or role == "ui" or (role == "pool" and hold.within is None and seen.run.host != "console"):
        return True
    return hold.began.call != 0 and not seen.function_of(history.calls[hold.began.call]).is_main


def _blocker(seen: Observation, hold: Hold) -> Function:
    blocking = blocking_on(seen.outline, hold.began.line)
    return seen.outline.function_of(blocking) if blocking else seen.outline.function_on(hold.began.line)


def _starved_awaits(seen: Observation, hold: Hold) -> list[Step]:
    """For a wait that only its timeout ended, the await that could not get the thread back."""
    task = seen.history.task_of(hold.on)
    calls = [each.call for each in seen.history.underlying(task) if each.call] if task else []
    for pause in (pause for call in calls for pause in call.pauses):
        context, routed = pause.suspended.captured, pause.routed
        if (
            context
            and routed
            and hold.began.time <= routed.time < (hold.end or 0)
            and not (pause.resumed and pause.resumed.time < (hold.end or 0))
        ):
            text = f"This await was ready at {duration(routed.time)}, but needs {context.name}, which the wait holds."
            return [Step(pause.suspended.line, f"{text} Without its timeout the wait would never end.")]
    return []

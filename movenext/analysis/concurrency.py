"""Whether two pieces of the user's code could have been running at once in a run. If not, it can have no data race."""

from movenext.analysis.history import CallRecord, History
from movenext.analysis.outline import contains
from movenext.source.text import Span
from movenext.trace import events


def has_concurrent_work(history: History, entry: Span) -> bool:
    tasks = [task.created for task in history.tasks.values()]
    # The timer or I/O behind a task only completes that task. Any other work may call the user's code.
    operations = {task.span for task in tasks if task.kind in ("io", "delay")}
    callbacks = [
        each
        for each in history.of(events.Queued)
        if each.work.kind not in ("call", "request") and each.span not in operations
    ]
    starts_work_elsewhere = (
        any(task.kind in ("delegate", "continuation") for task in tasks)
        or any(thread.role == "dedicated" for thread in history.threads.values())
        or any(guess.option == "on-pool" for guess in history.of(events.Guessed))
        or any(not timer.task for timer in history.of(events.TimerStarted))
        or any(each.lane for each in callbacks)
    )
    is_one_flow = _stays_on_the_ui(history) or (not callbacks and _is_one_chain_of_calls(history, entry))
    return starts_work_elsewhere or not is_one_flow


def _stays_on_the_ui(history: History) -> bool:
    calls = (*history.of(events.CallStarted), *history.of(events.CallResumed))
    return all(history.role_of(each.thread) == "ui" for each in calls)


def _is_one_chain_of_calls(history: History, entry: Span) -> bool:
    """Whether each call that pauses is the entry, or is awaited where it is made."""
    loose = [call.started.span for call in history.calls.values() if call.pauses and not _is_awaited_at_once(call)]
    return loose in ([], [entry])


def _is_awaited_at_once(call: CallRecord) -> bool:
    waiter = call.task.waiters[0] if call.task and call.task.waiters else None
    return isinstance(waiter, events.CallSuspended) and contains(waiter.span, call.started.call_site)

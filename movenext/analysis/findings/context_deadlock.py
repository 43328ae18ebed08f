"""A thread blocks while it holds a context, and what it waits for needs that context."""

from collections.abc import Iterator

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import blocking_on
from movenext.analysis.fixes.blocking import configure_awaits, start_on_the_pool, stop_blocking
from movenext.analysis.history import CallRecord
from movenext.analysis.narration.hangs import cycle_of, is_blocked, is_stuck_code, tell_waits
from movenext.analysis.observation import Observation
from movenext.analysis.outline import called_name
from movenext.analysis.report import Step
from movenext.analysis.wording import on_lines
from movenext.trace.waits import WaitNode


def detect(seen: Observation) -> Iterator[Fault]:
    cycle = cycle_of(seen.waits) if seen.waits else []
    at = next(
        (index for index, node in enumerate(cycle) if _is_busy_context(node, cycle[(index + 1) % len(cycle)])), None
    )
    if at is None:
        return
    cycle = cycle[at + 1 :] + cycle[: at + 1]
    thread, context = cycle[0], cycle[-1].subject
    who = thread.subject.name if seen.history.role_of(thread.subject.id) == "ui" else "the thread"
    if who == "the UI thread":
        message = (
            f"Deadlocks: the UI freezes for ever on line {thread.line}, waiting for work that needs the UI thread."
        )
    else:
        message = (
            f"Deadlocks: line {thread.line} hangs for ever, holding {context.name} and waiting for work that needs it."
        )
    calls = [
        seen.history.calls[node.subject.id] for node in cycle if node.subject.kind == "call" and is_stuck_code(node)
    ]

    def remedies() -> Iterator[Remedy | None]:
        yield from stop_blocking(seen, thread.stack)
        yield configure_awaits(seen.outline, [seen.function_of(call) for call in calls], who)
        yield start_on_the_pool(seen.outline, thread.line, who)

    steps = [*tell_waits(seen, cycle, is_cycle=True), *_failed_remedies(seen, thread, calls)]
    advice = "Do not block here: await the task, and make each caller async in turn."
    if not blocking_on(seen.outline, thread.line):
        advice = "Do not block here: await the work instead, or have it post to the context without waiting."
    yield Fault(thread.line, message, steps, remedies, advice, ends_run=True)


def _is_busy_context(node: WaitNode, following: WaitNode) -> bool:
    return node.subject.kind in ("context", "scheduler") and is_blocked(following)


def _failed_remedies(seen: Observation, thread: WaitNode, calls: list[CallRecord]) -> Iterator[Step]:
    """What people try first, and why it changed nothing."""
    outline = seen.outline
    blocking = blocking_on(outline, thread.line)
    if blocking and "ConfigureAwait" in outline.text(blocking):
        text = "ConfigureAwait(false) does nothing here: it affects only an await, and this line has none."
        yield Step(thread.line, text)
    elif called_name(blocking) == "GetResult":
        yield Step(thread.line, "GetAwaiter().GetResult() blocks just as .Result does; only its exceptions differ.")
    elif called_name(blocking) == "Wait" and any(
        each.name == "Result" for each in outline.function_on(thread.line).own(syntax.MemberAccess)
    ):
        yield Step(thread.line, "Wait() before .Result does not help: both block in the same way.")
    if opted_out := [call.pauses[-1].suspended.line for call in calls if call.pauses and call.pauses[-1].opted_out]:
        text = (
            f"ConfigureAwait(false) {on_lines(opted_out)} does not reach the awaits inside the method that is called."
        )
        yield Step(opted_out[-1], text)

"""Telling from the start of a run that a loop polls for a task which can never complete."""

from movenext import syntax
from movenext.analysis.history import History
from movenext.analysis.outline import Outline, contains
from movenext.trace import events
from movenext.trace.run import Run

_WAYS_OUT = (
    syntax.Return,
    syntax.Break,
    syntax.Goto,
    syntax.Throw,
    syntax.ThrowExpression,
    syntax.Await,
    syntax.Assignment,
)


def polls_in_vain(run: Run, outline: Outline) -> bool:
    """Whether the run stopped in a polling loop, and all that is unfinished are calls that it keeps from resuming."""
    loops = [loop.span for loop in outline.all(syntax.While) if _only_polls(loop, outline)]
    sites = [frame.span for frame in run.ending.stack[:1]] or [event.span for event in run.trace if event.line][-1:]
    if run.ending.limit != "steps" or not any(contains(loop, site) for loop in loops for site in sites):
        return False
    history = History(run)
    pauses = (call.pauses[-1] for call in history.calls.values() if call.pauses)
    is_queued = any(pause.routed and not pause.resumed and pause.suspended.captured for pause in pauses)
    is_idle = all(task.completed or task.created.kind == "async" for task in history.tasks.values())
    return is_queued and is_idle and all(2 * each.time <= run.elapsed_ms for each in history.of(events.CallResumed))


def _only_polls(loop: syntax.While, outline: Outline) -> bool:
    """Whether the loop is `while (!task.IsCompleted)`, around nothing that could end it."""
    test = loop.condition.operand if isinstance(loop.condition, syntax.Unary) else None
    if not (isinstance(test, syntax.MemberAccess) and test.name == "IsCompleted" and outline.is_task(test.receiver)):
        return False
    return not any(isinstance(node, _WAYS_OUT) or outline.function_called(node) for node in syntax.walk(loop))

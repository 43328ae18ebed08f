"""Task.Run that frees no thread: around I/O, or on a server, whose requests are already on the pool."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.blocking_waits import blocked_task
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.history import TaskRecord
from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS, NAMED_FUNCTIONS, Outline
from movenext.analysis.report import Step
from movenext.analysis.wording import modeled
from movenext.syntax.naming import is_static_call, without_configure_await
from movenext.trace import events

_SERVERS = ("aspnet", "aspnetcore")


def detect(seen: Observation) -> Iterator[Fault]:
    outline = seen.outline
    for call in outline.all(syntax.Invocation):
        line = outline.line(call)
        tasks = [each for each in seen.history.tasks_on_line[line] if each.created.kind == "delegate"]
        if not is_static_call(call, "Task", "Run") or not tasks:
            continue
        if _is_run_by_its_waiter(seen, call, tasks[0]):
            message = f"Task.Run on line {line} frees no thread: the request's own thread waits for it."
            text = "The thread hands the work to the pool and waits at once, so it ends up running the work itself."
            yield Fault(line, message, [Step(line, text)], partial(_remedies, outline, call), "Call it directly.")
        if not _is_awaited_alone(seen, call, tasks[0]):
            continue
        task, work = tasks[0], call.arguments[0].value
        inside = set(seen.history.underlying(task))
        calls = {each.call.started.call for each in inside if each.call}
        held = sum(hold.duration for hold in seen.history.holds if hold.within is task or hold.began.call in calls)
        if (
            not held
            and _only_starts_a_task(outline, work)
            and any(each.created.kind in ("io", "delay") for each in inside)
        ):
            message = f"Task.Run on line {line} adds nothing: the call inside it is already asynchronous."
            text = (
                "A pool thread is borrowed only to start the call, and is given back at once. "
                "The waiting needs no thread either way."
            )
            text += " It would help only if the call did long work before its first await." * (
                seen.run.host in ("ui", "blazor")
            )
            yield Fault(
                line, message, [Step(line, text)], partial(_remedies, outline, call), "Await the call directly."
            )
        elif seen.run.host in _SERVERS and task.completed and not task.completed.result_task:
            message = f"Task.Run on line {line} frees no thread: the request is already running on the pool."
            cost = f", and holds it for {modeled(held)}" if held else ""
            text = (
                f"The await gives one pool thread back, but the work takes another{cost}. "
                "The server can handle no more requests than before."
            )
            advice = "Call it directly. If it waits for I/O, only a truly asynchronous API frees the thread."
            yield Fault(line, message, [Step(line, text)], partial(_remedies, outline, call), advice)


def _blocking_on_it(outline: Outline, call: syntax.Invocation) -> syntax.Node | None:
    return next((each for each in outline.around(call) if blocked_task(outline, each) is call), None)


def _is_run_by_its_waiter(seen: Observation, call: syntax.Invocation, task: TaskRecord) -> bool:
    end = task.completed
    is_inline = end is not None and not end.result_task and end.thread == task.created.thread
    return seen.run.host == "aspnetcore" and is_inline and _blocking_on_it(seen.outline, call) is not None


def _is_awaited_alone(seen: Observation, call: syntax.Invocation, task: TaskRecord) -> bool:
    """Work that runs beside other work, or under a timeout, has a reason to be on the pool."""
    outline, history = seen.outline, seen.history
    parent = outline.parent(outline.chained_call(call, "ConfigureAwait") or call)
    if not isinstance(parent, (syntax.Await, syntax.Return, *NAMED_FUNCTIONS)):
        return False
    outer = next((each for each in task.followers if each.created.kind == "unwrap"), task)
    waiter = next(iter(outer.waiters), None)
    if outer.followers or not isinstance(waiter, events.CallSuspended | events.RequestReturned):
        return False
    if any(hold.is_on_task for hold in history.holds):
        # Task.Run may be what keeps a blocked caller from deadlocking.
        return False
    others = (each for each in history.tasks.values() if each is not task and each.created.kind == "delegate")
    return not any(
        history.is_before(each.created, task.completed) and history.is_before(task.created, each.completed)
        for each in others
    )


def _sole_expression(work: syntax.Expression) -> syntax.Expression | None:
    body = work.body if isinstance(work, syntax.Lambda) else None
    if isinstance(body, syntax.Block):
        only = body.statements[0] if len(body.statements) == 1 else None
        return (
            only.value
            if isinstance(only, syntax.Return)
            else only.expression
            if isinstance(only, syntax.ExpressionStatement)
            else None
        )
    return body


def _only_starts_a_task(outline: Outline, work: syntax.Expression) -> bool:
    only = _sole_expression(work)
    started = without_configure_await(only.operand) if isinstance(only, syntax.Await) else only
    if not isinstance(started, syntax.Invocation) or not outline.is_task(started):
        return False
    # A loop may be long work, though the model charges nothing for it.
    function = outline.function_called(started)
    return function is None or not any(isinstance(each, LOOPS) for each in function.nodes)


def _remedies(outline: Outline, call: syntax.Invocation) -> list[Remedy | None]:
    return [_call_directly(outline, call)]


@rewriting
def _call_directly(editor: Editor, call: syntax.Invocation) -> Remedy:
    outline = editor.outline
    only, parent = _sole_expression(call.arguments[0].value), outline.parent(call)
    if only is None:
        raise DoesNotFitError
    if isinstance(only, syntax.Await) or outline.is_task(only):
        editor.replace(call, outline.text(only.operand if isinstance(only, syntax.Await) else only))
        return editor.remedy("await the call directly")
    wait = parent if isinstance(parent, syntax.Await) else _blocking_on_it(outline, call)
    if wait is None:
        raise DoesNotFitError
    editor.replace(wait, outline.text(only))
    return editor.remedy("call it directly")

"""A task whose result is a task is awaited, and the inner one, which does the work, is not."""

from collections.abc import Iterator
from functools import partial

from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.history import TaskRecord
from movenext.analysis.narration.exceptions import catch_left_behind
from movenext.analysis.narration.story import printed_meanwhile, tell_end
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Outline
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, duration, type_name
from movenext.semantics import core
from movenext.semantics.display import display


def detect(seen: Observation) -> Iterator[Fault]:
    reported = set()
    for outer in seen.history.tasks.values():
        inner = seen.history.tasks.get(outer.completed.result_task) if outer.completed else None
        if outer.created.kind not in ("delegate", "continuation", "async") or outer.line in reported:
            continue
        if inner and outer.is_used and not inner.is_used and _has_something_left(inner) and seen.is_whole:
            if not any(each.created.kind == "unwrap" for each in outer.followers):
                reported.add(outer.line)
                yield _fault(seen, outer, inner)


def _has_something_left(task: TaskRecord) -> bool:
    return task.was_pending or (task.completed is not None and task.completed.status == "Faulted")


def _fault(seen: Observation, outer: TaskRecord, inner: TaskRecord) -> Fault:
    assert outer.completed
    line, name = outer.line, seen.task_name(outer)
    waiter = next((each for task in (outer, *outer.followers) for each in task.waiters), outer.completed)
    ends = tell_end(outer.completed, inner.completed)
    early = printed_meanwhile(seen, outer.completed, inner.completed, waiter.call)
    steps = [
        Step(
            line,
            f"{capital(name)} gives a task of a task. The outer one ends at {duration(outer.completed.time)}, "
            "as soon as the inner one exists.",
        ),
        Step(waiter.line, f"This waits only for the outer task. The inner one, which does the work, {ends}.{early}"),
    ]
    if inner.completed and inner.completed.status == "Faulted":
        exception = inner.completed.exceptions[0]
        steps.append(
            Step(
                exception.line, f"The {type_name(exception)} from here is stored in the inner task, and nobody sees it."
            )
        )
        steps += catch_left_behind(seen.outline, waiter.line)
    message = f"The wait for {name} on line {line} ends before the work inside it does."
    return Fault(
        line, message, steps, partial(_remedies, seen.outline, line), "Use Task.Run, or call Unwrap() on the task."
    )


def _remedies(outline: Outline, line: int) -> Iterator[Remedy | None]:
    yield _use_task_run(outline, line) or _unwrap(outline, line)


@rewriting
def _use_task_run(editor: Editor, line: int) -> Remedy:
    for call in editor.outline.calls_on(line, "StartNew"):
        options = [editor.outline.text(each) for each in call.arguments[1:]]
        if not all(
            each.startswith(("TaskCreationOptions", "TaskScheduler.Default", "CancellationToken.None"))
            for each in options
        ):
            raise DoesNotFitError
        editor.replace(call.target, "Task.Run")
        editor.splice(call.arguments[0].span.end, call.arguments[-1].span.end)
    return editor.remedy("use Task.Run, which waits for the inner task")


@rewriting
def _unwrap(editor: Editor, line: int) -> Remedy:
    for call in editor.outline.task_calls_on(line)[::-1]:
        if display(editor.outline.type_of(call) or core.VOID).startswith("Task<Task"):
            editor.after(call, ".Unwrap()")
    return editor.remedy("call Unwrap(), to wait for the inner task")

"""A task fails, and nothing ever looks at it."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import await_the_call
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.history import TaskRecord
from movenext.analysis.narration.exceptions import catch_left_behind, root_of, tries_around
from movenext.analysis.observation import Observation
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, duration, type_name, with_article
from movenext.syntax.naming import last_name
from movenext.trace import events

_LOOKS_AT_THE_STATUS = frozenset(
    {"IsFaulted", "Status", "IsCompletedSuccessfully", "OnlyOnFaulted", "NotOnRanToCompletion"}
)


def detect(seen: Observation) -> Iterator[Fault]:
    if not seen.has_run_out:
        return
    outline, reported = seen.outline, set()
    for task in seen.history.tasks.values():
        if not task.completed or task.completed.status != "Faulted" or task.is_observed or task.line in reported:
            continue
        if _is_handled_by_status(seen, task) or any(isinstance(each, events.CallSuspended) for each in task.waiters):
            continue
        reported.add(task.line)
        exception, name = root_of(task.completed.exceptions[0]), seen.task_name(task)
        line = task.line or exception.line
        steps = [
            Step(
                exception.line,
                f"{capital(with_article(type_name(exception)))} is thrown at {duration(task.completed.time)}: "
                f"{exception.message}",
            ),
            Step(
                line,
                f"It is stored in the task of {name}. {_why_unseen(task)}, "
                "so the program goes on as if the work had succeeded.",
            ),
            *catch_left_behind(outline, line),
        ]
        message = f"The {type_name(exception)} from line {exception.line} is lost, with no error shown."
        advice = "Await the task, or catch and log the exception inside the work."
        yield Fault(line, message, steps, partial(_remedies, seen, task), advice)


def _is_handled_by_status(seen: Observation, task: TaskRecord) -> bool:
    """Reading a task's status leaves no event, and is a way of noticing that it failed."""
    if not task.followers and _discarded_call(seen, task):
        return False
    looks = (each.receiver for each in seen.outline.all(syntax.MemberAccess) if each.name in _LOOKS_AT_THE_STATUS)
    return any(seen.outline.is_task(each) or last_name(each) == "TaskContinuationOptions" for each in looks)


def _discarded_call(seen: Observation, task: TaskRecord) -> syntax.Invocation | None:
    for call in seen.outline.task_calls_on(task.line)[:1]:
        parent = seen.outline.parent(call)
        if isinstance(parent, syntax.ExpressionStatement) or (
            isinstance(parent, syntax.Assignment) and last_name(parent.target) == "_"
        ):
            return call
    return None


def _why_unseen(task: TaskRecord) -> str:
    kinds = [each.created.kind for each in task.followers]
    if "when-any" in kinds:
        return "WhenAny does not throw for a task that fails, and nothing awaits this one"
    return (
        "ContinueWith runs whether it failed or not"
        if "continuation" in kinds
        else "Nothing awaits that task or reads its Exception"
    )


def _remedies(seen: Observation, task: TaskRecord) -> Iterator[Remedy | None]:
    outline = seen.outline
    if call := _discarded_call(seen, task):
        remedies = [_catch_inside(outline, call), await_the_call(outline, call)]
        # A catch around the call shows that its failure was meant to come back.
        yield from reversed(remedies) if tries_around(outline, task.line, call) else remedies


@rewriting
def _catch_inside(editor: Editor, call: syntax.Invocation) -> Remedy:
    function = editor.outline.function_called(call)
    editor.guard(
        function.node if function else call.arguments[0].value if call.arguments else call,
        "Console.Error.WriteLine({});",
    )
    return editor.remedy("catch and log the exception inside the work")

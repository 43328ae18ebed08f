"""Something is disposed while a task that uses it is still running."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import await_all_the_way, await_the_call
from movenext.analysis.narration.exceptions import ends_with, root_of
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Outline
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, duration, type_name, with_article
from movenext.trace.subjects import ExceptionInfo

_OWN_SCOPE = "The response now waits. To answer first, give the work a scope of its own from IServiceScopeFactory."
_FAILURES = ("ObjectDisposedException", "TaskCanceledException")


def detect(seen: Observation) -> Iterator[Fault]:
    returned = list(_returned_from_a_using(seen))
    yield from returned
    if not returned:
        yield from _used_afterwards(seen)


def _is_from_disposal(seen: Observation, failure: ExceptionInfo) -> bool:
    return type_name(failure) == _FAILURES[0] or any(
        each.line == failure.line for each in seen.history.misuses("disposed")
    )


def _ending(seen: Observation) -> str:
    exception = seen.run.ending.exception
    return f"Throws {with_article(type_name(root_of(exception)))}" if exception else "Hangs for ever"


def _failure(seen: Observation, resource: str, time: int) -> str:
    if "System.ObjectDisposedException" in seen.exception_types:
        return f"At {duration(time)} the work uses {resource}, and gets an ObjectDisposedException."
    return f"Disposing {resource} cancels its requests, so the work gets a TaskCanceledException."


def _resources_around(outline: Outline, node: syntax.Node) -> Iterator[syntax.Declarator]:
    """What the `using` statements and declarations around `node` dispose."""
    for inner in (node, *outline.around(node)):
        earlier = [each for each in outline.siblings(inner) if each.span.start < inner.span.start]
        declarations = [
            each for each in earlier if isinstance(each, syntax.LocalDeclaration) and "using" in each.modifiers
        ]
        if isinstance(inner, syntax.Using) and isinstance(inner.resource, syntax.LocalDeclaration):
            declarations.append(inner.resource)
        yield from (each for declaration in declarations for each in declaration.declarators)


def _depends_on(outline: Outline, value: syntax.Node, name: str) -> bool:
    found, names = [value], set()
    for node in found:
        for each in syntax.walk(node):
            if isinstance(each, syntax.Name) and each.name not in names:
                names.add(each.name)
                found.append(outline.resolved(each))
    return name in names


def _returned_from_a_using(seen: Observation) -> Iterator[Fault]:
    outline = seen.outline
    for statement in outline.all(syntax.Return):
        value, function = statement.value, outline.function_of(statement)
        if value is None or function.is_async or not outline.is_task(value):
            continue
        resource = next(
            (each for each in _resources_around(outline, statement) if _depends_on(outline, value, each.name)), None
        )
        pending = [
            each for each in seen.history.tasks_on_line[outline.line(outline.resolved(value))] if each.was_pending
        ]
        if resource is None or not pending:
            continue
        line, task = outline.line(statement), pending[-1]
        remedy = await_all_the_way(outline, statement, "await it inside the using")
        steps = [
            Step(
                line, f"{capital(function.name)} returns the task of {seen.task_name(task)} while it is still running."
            ),
            Step(
                outline.line(resource),
                f"Returning ends the using, so {resource.name} is disposed at once, at {duration(task.created.time)}.",
            ),
        ]
        failure = next(iter(task.completed.exceptions), None) if task.completed else None
        message = f"{resource.name} is disposed while the task that line {line} returns still needs it."
        is_fatal = False
        if failure and task.completed and _is_from_disposal(seen, failure):
            steps.append(Step(failure.line, _failure(seen, resource.name, task.completed.time)))
            is_fatal = ends_with(seen, failure.line, *_FAILURES)
        elif outline.library_type(resource.value or resource) == "CancellationTokenSource":
            steps.append(
                Step(line, "Disposing a CancellationTokenSource stops its timer, so the token is never canceled.")
            )
            after = seen.edited(remedy.edits) if remedy and seen.waits else None
            is_fatal = after is not None and after.run.outcome != "deadlock"
        if is_fatal:
            message = f"{_ending(seen)}: {message}"
        if seen.waits and is_fatal:
            steps.append(Step(seen.run.ending.line, "So nothing is left to end this wait."))
        yield Fault(
            line, message, steps, partial(list, [remedy]), "Make the method async, and await the task.", is_fatal
        )


def _used_afterwards(seen: Observation) -> Iterator[Fault]:
    for misuse in seen.history.misuses("disposed")[:1]:
        line, earlier = misuse.line, seen.outline.source.line_of(misuse.earlier.start)
        if earlier and not any(task.was_pending and not task.waiters for task in seen.history.tasks.values()):
            if not any(call.started.kind == "void" for call in seen.history.calls.values()):
                continue
        if earlier:
            first = Step(earlier, f"{misuse.what} is disposed here, while work that uses it is still going on.")
            advice = "Await the work before it is disposed, or let the work make and dispose its own."
        else:
            first = Step(
                0, f"The request ends without waiting for the background work, and {misuse.what} is disposed with it."
            )
            advice = "Await the work, or give it a scope of its own from IServiceScopeFactory."
        steps = [first, Step(line, _failure(seen, misuse.what, misuse.time))]
        is_fatal = ends_with(seen, line, *_FAILURES)
        message = f"{misuse.what} is disposed before line {line} has finished with it."
        message = f"{_ending(seen)}: {message}" if is_fatal else message
        yield Fault(
            line, message, steps, partial(_await_the_work, seen, "" if earlier else _OWN_SCOPE), advice, is_fatal
        )


def _await_the_work(seen: Observation, caveat: str) -> Iterator[Remedy | None]:
    for task in seen.history.tasks.values():
        if not task.is_used and task.completed and task.completed.exceptions:
            yield from (
                await_the_call(seen.outline, call, caveat) for call in seen.outline.task_calls_on(task.line)[:1]
            )
            return

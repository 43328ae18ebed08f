"""A ValueTask is consumed twice, or read before it has finished."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.blocking_waits import blocking_at
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import await_all_the_way
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.narration.exceptions import ends_with_throw_at
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Outline
from movenext.trace import events


def detect(seen: Observation) -> Iterator[Fault]:
    for misuse in seen.history.misuses("valuetask-reused", "valuetask-pending")[:1]:
        if misuse.rule == "valuetask-pending":
            wrong = "is read before it has finished"
            steps = [seen.step(misuse, "Unlike a Task, a ValueTask cannot be blocked on, so this throws.")]
        else:
            wrong = "is used a second time, which is allowed only once"
            result = "That happens to work here, because a Task or a plain result backs it. With a pooled source, as "
            result += "sockets and channels use, it throws or gives another operation's result."
            if "System.InvalidOperationException" in seen.exception_types:
                result = "Its source has moved on, so this throws."
            steps = [
                seen.step(misuse.earlier, "Once this ValueTask has been awaited, whatever backs it may be recycled."),
                seen.step(misuse, f"It is used again. {result}"),
            ]
        is_fatal = ends_with_throw_at(seen, misuse)
        message = f"{'Throws: the' if is_fatal else 'The'} ValueTask on line {misuse.line} {wrong}."
        advice = "Await it once and keep the result, or call AsTask() and keep that."
        yield Fault(misuse.span, message, steps, partial(_remedies, seen.outline, misuse), advice, is_fatal)


def _remedies(outline: Outline, misuse: events.Misused) -> Iterator[Remedy | None]:
    use = outline.at(misuse.span)
    values = (each for each in (syntax.walk(use) if use else ()) if outline.library_type(each) == "ValueTask")
    if declarator := next(filter(None, map(outline.declarator_of, values)), None):
        yield _keep_a_task(outline, declarator)
    elif blocking := blocking_at(outline, misuse):
        yield await_all_the_way(outline, blocking)


@rewriting
def _keep_a_task(editor: Editor, declarator: syntax.Declarator) -> Remedy:
    declaration = editor.outline.parent(declarator)
    if declarator.value is None or not isinstance(declaration, syntax.LocalDeclaration | syntax.FieldDeclaration):
        raise DoesNotFitError
    editor.replace(declaration.type, editor.outline.text(declaration.type).replace("ValueTask", "Task", 1))
    editor.chain(declarator.value, ".AsTask()")
    return editor.remedy("turn it into a Task, which may be awaited any number of times")

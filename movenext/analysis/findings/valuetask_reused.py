"""A ValueTask is consumed twice, or read before it has finished."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.blocking_waits import blocking_on
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import await_all_the_way
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.narration.exceptions import ends_with
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Outline
from movenext.analysis.report import Step


def detect(seen: Observation) -> Iterator[Fault]:
    for misuse in seen.history.misuses("valuetask-reused", "valuetask-pending")[:1]:
        line, is_fatal = misuse.line, ends_with(seen, misuse.line, "InvalidOperationException")
        if misuse.rule == "valuetask-pending":
            message = f"The ValueTask on line {line} is read before it has finished."
            steps = [Step(line, "Unlike a Task, a ValueTask cannot be blocked on, so this throws.")]
        else:
            message = f"The ValueTask on line {line} is used a second time, which is allowed only once."
            works = "That happens to work here, because a Task or a plain result backs it. With a pooled source, as "
            works += "sockets and channels use, it throws or gives another operation's result."
            has_thrown = "System.InvalidOperationException" in seen.exception_types
            steps = [
                Step(
                    seen.outline.source.line_of(misuse.earlier.start),
                    "Once this ValueTask has been awaited, whatever backs it may be recycled.",
                ),
                Step(line, f"It is used again. {'Its source has moved on, so this throws.' if has_thrown else works}"),
            ]
        message = f"Throws: t{message[1:]}" if is_fatal else message
        advice = "Await it once and keep the result, or call AsTask() and keep that."
        yield Fault(line, message, steps, partial(_remedies, seen.outline, line), advice, is_fatal)


def _remedies(outline: Outline, line: int) -> Iterator[Remedy | None]:
    names = (each for each in outline.on_line(line, syntax.Name) if outline.library_type(each) == "ValueTask")
    if declarator := next(filter(None, map(outline.declarator_of, names)), None):
        yield _keep_a_task(outline, declarator)
    elif blocking := blocking_on(outline, line):
        yield await_all_the_way(outline, blocking)


@rewriting
def _keep_a_task(editor: Editor, declarator: syntax.Declarator) -> Remedy:
    declaration = editor.outline.parent(declarator)
    if declarator.value is None or not isinstance(declaration, syntax.LocalDeclaration | syntax.FieldDeclaration):
        raise DoesNotFitError
    editor.replace(declaration.type, editor.outline.text(declaration.type).replace("ValueTask", "Task", 1))
    editor.chain(declarator.value, ".AsTask()")
    return editor.remedy("turn it into a Task, which may be awaited any number of times")

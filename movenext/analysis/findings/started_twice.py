"""A lazy sequence of tasks is enumerated again, so the work is started again."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Outline
from movenext.semantics.standins import is_task, result_type
from movenext.trace import events


def detect(seen: Observation) -> Iterator[Fault]:
    outline = seen.outline
    for misuse in {each.earlier: each for each in reversed(seen.history.misuses("started-twice"))}.values():
        query = _query_behind(outline, misuse)
        name = query.name if query else "a lazy sequence"
        steps = [
            *([seen.step(query, f"{name} holds no tasks, only the query that starts them.")] if query else ()),
            seen.step(misuse.earlier, "Going through it here starts the work."),
            seen.step(
                misuse, "Going through it again starts the work anew, and gives other tasks than the first time."
            ),
        ]
        message = f"The work is started twice, because line {misuse.line} goes through {name} again."
        advice = "Call ToList() on the query once, and use that list."
        yield Fault(misuse.span, message, steps, partial(_remedies, outline, query), advice)


def _query_behind(outline: Outline, misuse: events.Misused) -> syntax.Declarator | None:
    """The first variable that holds a sequence of tasks and that both enumerations draw on."""
    first, second = (
        outline.sources_of(node) if (node := outline.at(each)) else set() for each in (misuse.earlier, misuse.span)
    )
    for variable in sorted(first & second, key=lambda each: each.span):
        type = variable.value and outline.type_of(variable.value)
        if type and not is_task(type) and (element := result_type(type)) and is_task(element):
            return variable
    return None


def _remedies(outline: Outline, query: syntax.Declarator | None) -> list[Remedy | None]:
    return [_keep_the_tasks(outline, query.value)] if query and query.value else []


@rewriting
def _keep_the_tasks(editor: Editor, query: syntax.Expression) -> Remedy:
    editor.chain(query, ".ToList()")
    return editor.remedy("call ToList(), which starts each task once and keeps it")

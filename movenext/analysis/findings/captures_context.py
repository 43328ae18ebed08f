"""Under `--library`: an await that would deadlock a caller on a UI thread who blocks on a public method."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.findings.context_deadlock import cycle_through_a_context
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.narration.hangs import is_stuck_code
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function
from movenext.analysis.wording import capital
from movenext.source.text import Span

_ADVICE = "Add ConfigureAwait(false) to what is awaited, unless the code after it needs the caller's context."


def detect(seen: Observation) -> Iterator[Fault]:
    cycle = cycle_through_a_context(seen.waits) if seen.waits else []
    # Where the library blocks on itself, the deadlock is no caller's doing.
    if not (seen.entry.awaited and cycle and cycle[0].span == seen.entry.span):
        return
    calls = (seen.history.call_of(node.subject) for node in cycle if is_stuck_code(node))
    first = [call.pauses[-1].suspended for call in calls if call and call.pauses]
    spans = dict.fromkeys([*(each.span for each in reversed(first) if each.captured), *_captures_when_awaited(seen)])
    functions = [seen.outline.function_at(span) for span in spans]
    for index, (span, function) in enumerate(zip(spans, functions, strict=True)):
        name = seen.entry.name
        message = (
            f"Deadlocks a caller that blocks on {name} on a UI thread: "
            f"the await on line {seen.outline.source.line_of(span.start)} needs that thread to go on."
        )
        steps = [
            seen.step(seen.entry.span, f"A caller on the UI thread calls {name}, and blocks on its task."),
            seen.step(
                span, f"{capital(function.full_name)} captures the UI context at this await, and posts its rest there."
            ),
        ]
        yield Fault(span, message, steps, partial(_remedies, seen, functions), _ADVICE, ends_run=index == 0)


def _captures_when_awaited(seen: Observation) -> Iterator[Span]:
    """The awaits that capture when nothing blocks. The hang hides the later ones, which can deadlock just as well."""
    assert seen.entry.awaited
    awaited = seen.analysis.observe(replace(seen.entry.awaited, turned=seen.entry.turned))
    for call in awaited.history.calls.values():
        is_part_of_it = (call.task and call.task.is_observed) or call.caller is None
        for pause in call.pauses if is_part_of_it else ():
            if pause.suspended.captured and pause.suspended.captured.kind == "context":
                yield pause.suspended.span


def _remedies(seen: Observation, functions: list[Function]) -> list[Remedy | None]:
    return [_configure(seen.outline, functions)]


@rewriting
def _configure(editor: Editor, functions: list[Function]) -> Remedy:
    """Adds `ConfigureAwait(false)` in the functions and their callees, since any await may be the first to suspend."""
    outline = editor.outline
    for function in outline.with_callees(functions):
        awaited = [node.operand for node in function.own(syntax.Await) if outline.is_task(node.operand)]
        sequences = [node.collection for node in function.own(syntax.ForEach) if node.is_await]
        for operand in (*awaited, *(each for each in sequences if not outline.is_call(each, "ConfigureAwait"))):
            editor.chain(operand, ".ConfigureAwait(false)")
    if not editor.edits:
        raise DoesNotFitError
    return editor.remedy("add ConfigureAwait(false), so that the awaits go on without the caller's thread")

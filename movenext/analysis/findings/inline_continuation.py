"""SetResult runs the awaiting code on its own thread, and that code blocks the thread for good."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.blocking import stop_blocking
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.narration.hangs import is_blocked, tell_waits
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Outline
from movenext.syntax.naming import called_name, last_name
from movenext.trace.waits import WaitNode

_COMPLETERS = ("SetResult", "TrySetResult", "SetException", "TrySetException", "SetCanceled", "TrySetCanceled")


def detect(seen: Observation) -> Iterator[Fault]:
    outline, nodes = seen.outline, seen.waits.nodes if seen.waits else ()
    for thread in filter(is_blocked, nodes):
        calls = (outline.call_at(frame.span) for frame in thread.stack[1:])
        call = next((each for each in calls if outline.is_call(each, *_COMPLETERS)), None)
        remedy = call and _run_asynchronously(outline)
        after = seen.edited(remedy.edits) if remedy else None
        # Being inside SetResult is to blame only if the hang goes when the continuation runs elsewhere.
        if call is None or after is None or after.run.outcome == "deadlock":
            continue
        setter, name = called_name(call), thread.subject.name
        steps = [
            seen.step(call, f"{setter} does not just signal: it runs the code after the await right here, on {name}."),
            *tell_waits(seen, [thread, *(nodes[each] for each in thread.waits_for[:1])]),
            seen.step(call, f"So {setter} never returns, and {name} never gets to the work that would end that wait."),
        ]
        runs = f"{setter} on line {outline.line(call)} runs the awaiting code on its own thread"
        message = f"Deadlocks: {runs}, which line {thread.line} then blocks."
        yield Fault(call.span, message, steps, partial(_remedies, outline, thread), ends_run=True)
        return


def _remedies(outline: Outline, thread: WaitNode) -> Iterator[Remedy | None]:
    yield _run_asynchronously(outline)
    yield from stop_blocking(outline, thread)


@rewriting
def _run_asynchronously(editor: Editor) -> Remedy:
    outline, option = editor.outline, "TaskCreationOptions.RunContinuationsAsynchronously"
    for made in outline.all(syntax.ObjectCreation):
        has_option = "RunContinuationsAsynchronously" in map(last_name, syntax.walk(made))
        if outline.is_call(made, "TaskCompletionSource") and not has_option:
            if made.arguments and outline.library_type(made.arguments[-1].value) == "TaskCreationOptions":
                editor.after(made.arguments[-1], f" | {option}")
            else:
                editor.add_argument(made, option)
    return editor.remedy("create the source with RunContinuationsAsynchronously")

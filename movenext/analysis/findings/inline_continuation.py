"""SetResult runs the awaiting code on its own thread, and that code blocks the thread for good."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.blocking import stop_blocking
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.narration.hangs import is_blocked, tell_waits
from movenext.analysis.observation import Observation
from movenext.analysis.report import Step
from movenext.syntax.naming import called_name
from movenext.trace.waits import WaitNode

_COMPLETERS = ("SetResult", "TrySetResult", "SetException", "TrySetException", "SetCanceled", "TrySetCanceled")


def detect(seen: Observation) -> Iterator[Fault]:
    outline = seen.outline
    for thread in filter(is_blocked, seen.waits.nodes if seen.waits else ()):
        completers = [call for frame in thread.stack[1:] for call in outline.calls_on(frame.line, *_COMPLETERS)]
        remedy = _run_asynchronously(outline) if completers else None
        after = seen.edited(remedy.edits) if remedy else None
        # Being inside SetResult is to blame only if the hang goes when the continuation runs elsewhere.
        if after is None or after.run.outcome == "deadlock":
            continue
        line, setter, name = outline.line(completers[0]), called_name(completers[0]), thread.subject.name
        steps = [
            Step(line, f"{setter} does not just signal: it runs the code after the await right here, on {name}."),
            *tell_waits(seen, [thread, *(seen.waits.nodes[each] for each in thread.waits_for[:1] if seen.waits)]),
            Step(line, f"So {setter} never returns, and {name} never gets to the work that would end that wait."),
        ]
        message = (
            f"Deadlocks: {setter} on line {line} runs the awaiting code on its own thread, "
            f"which line {thread.line} then blocks."
        )
        yield Fault(line, message, steps, partial(_remedies, seen, thread), ends_run=True)
        return


def _remedies(seen: Observation, thread: WaitNode) -> Iterator[Remedy | None]:
    yield _run_asynchronously(seen.outline)
    yield from stop_blocking(seen, thread.stack)


@rewriting
def _run_asynchronously(editor: Editor) -> Remedy:
    outline, option = editor.outline, "TaskCreationOptions.RunContinuationsAsynchronously"
    for made in outline.all(syntax.ObjectCreation):
        if outline.library_type(made) == "TaskCompletionSource" and option not in outline.text(made):
            if made.arguments and outline.library_type(made.arguments[-1].value) == "TaskCreationOptions":
                editor.after(made.arguments[-1], f" | {option}")
            else:
                editor.add_argument(made, option)
    return editor.remedy("create the source with RunContinuationsAsynchronously")

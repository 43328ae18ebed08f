"""Something waits for a task or a signal that nothing is left to complete."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.history import TaskRecord
from movenext.analysis.narration.hangs import (
    QUEUES,
    is_stuck_code,
    made_up_cause,
    path_to,
    stuck_line,
    tell_waits,
)
from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS, Function
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, type_name
from movenext.semantics.standins import RESULT_SETTERS
from movenext.syntax.naming import called_name, receiver_of
from movenext.trace import events
from movenext.trace.subjects import ExceptionInfo
from movenext.trace.waits import WaitNode

_COMPLETERS = ("Complete", "TryComplete", "CompleteAdding")


def detect(seen: Observation) -> Iterator[Fault]:
    graph = seen.waits
    if graph is None:
        return
    ends = [*graph.dead_ends, *(index for index in graph.cycle if graph.nodes[index].subject.kind == "semaphore")]
    ends.sort(key=lambda index: graph.nodes[index].subject.name == "the cancellation token")
    path = path_to(graph, (*ends, *graph.roots)[0])
    end, line = path[-1], stuck_line(path) or seen.run.ending.line or path[-1].line
    task = next(filter(None, (seen.history.task_of(node.subject) for node in reversed(path))), None)
    if _is_on_purpose(path, task) or made_up_cause(seen):
        return
    name, steps = seen.subject_name(end.subject), tell_waits(seen, path)
    remedies, advice = [], "Signal it on every path, failures included, or give the wait a timeout."
    state = "is never released" if end.subject.kind == "semaphore" else end.state
    if task and task.created.kind == "source" and end.subject.kind == "task":
        steps += _why_not_set(seen, task)
        remedies.append(partial(_pass_on_the_failure, seen.outline, seen, name.removesuffix(".Task")))
        advice = "Complete the source on every path: SetResult, SetException or SetCanceled."
    elif end.state == "was never started":
        name = "the task"
        steps.append(Step(end.line, "new Task(...) only makes a task. Nothing runs it until Start is called."))
        remedies.append(partial(_run_it, seen.outline, end.line))
    elif end.state.startswith("was disposed"):
        state = end.state
        steps.append(Step(0, "Dispose does not end a pending WaitAsync, and nor does a timeout or a token after it."))
        advice = "Cancel the waiters and await them before you dispose it, or do not dispose it."
    elif name.startswith("a Pulse"):
        name, state = "the Pulse", "never comes"
        steps.append(Step(0, "A Pulse is not remembered: one that comes before the Wait is lost."))
        advice = "Keep the condition in a field, and call Monitor.Wait in a loop that tests it first."
    elif end.subject.kind in QUEUES:
        is_writer = bool(seen.outline.calls_on(line, "WriteAsync", "WaitToWriteAsync", "Add"))
        state = (
            "is full, and nobody is left to take from it" if is_writer else "is empty, and nobody fills or completes it"
        )
        advice = (
            "Read until the writer has completed."
            if is_writer
            else "Complete it after the last item, in a finally block."
        )
        steps.append(Step(end.line, f"{capital(name)} {state}."))
        if not is_writer and (skipped := _skipped_completion(seen)):
            steps.append(skipped[1])
            remedies.append(partial(_complete_in_finally, seen.outline, skipped[0]))
        elif not is_writer:
            remedies.append(partial(_complete_it, seen.outline, end.subject.kind))
    else:
        steps.append(Step(end.line, f"{capital(name)} {state}: no code that could do so is still running."))
    if not graph.is_certain:
        steps.append(Step(0, "Other work was still ticking, but had not ended this wait after a very long time."))
    message = f"Hangs for ever on line {line}, with no error: {name} {state}."
    yield Fault(line, message, steps, lambda: (remedy() for remedy in remedies), advice, ends_run=True)


def _is_on_purpose(path: list[WaitNode], task: TaskRecord | None) -> bool:
    """An endless delay or sleep."""
    is_delay = task is not None and task.created.kind == "delay"
    return is_delay or path[-1].state == "is blocked in Thread.Sleep"


def _setters(seen: Observation, source: str) -> list[syntax.Invocation]:
    calls = [call for call in seen.outline.all(syntax.Invocation) if called_name(call) in RESULT_SETTERS]
    return [call for call in calls if seen.outline.text(receiver_of(call) or call) == source] or calls


def _catches_beside(seen: Observation, source: str) -> list[syntax.Catch]:
    """Those that were entered in place of completing the source."""
    outline, entered = seen.outline, {each.line for each in seen.history.of(events.ExceptionCaught)}
    clauses = (each for call in _setters(seen, source) for each in outline.function_of(call).own(syntax.Catch))
    return [clause for clause in dict.fromkeys(clauses) if outline.line(clause) in entered]


def _failure_in(seen: Observation, function: Function) -> ExceptionInfo | None:
    failures = (exception for each in seen.history.of(events.TaskCompleted) for exception in each.exceptions)
    return next((each for each in failures if each.line and seen.outline.function_on(each.line) is function), None)


def _skipped_completion(seen: Observation) -> tuple[syntax.Invocation, Step] | None:
    outline = seen.outline
    for call in outline.all(syntax.Invocation):
        if called_name(call) in _COMPLETERS and (failure := _failure_in(seen, outline.function_of(call))):
            text = (
                f"The {type_name(failure)} from this line skips the {called_name(call)} on line {outline.line(call)}."
            )
            return call, Step(failure.line, text)
    return None


def _why_not_set(seen: Observation, task: TaskRecord) -> Iterator[Step]:
    outline, source = seen.outline, seen.task_name(task).removesuffix(".Task")
    setters = _setters(seen, source)
    if not setters:
        yield Step(task.line, f"Nothing in the paste calls SetResult on {source}.")
        return
    yield Step(
        outline.line(setters[0]),
        f"This {called_name(setters[0])} would end the wait, but it is not reached for this task.",
    )
    function = outline.function_of(setters[0])
    for node in seen.waits.nodes if seen.waits else ():
        call = seen.history.calls.get(node.subject.id) if node.subject.kind == "call" else None
        if call and is_stuck_code(node) and seen.function_of(call) is function and call.pauses[-1].suspended.awaited:
            awaited = seen.subject_name(call.pauses[-1].suspended.awaited or node.subject)
            yield Step(
                node.line, f"{capital(function.name)} does not get that far, because it is itself awaiting {awaited}."
            )
            break
    if failure := _failure_in(seen, function):
        yield Step(failure.line, f"The {type_name(failure)} from this line skips it, and is shown nowhere.")
    for clause in _catches_beside(seen, source)[:1]:
        caught = next(each for each in seen.history.of(events.ExceptionCaught) if each.line == outline.line(clause))
        text = f"Instead this catch takes the {type_name(caught.exception)} from line {caught.exception.line}"
        yield Step(caught.line, f"{text}, and leaves {source} incomplete.")


@rewriting
def _pass_on_the_failure(editor: Editor, seen: Observation, source: str) -> Remedy:
    for clause in _catches_beside(seen, source):
        name = clause.name or editor.fresh_name("error")
        if clause.type is None:
            editor.splice(clause.span.start, clause.span.start + len("catch"), f"catch (Exception {name})")
        elif clause.name is None:
            editor.after(clause.type, f" {name}")
        editor.append_to(clause.body, f"{source}.TrySetException({name});")
    if not editor.edits and any(each.exceptions for each in seen.history.of(events.TaskCompleted)):
        for call in _setters(seen, source)[:1]:
            work = editor.outline.function_of(call).node
            if isinstance(work, syntax.Lambda):
                editor.guard(work, f"{source}.TrySetException({{}});")
    return editor.remedy("pass the failure on with TrySetException")


@rewriting
def _run_it(editor: Editor, line: int) -> Remedy:
    for made in editor.outline.on_line(line, syntax.ObjectCreation):
        if made.type and called_name(made) == "Task":
            editor.splice(made.span.start, made.type.span.end, "Task.Run")
    return editor.remedy("use Task.Run, which starts the task")


@rewriting
def _complete_in_finally(editor: Editor, call: syntax.Invocation) -> Remedy:
    editor.move_to_finally(call)
    return editor.remedy(f"call {called_name(call)} in a finally block")


@rewriting
def _complete_it(editor: Editor, kind: str) -> Remedy:
    """After the loop or the statement that writes last."""
    outline = editor.outline
    owner, complete = ("ChannelWriter", "Complete") if kind == "channel" else ("BlockingCollection", "CompleteAdding")
    writes = [call for call in outline.all(syntax.Invocation) if called_name(call) in ("WriteAsync", "TryWrite", "Add")]
    writes = [call for call in writes if outline.library_type(receiver_of(call) or call) == owner]
    if not writes:
        raise DoesNotFitError
    around = [each for each in outline.around(writes[-1]) if isinstance(each, (*LOOPS, syntax.ExpressionStatement))]
    if not around:
        raise DoesNotFitError
    editor.insert_below(around[-1], f"{outline.text(receiver_of(writes[-1]) or writes[-1])}.{complete}();")
    return editor.remedy(f"call {complete} after the last item")

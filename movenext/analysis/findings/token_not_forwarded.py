"""A function has a CancellationToken, and waits for something without passing it on."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.conventions import interfaces_of, is_override
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.history import TaskRecord
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function, Outline, contains
from movenext.analysis.report import Step
from movenext.analysis.tokens import add_token, is_known_to_take_a_token, role_of_call
from movenext.analysis.wording import duration, listed, modeled, on_lines
from movenext.semantics.hierarchy import library_name
from movenext.syntax.naming import called_name, is_static_call, names_in, receiver_of
from movenext.trace import events

_NEED_NO_TOKEN = (
    "DisposeAsync",
    "InvokeAsync",
    "ReadAsStringAsync",
    "ReadAsByteArrayAsync",
    "ReadAsStreamAsync",
    "RollbackAsync",
    "CloseAsync",
    "IsDBNullAsync",
    "GetFieldValueAsync",
)
_ALWAYS_GIVEN_A_TOKEN = ("Handle", "HandleAsync", "StartAsync", "StopAsync", "CheckHealthAsync")
"""A framework's interface declares the parameter, whether or not the method has a use for it."""


def detect(seen: Observation) -> Iterator[Fault]:
    outline = seen.outline
    by_function: defaultdict[Function, list[tuple[syntax.Invocation, TaskRecord]]] = defaultdict(list)
    for line, tasks in list(seen.history.tasks_on_line.items()):
        for call in outline.task_calls_on(line):
            task = next(
                (each for each in tasks if each.was_pending and each.is_used and _is_from(seen, each, call)), None
            )
            if task and _could_take_a_token(seen, call) and _is_expected_to_stop(outline, call):
                by_function[outline.function_of(call)].append((call, task))
    for found in by_function.values():
        call, task = found[0]
        calls = [each for each, _ in found]
        token, lines = outline.token_in_scope(call), list(map(outline.line, calls))
        steps = [Step(outline.line(each), f"{outline.brief(each)} is not given {token}.") for each in calls]
        message = (
            f"{token} is not passed to {listed(map(outline.brief, calls))} {on_lines(lines)}, "
            "so canceling does not stop the wait."
        )
        yield Fault(
            lines[0],
            message,
            [*steps, *_when_canceled(seen, call, task)],
            partial(_remedies, seen, calls),
            "Pass the token on.",
        )


def _is_from(seen: Observation, task: TaskRecord, call: syntax.Invocation) -> bool:
    return called_name(call) in seen.task_name(task) and not task.created.is_cancelable


def _could_take_a_token(seen: Observation, call: syntax.Invocation) -> bool:
    outline = seen.outline
    token = outline.token_in_scope(call)
    if token is None or token in names_in(call):
        return False
    values = (outline.resolved(each.value) for each in call.arguments)
    if any(token in names_in(value) for value in values if not isinstance(value, syntax.Await)):
        # It may travel inside an options object.
        return False
    for argument in call.arguments:
        if outline.library_type(argument.value) == "CancellationToken" or isinstance(argument.value, syntax.Default):
            return False
    if outline.is_stand_in(call):
        if not called_name(call).endswith("Async") or called_name(call) in _NEED_NO_TOKEN:
            return False
        return is_known_to_take_a_token(seen, call) or _was_meant_to_get(seen, call, token)
    method = outline.callee(call)
    if method is None or is_static_call(call, "Task", "Run"):
        return False
    has_parameter = any(library_name(each.type) == "CancellationToken" for each in method.parameters)
    return (
        has_parameter
        or is_static_call(call, "Task", "Delay")
        or outline.library_type(receiver_of(call) or call) == "SemaphoreSlim"
    )


def _was_meant_to_get(seen: Observation, call: syntax.Invocation, token: str) -> bool:
    """Another call on the same object gets a token, or the author asked for one and then never used it."""
    outline, receiver = seen.outline, receiver_of(call)
    if role_of_call(seen, call) == "connection":
        return False
    for other in outline.all(syntax.Invocation):
        if receiver and outline.text(receiver_of(other) or other) == outline.text(receiver):
            if any(outline.library_type(each.value) == "CancellationToken" for each in other.arguments):
                return True
    function = outline.function_of(call)
    if function.name in _ALWAYS_GIVEN_A_TOKEN or (
        isinstance(function.node, syntax.Lambda) and not function.is_endpoint
    ):
        return False
    return not (is_override(function) or interfaces_of(outline, function) or token in names_in(function.node))


def _is_expected_to_stop(outline: Outline, call: syntax.Invocation) -> bool:
    """Clean-up has to run even after a cancellation, and some waits are cut short another way."""
    if outline.chained_call(call, "WaitAsync") or called_name(outline.receiving_call(call)) == "WhenAny":
        return False
    for around in outline.around(call):
        is_finally = (
            isinstance(around, syntax.Try) and around.finally_body and contains(around.finally_body.span, call.span)
        )
        if is_finally or (isinstance(around, syntax.Catch) and not is_static_call(call, "Task", "Delay")):
            return False
    return True


def _when_canceled(seen: Observation, call: syntax.Invocation, task: TaskRecord) -> Iterator[Step]:
    if task.completed is None:
        return
    line, intro = task.line, "The token is canceled"
    if not seen.history.of(events.CancellationRequested):
        seen, intro = (
            seen.assuming(f"cancel={(task.created.time + task.completed.time) // 2}ms"),
            "Run again with the token canceled",
        )
    for cancel in seen.history.of(events.CancellationRequested)[:1]:
        for each in seen.history.tasks_on_line[line]:
            if each.completed and each.created.time <= cancel.time < each.completed.time:
                name = seen.outline.brief(call)
                yield Step(
                    line,
                    f"{intro} at {duration(cancel.time)}, {'and ' * intro.startswith('The')}{name} still goes "
                    f"on until {modeled(each.completed.time)}.",
                )
                return


def _remedies(seen: Observation, calls: list[syntax.Invocation]) -> list[Remedy | None]:
    return [_pass_it_on(seen.outline, seen, calls)]


@rewriting
def _pass_it_on(editor: Editor, seen: Observation, calls: list[syntax.Invocation]) -> Remedy:
    outline = editor.outline
    token = outline.token_in_scope(calls[0]) or ""
    for call in calls:
        add_token(editor, seen, call, token)
    unknown = [
        outline.brief(call) for call in calls if outline.is_stand_in(call) and not is_known_to_take_a_token(seen, call)
    ]
    return editor.remedy(
        f"pass {token} on", f"This assumes that a token is accepted by {listed(unknown)}." if unknown else ""
    )

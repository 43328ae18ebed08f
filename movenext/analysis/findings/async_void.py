"""An async void method or lambda: its caller can neither wait for it nor catch what it throws."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.conventions import BLAZOR_LIFECYCLE, has_fixed_signature, is_override, why_a_handler_cannot_await
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import Awaiting
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.fixes.loops import for_each_as_loop
from movenext.analysis.history import CallRecord
from movenext.analysis.narration.exceptions import catch_left_behind, fate_of_unhandled, root_of, tries_around
from movenext.analysis.narration.story import printed_meanwhile, tell_end
from movenext.analysis.observation import Observation
from movenext.analysis.outline import NAMED_FUNCTIONS, Function, Outline
from movenext.analysis.report import Step
from movenext.analysis.wording import type_name
from movenext.syntax.naming import called_name, is_static_call, last_name, receiver_of
from movenext.trace import events

_RUNS_A_COLLECTION = ("ForEach", "For", "ForAll")


def detect(seen: Observation) -> Iterator[Fault]:
    by_function: defaultdict[Function, list[CallRecord]] = defaultdict(list)
    for call in seen.history.calls.values():
        if call.started.kind == "void" and (call.pauses or _escaped(seen, call)):
            by_function[seen.function_of(call)].append(call)
    for function, calls in by_function.items():
        call = next((each for each in calls if _escaped(seen, each)), calls[0])
        is_deadlocked = seen.waits is not None and seen.is_waited_for_by_signal(call)
        if _escaped(seen, call) or not (is_deadlocked or _has_to_be_void(seen, function)):
            yield _fault(seen, function, call)


def _escaped(seen: Observation, call: CallRecord) -> bool:
    """An exception that has a finding of its own does not count."""
    exception = call.ended.exception if call.ended else None
    return exception is not None and all(
        root_of(exception).line != each.line for each in seen.history.of(events.Misused)
    )


def _catches_all(outline: Outline, function: Function) -> bool:
    def is_guarded(node: syntax.Await) -> bool:
        clauses = (each for statement in tries_around(outline, outline.line(node)) for each in statement.catches)
        return any(each.type is None or last_name(each.type) == "Exception" for each in clauses)

    return all(map(is_guarded, function.own(syntax.Await)))


def _has_to_be_void(seen: Observation, function: Function) -> bool:
    """A handler or a callback, whose caller would not look at a task anyway."""
    outline, node = seen.outline, function.node
    if why_a_handler_cannot_await(outline, function):
        return False
    if outline.is_event_handler(function) or has_fixed_signature(outline, function):
        return True
    if isinstance(node, syntax.Lambda):
        receiver = outline.receiving_call(node)
        if receiver and (called_name(receiver) in _RUNS_A_COLLECTION or outline.function_called(receiver)):
            return False
        if receiver and outline.is_stand_in(receiver):
            return True
        return called_name(receiver) not in ("Task", "Thread", "Invoke") and _catches_all(outline, function)
    callers = [outline.function_of(each) for each in outline.calls_of(function)]
    takes_work = any(each.type and "Task" in outline.text(each.type) for each in function.parameters)
    if not callers and not takes_work:
        takers = (outline.receiving_call(each) for each in outline.all(syntax.Name) if each.name == function.name)
        is_framework = (
            (is_override(function) and function.name not in BLAZOR_LIFECYCLE)
            or any(
                each and outline.is_stand_in(each) and called_name(each) not in _RUNS_A_COLLECTION for each in takers
            )
            or (seen.run.host == "ui" and function.name == seen.entry.name)
        )
        return is_framework or (function.name != seen.entry.name and _catches_all(outline, function))
    cannot_await = all(isinstance(each.node, syntax.ConstructorDeclaration | syntax.Accessor) for each in callers)
    return (takes_work or cannot_await) and _catches_all(outline, function)


def _fault(seen: Observation, function: Function, call: CallRecord) -> Fault:
    outline, name = seen.outline, function.name
    node = function.node
    line = outline.source.line_of(node.name_span.start) if isinstance(node, NAMED_FUNCTIONS) else outline.line(node)
    receiver = outline.receiving_call(node)
    why = (
        f"{outline.brief(receiver)} takes a delegate that returns void, so this lambda is"
        if isinstance(receiver, syntax.Invocation)
        else ""
    )
    why = why or (
        "Its delegate type returns void, so this lambda is" if isinstance(node, syntax.Lambda) else f"{name} is"
    )
    steps = [Step(line, f"{why} async void: there is no task to await, or to hold an exception.")]
    if call.pauses and (why_a_handler_cannot_await(outline, function) or not outline.is_event_handler(function)):
        first = call.pauses[0].suspended
        ends = f"It {tell_end(first, call.ended)}."
        early = printed_meanwhile(seen, first, call.ended, call.started.caller)
        steps.append(
            Step(first.line, f"At this await it returns to its caller, which goes on as if it were done. {ends}{early}")
        )
    exception = call.ended.exception if call.ended and _escaped(seen, call) else None
    missed = catch_left_behind(outline, call.started.called_at, line)
    if exception:
        fate = fate_of_unhandled(seen)
        text = f"The {type_name(exception)} from here is thrown again outside any try block, which {fate}."
        steps += [Step(exception.line, text), *missed]
        message = (
            f"Crashes: the {type_name(exception)} from line {exception.line} escapes from {name}, which is async void."
        )
    else:
        use = seen.operation_under(call)
        failed = seen.failing(use) if use and seen.run.outcome == "completed" else None
        if use and failed and failed.run.exception:
            text = f"Run again with {use.path} failing, the {type_name(failed.run.exception)}"
            steps += [Step(use.line, f"{text} {fate_of_unhandled(failed)}."), *missed]
        message = f"Nothing waits for {name} on line {line}, because it is async void."
    is_fatal = exception is not None and seen.run.exception is not None
    remedies = partial(_remedies, seen, function, exception is not None)
    return Fault(line, message, steps, remedies, _advice(outline, function), is_fatal)


def _advice(outline: Outline, function: Function) -> str:
    if cut_short := why_a_handler_cannot_await(outline, function):
        return cut_short
    if any(
        type(outline.function_of(each).node) is syntax.ConstructorDeclaration for each in outline.calls_of(function)
    ):
        return "A constructor cannot await. Return a Task, and await it in a static async method that makes the object."
    return "Return a Task and await it. Where the signature is fixed, catch every exception inside."


def _remedies(seen: Observation, function: Function, has_thrown: bool) -> Iterator[Remedy | None]:
    outline, node = seen.outline, function.node
    if isinstance(node, syntax.Lambda):
        best = _loop_instead(outline, node) or _take_a_task(outline, node) or _use_task_run(outline, node)
    else:
        best = _return_a_task(outline, function)
    yield best
    if has_thrown or (best is None and not why_a_handler_cannot_await(outline, function)):
        yield _catch_inside(outline, function)


@rewriting
def _return_a_task(editor: Editor, function: Function) -> Remedy:
    node, awaiting = function.node, Awaiting(editor)
    if not isinstance(node, NAMED_FUNCTIONS) or editor.outline.is_event_handler(function):
        raise DoesNotFitError
    if "override" in node.modifiers:
        if node.name not in BLAZOR_LIFECYCLE:
            raise DoesNotFitError
        editor.splice(node.name_span.end, node.name_span.end, "Async")
    awaiting.return_a_task(function, node)
    title = f"return a Task from {node.name}" + " and await it" * bool(editor.outline.calls_of(function))
    return editor.remedy(awaiting.title(title), awaiting.caveat)


@rewriting
def _loop_instead(editor: Editor, node: syntax.Lambda) -> Remedy:
    call, awaiting = editor.outline.receiving_call(node), Awaiting(editor)
    if not isinstance(call, syntax.Invocation):
        raise DoesNotFitError
    if is_static_call(call, "Parallel", "For", "ForEach"):
        awaiting.parallel_async(call, node)
        return editor.remedy(
            awaiting.title(f"await Parallel.{called_name(call)}Async, which waits for each body"), awaiting.caveat
        )
    if is_static_call(call, "Parallel", "Invoke"):
        editor.replace(call.target, "Task.WhenAll")
        for each in call.arguments:
            editor.before(each, "Task.Run(")
            editor.after(each, ")")
        awaiting.await_call(call)
        return editor.remedy(awaiting.title("await Task.WhenAll of a Task.Run for each"))
    for_each_as_loop(editor, call, node)
    awaiting.make_async(editor.outline.function_of(call))
    return editor.remedy(awaiting.title("use a foreach loop, which can await"))


@rewriting
def _take_a_task(editor: Editor, node: syntax.Lambda) -> Remedy:
    """The user's own method takes a `Func<Task>` in place of an `Action`."""
    outline, awaiting = editor.outline, Awaiting(editor)
    call = outline.receiving_call(node)
    function = outline.function_called(call) if call else None
    if call is None or function is None:
        raise DoesNotFitError
    position = [each.value for each in call.arguments].index(node)
    parameter = function.parameters[min(position, len(function.parameters) - 1)]
    if not isinstance(parameter.type, syntax.NamedType) or parameter.type.name != "Action":
        raise DoesNotFitError
    delegate = f"Func<{', '.join([*map(outline.text, parameter.type.type_arguments), 'Task'])}>"
    editor.replace(parameter.type, delegate)
    for each in function.own(syntax.Invocation):
        if parameter.name in (called_name(each), last_name(receiver_of(each) or each)):
            awaiting.await_call(each)
    return editor.remedy(awaiting.title(f"have {function.name} take a {delegate} and await it"))


@rewriting
def _use_task_run(editor: Editor, node: syntax.Lambda) -> Remedy:
    """In place of `new Task(async ...)` or `new Thread(async ...)`, and its `Start()`."""
    outline, awaiting = editor.outline, Awaiting(editor)
    made = outline.receiving_call(node)
    declarator = outline.parent(made) if made else None
    if (
        not isinstance(made, syntax.ObjectCreation)
        or called_name(made) not in ("Task", "Thread")
        or not isinstance(declarator, syntax.Declarator)
    ):
        raise DoesNotFitError
    editor.splice(made.span.start, (made.type or made).span.end, "Task.Run")
    for mention in outline.mentions(declarator):
        if (start := outline.chained_call(mention, "Start")) and (statement := outline.statement_of(start)):
            editor.delete(statement)
        elif (join := outline.chained_call(mention, "Join")) and not join.arguments:
            editor.add_await(join, mention)
            awaiting.make_async(outline.function_of(join))
        elif called_name(made) == "Thread":
            raise DoesNotFitError
    if called_name(made) == "Thread":
        declaration = outline.parent(declarator)
        if not (isinstance(declaration, syntax.LocalDeclaration) and len(made.arguments) == 1):
            raise DoesNotFitError
        editor.replace(declaration.type, "var")
    return editor.remedy(awaiting.title("use Task.Run, which understands an async lambda"))


@rewriting
def _catch_inside(editor: Editor, function: Function) -> Remedy:
    editor.guard(function.node, "Console.Error.WriteLine({});")
    if editor.outline.is_event_handler(function):
        return editor.remedy("catch the exception inside the handler")
    return editor.remedy(
        "if it must stay void, catch every exception inside it", "Its caller still cannot wait for it.", ("async-void",)
    )

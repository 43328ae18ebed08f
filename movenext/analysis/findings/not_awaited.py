"""A task is dropped, so the code after it runs too early and its failure goes unseen."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.awaiting import Awaiting
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.fixes.loops import for_each_as_loop
from movenext.analysis.history import CallRecord, TaskRecord
from movenext.analysis.narration.exceptions import catch_left_behind
from movenext.analysis.narration.story import printed_meanwhile, tell_end
from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS, NAMED_FUNCTIONS, Outline
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, type_name
from movenext.semantics import core
from movenext.semantics.hierarchy import invoke_method
from movenext.syntax.naming import called_name, is_static_call, receiver_of

_BACKGROUND = ("Run", "StartNew", "ContinueWith")
_POSTS = ("InvokeAsync", "BeginInvoke", "RunAsync")
_TAKES_A_VALUE = ("WriteLine", "Write", "Ok", "Json", "View", "Serialize", "SerializeObject")


def detect(seen: Observation) -> Iterator[Fault]:
    outline = seen.outline
    for line, tasks in list(seen.history.tasks_on_line.items()):
        unused = [task for task in tasks if not task.is_used and (task.was_pending or _has_failed(task))]
        for call in outline.task_calls_on(line) + _selects_around(seen, line, unused) if unused else ():
            dropped = _dropped(outline, call)
            task = next((each for each in unused if _gave(call, each)), None)
            if dropped and task and _matters(seen, call, task):
                yield _fault(seen, call, dropped, task)
                break
            if task and task.call and _is_one_handler_of_several(seen, call, task.call):
                yield _earlier_handler(seen, line, task.call)
                break


def _is_one_handler_of_several(seen: Observation, call: syntax.Invocation, handler: CallRecord) -> bool:
    outline = seen.outline
    is_awaited = outline.enclosing(call, syntax.Await) is not None and seen.run.outcome == "completed"
    is_a_delegate = invoke_method(outline.type_of(receiver_of(call) or call.target) or core.OBJECT) is not None
    return is_awaited and is_a_delegate and outline.is_event_handler(seen.function_of(handler))


def _earlier_handler(seen: Observation, line: int, handler: CallRecord) -> Fault:
    steps = [
        Step(line, "A delegate with several handlers calls them all, but returns only the task of the last."),
        Step(handler.started.line, f"Nothing awaits this handler, which {tell_end(handler.started, handler.ended)}."),
    ]
    advice = "Call each delegate of GetInvocationList() yourself, and await its task."
    return Fault(line, f"The await on line {line} waits only for the last handler.", steps, advice=advice)


def _has_failed(task: TaskRecord) -> bool:
    return task.completed is not None and task.completed.status == "Faulted"


def _gave(call: syntax.Invocation, task: TaskRecord) -> bool:
    name = task.call.started.name if task.call else task.created.task.name
    return called_name(call) == "Select" or (task.created.kind != "source" and not name.startswith("the "))


def _selects_around(seen: Observation, line: int, unused: list[TaskRecord]) -> list[syntax.Invocation]:
    """`Select(async x => ...)` and `Select(x => FooAsync(x))` make tasks too."""
    outline = seen.outline
    functions = [seen.function_of(task.call) for task in unused[:1] if task.call]
    functions += map(outline.function_of, outline.task_calls_on(line))
    calls = (outline.receiving_call(each.node) for each in functions if outline.returns_task(each))
    return [call for call in calls if isinstance(call, syntax.Invocation) and called_name(call) == "Select"]


def _dropped(outline: Outline, call: syntax.Expression) -> syntax.Expression | None:
    """The whole expression, if nothing can ever await its value."""
    while outer := outline.chained_call(call, "ConfigureAwait", "ToList", "ToArray"):
        call = outer
    parent = outline.parent(call)
    if isinstance(parent, syntax.ConditionalAccess) and parent.when_not_null is call:
        return _dropped(outline, parent)
    if isinstance(parent, syntax.Declarator):
        is_local = isinstance(outline.parent(parent), syntax.LocalDeclaration) and parent.name != "_"
        is_lost = is_local and all(_is_used_as_a_value(outline, each) for each in outline.mentions(parent))
    elif isinstance(parent, (syntax.Lambda, *NAMED_FUNCTIONS)):
        method = outline.method_of(outline.functions[parent])
        is_lost = (
            method is not None
            and method.return_type == core.VOID
            and not outline.is_event_handler(outline.functions[parent])
        )
    else:
        is_lost = (
            isinstance(parent, syntax.ExpressionStatement)
            or _is_used_as_a_value(outline, call)
            or _is_only_collected(outline, call)
        )
    return call if is_lost else None


def _is_used_as_a_value(outline: Outline, node: syntax.Node) -> bool:
    parent = outline.parent(node)
    if isinstance(parent, syntax.Binary) and parent.operator in ("==", "!="):
        return "null" in (outline.text(parent.left), outline.text(parent.right))
    if isinstance(parent, syntax.MemberAccess):
        return parent.name in ("Count", "Length")
    return isinstance(parent, syntax.Interpolation) or called_name(outline.receiving_call(node)) in _TAKES_A_VALUE


def _is_mistaken_for_its_result(outline: Outline, node: syntax.Node) -> bool:
    parent = outline.parent(node)
    return (
        bool(outline.mentions(parent)) if isinstance(parent, syntax.Declarator) else _is_used_as_a_value(outline, node)
    )


def _is_only_collected(outline: Outline, node: syntax.Node) -> bool:
    add = outline.receiving_call(node)
    tasks = outline.declarator_of(receiver_of(add) or node) if called_name(add) == "Add" else None
    is_local = tasks is not None and isinstance(outline.parent(tasks), syntax.LocalDeclaration)
    return bool(tasks and is_local and all(outline.chained_call(each, "Add") for each in outline.mentions(tasks)))


def _matters(seen: Observation, call: syntax.Invocation, task: TaskRecord) -> bool:
    """Handing work to the pool or to the UI is often meant to be the end of it."""
    name = called_name(call)
    if name in _POSTS and task.created.kind in ("library", "unwrap") and not task.call:
        return False
    if task.call and not _has_failed(task) and seen.is_waited_for_by_signal(task.call):
        return False
    if name not in _BACKGROUND or seen.outline.function_called(call):
        return True
    if task.completed is None:
        return seen.run.outcome == "completed" and seen.is_whole and not seen.analysis.snippet.bound.is_fragment
    maker = seen.history.calls.get(task.created.call)
    is_in_async = maker is not None and seen.function_of(maker) is seen.outline.function_of(call)
    return bool(
        maker and is_in_async and name != "ContinueWith" and seen.history.is_before(maker.ended, task.completed)
    )


def _fault(seen: Observation, call: syntax.Invocation, dropped: syntax.Expression, task: TaskRecord) -> Fault:
    outline, line = seen.outline, seen.outline.line(call)
    name = seen.task_name(task) if called_name(call) == "Select" else outline.brief(call).lstrip("?.")
    text = f"{capital(name)} returns a task that nothing awaits"
    if task.was_pending:
        caller = task.call.started.caller if task.call else task.created.call
        ends = f"The work {tell_end(task.created, task.completed)}."
        text += (
            f", so {outline.function_of(call).name} goes straight on. "
            f"{ends}{printed_meanwhile(seen, task.created, task.completed, caller)}"
        )
    steps = [Step(line, text if task.was_pending else f"{text}.")]
    use = (
        seen.operation_under(task.call)
        if task.call
        else next((each for each in seen.operations if each.task == task.created.task.id), None)
    )
    if task.completed and task.completed.exceptions and _has_failed(task):
        exception = task.completed.exceptions[0]
        steps.append(
            Step(exception.line, f"The {type_name(exception)} from here is stored in that task, and nobody sees it.")
        )
        steps += catch_left_behind(outline, line)
    elif use and seen.run.outcome == "completed":
        failed = seen.failing(use)
        if any(_has_failed(each) and not each.is_observed for each in failed.history.tasks.values()):
            steps.append(
                Step(use.line, f"Run again with {use.path} failing, no error shows anywhere: it stays in the task.")
            )
            steps += catch_left_behind(outline, line)
    message = f"Nothing waits for {name} on line {line}, so the code after it runs too early."
    if _is_mistaken_for_its_result(outline, dropped):
        message = f"The task from {name} on line {line} is used in place of its result, because nothing awaits it."
    elif not task.was_pending:
        message = f"Nothing awaits {name} on line {line}, so its failure is lost."
    advice = "Await it. To let it run on purpose, write `_ =` before it, and catch every exception inside it."
    return Fault(line, message, steps, partial(_remedies, outline, call, dropped), advice)


def _remedies(outline: Outline, call: syntax.Invocation, dropped: syntax.Expression) -> Iterator[Remedy | None]:
    awaited = None if _is_meant_to_run_beside(outline, call) else _await_it(outline, call, dropped)
    yield awaited or _let_it_run(outline, call)


def _is_meant_to_run_beside(outline: Outline, call: syntax.Invocation) -> bool:
    """Awaiting it would keep its caller for ever, or have a server take one client at a time."""
    caller, callee = outline.function_of(call), outline.function_called(call)
    loop = outline.enclosing(call, syntax.While)
    if loop and any(called_name(each).startswith(("Accept", "GetContext")) for each in syntax.walk(loop)):
        return True
    loops = callee.own(syntax.While) if callee and not caller.is_main else []
    return any(_runs_until_stopped(outline, each) for each in loops)


def _runs_until_stopped(outline: Outline, loop: syntax.While) -> bool:
    condition = outline.text(loop.condition)
    leaves = any(isinstance(each, syntax.Return | syntax.Break) for each in syntax.walk(loop))
    return not leaves and (condition == "true" or condition.endswith(".IsCancellationRequested"))


@rewriting
def _let_it_run(editor: Editor, call: syntax.Invocation) -> Remedy:
    callee = editor.outline.function_called(call)
    if not (callee and callee.is_async and isinstance(editor.outline.parent(call), syntax.ExpressionStatement)):
        raise DoesNotFitError
    if (method := editor.outline.method_of(callee)) is None or method.return_type != core.TASK:
        raise DoesNotFitError
    editor.before(call, "_ = ")
    editor.guard(callee.node, "Console.Error.WriteLine({});")
    title = f"let it run on purpose, and catch every exception inside {callee.name}"
    return editor.remedy(title, "The code after the call still does not wait for it.")


@rewriting
def _await_it(editor: Editor, call: syntax.Invocation, dropped: syntax.Expression) -> Remedy:
    outline, awaiting = editor.outline, Awaiting(editor)
    if isinstance(dropped, syntax.ConditionalAccess):
        editor.before(dropped, "await (")
        editor.after(dropped, " ?? Task.CompletedTask)")
        awaiting.make_async(outline.function_of(call))
        return editor.remedy(awaiting.title("await it, allowing for null"))
    parent = outline.parent(dropped)
    loop = outline.receiving_call(outline.function_of(call).node)
    body = outline.function_of(call).node
    if (
        isinstance(loop, syntax.Invocation)
        and isinstance(body, syntax.Lambda)
        and called_name(loop) == "ForEach"
        and not is_static_call(loop, "Parallel", "ForEach")
    ):
        editor.add_await(dropped)
        for_each_as_loop(editor, loop, body)
        awaiting.make_async(outline.function_of(loop))
        return editor.remedy(awaiting.title("await it in a foreach loop"))
    if _is_only_collected(outline, dropped):
        add = outline.receiving_call(dropped) or dropped
        last = [each for each in outline.around(add) if isinstance(each, (*LOOPS, syntax.ExpressionStatement))][-1]
        editor.insert_below(last, f"await Task.WhenAll({outline.text(receiver_of(add) or add)});")
        awaiting.make_async(outline.function_of(call))
        return editor.remedy(awaiting.title("await them with Task.WhenAll"))
    declaration = outline.parent(parent)
    if isinstance(declaration, syntax.LocalDeclaration) and isinstance(parent, syntax.Declarator):
        if outline.mentions(parent):
            editor.replace(declaration.type, "var")
        else:
            editor.splice(declaration.span.start, dropped.span.start)
    if called_name(call) == "Select":
        awaiting.await_all(call if _is_mistaken_for_its_result(outline, dropped) else dropped)
    else:
        awaiting.await_call(dropped)
    return editor.remedy(awaiting.title("await it"))

"""Where an exception went, and which `catch` missed it."""

from collections.abc import Iterator
from itertools import chain, islice

from movenext import syntax
from movenext.analysis.history import TaskRecord
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Outline, contains
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, on_lines, type_name, with_article
from movenext.syntax.naming import called_name, last_name, names_in
from movenext.trace import events
from movenext.trace.subjects import ExceptionInfo

_HOPS_SHOWN = 4
_ON_A_CONTEXT = {
    "ui": "crashes the application, or in WinForms brings up its error dialog",
    "aspnet": "fails the request",
    "blazor": "ends the user's circuit",
}


def fate_of_unhandled(seen: Observation) -> str:
    """What the exception that ends the run does. One from async void goes to the context that the call began on."""
    began = (each for each in seen.history.calls.values() if each.started.kind == "void" and each.ended)
    is_posted = any(
        call.ended and call.ended.exception and any(pause.suspended.captured for pause in call.pauses) for call in began
    )
    is_on_a_context = is_posted or seen.history.role_of(seen.run.ending.thread) == "ui"
    return (is_on_a_context and _ON_A_CONTEXT.get(seen.run.host)) or "ends the process"


def root_of(exception: ExceptionInfo) -> ExceptionInfo:
    while type_name(exception) == "AggregateException" and exception.inner:
        exception = exception.inner[0]
    return exception


def tries_around(outline: Outline, line: int, node: syntax.Node | None = None) -> list[syntax.Try]:
    """Those with a `catch`, whose body holds `node`, or else the line's code. Innermost first."""
    node = node or outline.code_on(line)
    around = (each for each in outline.around(node) if isinstance(each, syntax.Try)) if node else ()
    return [each for each in around if node and each.catches and contains(each.body.span, node.span)]


def catch_left_behind(outline: Outline, *lines: int) -> list[Step]:
    """For work that was started on one of `lines`, and whose failure does not come back there."""
    for line in lines:
        for statement in tries_around(outline, line, next(iter(outline.on_line(line, syntax.Invocation)), None)):
            text = "This catch cannot see that failure: it guards only the start of the work, which does not throw."
            return [Step(outline.line(statement.catches[0]), text)]
    return []


def ends_with(seen: Observation, line: int, *types: str) -> bool:
    """Whether the run ends with an exception of one of these types from this line."""
    exception = seen.run.ending.exception
    return exception is not None and root_of(exception).line == line and type_name(root_of(exception)) in types


def throws_on(line: int, is_fatal: bool) -> str:
    """How a finding's message starts."""
    return f"{'Throws' if is_fatal else 'An exception is thrown'} on line {line}"


def tell_exception(seen: Observation, with_throw: bool = True) -> list[Step]:
    """Of the one that ends the run."""
    final = seen.run.ending.exception
    if final is None:
        return []
    root = root_of(final)
    thrown = f"{capital(with_article(type_name(root)))} is thrown: {root.message}"
    steps = [Step(root.line, thrown), *_causes(seen, root)] * with_throw + _missed(seen, root.line, root)
    hops = list(_hops(seen, root, final))
    steps += hops if len(hops) <= _HOPS_SHOWN else [*hops[:2], Step(0, "..."), *hops[-2:]]
    return list(dict.fromkeys([*steps, Step(0, _end(seen, root, final))]))


def _carries(exceptions: tuple[ExceptionInfo, ...], root: ExceptionInfo) -> bool:
    return any(each.id == root.id or _carries(each.inner, root) for each in exceptions)


def _hops(seen: Observation, root: ExceptionInfo, final: ExceptionInfo) -> Iterator[Step]:
    carriers = [
        task for task in seen.history.tasks.values() if task.completed and _carries(task.completed.exceptions, root)
    ]
    for task in sorted(carriers, key=lambda task: seen.history.position(task.completed)):
        waiter = next((each for each in reversed(task.waiters) if each.line), None)
        stored = f"It is stored in the task of {seen.task_name(task)}"
        if isinstance(waiter, events.TaskWaited) and "GetResult" not in waiter.how:
            yield Step(waiter.line, f"{stored}, and {waiter.how} throws it wrapped in an AggregateException.")
            yield from _missed(seen, waiter.line, final)
        elif waiter:
            how = waiter.how if isinstance(waiter, events.TaskWaited) else "this await"
            yield Step(waiter.line, f"{stored}, and {how} throws it again.{_others(task)}")
            yield from _missed(seen, waiter.line, root)
        if not waiter or not set(tries_around(seen.outline, task.line)) <= set(tries_around(seen.outline, waiter.line)):
            for statement in tries_around(seen.outline, task.line)[:1] if not task.followers else ():
                text = (
                    "This catch misses it: "
                    f"the task of {seen.task_name(task)} leaves the try block without being awaited. "
                )
                text += "Await it inside the block."
                yield Step(seen.outline.line(statement.catches[0]), text)


def _others(task: TaskRecord) -> str:
    count = len(task.completed.exceptions) if task.completed else 0
    return f" It is the first of {count}; the others stay in the task's Exception." * (count > 1)


def _missed(seen: Observation, line: int, exception: ExceptionInfo) -> list[Step]:
    outline, steps = seen.outline, []
    entered = {each.line for each in seen.history.of(events.ExceptionCaught) if each.exception.id == exception.id}
    for statement in tries_around(outline, line):
        if entered.isdisjoint(map(outline.line, statement.catches)):
            clause = statement.catches[0]
            wanted = " or ".join(outline.text(each.type) for each in statement.catches if each.type)
            why = f"it takes {wanted}, and this is {with_article(type_name(exception))}"
            if any(each.filter for each in statement.catches):
                why = "its type or its filter does not match"
            if wanted not in ("", "Exception") or clause.filter:
                steps.append(Step(outline.line(clause), f"This catch misses it: {why}."))
    return steps


def _end(seen: Observation, root: ExceptionInfo, final: ExceptionInfo) -> str:
    history = seen.history
    for call in history.calls.values():
        if call.started.kind == "void" and call.ended and call.ended.exception and call.ended.exception.id == final.id:
            name = capital(seen.call_name(call))
            fate = fate_of_unhandled(seen)
            return f"{name} is async void, so there is no task to hold it. It is unhandled, which {fate}."
    endings, role = list(history.of(events.RequestEnded)), history.role_of(seen.run.ending.thread)
    if role == "ui" and endings and not any(each.exception for each in endings):
        return (
            f"It is thrown in a posted callback, which has no caller. It is unhandled, which {fate_of_unhandled(seen)}."
        )
    if any(each.exception for each in endings) or role in ("main", "ui"):
        if seen.entry.is_main and seen.run.host == "console":
            return "Nothing catches it, so the process ends."
        return f"Nothing in the paste catches it, so it goes to whoever called {seen.entry.name}."
    return "Nothing catches it on that thread."


def _null_tasks(outline: Outline, line: int) -> Iterator[Step]:
    for function in filter(
        None, (outline.function_called(each.operand) for each in outline.on_line(line, syntax.Await))
    ):
        for each in function.own(syntax.Return) if not function.is_async else ():
            if each.value and outline.text(each.value) == "null":
                text = f"{function.name} is not async, so this returns null in place of a task. Awaiting null throws."
                yield Step(outline.line(each), text)


def _set_too_late(seen: Observation, code: syntax.Node) -> Iterator[Step]:
    """An async call that is still under way would have assigned what `code` reads."""
    read = {last_name(each.receiver) for each in syntax.walk(code) if isinstance(each, syntax.MemberAccess)} - {""}
    for call in seen.history.calls.values():
        waits_at = call.pauses[-1].suspended.line if call.pauses and not call.pauses[-1].resumed else None
        for store in seen.function_of(call).own(syntax.Assignment) if waits_at else ():
            if waits_at and (name := last_name(store.target)) in read and seen.outline.line(store) >= waits_at:
                text = f"{name} is set here, but {seen.call_name(call)} is still at its await on line {waits_at}."
                yield Step(seen.outline.line(store), text)


def _causes(seen: Observation, exception: ExceptionInfo) -> Iterator[Step]:
    """Reasons that have to do with async, for exceptions whose messages give none."""
    outline, line, name = seen.outline, exception.line, type_name(exception)
    code = outline.code_on(line)
    if code is None:
        return
    opted_out = [
        p.suspended.line for call in seen.history.calls.values() for p in call.pauses if p.opted_out and p.resumed
    ]
    is_guarded = any(
        isinstance(each, syntax.If | syntax.Conditional) for each in (*outline.around(code), *syntax.walk(code))
    )
    if (
        is_guarded
        and not seen.entry.is_main
        and any(isinstance(each, syntax.Throw | syntax.ThrowExpression) for each in syntax.walk(code))
    ):
        yield Step(
            line, "A condition led here. If it tests an argument or something undeclared, that value was made up."
        )
    elif name == "NullReferenceException":
        if "HttpContext.Current" in outline.text(code):
            after = (
                f", which the method left at the ConfigureAwait(false) {on_lines(opted_out[-1:])}" if opted_out else ""
            )
            yield Step(line, f"HttpContext.Current is null outside the request context{after}.")
        elif any(isinstance(each.operand, syntax.ConditionalAccess) for each in outline.on_line(line, syntax.Await)):
            yield Step(line, "When what stands before ?. is null, there is no task, and awaiting null throws.")
        else:
            yield from islice(chain(_null_tasks(outline, line), _set_too_late(seen, code)), 1)
    elif name == "TaskCanceledException":
        for each in syntax.walk(code):
            if isinstance(each, syntax.MemberAccess) and each.name.startswith(("OnlyOn", "NotOn")):
                text = f"A continuation whose {each.name} does not hold is canceled, and awaiting it throws."
                yield Step(outline.line(each), f"{text} Await the first task, inside a try block.")
    elif name == "SemaphoreFullException":
        if any(called_name(each) == "Release" for each in syntax.walk(code)):
            text = "This Release gives back a permit that it does not hold. Put the wait above the try block, so that "
            yield Step(line, text + "a wait that is canceled or times out skips the finally.")
    elif name in ("IndexOutOfRangeException", "ArgumentOutOfRangeException"):
        function = outline.function_of(code)
        loop = outline.enclosing(function.node, syntax.For) if isinstance(function.node, syntax.Lambda) else None
        for variable in loop.declaration.declarators if loop and loop.declaration else ():
            if variable.name in names_in(code):
                text = f"All the lambdas share the one variable {variable.name}, and the loop has moved it on by the "
                yield Step(outline.line(variable), text + "time they run. Copy it to a local inside the loop.")

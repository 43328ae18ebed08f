"""A second operation starts on a DbContext before the first has finished."""

import re
from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.blocking_waits import blocked_task
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.fixes.loops import loop_head
from movenext.analysis.narration.exceptions import ends_with, throws_on
from movenext.analysis.observation import Observation
from movenext.analysis.outline import NAMED_FUNCTIONS, Function, Outline
from movenext.analysis.report import Step
from movenext.binding.task_types import async_result_type
from movenext.semantics import core
from movenext.semantics.display import UNKNOWN_SPELLING, display
from movenext.syntax.naming import called_name, is_static_call, last_name


def detect(seen: Observation) -> Iterator[Fault]:
    for misuse in seen.history.misuses("concurrent")[:1]:
        line, earlier_line = misuse.line, seen.outline.source.line_of(misuse.earlier.start)
        earlier = [use for use in seen.operations if use.line == earlier_line and seen.history.is_before(use, misuse)]
        first = earlier[-1].path if earlier else "An operation"
        is_repeated = (
            line == earlier_line
            and first == misuse.what
            and not seen.outline.calls_on(line, first.rpartition(".")[2])[1:]
        )
        again = "For the next item, the same call" if is_repeated else misuse.what
        steps = [
            Step(
                earlier_line,
                f"{first} starts first, and is not awaited before the next one starts. "
                "A stack trace does not show this one.",
            ),
            Step(
                line,
                f"{again} starts on the same DbContext, "
                'and gets "A second operation was started on this context instance".',
            ),
        ]
        busy = "the call before it" if line == earlier_line else f"the operation from line {earlier_line}"
        is_fatal = ends_with(seen, line, "InvalidOperationException")
        message = f"{throws_on(line, is_fatal)}: the DbContext is still busy with {busy}."

        lines = [
            each
            for event in (*earlier[-1:], misuse)
            for each in (event.line, *(call.started.called_at for call in seen.history.callers(event)))
        ]
        advice = "Await each operation before the next starts, or give each its own context from IDbContextFactory."
        yield Fault(line, message, steps, partial(_remedies, seen.outline, lines), advice, is_fatal)


def _remedies(outline: Outline, lines: list[int]) -> Iterator[Remedy | None]:
    calls = [call for line in lines for call in outline.task_calls_on(line)]
    # A method that only passes a task on is no async call, so the run does not name its callers.
    relays = (each for each in dict.fromkeys(map(outline.function_of, calls)) if not each.is_async)
    calls += [call for function in relays for call in outline.calls_of(function)]
    in_turn = (_await_in_turn(outline, function) for function in dict.fromkeys(map(outline.function_of, calls)))
    yield next(filter(None, (*(_loop_instead(outline, call) for call in calls), *in_turn)), None)


@rewriting
def _await_in_turn(editor: Editor, function: Function) -> Remedy:
    """Each task that is put in a local or handed to WhenAll is awaited where it starts."""
    outline = editor.outline
    started = [
        each
        for each in function.own(syntax.Declarator)
        if isinstance(each.value, syntax.Invocation) and outline.is_task(each.value)
    ]
    names = {each.name for each in started}
    for call in function.own(syntax.Invocation):
        statement = outline.statement_of(call)
        if is_static_call(call, "Task", "WhenAll"):
            if not isinstance(statement, syntax.ExpressionStatement) or not all(
                outline.is_task(each.value) for each in call.arguments
            ):
                raise DoesNotFitError
            fresh = [f"await {outline.text(each)};" for each in call.arguments if last_name(each.value) not in names]
            editor.rewrite(statement, statement, fresh) if fresh else editor.delete(statement)
    for declarator in started:
        assert declarator.value
        declaration, name = outline.parent(declarator), declarator.name
        if name.endswith("Task") and editor.fresh_name(name[:-4]) == name[:-4] and name[:-4].isidentifier():
            name = name[:-4]
        if not isinstance(declaration, syntax.LocalDeclaration):
            raise DoesNotFitError
        has_result = outline.type_of(declarator.value) != core.TASK
        editor.splice(
            declaration.span.start, declarator.value.span.start, f"var {name} = await " if has_result else "await "
        )
        for mention in outline.mentions(declarator):
            use = outline.parent(mention)
            whole = outline.parent(use)
            if is_static_call(outline.receiving_call(mention), "Task", "WhenAll"):
                continue
            if isinstance(use, syntax.Await) or blocked_task(outline, use):
                editor.delete(whole) if isinstance(whole, syntax.ExpressionStatement) else editor.replace(use, name)
            else:
                raise DoesNotFitError
    return editor.remedy("await each operation before the next one starts")


@rewriting
def _loop_instead(editor: Editor, inner: syntax.Invocation) -> Remedy:
    """In place of `await Task.WhenAll(items.Select(x => ...))`."""
    outline = editor.outline
    body = outline.function_of(inner).node
    select = outline.receiving_call(body)
    if (
        not isinstance(body, syntax.Lambda)
        or not isinstance(select, syntax.Invocation)
        or called_name(select) != "Select"
    ):
        raise DoesNotFitError
    every = [
        call for call in outline.function_of(select).own(syntax.Invocation) if is_static_call(call, "Task", "WhenAll")
    ]
    awaited = outline.parent(every[0]) if every else None
    statement, source = outline.statement_of(awaited) if awaited else None, outline.statement_of(select)
    if not isinstance(awaited, syntax.Await) or statement is None or source is None:
        raise DoesNotFitError
    head = loop_head(editor, select, body)
    if source is not statement:
        editor.delete(source)
    is_async, caveat = "async" in body.modifiers, ""
    if outline.parent(awaited) is statement and isinstance(statement, syntax.ExpressionStatement):
        if not is_async and isinstance(body.body, syntax.Expression):
            editor.add_await(body.body)
        editor.rewrite(statement, statement, [head, *editor.block(editor.body_lines(body.body))])
    else:
        method = outline.method_of(outline.functions[body])
        element = display(async_result_type(method.return_type)) if method else UNKNOWN_SPELLING
        if UNKNOWN_SPELLING in element:
            element = _element_wanted(outline, awaited) or element
        caveat = "Write the item's own type in place of object." * (UNKNOWN_SPELLING in element)
        if isinstance(body.body, syntax.Block):
            raise DoesNotFitError
        results = editor.fresh_name("results")
        add = f"{results}.Add({'await ' * (not is_async)}{outline.text(body.body)});"
        editor.insert_above(
            statement,
            f"var {results} = new List<{element.replace(UNKNOWN_SPELLING, 'object')}>();",
            head,
            *editor.block([add]),
        )
        editor.replace(awaited, f"{results}.ToArray()")
    return editor.remedy("run them one after another, in a foreach loop", caveat)


def _element_wanted(outline: Outline, array: syntax.Node) -> str | None:
    """As the variable or the method that gets the array has it."""
    parent = outline.parent(array)
    owner = outline.parent(parent) if isinstance(parent, syntax.Declarator) else outline.function_of(array).node
    type = None
    if isinstance(owner, syntax.LocalDeclaration):
        type = owner.type
    elif isinstance(owner, NAMED_FUNCTIONS) and isinstance(parent, syntax.Return):
        type = owner.return_type
    found = type and re.search(r"(\w+\??)\[\]|(?:Enumerable|List|Collection)<(\w+\??)>", outline.text(type))
    return found[1] or found[2] if found else None

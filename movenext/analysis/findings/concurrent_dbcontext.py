"""A second operation starts on a database context before the first has finished."""

from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.blocking_waits import blocked_task
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.fixes.loops import loop_head
from movenext.analysis.narration.exceptions import ends_with_throw_at, throws_on
from movenext.analysis.observation import Observation
from movenext.analysis.outline import NAMED_FUNCTIONS, Function, Outline
from movenext.binding.task_types import async_result_type
from movenext.frameworks.efcore.advice import DB_CONTEXT, OWN_CONTEXT
from movenext.semantics import core
from movenext.semantics.display import UNKNOWN_SPELLING, display
from movenext.syntax.naming import last_name
from movenext.trace import events


def detect(seen: Observation) -> Iterator[Fault]:
    for misuse in seen.history.misuses("concurrent")[:1]:
        earlier = [use for use in seen.operations if use.span == misuse.earlier and seen.history.is_before(use, misuse)]
        first = earlier[-1].path if earlier else "An operation"
        again = "For the next item, the same call" if misuse.span == misuse.earlier else misuse.what
        hidden = "A stack trace does not show this one."
        error = "A second operation was started on this context instance"
        steps = [
            seen.step(misuse.earlier, f"{first} starts first, and is not awaited before the next one starts. {hidden}"),
            seen.step(misuse, f'{again} starts on the same {DB_CONTEXT}, and gets "{error}".'),
        ]
        busy = "the call before it" if steps[0].line == misuse.line else f"the operation from line {steps[0].line}"
        is_fatal = ends_with_throw_at(seen, misuse)
        message = f"{throws_on(misuse.line, is_fatal)}: the {DB_CONTEXT} is still busy with {busy}."
        advice = OWN_CONTEXT
        yield Fault(misuse.span, message, steps, partial(_remedies, seen, [*earlier[-1:], misuse]), advice, is_fatal)


def _remedies(seen: Observation, starts: list[events.Event]) -> Iterator[Remedy | None]:
    outline, callers = seen.outline, seen.history.callers
    sites = (span for start in starts for span in (start.span, *(call.started.call_site for call in callers(start))))
    calls = [relay for call in filter(None, map(outline.call_at, sites)) for relay in outline.with_relays(call)]
    in_turn = (_await_in_turn(outline, function) for function in dict.fromkeys(map(outline.function_of, calls)))
    yield next(filter(None, (*(_loop_instead(outline, call) for call in calls), *in_turn)), None)


@rewriting
def _await_in_turn(editor: Editor, function: Function) -> Remedy:
    """Awaits each task where it starts, if it is put in a local or handed to WhenAll."""
    outline = editor.outline
    started = [
        each
        for each in function.own(syntax.Declarator)
        if isinstance(each.value, syntax.Invocation) and outline.is_task(each.value)
    ]
    names = {each.name for each in started}
    for call in outline.calls("Task.WhenAll", within=function):
        statement, tasks = outline.statement_of(call), [each.value for each in call.arguments]
        if not isinstance(statement, syntax.ExpressionStatement) or not all(map(outline.is_task, tasks)):
            raise DoesNotFitError
        fresh = [f"await {outline.text(each)};" for each in tasks if last_name(each) not in names]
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
            if outline.is_call(outline.receiving_call(mention), "Task.WhenAll"):
                continue
            if isinstance(use, syntax.Await) or blocked_task(outline, use):
                editor.delete(whole) if isinstance(whole, syntax.ExpressionStatement) else editor.replace(use, name)
            else:
                raise DoesNotFitError
    return editor.remedy("await each operation before the next one starts")


@rewriting
def _loop_instead(editor: Editor, inner: syntax.Invocation) -> Remedy:
    """Replaces `await Task.WhenAll(items.Select(x => ...))` with a loop."""
    outline = editor.outline
    body = outline.function_of(inner).node
    select = outline.receiving_call(body)
    if not (type(body) is syntax.Lambda and type(select) is syntax.Invocation and outline.is_call(select, "Select")):
        raise DoesNotFitError
    every = outline.calls("Task.WhenAll", within=outline.function_of(select))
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
    """The array's element type, as the variable or the method that gets the array declares it."""
    parent = outline.parent(array)
    owner = outline.parent(parent) if isinstance(parent, syntax.Declarator) else outline.function_of(array).node
    type = None
    if isinstance(owner, syntax.LocalDeclaration):
        type = owner.type
    elif isinstance(owner, NAMED_FUNCTIONS) and isinstance(parent, syntax.Return):
        type = owner.return_type
    for each in syntax.walk(type) if type else ():
        if isinstance(each, syntax.ArrayType):
            return outline.text(each.element)
        if isinstance(each, syntax.NamedType) and each.name.endswith(("Enumerable", "List", "Collection")):
            return next(map(outline.text, each.type_arguments), None)
    return None

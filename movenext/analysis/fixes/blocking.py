"""Remedies for a thread that blocks on a task, for callers that can become async and for those that cannot."""

from collections.abc import Iterator

from movenext import syntax
from movenext.analysis.faults import Remedy
from movenext.analysis.fixes.awaiting import Awaiting, await_all_the_way, blocked_task, blocking_on, is_blocking
from movenext.analysis.fixes.editing import DoesNotFitError, Editor, rewriting
from movenext.analysis.observation import Observation
from movenext.analysis.outline import Function, Outline, called_name, is_static_call
from movenext.analysis.wording import on_lines
from movenext.trace.subjects import Stack

STILL_BLOCKS = ("sync-over-async", "ui-blocked")
_LOAD_EVENTS = {"Window": "Loaded", "Page": "Loaded", "UserControl": "Loaded", "Form": "Load"}


def stop_blocking(seen: Observation, stack: Stack) -> Iterator[Remedy | None]:
    outline = seen.outline
    if node := stack and (blocking_on(outline, stack[0].line) or outline.code_on(stack[0].line)):
        yield await_all_the_way(outline, node) or _await_once_loaded(outline, stack)


@rewriting
def _await_once_loaded(editor: Editor, stack: Stack) -> Remedy:
    """A window's constructor cannot await, but its Loaded handler can."""
    outline = editor.outline
    statement = outline.code_on(stack[0].line)
    constructor = outline.function_on(stack[0].line).node
    owner = outline.parent(constructor)
    if not isinstance(constructor, syntax.ConstructorDeclaration) or not isinstance(owner, syntax.TypeDeclaration):
        raise DoesNotFitError
    event = next((_LOAD_EVENTS[name] for name in map(outline.text, owner.bases) if name in _LOAD_EVENTS), None)
    if not event or statement is None or outline.parent(statement) is not constructor.body:
        raise DoesNotFitError
    last = outline.siblings(statement)[-1]
    for node in outline.function_of(statement).own(syntax.Expression):
        if node.span.start >= statement.span.start and (task := blocked_task(outline, node)):
            editor.add_await(node, task)
    *lines, closing = editor.block(editor.lines_of(statement, last))
    editor.rewrite(statement, last, [f"{event} += async (_, _) =>", *lines, f"{closing};"])
    return editor.remedy(f"a constructor cannot await, so await it in the {event} event")


@rewriting
def configure_awaits(editor: Editor, functions: list[Function], thread: str) -> Remedy:
    """In the functions that the blocked thread waits for, and in all that they call."""
    outline, lines = editor.outline, []
    functions = list(dict.fromkeys(functions))
    for function in functions:
        called = filter(None, map(outline.function_called, function.own(syntax.Invocation)))
        functions += [each for each in dict.fromkeys(called) if each not in functions]
        for node in function.own(syntax.Await):
            if outline.is_task(node.operand):
                editor.chain(node.operand, ".ConfigureAwait(false)")
                lines.append(outline.line(node))
    if not lines:
        raise DoesNotFitError
    title = f"if the caller cannot be async, add ConfigureAwait(false) {on_lines(lines)}"
    return editor.remedy(title, f"This ends the hang, but {thread} is still blocked while it waits.", STILL_BLOCKS)


@rewriting
def start_on_the_pool(editor: Editor, line: int, thread: str) -> Remedy:
    """`Task.Run(() => LoadAsync()).Result`: on the pool there is no context to capture."""
    outline = editor.outline
    blocking = blocking_on(outline, line)
    for node in outline.function_of(blocking).own(syntax.Expression) if blocking else ():
        task = blocked_task(outline, node)
        call = task and outline.resolved(task)
        is_new = call and all(span.start != call.span.start for span, _ in editor.edits)
        if is_new and isinstance(call, syntax.Invocation) and not is_static_call(call, "Task", "Run"):
            editor.before(call, "Task.Run(() => ")
            editor.after(call, ".AsTask())" if outline.library_type(call) == "ValueTask" else ")")
    title = "if the caller cannot be async, start the call on the pool with Task.Run"
    return editor.remedy(title, f"This ends the hang, but {thread} is still blocked while it waits.", STILL_BLOCKS)


@rewriting
def use_async_form(editor: Editor, line: int, how: str) -> Remedy:
    """`Thread.Sleep` to `await Task.Delay`, and `Read` to `await ReadAsync`."""
    call, awaiting = _call_named(editor.outline, line, how), Awaiting(editor)
    if how == "SemaphoreSlim.Wait":
        awaiting.make_async(editor.outline.function_of(call))
        return editor.remedy(awaiting.title("await WaitAsync instead"))
    name = "Task.Delay" if how == "Thread.Sleep" else f"{how}Async"
    awaiting.await_call(call)
    editor.replace(call.target, name) if how == "Thread.Sleep" else editor.after(call.target, "Async")
    if token := editor.outline.token_in_scope(call):
        editor.add_argument(call, token)
    caveat = "" if how == "Thread.Sleep" else f"This assumes that {name} exists."
    return editor.remedy(awaiting.title(f"await {name} instead"), caveat)


@rewriting
def move_to_the_pool(editor: Editor, line: int, how: str) -> Remedy:
    call, awaiting = _call_named(editor.outline, line, how), Awaiting(editor)
    if is_blocking(editor.outline, call) or how == "Thread.Sleep":
        raise DoesNotFitError
    if not editor.outline.is_task(call):
        awaiting.await_call(call)
    editor.before(call, "Task.Run(() => ")
    editor.after(call, ")")
    return editor.remedy(awaiting.title(f"move {called_name(call)} to the pool with Task.Run"))


def _call_named(outline: Outline, line: int, path: str) -> syntax.Invocation:
    calls = outline.calls_on(line, path.rpartition(".")[2])
    if not calls:
        raise DoesNotFitError
    return calls[0]

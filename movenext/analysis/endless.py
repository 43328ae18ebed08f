"""Code that is written never to end, and so need not be followed as far as the limit on steps."""

from movenext import syntax
from movenext.analysis.blocking_waits import blocked_task
from movenext.analysis.outline import Function, Outline
from movenext.syntax.naming import called_name, is_static_call, receiver_of, without_configure_await

_WAYS_OUT = ("Cancel", "Exit", "IsBackground", "Timeout", "Interrupt", "checked")
"""Words that a paste would hold if something could end a loop from outside, late in the run."""
_READS = ("ReadAllAsync", "WaitToReadAsync", "GetConsumingEnumerable")
_WRITES = ("WriteAsync", "TryWrite", "Add")
_EXITS = (syntax.Return, syntax.Break, syntax.Goto, syntax.YieldBreak, syntax.YieldReturn)


def never_returns(outline: Outline, function: Function) -> bool:
    """It comes to `while (true)` with no way out, or waits for something that does."""
    if not _never_returns(outline, function, ()) or any(word in outline.source.text for word in _WAYS_OUT):
        return False
    throws = (*outline.all(syntax.Throw), *outline.all(syntax.ThrowExpression))
    loops = [each for each in function.nodes if _has_no_condition(each)]
    return not throws or any(_swallows_everything(outline, loop) for loop in loops)


def _never_returns(outline: Outline, function: Function, callers: tuple[Function, ...]) -> bool:
    if function in callers:
        return True
    if any(isinstance(node, _EXITS) for node in function.nodes):
        return False
    for node in function.nodes:
        is_endless = _has_no_condition(node) or _drains_an_endless_queue(outline, node)
        if (is_endless or isinstance(node, syntax.Invocation | syntax.Await)) and _always_runs(outline, node):
            inner = filter(None, (_function_behind(outline, each) for each in _waited_for(outline, node)))
            if is_endless or any(_never_returns(outline, each, (*callers, function)) for each in inner):
                return True
    return False


def _drains_an_endless_queue(outline: Outline, node: syntax.Node) -> bool:
    """Nothing completes the queue, and an endless loop fills it."""
    source = node.collection if isinstance(node, syntax.ForEach) else None
    if isinstance(node, syntax.While) and isinstance(node.condition, syntax.Await):
        source = node.condition.operand
    if not source or called_name(without_configure_await(source)) not in _READS or "Complete" in outline.source.text:
        return False
    writes = (call for call in outline.all(syntax.Invocation) if called_name(call) in _WRITES)
    loops = (each for call in writes for each in outline.around(call) if _has_no_condition(each))
    return any(not any(isinstance(each, _EXITS) for each in syntax.walk(loop)) for loop in loops)


def _has_no_condition(node: syntax.Node) -> bool:
    if not isinstance(node, syntax.While | syntax.DoWhile | syntax.For):
        return False
    return node.condition is None or (isinstance(node.condition, syntax.Literal) and node.condition.value is True)


def _always_runs(outline: Outline, node: syntax.Node) -> bool:
    plain = (syntax.Block, syntax.ExpressionStatement, syntax.Await, syntax.Using)
    # A loop around the start of a thread only says how many there are.
    loops = (syntax.For,) if called_name(node) == "Start" else ()
    return all(isinstance(each, (*plain, *loops)) for each in outline.around(node))


def _waited_for(outline: Outline, node: syntax.Node) -> list[syntax.Expression]:
    """The calls whose end the function, or the process, waits for at `node`."""
    task = node.operand if isinstance(node, syntax.Await) else blocked_task(outline, node)
    if task:
        node = outline.resolved(without_configure_await(task))
    if not isinstance(node, syntax.Invocation) or (outline.is_task(node) and not task):
        return []
    is_all = is_static_call(node, "Task", "WhenAll", "WaitAll")
    return [outline.resolved(each.value) for each in node.arguments] if is_all else [node]


def _function_behind(outline: Outline, call: syntax.Expression) -> Function | None:
    if not isinstance(call, syntax.Invocation):
        return None
    receiver = receiver_of(call) if called_name(call) == "Start" else None
    thread = receiver and outline.resolved(receiver)
    if isinstance(thread, syntax.ObjectCreation) and called_name(thread) == "Thread" and thread.arguments:
        return outline.functions.get(thread.arguments[0].value)
    if is_static_call(call, "Task", "Run") and call.arguments:
        return outline.functions.get(call.arguments[0].value)
    called = outline.function_called(call)
    is_async_void = called is not None and called.is_async and not outline.returns_task(called)
    return None if is_async_void else called


def _swallows_everything(outline: Outline, loop: syntax.Node) -> bool:
    body = syntax.children(loop)[-1]
    only = body.statements[0] if isinstance(body, syntax.Block) and len(body.statements) == 1 else None
    clauses = only.catches if isinstance(only, syntax.Try) else ()
    takes_all = (
        each for each in clauses if not each.filter and (not each.type or outline.text(each.type) == "Exception")
    )
    return any("throw" not in outline.text(each) for each in takes_all)

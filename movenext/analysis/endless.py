"""Code that is written never to end, and so need not be followed as far as the limit on steps."""

from movenext import syntax
from movenext.analysis.outline import Function, Outline
from movenext.syntax.naming import called_name, is_static_call, receiver_of, without_configure_await

_WAYS_OUT = ("Cancel", "Exit", "IsBackground", "Timeout", "Interrupt", "checked")
"""Words that a paste would hold if something could end a loop from outside, late in the run."""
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
        if not (_has_no_condition(node) or isinstance(node, syntax.Invocation)) or not _always_runs(outline, node):
            continue
        inner = _kept_waiting_by(outline, node) if isinstance(node, syntax.Invocation) else None
        if _has_no_condition(node) or (inner and _never_returns(outline, inner, (*callers, function))):
            return True
    return False


def _has_no_condition(node: syntax.Node) -> bool:
    if not isinstance(node, syntax.While | syntax.DoWhile | syntax.For):
        return False
    return node.condition is None or (isinstance(node.condition, syntax.Literal) and node.condition.value is True)


def _always_runs(outline: Outline, node: syntax.Node) -> bool:
    plain = (syntax.Block, syntax.ExpressionStatement, syntax.Await, syntax.Using)
    # A loop around the start of a thread only says how many there are.
    loops = (syntax.For,) if called_name(node) == "Start" else ()
    return all(isinstance(each, (*plain, *loops)) for each in outline.around(node))


def _kept_waiting_by(outline: Outline, call: syntax.Invocation) -> Function | None:
    """The function whose end the caller, or the process, waits for."""
    if outline.is_task(call) and not isinstance(outline.parent(call), syntax.Await):
        return None
    thread = receiver_of(call) if called_name(call) == "Start" else None
    if isinstance(thread, syntax.ObjectCreation) and called_name(thread) == "Thread" and thread.arguments:
        return outline.functions.get(thread.arguments[0].value)
    if is_static_call(call, "Task", "Run") and call.arguments:
        return outline.functions.get(call.arguments[0].value)
    called = outline.function_called(without_configure_await(call))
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

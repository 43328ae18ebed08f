"""The ways to write a blocking wait for a task."""

from movenext import syntax
from movenext.analysis.outline import Outline
from movenext.syntax.naming import called_name, is_static_call, receiver_of, without_configure_await

AWAITABLE_FORMS = {"WaitAll": "WhenAll", "WaitAny": "WhenAny"}


def blocked_task(outline: Outline, node: syntax.Node) -> syntax.Expression | None:
    """The `t` of `t.Result`, `t.Wait()` or `t.GetAwaiter().GetResult()`."""
    task = None
    if isinstance(node, syntax.MemberAccess) and node.name == "Result":
        task = node.receiver
    elif isinstance(node, syntax.Invocation) and called_name(node) == "Wait" and not node.arguments:
        task = receiver_of(node)
    elif called_name(node) == "GetResult" and called_name(receiver_of(node)) == "GetAwaiter":
        task = receiver_of(receiver_of(node))
    task = task and without_configure_await(task)
    return task if task and outline.is_task(task) else None


def is_blocking(outline: Outline, node: syntax.Node) -> bool:
    return bool(blocked_task(outline, node)) or is_static_call(node, "Task", *AWAITABLE_FORMS)


def blocking_on(outline: Outline, line: int) -> syntax.Expression | None:
    return next((node for node in outline.on_line(line, syntax.Expression) if is_blocking(outline, node)), None)

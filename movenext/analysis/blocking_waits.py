"""The ways to write a blocking wait for a task."""

from movenext import syntax
from movenext.analysis.outline import Outline, Placed
from movenext.syntax.naming import called_name, receiver_of, without_configure_await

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


def blocking_at(outline: Outline, place: Placed) -> syntax.Node | None:
    """The blocking wait at `place`, if an await could replace it."""
    node = outline.at(place.span)
    return (
        node
        if node and (blocked_task(outline, node) or outline.is_call(node, "Task.WaitAll", "Task.WaitAny"))
        else None
    )

"""Assignments that read their target first. Its receiver and indexes are evaluated once."""

from movenext.lowering.factory import Factory
from movenext.lowering.sugar.steps import Steps
from movenext.semantics.expressions import CoalesceAssignment, CompoundAssignment, Increment, Subscription
from movenext.semantics.tree import Expression


def compound_assignment(node: CompoundAssignment) -> Expression:
    """`x += y` is `x = (T)(x + y)`."""
    steps = Steps(node.span)
    target = steps.shared_location(node.target)
    return steps.then(steps.assignment(target, node.combine(target, node.value)))


def increment(node: Increment) -> Expression:
    """`++x` is `x = x + 1`, and `x++` is `old = x; x = old + 1; old`."""
    steps = Steps(node.span)
    target = steps.shared_location(node.target)
    if not node.is_postfix:
        return steps.then(steps.assignment(target, node.step(target)))
    old = steps.copy(target, "old")
    steps.statements.append(steps.assign(target, node.step(old)))
    return steps.then(old)


def coalesce_assignment(node: CoalesceAssignment) -> Expression:
    """`x ??= y` is `x is null ? x = y : x`."""
    steps = Steps(node.span)
    target = steps.shared_location(node.target)
    current = steps.share(target)
    assigned = steps.convert(steps.assignment(target, node.value), node.type)
    return steps.then(steps.conditional(steps.is_null(current), assigned, steps.convert(current, node.type)))


def subscription(node: Subscription) -> Expression:
    """`x.Changed += handler` is `x.add_Changed(handler)`."""
    accessor = node.event.adder if node.operator == "+" else node.event.remover
    return Factory(node.span).invoke(node.receiver, accessor, node.owner, node.handler)

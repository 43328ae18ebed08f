"""Assignments that read their target first. Its receiver and indexes are evaluated once."""

from movenext.lowering.factory import Factory
from movenext.lowering.sugar.steps import Steps
from movenext.semantics import core
from movenext.semantics.expressions import CoalesceAssignment, CompoundAssignment, Increment, Subscription
from movenext.semantics.hierarchy import is_reference_type
from movenext.semantics.tree import Expression, Formula


def compound_assignment(node: CompoundAssignment) -> Expression:
    """`x += y` is `x = (T)(x + y)`."""
    if node.combine.body.type == core.VOID:
        return _in_place(node, node.combine, node.value)
    steps = Steps(node.span)
    target = steps.shared_location(node.target)
    return steps.then(steps.assignment(target, node.combine(target, node.value)))


def increment(node: Increment) -> Expression:
    """`++x` is `x = x + 1`, and `x++` is `old = x; x = old + 1; old`."""
    if node.step.body.type == core.VOID:
        return _in_place(node, node.step)
    steps = Steps(node.span)
    target = steps.shared_location(node.target)
    if not node.is_postfix:
        return steps.then(steps.assignment(target, node.step(target)))
    old = steps.copy(target, "old")
    steps.statements.append(steps.assign(target, node.step(old)))
    return steps.then(old)


def _in_place(node: CompoundAssignment | Increment, operator: Formula, *operands: Expression) -> Expression:
    """An instance operator changes its receiver, which is the result. For a struct that is a copy, then put back."""
    steps = Steps(node.span)
    target = steps.shared_location(node.target)
    changed = steps.copy(target)
    steps.statements.append(steps.do(operator(changed, *operands)))
    return steps.then(changed if is_reference_type(node.type) else steps.assignment(target, changed))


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

"""The operators on null, indexes and ranges."""

from movenext.lowering.sugar.steps import Steps
from movenext.semantics import core
from movenext.semantics.expressions import Coalesce, ConditionalAccess, FromEnd, ImplicitIndexer, RangeExpression
from movenext.semantics.tree import Expression, VariableAccess, replace_variables
from movenext.semantics.types import TypeParameter


def coalesce(node: Coalesce) -> Expression:
    """`x ?? y` is `x is not null ? x : y`."""
    steps = Steps(node.span)
    left = steps.share(node.left)
    return steps.then(steps.conditional(steps.is_not_null(left), steps.apply(node.convert_left, left), node.right))


def conditional_access(node: ConditionalAccess) -> Expression:
    """`x?.M()` is `x is not null ? x.M() : default`."""
    steps = Steps(node.span)
    may_be_struct = isinstance(node.receiver.type, TypeParameter) and type(node.receiver) is not VariableAccess
    receiver = steps.receiver(node.receiver) if may_be_struct else steps.share(node.receiver)
    access = replace_variables(node.access, {node.placeholder: steps.convert(receiver, node.placeholder.type)})
    if node.type != core.VOID:
        access = steps.convert(access, node.type)
    return steps.then(steps.conditional(steps.is_not_null(receiver), access, steps.default(access.type)))


def from_end(node: FromEnd) -> Expression:
    return node.create(node.operand)


def range_expression(node: RangeExpression) -> Expression:
    return node.create(*[bound for bound in (node.start, node.end) if bound])


def implicit_indexer(node: ImplicitIndexer) -> Expression:
    steps = Steps(node.span)
    return steps.then(steps.element(node))

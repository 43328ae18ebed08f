"""Object initializers, `with` and collection expressions."""

from msgspec.structs import replace

from movenext.lowering.sugar.steps import Steps
from movenext.semantics.expressions import (
    ArrayCreation,
    CollectionExpression,
    Initialized,
    PropertyAccess,
    Spread,
    StandIn,
)
from movenext.semantics.statements import ForEach
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import Expression, Statement, replace_variables
from movenext.semantics.types import ArrayType


def initialized(node: Initialized) -> Expression:
    """`new T { A = 1, B = { 2 } }` is `made = new T(); made.A = 1; made.B.Add(2); made`.

    A `with` starts from `x with { }`, the clone, which has no simpler form.
    """
    steps = Steps(node.span)
    subject = replace(node, steps=[]) if node.form == "with" else node.subject
    if node.form != "nested":
        subject = steps.copy(subject, "made")
    elif isinstance(subject, PropertyAccess | StandIn):
        # The member is read again for each step, but its indexes are evaluated once.
        subject = replace(subject, arguments=[steps.argument(argument) for argument in subject.arguments])
    else:
        subject = steps.shared_location(subject)
    for step in node.steps:
        step = replace_variables(step, {node.placeholder: subject})
        steps.statements.append(steps.do(initialized(step) if type(step) is Initialized else step))
    return steps.then(steps.default(node.type) if node.form == "nested" else subject)


def collection_expression(node: CollectionExpression) -> Expression:
    """`[a, .. b]` is `items = new(); items.Add(a); foreach (var item in b) items.Add(item); items`."""
    steps = Steps(node.span)
    listed = [element for element in node.elements if isinstance(element, Expression)]
    if isinstance(node.type, ArrayType) and len(listed) == len(node.elements):
        return ArrayCreation(node.span, node.type, [steps.literal(len(listed))], listed)
    items = steps.copy(node.create, "items")
    for element in node.elements:
        if isinstance(element, Spread):
            steps.statements.append(_add_each(node, items, element))
        else:
            steps.statements.append(steps.do(node.add(items, element)))
    return steps.then(node.finish(items))


def _add_each(node: CollectionExpression, items: Expression, spread: Spread) -> Statement:
    steps = Steps(spread.span)
    current = Variable("current", spread.enumeration.current.body.type, "placeholder")
    item = steps.temporary("item", current.type)
    add = steps.do(node.add(items, steps.apply(spread.convert, item)))
    take = steps.declare(item, current)
    return ForEach(
        spread.span, spread.collection, spread.enumeration, (item,), current, take, add, Label("added"), Label("next")
    )

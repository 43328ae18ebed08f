"""Object and collection initializers."""

from typing import Literal

from movenext import syntax
from movenext.binding.dispatch import bind_expression
from movenext.binding.expressions.arguments import bind_arguments
from movenext.binding.expressions.assignable import as_target
from movenext.binding.expressions.assignments import assign
from movenext.binding.expressions.calls import invoke
from movenext.binding.expressions.indexing import element_of
from movenext.binding.expressions.members import Meaning, NameQuery, as_value, member_of_value
from movenext.binding.expressions.method_groups import MethodGroup, methods_of
from movenext.binding.rules.candidates import Given
from movenext.binding.scopes import Scope
from movenext.semantics import core
from movenext.semantics.expressions import Initialized
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.source.text import Span


def initialize(
    span: Span, subject: Expression, form: Literal["new", "with", "nested"], node: syntax.Initializer, scope: Scope
) -> Expression:
    placeholder = Variable("created", subject.type, "placeholder")
    steps = [_step(item, VariableAccess(item.span, subject.type, placeholder), scope) for item in node.items]
    return Initialized(span, subject.type, subject, form, placeholder, steps)


def _step(item: syntax.Expression, subject: Expression, scope: Scope) -> Expression:
    member = (
        _member(item.target, subject, scope) if isinstance(item, syntax.Assignment) and item.operator == "=" else None
    )
    if member is None or not isinstance(item, syntax.Assignment):
        values = item.items if isinstance(item, syntax.Initializer) else (item,)
        return add_to(item, subject, [bind_expression(value, scope) for value in values], scope)
    if isinstance(item.value, syntax.Initializer):
        return initialize(item.span, as_value(member, item.target, scope), "nested", item.value, scope)
    return assign(item.span, as_target(member, item.target, scope), bind_expression(item.value, scope))


def _member(node: syntax.Expression, subject: Expression, scope: Scope) -> Meaning | None:
    if isinstance(node, syntax.ImplicitElementAccess):
        return element_of(node.span, subject, bind_arguments(node.arguments, scope), scope)
    return member_of_value(NameQuery(node, node.name), subject, scope) if isinstance(node, syntax.Name) else None


def add_to(node: syntax.Node, collection: Expression, values: list[Expression], scope: Scope) -> Expression:
    group = MethodGroup(node.span, core.UNTYPED, scope, "Add", methods_of(collection.type, "Add"), collection)
    return invoke(node, group, [*map(Given, values)], scope)

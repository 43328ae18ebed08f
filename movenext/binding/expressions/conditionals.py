"""Expressions that choose: `?:`, `?.` and `switch`."""

from collections.abc import Callable
from typing import ClassVar, Literal

from movenext import syntax
from movenext.binding.dispatch import bind_expression, bind_value, binds
from movenext.binding.expressions.operators import bind_condition
from movenext.binding.expressions.patterns import bind_pattern
from movenext.binding.rules.conversions import best_common_type, convert, converts, with_natural_type
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.pending import Pending
from movenext.binding.rules.standard import mentions_stand_in
from movenext.binding.scopes import Scope
from movenext.semantics import core
from movenext.semantics.expressions import Conditional, ConditionalAccess, SwitchArm, SwitchExpression
from movenext.semantics.hierarchy import is_nullable, is_value_type, without_nullable
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import Type
from movenext.source.text import Span

_Build = Callable[[Type, list[Expression]], Expression]


class _Branches(Pending):
    """Branches with no type in common, each of which converts to the target by itself."""

    shape: ClassVar[Literal["branches"]] = "branches"
    branches: list[Expression]
    build: _Build

    def fits(self, target: Type) -> bool:
        return target != core.VOID and all(converts(branch, target) for branch in self.branches)

    def bind(self, target: Type) -> Expression:
        return self.build(target, [convert(branch, target) for branch in self.branches])

    def natural(self) -> Expression | None:
        type = best_common_type(self.branches)
        if type is None:
            # In `flag ? 1 : unsigned` neither type converts to the other, but the constant does.
            type = next(
                (each.type for each in self.branches if each.type != core.UNTYPED and self.fits(each.type)), None
            )
        if type is None and any(mentions_stand_in(branch.type) or is_guessed(branch) for branch in self.branches):
            type = core.UNKNOWN
        return self.bind(type) if type else None

    def parts(self) -> list[Expression]:
        return self.branches


def _choose_between(span: Span, branches: list[Expression], build: _Build) -> Expression:
    pending = _Branches(span, core.UNTYPED, branches, build)
    is_typed = any(branch.type != core.UNTYPED and not is_guessed(branch) for branch in branches)
    type = best_common_type(branches) if is_typed or core.UNTYPED not in [branch.type for branch in branches] else None
    return pending.bind(type) if type else pending


@binds(syntax.Conditional)
def _bind_conditional(node: syntax.Conditional, scope: Scope) -> Expression:
    condition = bind_condition(node.condition, scope)
    branches = [bind_expression(node.when_true, scope), bind_expression(node.when_false, scope)]
    return _choose_between(node.span, branches, lambda type, values: Conditional(node.span, type, condition, *values))


@binds(syntax.SwitchExpression)
def _bind_switch_expression(node: syntax.SwitchExpression, scope: Scope) -> Expression:
    subject = bind_value(node.operand, scope)
    tests, branches = [], []
    for arm in node.arms:
        inner = scope.nested()
        pattern = bind_pattern(arm.pattern, subject.type, inner)
        tests.append((arm.span, inner.locals, pattern, bind_condition(arm.guard, inner) if arm.guard else None))
        branches.append(bind_expression(arm.value, inner))

    def build(type: Type, values: list[Expression]) -> Expression:
        arms = [
            SwitchArm(span, tuple(locals), pattern, guard, value)
            for (span, locals, pattern, guard), value in zip(tests, values, strict=True)
        ]
        return SwitchExpression(node.span, type, subject, arms)

    return _choose_between(node.span, branches, build)


@binds(syntax.ConditionalAccess)
def _bind_conditional_access(node: syntax.ConditionalAccess, scope: Scope) -> Expression:
    receiver = bind_value(node.receiver, scope)
    # Stand-ins are named after the path that leads to them, so the placeholder takes the receiver's name.
    name = node.receiver.name if isinstance(node.receiver, syntax.Name | syntax.MemberAccess) else "value"
    placeholder = Variable(name, without_nullable(receiver.type), "placeholder")
    inner = scope.but(conditional_receiver=VariableAccess(receiver.span, placeholder.type, placeholder))
    access = with_natural_type(bind_expression(node.when_not_null, inner))
    needs_wrapping = access.type != core.VOID and is_value_type(access.type) and not is_nullable(access.type)
    type = core.NULLABLE.of(access.type) if needs_wrapping else access.type
    return ConditionalAccess(node.span, type, receiver, placeholder, access)


@binds(syntax.ConditionalReceiver)
def _bind_conditional_receiver(node: syntax.ConditionalReceiver, scope: Scope) -> Expression:
    assert scope.conditional_receiver
    return scope.conditional_receiver

"""Simple and compound assignment, and subscribing to events."""

from msgspec.structs import replace

from movenext import syntax
from movenext.binding.dispatch import bind_as, bind_expression, bind_value, binds
from movenext.binding.expressions.arguments import is_discard
from movenext.binding.expressions.assignable import as_target
from movenext.binding.expressions.members import EventName, extension_accessor
from movenext.binding.expressions.method_groups import call_in_place
from movenext.binding.expressions.names import bind_meaning
from movenext.binding.expressions.operators import apply_binary
from movenext.binding.expressions.tuples import deconstruct_into
from movenext.binding.operator_names import operator_name
from movenext.binding.rules.candidates import Given
from movenext.binding.rules.conversions import cast, convert, converts, with_natural_type
from movenext.binding.rules.formulas import formula_of
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.pending import Pending, PendingFunction
from movenext.binding.scopes import Scope
from movenext.binding.standins.callbacks import typed
from movenext.semantics import core
from movenext.semantics.expressions import (
    Assignment,
    Binary,
    Call,
    CoalesceAssignment,
    CompoundAssignment,
    Conversion,
    Default,
    Discard,
    Subscription,
    This,
)
from movenext.semantics.hierarchy import invoke_method, without_nullable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import StandInType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


@binds(syntax.Assignment)
def _bind_assignment(node: syntax.Assignment, scope: Scope) -> Expression:
    span, operator = node.span, node.operator[:-1]
    if not operator and isinstance(node.target, syntax.Tuple | syntax.DeclarationExpression):
        return deconstruct_into(span, node.target, bind_expression(node.value, scope), scope)
    if not operator and is_discard(node.target, scope):
        value = bind_value(node.value, scope)
        if value.type == core.VOID:
            raise SpanError(value.span, "this has no result, so there is nothing to discard", "CS8209")
        return Assignment(span, value.type, Discard(node.target.span, value.type), value)
    meaning = bind_meaning(node.target, scope)
    if isinstance(meaning, EventName) and operator in ("+", "-"):
        handler = bind_as(node.value, meaning.type, scope)
        return Subscription(span, core.VOID, meaning.receiver, meaning.event, meaning.owner, operator, handler)
    if isinstance(meaning, Call) and meaning.method.kind == "accessor":
        can_be_reread = all(isinstance(argument.value, VariableAccess | This) for argument in meaning.arguments)
        if not operator or (can_be_reread and operator != "??"):
            return _set_extension_property(node, meaning, scope)
    target, value = as_target(meaning, node.target, scope), bind_expression(node.value, scope)
    if not operator:
        return assign(span, target, value)
    if operator == "??":
        present = without_nullable(target.type)
        type = present if converts(value, present) else target.type
        return CoalesceAssignment(span, type, target, convert(value, type))
    return _compound(span, operator, target, value, scope)


def assign(span: Span, target: Expression, value: Expression) -> Expression:
    if is_guessed(target) and not isinstance(value, Pending) and not converts(value, target.type):
        value = Conversion(value.span, target.type, with_natural_type(value), "stand-in")
    return Assignment(span, target.type, target, convert(value, target.type))


def _compound(span: Span, operator: str, target: Expression, value: Expression, scope: Scope) -> Expression:
    is_handler = isinstance(value, PendingFunction) or invoke_method(value.type)
    if isinstance(target.type, StandInType) and is_handler:
        return scope.compilation.stand_ins.operate(span, f"{operator}=", target, value)
    if in_place := call_in_place(span, target, operator_name(f"{operator}=", 1), [Given(value)], scope):
        return _in_place(operator, target, in_place, scope)
    # The real value chooses the operator, since a constant converts where a variable of its type does not.
    chosen = apply_binary(span, operator, Default(span, target.type), value, scope)
    value = chosen.right if isinstance(chosen, Binary) else typed(value)

    def combine(current: Expression, operand: Expression) -> Expression:
        if isinstance(chosen, Binary):
            result: Expression = replace(chosen, left=convert(current, chosen.left.type), right=operand)
        else:
            result = apply_binary(span, operator, current, operand, scope)
        return _as_result(span, result, target.type, scope)

    formula = formula_of(span, combine, target.type, value.type, are_guessed=is_guessed(target) or is_guessed(value))
    return CompoundAssignment(span, target.type, operator, target, value, formula, scope.overflow)


def _in_place(operator: str, target: Expression, call: Call, scope: Scope) -> Expression:
    (argument,) = call.arguments

    def change(current: Expression, operand: Expression) -> Expression:
        return replace(call, receiver=current, arguments=[replace(argument, value=operand)])

    formula = formula_of(call.span, change, target.type, argument.value.type)
    return CompoundAssignment(call.span, target.type, operator, target, argument.value, formula, scope.overflow)


def _as_result(span: Span, result: Expression, type: Type, scope: Scope) -> Expression:
    return convert(result, type) if converts(result, type) else cast(result, type, span, scope.overflow)


def _set_extension_property(node: syntax.Assignment, getter: Call, scope: Scope) -> Expression:
    name = getter.method.name.removeprefix("get_")
    is_static = not getter.arguments
    members = scope.compilation.extension_members[getter.method.name]
    extended = next(member.probe.parameters[0].type for member in members if member.method is getter.method)
    receiver = Default(node.span, extended) if is_static else getter.arguments[0].value
    value = bind_expression(node.value, scope)
    if operator := node.operator[:-1]:
        value = _as_result(node.span, apply_binary(node.span, operator, getter, value, scope), getter.type, scope)
    if setter := extension_accessor(node.span, f"set_{name}", receiver, is_static, scope, value):
        return setter
    raise SpanError(node.target.span, f"{name} has no setter", "CS0200")

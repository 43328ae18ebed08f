"""Unary and binary operators, and conditions."""

from msgspec.structs import replace

from movenext import syntax
from movenext.binding.dispatch import bind_expression, bind_value, binds
from movenext.binding.expressions.assignable import bind_target
from movenext.binding.expressions.indexing import from_end
from movenext.binding.expressions.method_groups import call_in_place
from movenext.binding.operator_names import operator_name
from movenext.binding.rules.conversions import convert, converts, converts_type, is_null, with_natural_type
from movenext.binding.rules.formulas import formula_of
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.members import has_unknown_ancestor
from movenext.binding.rules.operators import bind_binary, bind_unary
from movenext.binding.rules.overloads import Given, resolve
from movenext.binding.rules.pending import Pending
from movenext.binding.scopes import Scope
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import (
    Binary,
    Call,
    Coalesce,
    Conditional,
    Increment,
    Opaque,
    SwitchArm,
    SwitchExpression,
    TupleComparison,
)
from movenext.semantics.hierarchy import is_nullable, is_subtype, is_value_type, without_nullable
from movenext.semantics.patterns import VarPattern
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import NamedType, PointerType, StandInType, TupleType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span

_EQUALITY = ("==", "!=")
_PREDEFINED = frozenset(core.KEYWORD_TYPES.values())


def bind_condition(node: syntax.Expression, scope: Scope) -> Expression:
    condition = bind_expression(node, scope)
    if condition.type == core.BOOL or converts(condition, core.BOOL):
        return convert(condition, core.BOOL)
    return bind_unary(node.span, "true", condition, None) or convert(condition, core.BOOL)


@binds(syntax.Binary)
def _bind_binary(node: syntax.Binary, scope: Scope) -> Expression:
    left, right = bind_expression(node.left, scope), bind_expression(node.right, scope)
    if node.operator == "??":
        return _coalesce(node.span, with_natural_type(left) if isinstance(left, Pending) else left, right)
    return apply_binary(node.span, node.operator, left, right, scope)


def apply_binary(span: Span, operator: str, left: Expression, right: Expression, scope: Scope) -> Expression:
    types = (left.type, right.type)
    if type(left.type) is StandInType or type(right.type) is StandInType:
        is_concatenation = operator == "+" and core.STRING in types
        if not (
            is_concatenation
            or operator in ("&&", "||")
            or (operator in _EQUALITY and (is_null(left) or is_null(right)))
        ):
            return scope.compilation.stand_ins.operate(span, operator, left, right)
    elif operator in _EQUALITY and (comparison := _compare_tuples(span, operator, left, right, scope)):
        return comparison
    return bind_binary(span, operator, left, right, scope.overflow) or _without_operator(
        span, operator, scope, left, right
    )


def apply_unary(span: Span, operator: str, operand: Expression, scope: Scope) -> Expression:
    if isinstance(operand.type, StandInType):
        return scope.compilation.stand_ins.operate(span, operator, operand)
    return bind_unary(span, operator, operand, scope.overflow) or _without_operator(span, operator, scope, operand)


def _without_operator(span: Span, operator: str, scope: Scope, *operands: Expression) -> Expression:
    """The result, or the error, where no predefined or user-defined operator applies."""
    if operator not in ("&&", "||"):
        members = scope.compilation.extension_members.get(operator_name(operator, len(operands)), ())
        choice = resolve([(each.method, each.method.container.type) for each in members], [*map(Given, operands)])
        if choice and isinstance(choice.member, Method):
            return Call(
                span, choice.type, None, choice.member, choice.owner, choice.arguments(span), choice.type_arguments
            )
    elif (
        len(operands) == 2
        and isinstance(eager := bind_binary(span, operator[0], operands[0], operands[1], None), Binary)
        and eager.method
    ):
        return _short_circuit(operator, eager)
    types = [without_nullable(operand.type) for operand in operands]
    if pointer := next((type for type in types if isinstance(type, PointerType)), None):
        is_arithmetic = operator in ("+", "-", "++", "--")
        return Opaque(
            span, pointer if is_arithmetic else core.BOOL, "pointer arithmetic", [*map(with_natural_type, operands)]
        )
    if any(map(_may_have_unknown_operators, types)) or any(map(is_guessed, operands)):
        return scope.compilation.stand_ins.operate(span, operator, *operands)
    listed = " and ".join("null" if is_null(each) else display(each.type) for each in operands)
    is_task = any(is_subtype(type, core.TASK) for type in types)
    hint = "; a task has to be awaited for its result" if is_task else ""
    raise SpanError(span, f"{operator} cannot be applied to {listed}{hint}", "CS0019" if operands[1:] else "CS0023")


def _short_circuit(operator: str, eager: Binary) -> Expression:
    """With user-defined operators, `x || y` is `x switch { var left => left ? left : left | y }`."""
    span, type = eager.span, eager.type
    variable = Variable("left", eager.left.type, "temporary")
    left = VariableAccess(span, variable.type, variable)
    is_decided = bind_unary(span, "true" if operator == "||" else "false", left, None)
    if is_decided is None:
        raise SpanError(span, f"{operator} needs {display(type)} to declare the operators true and false", "CS0218")
    value = Conditional(span, type, is_decided, convert(left, type), replace(eager, left=left))
    arm = SwitchArm(span, (variable,), VarPattern(span, replace(left, declares=True)), None, value)
    return SwitchExpression(span, type, eager.left, [arm])


def _may_have_unknown_operators(type: Type) -> bool:
    is_library_struct = (
        isinstance(type, NamedType) and type.definition.origin == "library" and type.definition.kind == "struct"
    )
    return (is_library_struct and type not in _PREDEFINED) or has_unknown_ancestor(type)


def _compare_tuples(span: Span, operator: str, left: Expression, right: Expression, scope: Scope) -> Expression | None:
    if isinstance(left, Pending) and isinstance(right.type, TupleType) and left.fits(right.type):
        left = left.bind(right.type)
    if isinstance(right, Pending) and isinstance(left.type, TupleType) and right.fits(left.type):
        right = right.bind(left.type)
    one, other = without_nullable(left.type), without_nullable(right.type)
    if not (isinstance(one, TupleType) and isinstance(other, TupleType) and len(one.elements) == len(other.elements)):
        return None
    comparisons = tuple(
        formula_of(span, lambda a, b: apply_binary(span, operator, a, b, scope), *types)
        for types in zip(one.elements, other.elements, strict=True)
    )
    return TupleComparison(span, core.BOOL, operator, left, right, comparisons)


def _coalesce(span: Span, left: Expression, right: Expression) -> Expression:
    if is_null(left):
        return with_natural_type(right)
    if is_value_type(left.type) and not is_nullable(left.type) and is_guessed(left):
        left = convert(left, core.NULLABLE.of(left.type))
    if is_value_type(left.type) and not is_nullable(left.type):
        raise SpanError(span, f"?? cannot be applied to {display(left.type)}, which is never null", "CS0019")
    present = without_nullable(left.type)
    if left.type == core.UNKNOWN and right.type != core.UNTYPED:
        type = right.type
    else:
        type = next((each for each in (present, left.type) if converts(right, each)), right.type)
    if type == core.UNTYPED:
        type = with_natural_type(right).type
    if is_guessed(right) and not converts_type(present, type):
        type = present
    convert_left = formula_of(span, lambda value: convert(value, type), present, are_guessed=is_guessed(left))
    return Coalesce(span, type, left, convert(right, type), convert_left)


@binds(syntax.Unary)
def _bind_unary(node: syntax.Unary, scope: Scope) -> Expression:
    span, operator = node.span, node.operator
    if operator in ("++", "--"):
        return _increment(node, scope)
    operand = bind_value(node.operand, scope)
    if operator == "^":
        return from_end(span, operand, scope)
    if operator == "&":
        return Opaque(span, PointerType(operand.type), "taking an address", [operand])
    if operator == "*":
        type = operand.type.element if isinstance(operand.type, PointerType) else core.UNKNOWN
        return Opaque(span, type, "following a pointer", [operand])
    return apply_unary(span, operator, operand, scope)


@binds(syntax.Postfix)
def _bind_postfix(node: syntax.Postfix, scope: Scope) -> Expression:
    return bind_expression(node.operand, scope) if node.operator == "!" else _increment(node, scope)


def _increment(node: syntax.Unary | syntax.Postfix, scope: Scope) -> Expression:
    span, target = node.span, bind_target(node.operand, scope)
    is_postfix = isinstance(node, syntax.Postfix)
    in_place = call_in_place(span, target, operator_name(node.operator, 0), [], scope)
    if in_place and is_postfix:
        return in_place  # It keeps no old value.

    def step(old: Expression) -> Expression:
        if in_place:
            return replace(in_place, receiver=old)
        return convert(apply_unary(span, node.operator, old, scope), target.type)

    return Increment(
        span, target.type, node.operator, target, is_postfix, formula_of(span, step, target.type), scope.overflow
    )

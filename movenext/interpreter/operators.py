"""Unary, binary and conditional operators: the built-in ones, the user's, and their lifted forms."""

import operator
from collections.abc import Callable

from movenext.interpreter.calls import static_function
from movenext.interpreter.compiler import Compiler, Place, compiles, locates
from movenext.interpreter.creation import concatenate
from movenext.interpreter.emitter import INFIX, Code
from movenext.interpreter.integers import integer_operation
from movenext.interpreter.routines import Function
from movenext.interpreter.unknowns import condition, short_circuit
from movenext.semantics import core
from movenext.semantics.expressions import Argument, Binary, Call, Conditional, Literal, Ref, Unary
from movenext.semantics.hierarchy import is_nullable, kind_of, without_nullable
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression
from movenext.semantics.types import StandInType, Type
from movenext.values import arithmetic, delegates
from movenext.values.arithmetic import COMPARISONS
from movenext.values.defaults import is_primitive
from movenext.values.equality import is_same_object
from movenext.values.objects import Reference, Value
from movenext.values.text import to_text


@compiles(Conditional)
def _conditional(compiler: Compiler, node: Conditional) -> Code:
    return _choose(compiler, node, compiler.expression if isinstance(node.when_true, Ref) else compiler.value)


@locates(Conditional)
def _locate_conditional(compiler: Compiler, node: Conditional) -> Place | None:
    if not isinstance(node.when_true, Ref):
        return None
    return Place(compiler.python.hold(_choose(compiler, node, compiler.reference)))


def _choose(compiler: Compiler, node: Conditional, branch: Callable[[Expression], Code]) -> Code:
    test = condition(compiler, node.condition)
    return compiler.python.choose(test, lambda: branch(node.when_true), lambda: branch(node.when_false))


def _declared(compiler: Compiler, method: Method, owner: Type | None) -> Function:
    function = static_function(compiler, method, owner or method.container.type)
    if not any(parameter.ref_kind for parameter in method.parameters):
        return function
    return lambda *operands: function(
        *[Reference([value], 0) if p.ref_kind else value for p, value in zip(method.parameters, operands, strict=True)]
    )


def _is_lifted(method: Method | None, *operands: Expression) -> bool:
    if method is None:
        return any(is_nullable(operand.type) for operand in operands)
    pairs = zip(operands, method.parameters, strict=True)
    return any(is_nullable(operand.type) and not is_nullable(parameter.type) for operand, parameter in pairs)


@compiles(Unary)
def _unary(compiler: Compiler, node: Unary) -> Code:
    operand = compiler.value(node.operand)
    if node.operator == "!" and node.operand.type == core.BOOL:
        return f"(not {operand})"
    if node.method:
        compute = _declared(compiler, node.method, node.owner)
    else:
        compute = arithmetic.unary(node.operator, without_nullable(node.type), node.overflow == "checked")
    if _is_lifted(node.method, node.operand):
        return compiler.call(node, lambda value: None if value is None else compute(value), operand)
    return compiler.call(node, compute, operand)


@compiles(Binary)
def _binary(compiler: Compiler, node: Binary) -> Code:
    if node.operator in ("&&", "||"):
        return short_circuit(compiler, node, lambda: compiler.value(node.right))
    if code := integer_operation(compiler, node):
        return code
    is_lifted = _is_lifted(node.method, node.left, node.right)
    if node.method and node.method.parameters[0].ref_kind and not is_lifted:
        # An `in` parameter sees what evaluating the other operand does to it.
        passed = [Argument(node.span, operand, index) for index, operand in enumerate((node.left, node.right))]
        owner = node.owner or node.method.container.type
        return compiler.expression(Call(node.span, node.type, None, node.method, owner, passed))
    left, right = compiler.python.in_order(map(compiler.value, (node.left, node.right)))
    compute = _declared(compiler, node.method, node.owner) if node.method else _built_in(node)
    if is_lifted:
        compute = _lifted(node, compute)
    return f"({left} {INFIX[compute]} {right})" if compute in INFIX else compiler.call(node, compute, left, right)


def _built_in(node: Binary) -> Function:
    symbol, type = node.operator, without_nullable(node.type)
    operand_types = [without_nullable(operand.type) for operand in (node.left, node.right)]
    if type == core.STRING:
        return _concatenate
    if kind_of(type) == "delegate" or type == core.DELEGATE or isinstance(type, StandInType):
        return delegates.combine if symbol == "+" else delegates.remove
    if symbol not in ("==", "!=") or all(is_primitive(t) or t == core.STRING for t in operand_types):
        return arithmetic.binary(symbol, type, node.overflow == "checked")
    has_null = any(isinstance(operand, Literal) for operand in (node.left, node.right))
    if not has_null and all(kind_of(t) == "delegate" or t == core.DELEGATE for t in operand_types):
        return delegates.are_equal if symbol == "==" else lambda left, right: not delegates.are_equal(left, right)
    if not has_null and operand_types == [core.OBJECT, core.OBJECT]:
        return is_same_object if symbol == "==" else lambda left, right: not is_same_object(left, right)
    return operator.is_ if symbol == "==" else operator.is_not


def _concatenate(left: Value, right: Value) -> str:
    return concatenate([to_text(left), to_text(right)])


def _lifted(node: Binary, compute: Function) -> Function:
    symbol = node.operator
    if node.type == core.STRING and node.method is None:
        return compute
    with_null: Callable[[Value, Value], Value]
    if symbol in ("==", "!="):
        with_null = operator.is_ if symbol == "==" else operator.is_not
    elif symbol in ("&", "|") and without_nullable(node.type) == core.BOOL:
        decisive = symbol == "|"
        with_null = lambda left, right: decisive if decisive in (left, right) else None  # noqa: E731
    else:
        with_null = lambda left, right: False if symbol in COMPARISONS else None  # noqa: E731
    return lambda left, right: with_null(left, right) if left is None or right is None else compute(left, right)

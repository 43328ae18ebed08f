"""Unary, binary and conditional operators: the built-in ones, the user's, and their lifted forms."""

import operator
from collections.abc import Callable

from movenext.interpreter.calls import direct_call, static_function
from movenext.interpreter.compiler import Code, Compiler, Function, Locator, compiles, locates
from movenext.interpreter.creation import concatenate
from movenext.interpreter.integers import integer_operation
from movenext.interpreter.unknowns import condition
from movenext.semantics import core
from movenext.semantics.expressions import Argument, Binary, Call, Conditional, Literal, Ref, Unary
from movenext.semantics.hierarchy import is_nullable, kind_of, without_nullable
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression
from movenext.semantics.types import Type
from movenext.values import arithmetic, delegates
from movenext.values.arithmetic import COMPARISONS
from movenext.values.defaults import is_primitive
from movenext.values.equality import is_same_object
from movenext.values.objects import Reference, Value
from movenext.values.text import to_text


@compiles(Conditional)
def _conditional(compiler: Compiler, node: Conditional) -> Code:
    branch = compiler.expression if isinstance(node.when_true, Ref) else compiler.value
    return _choose(condition(compiler, node.condition), branch(node.when_true), branch(node.when_false))


@locates(Conditional)
def _locate_conditional(compiler: Compiler, node: Conditional) -> Locator | None:
    if not isinstance(node.when_true, Ref):
        return None
    return _choose(condition(compiler, node.condition), *map(compiler.locate, (node.when_true, node.when_false)))


def _choose(test: Code, when_true: Code, when_false: Code) -> Code:
    return lambda frame: when_true(frame) if test(frame) else when_false(frame)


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
        return lambda frame: not operand(frame)
    if node.method:
        compute = _declared(compiler, node.method, node.owner)
    else:
        compute = arithmetic.unary(node.operator, without_nullable(node.type), node.overflow == "checked")
    if _is_lifted(node.method, node.operand):
        return direct_call(lambda value: None if value is None else compute(value), [operand], compiler.site(node))
    return direct_call(compute, [operand], compiler.site(node))


@compiles(Binary)
def _binary(compiler: Compiler, node: Binary) -> Code:
    if node.operator in ("&&", "||"):
        first, second = compiler.value(node.left), compiler.value(node.right)
        if node.operator == "&&":
            return lambda frame: first(frame) and second(frame)
        return lambda frame: first(frame) or second(frame)
    if code := integer_operation(compiler, node):
        return code
    is_lifted = _is_lifted(node.method, node.left, node.right)
    if node.method and node.method.parameters[0].ref_kind and not is_lifted:
        # An `in` parameter sees what evaluating the other operand does to it.
        passed = [Argument(node.span, operand, index) for index, operand in enumerate((node.left, node.right))]
        owner = node.owner or node.method.container.type
        return compiler.expression(Call(node.span, node.type, None, node.method, owner, passed))
    left, right = compiler.value(node.left), compiler.value(node.right)
    compute = _declared(compiler, node.method, node.owner) if node.method else _built_in(node)
    if is_lifted:
        compute = _lifted(node, compute)
    return direct_call(compute, [left, right], compiler.site(node))


def _built_in(node: Binary) -> Function:
    symbol, type = node.operator, without_nullable(node.type)
    operand_types = [without_nullable(operand.type) for operand in (node.left, node.right)]
    if type == core.STRING:
        return _concatenate
    if kind_of(type) == "delegate" or type == core.DELEGATE:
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

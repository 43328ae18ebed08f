"""The operations that loops spend their time in, each as one closure. `values.arithmetic` defines what they mean."""

import operator

from movenext.interpreter.compiler import Code, Compiler
from movenext.interpreter.places import local_slot
from movenext.semantics import core
from movenext.semantics.expressions import Binary, Conversion, Literal
from movenext.semantics.tree import Expression
from movenext.values import arithmetic
from movenext.values.numbers import Long
from movenext.values.objects import Value
from movenext.values.strand import Frame

_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul, **arithmetic.BITWISE}
_DIVISIONS = {"/": operator.floordiv, "%": operator.mod}
_INTEGERS = (core.INT, core.LONG)


def integer_operation(compiler: Compiler, node: Binary) -> Code | None:
    """None unless both operands are `int` or `long`, and the operation is one that cannot throw."""
    if node.method or node.left.type not in _INTEGERS or node.right.type != node.left.type:
        return None
    left, right = _unwidened(node.left), _unwidened(node.right)
    if node.operator in arithmetic.COMPARISONS:
        return _apply(compiler, arithmetic.COMPARISONS[node.operator], left, right)
    if node.operator in _RING and node.type in _INTEGERS and node.overflow != "checked":
        wrapping = _wrapping_int if node.type == core.INT else _wrapping_long
        return wrapping(compiler, _RING[node.operator], left, right)
    if node.operator in _DIVISIONS and node.type == core.INT and isinstance(right, Literal) and right.value > 0:
        dividend, divide, divisor = compiler.expression(left), _DIVISIONS[node.operator], right.value
        return lambda frame: divide(n, divisor) if (n := dividend(frame)) >= 0 else -divide(-n, divisor)
    return None


def _unwidened(node: Expression) -> Expression:
    """Python computes with an `int` just as it does with a `long`."""
    if isinstance(node, Conversion) and node.kind == "numeric" and node.operand.type == core.INT:
        return node.operand
    return node


def _apply(compiler: Compiler, compute: arithmetic.BinaryOperator, left: Expression, right: Expression) -> Code:
    slot, first, second = local_slot(compiler, left), compiler.expression(left), compiler.expression(right)
    if not isinstance(right, Literal):
        return lambda frame: compute(first(frame), second(frame))
    number = right.value
    if slot is None:
        return lambda frame: compute(first(frame), number)
    return lambda frame: compute(frame[slot], number)


def _wrapping_int(compiler: Compiler, compute: arithmetic.BinaryOperator, left: Expression, right: Expression) -> Code:
    slot, first, second = local_slot(compiler, left), compiler.expression(left), compiler.expression(right)
    number, wrap = right.value if isinstance(right, Literal) else None, arithmetic.converter(core.INT)

    # CPython compares fastest with bounds that fit in 30 bits. `wrap` is right for any other result too.
    def local_and_constant(frame: Frame) -> Value:
        result = compute(frame[index], number)
        return result if -0x3FFF_FFFF < result < 0x3FFF_FFFF else wrap(result)

    def local_and_any(frame: Frame) -> Value:
        result = compute(frame[index], second(frame))
        return result if -0x3FFF_FFFF < result < 0x3FFF_FFFF else wrap(result)

    def any_and_any(frame: Frame) -> Value:
        result = compute(first(frame), second(frame))
        return result if -0x3FFF_FFFF < result < 0x3FFF_FFFF else wrap(result)

    if slot is None:
        return any_and_any
    index = slot
    return local_and_any if number is None else local_and_constant


def _wrapping_long(compiler: Compiler, compute: arithmetic.BinaryOperator, left: Expression, right: Expression) -> Code:
    first, second, wrap = compiler.expression(left), compiler.expression(right), arithmetic.converter(core.LONG)

    def run(frame: Frame) -> Value:
        result = compute(first(frame), second(frame))
        return Long(result) if -(2**63) <= result < 2**63 else wrap(result)

    return run

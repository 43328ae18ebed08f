"""The operations that loops spend their time in, each as one closure. `values.arithmetic` defines what they mean."""

import operator

from movenext.interpreter.compiler import Code, Compiler
from movenext.interpreter.places import local_slot
from movenext.semantics import core
from movenext.semantics.expressions import Binary, Literal
from movenext.values import arithmetic
from movenext.values.objects import Value
from movenext.values.strand import Frame

_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul, **arithmetic.BITWISE}


def integer_operation(compiler: Compiler, node: Binary) -> Code | None:
    """None unless both operands are `int`, and the operator is one that cannot throw."""
    if node.method or node.left.type != core.INT or node.right.type != core.INT:
        return None
    if node.operator in arithmetic.COMPARISONS:
        return _comparison(compiler, node)
    if node.operator in _RING and node.type == core.INT and node.overflow != "checked":
        return _wrapping(compiler, node)
    return None


def _comparison(compiler: Compiler, node: Binary) -> Code:
    compare, slot = arithmetic.COMPARISONS[node.operator], local_slot(compiler, node.left)
    left, right = compiler.expression(node.left), compiler.expression(node.right)
    if not isinstance(node.right, Literal):
        return lambda frame: compare(left(frame), right(frame))
    number = node.right.value
    if slot is None:
        return lambda frame: compare(left(frame), number)
    return lambda frame: compare(frame[slot], number)


def _wrapping(compiler: Compiler, node: Binary) -> Code:
    compute, wrap = _RING[node.operator], arithmetic.converter(core.INT)
    left, right = compiler.expression(node.left), compiler.expression(node.right)
    number = node.right.value if isinstance(node.right, Literal) else None

    def with_constant(frame: Frame) -> Value:
        result = compute(left(frame), number)
        return result if -0x8000_0000 <= result <= 0x7FFF_FFFF else wrap(result)

    def with_variable(frame: Frame) -> Value:
        result = compute(left(frame), right(frame))
        return result if -0x8000_0000 <= result <= 0x7FFF_FFFF else wrap(result)

    return with_variable if number is None else with_constant

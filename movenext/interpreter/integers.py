"""The operations that loops spend their time in, written out in place. `values.arithmetic` defines what they mean.

Python's integers have no width, and a `long` is a subclass that is slow to make. So the inner results of an expression
stay plain, and are wrapped around only where their high bits would show.
"""

from collections.abc import Callable
from functools import partial

from movenext.interpreter.compiler import Compiler
from movenext.interpreter.emitter import INFIX, Code
from movenext.semantics import core
from movenext.semantics.expressions import Binary, Conversion, Literal
from movenext.semantics.tree import Expression
from movenext.values import arithmetic
from movenext.values.numbers import Long

_INTEGERS = (core.INT, core.LONG)
_DIVISIONS = {"/": "//", "%": "%"}
_SURELY_FITS = 2**30 - 1
"""CPython compares fastest with bounds that fit in 30 bits."""


def integer_operation(compiler: Compiler, node: Binary) -> Code | None:
    """None unless both operands are `int` or `long`, and the operation is a common one."""
    if not _is_on_integers(node):
        return None
    if compare := arithmetic.COMPARISONS.get(node.operator):
        left, right = _operands(compiler, node, _number)
        return f"({left} {INFIX[compare]} {right})"
    if not (_wraps(node) or _divides(node)):
        return None
    number = _number(compiler, node)
    return number if node.type == core.INT else compiler.python.apply(Long, number)


def _is_on_integers(node: Expression) -> bool:
    return (
        type(node) is Binary and not node.method and node.left.type in _INTEGERS and node.right.type == node.left.type
    )


def _wraps(node: Binary) -> bool:
    """Whether the low bits of its result depend only on the low bits of its operands."""
    return node.operator in arithmetic.WRAPPING and node.type in _INTEGERS and node.overflow != "checked"


def _divides(node: Binary) -> bool:
    return node.operator in _DIVISIONS and node.type in _INTEGERS


def _operands(compiler: Compiler, node: Binary, write: Callable[[Compiler, Expression], Code]) -> list[Code]:
    python = compiler.python
    return python.in_order(map(python.bounded, map(partial(write, compiler), (node.left, node.right))))


def _number(compiler: Compiler, node: Expression) -> Code:
    """Compiles an integer expression to its exact value, though a `long` may be left as a plain `int`."""
    python = compiler.python
    if type(node) is Conversion and node.kind == "numeric" and node.operand.type == core.INT:
        return _number(compiler, node.operand)
    if type(node) is Binary and _is_on_integers(node):
        if _wraps(node):
            exact, name = _low_bits(compiler, node), python.temporary()
            high = _SURELY_FITS if node.type == core.INT else 2**63 - 1
            wrapped = python.apply(arithmetic.converter(node.type), name)
            return f"({name} if {-high} <= ({name} := {exact}) <= {high} else {wrapped})"
        if _divides(node):
            return _divided(compiler, node)
    return compiler.expression(node)


def _low_bits(compiler: Compiler, node: Expression) -> Code:
    """Compiles an integer expression without wrapping it, so that only the bits within its type's width are right."""
    if not (type(node) is Binary and _is_on_integers(node) and _wraps(node)):
        return _number(compiler, node)
    left, right = _operands(compiler, node, _low_bits)
    return f"({left} {INFIX[arithmetic.WRAPPING[node.operator]]} {right})"


def _divided(compiler: Compiler, node: Binary) -> Code:
    """Python rounds down where C# rounds toward zero, so they agree unless an operand is negative."""
    python, symbol = compiler.python, _DIVISIONS[node.operator]
    left, right = _operands(compiler, node, _number)
    if type(node.right) is Literal and node.right.value > 0:
        name = python.temporary()
        return f"({name} {symbol} {right} if ({name} := {left}) >= 0 else -(-{name} {symbol} {right}))"
    left, right, divide = python.hold(left), python.hold(right), arithmetic.binary(node.operator, node.type)
    return python.choose(
        f"{left} >= 0 < {right}", lambda: f"{left} {symbol} {right}", lambda: compiler.call(node, divide, left, right)
    )

"""Letting the runtime read how far a loop is from its end, which `runtime.progress` needs."""

from collections.abc import Iterator

from movenext.interpreter.compiler import Compiler, in_frame
from movenext.interpreter.emitter import Code
from movenext.runtime.progress import CountedLoop
from movenext.runtime.threads import Thread
from movenext.semantics.expressions import (
    Binary,
    Conversion,
    FieldAccess,
    Increment,
    Literal,
    PropertyAccess,
    This,
    Unary,
)
from movenext.semantics.statements import Loop
from movenext.semantics.tree import Expression, Node, VariableAccess, walk
from movenext.values.arithmetic import WRAPPING, is_number
from movenext.values.exceptions import Catching
from movenext.values.strand import Frame

_ORDERINGS = ("<", "<=", ">", ">=", "!=")


def announce_count(compiler: Compiler, loop: Loop) -> None:
    """Puts a `CountedLoop` in the frame, if the loop is one."""
    sides = next(_comparisons(loop.condition), None)
    if sides is None:
        return

    def write() -> Code:
        return ", ".join(compiler.python.in_order(map(compiler.expression, sides)))

    read_sides = compiler.separately(write).finish()

    def distance(frame: Frame, thread: Thread) -> int | None:
        # The program itself makes no access here, so no chooser may hear of one.
        saved = frame[0], thread.has_chooser, thread.is_atomic
        thread.has_chooser, thread.is_atomic = False, True
        left = right = None
        with Catching():
            left, right = read_sides(frame, thread)
        frame[0], thread.has_chooser, thread.is_atomic = saved
        return abs(left - right) if isinstance(left, int) and isinstance(right, int) else None

    python = compiler.python
    in_frame(compiler.new_slot()).store(python, python.constant(CountedLoop(loop.span, distance)))


def _comparisons(test: Expression | None) -> Iterator[list[Expression]]:
    """The two sides of each comparison that ends the loop by failing, and that can be evaluated without effect."""
    if type(test) is not Binary:
        return
    if test.operator == "&&":
        yield from _comparisons(test.left)
        yield from _comparisons(test.right)
    elif test.operator in _ORDERINGS and test.method is None and is_number(test.left.type):
        sides = [side.target if type(side) is Increment else side for side in (test.left, test.right)]
        if all(_has_no_effect(part) for side in sides for part in walk(side)):
            yield sides


def _has_no_effect(node: Node) -> bool:
    if type(node) is PropertyAccess:
        getter = node.property.getter
        is_librarys = bool(getter and getter.implementation) and node.property.container.kind != "interface"
        return is_librarys and node.property.name in ("Length", "Count")
    if isinstance(node, Binary | Unary):
        return node.operator in WRAPPING and node.method is None and is_number(node.type)
    is_widening = type(node) is Conversion and node.kind == "numeric"
    return is_widening or isinstance(node, Literal | VariableAccess | FieldAccess | This)

"""Uses of undeclared names, which `library.standins` simulates."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from movenext.interpreter.compiler import Compiler, compiles
from movenext.interpreter.emitter import Code
from movenext.interpreter.routines import Function
from movenext.interpreter.unknowns import condition
from movenext.library.standins.values import StandInValue, leave_gap
from movenext.semantics import core
from movenext.semantics.expressions import StandIn
from movenext.semantics.tree import Expression
from movenext.values.objects import Value


def _operands(compiler: Compiler, node: StandIn) -> Iterator[Code]:
    """The receiver, which may be null, and then the arguments."""
    has_receiver = node.receiver and node.site.has_receiver
    yield compiler.expression(node.receiver) if node.receiver and has_receiver else compiler.python.constant(None)
    if node.site.form == "condition":
        yield condition(compiler, node.arguments[0].value)
        return
    for argument in node.arguments:
        yield (compiler.reference if argument.ref_kind else compiler.value)(argument.value)


def _call(compiler: Compiler, node: StandIn, function: Function, operands: Iterable[Code]) -> Code:
    """A `dynamic` that holds a stand-in is just a stand-in. Binding a real value at run time is not modeled."""

    def refuse_real_values(*values: Value) -> Value:
        if not any(isinstance(value, StandInValue) for value in values):
            leave_gap("`dynamic`")
        return function(*values)

    bound_late = [node.receiver, *(argument.value for argument in node.arguments if node.site.form == "operator")]
    is_dynamic = any(operand and operand.type == core.DYNAMIC for operand in bound_late)
    return compiler.call(node, refuse_real_values if is_dynamic else function, *compiler.python.in_order(operands))


@compiles(StandIn)
def _use(compiler: Compiler, node: StandIn) -> Code:
    from movenext.library.standins import acting

    type, site = compiler.close(node.type), node.site
    if (out_types := tuple(each and compiler.close(each) for each in site.out_types)) != site.out_types:
        site = replace(site, out_types=out_types)

    def act(receiver: Value, *arguments: Value) -> Value:
        return acting.act(site, type, receiver, list(arguments))

    return _call(compiler, node, act, _operands(compiler, node))


def assign(compiler: Compiler, target: StandIn, assigned: Expression) -> Code:
    from movenext.library.standins import acting

    def store(receiver: Value, *arguments: Value) -> Value:
        acting.assign(target.site, receiver, list(arguments[:-1]), arguments[-1])
        return arguments[-1]

    compiler.note_reached(target)
    return _call(compiler, target, store, chain(_operands(compiler, target), map(compiler.value, [assigned])))

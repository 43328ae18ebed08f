"""Uses of what nobody declared. `library.standins` acts them out."""

from movenext.interpreter.calls import direct_call
from movenext.interpreter.compiler import Code, Compiler, compiles
from movenext.library import standins
from movenext.semantics import core
from movenext.semantics.expressions import StandIn
from movenext.semantics.tree import Expression
from movenext.values.objects import Value
from movenext.values.strand import NotModeled


def _operands(compiler: Compiler, node: StandIn) -> list[Code]:
    """The receiver, which may be null, and then the arguments."""
    receiver = compiler.expression(node.receiver) if node.receiver else lambda frame: None
    arguments = [(compiler.locate if a.ref_kind else compiler.value)(a.value) for a in node.arguments]
    return [receiver, *arguments]


def _refuse_dynamic(*operands: Value) -> Value:
    raise NotModeled("`dynamic`")


def _is_dynamic(node: StandIn) -> bool:
    operands = [node.receiver, *(argument.value for argument in node.arguments if node.site.form == "operator")]
    return any(operand and operand.type == core.DYNAMIC for operand in operands)


@compiles(StandIn)
def _use(compiler: Compiler, node: StandIn) -> Code:
    type = compiler.close(node.type)

    def act(receiver: Value, *arguments: Value) -> Value:
        return standins.act(node.site, type, receiver, list(arguments))

    return direct_call(_refuse_dynamic if _is_dynamic(node) else act, _operands(compiler, node), compiler.site(node))


def assign(compiler: Compiler, target: StandIn, assigned: Expression) -> Code:
    def store(receiver: Value, *arguments: Value) -> Value:
        standins.assign(target.site, receiver, list(arguments[:-1]), arguments[-1])
        return arguments[-1]

    operands = [*_operands(compiler, target), compiler.value(assigned)]
    return direct_call(_refuse_dynamic if _is_dynamic(target) else store, operands, compiler.site(target))

"""Reading and writing properties and indexers."""

from movenext.interpreter.calls import call_with, compile_arguments, locate_call
from movenext.interpreter.compiler import Code, Compiler, Locator, compiles, locates
from movenext.interpreter.overrides import is_virtual
from movenext.semantics.expressions import Call, FieldAccess, PropertyAccess, This
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression
from movenext.values.objects import Value, copied
from movenext.values.strand import Frame


def backing_field(node: PropertyAccess, *, is_assigned: bool = False) -> FieldAccess | None:
    """The field of an auto-property that nothing can override. Its constructor may assign one that has no setter."""
    setter = node.property.setter if is_assigned else None
    accessor = setter or node.property.getter
    if accessor is None or accessor.backing is None:
        return None
    if (is_assigned and setter is None) or (isinstance(node.receiver, This) and not is_virtual(accessor)):
        return FieldAccess(node.span, node.type, node.receiver, accessor.backing, node.owner)
    return None


def _accessor_call(node: PropertyAccess, accessor: Method | None) -> Call:
    assert accessor, f"{node.property} lacks the accessor that is used"
    return Call(node.span, node.type, node.receiver, accessor, node.owner, node.arguments)


@compiles(PropertyAccess)
def _property(compiler: Compiler, node: PropertyAccess) -> Code:
    if field := backing_field(node):
        return compiler.value(field)
    return compiler.expression(_accessor_call(node, node.property.getter))


@locates(PropertyAccess)
def _locate_property(compiler: Compiler, node: PropertyAccess) -> Locator | None:
    return locate_call(compiler, _accessor_call(node, node.property.getter))


def set_property(compiler: Compiler, target: PropertyAccess, assigned: Expression) -> Code:
    node = _accessor_call(target, target.property.setter)
    indices = compile_arguments(compiler, node.method, node.arguments)
    value, slot = compiler.value(assigned), compiler.new_slot()

    def remember(frame: Frame) -> Value:
        frame[slot] = result = value(frame)
        return copied(result)

    call = call_with(compiler, node, [*indices, remember])

    def assign(frame: Frame) -> Value:
        call(frame)
        return frame[slot]

    return assign

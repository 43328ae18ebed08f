"""Reading variables, fields and elements, and finding where they are kept."""

from functools import partial
from typing import cast

from movenext.interpreter import unknowns
from movenext.interpreter.compiler import THIS, Compiler, Place, compiles, in_frame, locates
from movenext.interpreter.emitter import Code
from movenext.semantics.expressions import (
    ArrayAccess,
    Call,
    Default,
    Discard,
    FieldAccess,
    Literal,
    PropertyAccess,
    Ref,
    This,
    TupleElement,
)
from movenext.semantics.hierarchy import is_value_type
from movenext.semantics.symbols import Method, Property, Variable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.values.exceptions import INDEX_OUT_OF_RANGE, NULL_REFERENCE, thrown
from movenext.values.objects import Array, Reference


def _constant_of(variable: Variable) -> Expression | None:
    """A `const` local has no slot, since a machine may resume past its declaration."""
    return None if variable.kind == "parameter" else variable.constant


def local_slot(compiler: Compiler, node: Expression) -> int | None:
    """The frame slot that holds the value of `node` itself, and not a reference to it, if there is one."""
    if type(node) is VariableAccess and not node.variable.ref_kind and not _constant_of(node.variable):
        return compiler.slot(node.variable)
    return THIS if type(node) is This else None


def is_observed(compiler: Compiler, node: Expression) -> bool:
    return local_slot(compiler, node) is None and not _is_private(node)


def observe(compiler: Compiler, node: Expression, place: Place, is_write: bool) -> None:
    """Emits a point of preemption before an access that another thread could see."""
    if not is_observed(compiler, node):
        return
    python, site = compiler.python, compiler.site(node)
    is_plain = not (isinstance(node, FieldAccess) and "volatile" in node.field.modifiers)
    touch = f"thread.touch({place.reference(python)}, {is_write}, {is_plain})"
    python.line(f"if thread.has_chooser: frame[0] = {python.constant(site)}; {touch}")
    python.site, python.is_leaf = None, False


def _is_private(node: Expression) -> bool:
    """Only one thread at a time runs a machine, and a readonly field does not change once it is shared."""
    return isinstance(node, FieldAccess) and (
        node.field.container.origin == "machine" or "readonly" in node.field.modifiers
    )


def is_readonly(within: Method, node: Expression) -> bool:
    """Whether the code of `within` may not change the struct that is kept at `node`."""
    match node:
        case VariableAccess(variable=variable):
            return variable.ref_kind == "in"
        case FieldAccess(field=field) if "readonly" in field.modifiers:
            is_own = field.container is within.container and field.is_static == within.is_static
            return not (is_own and within.kind in ("constructor", "initializer"))
        case FieldAccess(receiver=struct):
            return struct is not None and is_value_type(struct.type) and is_readonly(within, struct)
        case This():
            return "readonly" in within.modifiers
        case Call(method=method) | PropertyAccess(property=Property(getter=Method() as method)):
            return method.returns_readonly
    return False


def read(compiler: Compiler, node: Expression, place: Place) -> Code:
    observe(compiler, node, place, is_write=False)
    return place.value


@compiles(VariableAccess, This)
def _variable(compiler: Compiler, node: VariableAccess | This) -> Code:
    if slot := local_slot(compiler, node):
        return f"frame[{slot}]"
    if type(node) is VariableAccess and (constant := _constant_of(node.variable)):
        return compiler.expression(constant)
    return read(compiler, node, compiler.locate(node))


@locates(VariableAccess, This)
def _locate_variable(compiler: Compiler, node: VariableAccess | This) -> Place | None:
    if type(node) is VariableAccess and _constant_of(node.variable):
        return None
    slot = local_slot(compiler, node)
    if slot is None:
        return Place(compiler.python.hold(in_frame(compiler.slot(cast(VariableAccess, node).variable)).value))
    return in_frame(slot)


@locates(Discard)
def _locate_discard(compiler: Compiler, node: Discard) -> Place:
    return compiler.locate(Default(node.span, node.type))


@compiles(Ref)
def _ref(compiler: Compiler, node: Ref) -> Code:
    return compiler.expression(node.operand)


@locates(Ref)
def _locate_ref(compiler: Compiler, node: Ref) -> Place:
    return compiler.locate(node.operand)


def is_ref_field(node: Expression) -> bool:
    return isinstance(node, FieldAccess) and node.field.is_ref


def field_of(compiler: Compiler, node: FieldAccess | TupleElement, instance: Code) -> Place:
    """The place of a field, given its evaluated receiver."""
    index = compiler.executable.layouts.index(node.field) if isinstance(node, FieldAccess) else node.index
    return Place(f"{instance if type(node.receiver) is This else compiler.not_null(instance, node)}.fields", str(index))


def machine_field(compiler: Compiler, node: Expression) -> Place | None:
    """The place of a state machine's field, which needs no null check and which no other thread can see."""
    if type(node) is FieldAccess and node.field.container.origin == "machine" and not node.field.is_ref:
        index = str(compiler.executable.layouts.index(node.field))
        if type(node.receiver) is This:
            return Place(compiler.python.alias(f"frame[{THIS}].fields"), index)
        if node.receiver and (slot := local_slot(compiler, node.receiver)):
            return Place(f"frame[{slot}].fields", index)
    return None


@compiles(FieldAccess, TupleElement)
def _field(compiler: Compiler, node: FieldAccess | TupleElement) -> Code:
    if place := machine_field(compiler, node):
        return place.value
    if type(node) is FieldAccess and type(constant := node.field.constant) is Literal:
        return compiler.expression(Literal(node.span, node.type, constant.value))
    return read(compiler, node, _field_place(compiler, node))


@locates(FieldAccess, TupleElement)
def _locate_field(compiler: Compiler, node: FieldAccess | TupleElement) -> Place | None:
    if type(node) is FieldAccess and node.field.constant:
        return None
    return machine_field(compiler, node) or _field_place(compiler, node)


def _field_place(compiler: Compiler, node: FieldAccess | TupleElement) -> Place:
    python, executable = compiler.python, compiler.executable
    if node.receiver is None:
        assert isinstance(node, FieldAccess)
        statics = executable.statics
        storage = statics.thread_storage if "ThreadStatic" in node.field.attributes else statics.storage
        fields = compiler.call(node, storage, python.constant(compiler.close(node.owner)))
        return Place(fields, str(executable.layouts.index(node.field)))
    place = field_of(compiler, node, compiler.expression(node.receiver))
    if not is_ref_field(node):
        return place
    held = python.hold(place.value)
    compiler.throw_if(f"not isinstance({held}, {python.constant(Reference)})", node, python.constant(NULL_REFERENCE))
    return Place(held)


def element_of(compiler: Compiler, node: ArrayAccess, array: Code, *indices: Code) -> Place:
    """The place of an array element, given the evaluated array and indices."""
    python = compiler.python
    array = compiler.not_null(array, node)
    if len(indices) > 1:
        return Place(f"{array}.items", compiler.call(node, _offset, array, *indices))
    index = python.hold(indices[0])
    compiler.throw_if(f"not 0 <= {index} < len({array}.items)", node, python.constant(INDEX_OUT_OF_RANGE))
    return Place(f"{array}.items", index)


def _offset(array: Array, *indices: int) -> int:
    offset = 0
    for index, length in zip(indices, array.lengths, strict=True):
        if not 0 <= index < length:
            raise thrown(INDEX_OUT_OF_RANGE)
        offset = offset * length + index
    return offset


@locates(ArrayAccess)
def _locate_element(compiler: Compiler, node: ArrayAccess) -> Place:
    if compiler.executable.hints is None:
        return _real_element(compiler, node)
    return unknowns.locate_element(compiler, node, partial(_real_element, compiler))


def _real_element(compiler: Compiler, node: ArrayAccess) -> Place:
    return element_of(compiler, node, *compiler.python.in_order(map(compiler.expression, (node.array, *node.indices))))


@compiles(ArrayAccess)
def _element(compiler: Compiler, node: ArrayAccess) -> Code:
    return read(compiler, node, _real_element(compiler, node))

"""Reading variables, fields and elements, and finding where they are kept."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import cast

from movenext.interpreter import unknowns
from movenext.interpreter.compiler import THIS, Code, Compiler, Locator, compiles, fault, locates
from movenext.runtime.waitable import current_thread
from movenext.semantics.expressions import (
    ArrayAccess,
    Call,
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
from movenext.values.defaults import default_factory
from movenext.values.exceptions import INDEX_OUT_OF_RANGE, NULL_REFERENCE
from movenext.values.objects import Array, Reference, Value
from movenext.values.strand import Frame


def _constant_of(variable: Variable) -> Expression | None:
    """A `const` local has no slot, since a machine may resume past its declaration."""
    return None if variable.kind == "parameter" else variable.constant


def local_slot(compiler: Compiler, node: Expression) -> int | None:
    """The slot that holds the very value of `node`, if one does."""
    if isinstance(node, VariableAccess) and not node.variable.ref_kind and not _constant_of(node.variable):
        return compiler.slot(node.variable)
    return THIS if isinstance(node, This) else None


def observed(compiler: Compiler, node: Expression, is_write: bool) -> Callable[[Frame, Reference], Reference] | None:
    """Every access that another thread could see passes through this. In an ordinary run it is None."""
    if not compiler.executable.is_preemptible or local_slot(compiler, node) is not None or _is_private(node):
        return None
    site = compiler.site(node)

    def observe(frame: Frame, place: Reference) -> Reference:
        frame[0] = site
        current_thread().touch(place, is_write)
        return place

    return observe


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
        case This():
            return "readonly" in within.modifiers
        case Call(method=method) | PropertyAccess(property=Property(getter=Method() as method)):
            return method.returns_readonly
        case FieldAccess(field=field) if "readonly" in field.modifiers:
            is_own = field.container is within.container and field.is_static == within.is_static
            return not (is_own and within.kind in ("constructor", "initializer"))
        case FieldAccess(receiver=Expression() as struct) if is_value_type(struct.type):
            return is_readonly(within, struct)
    return False


def read_through(compiler: Compiler, node: Expression, locator: Locator) -> Code:
    if observe := observed(compiler, node, is_write=False):
        return lambda frame: observe(frame, locator(frame)).get()
    return lambda frame: locator(frame).get()


@compiles(VariableAccess, This)
def _variable(compiler: Compiler, node: VariableAccess | This) -> Code:
    if isinstance(node, VariableAccess) and (constant := _constant_of(node.variable)):
        return compiler.expression(constant)
    slot = local_slot(compiler, node)
    return read_through(compiler, node, compiler.locate(node)) if slot is None else itemgetter(slot)


@locates(VariableAccess, This)
def _locate_variable(compiler: Compiler, node: VariableAccess | This) -> Locator | None:
    if isinstance(node, VariableAccess) and _constant_of(node.variable):
        return None
    slot = local_slot(compiler, node)
    if slot is None:
        return itemgetter(compiler.slot(cast(VariableAccess, node).variable))
    return lambda frame: Reference(frame, slot)


@locates(Discard)
def _locate_discard(compiler: Compiler, node: Discard) -> Locator:
    make = default_factory(compiler.close(node.type))
    return lambda frame: Reference([make()], 0)


@compiles(Ref)
def _ref(compiler: Compiler, node: Ref) -> Code:
    return compiler.expression(node.operand)


@locates(Ref)
def _locate_ref(compiler: Compiler, node: Ref) -> Locator:
    return compiler.locate(node.operand)


def is_ref_field(node: Expression) -> bool:
    return isinstance(node, FieldAccess) and node.field.is_ref


def field_index(compiler: Compiler, node: FieldAccess | TupleElement) -> int:
    return node.index if isinstance(node, TupleElement) else compiler.executable.layouts.index(node.field)


@compiles(FieldAccess, TupleElement)
def _field(compiler: Compiler, node: FieldAccess | TupleElement) -> Code:
    if isinstance(node, FieldAccess) and isinstance(constant := node.field.constant, Literal):
        return compiler.expression(Literal(node.span, node.type, constant.value))
    if node.receiver is None or is_ref_field(node) or observed(compiler, node, is_write=False):
        return read_through(compiler, node, compiler.locate(node))
    index = field_index(compiler, node)
    if isinstance(node.receiver, This):
        return lambda frame: frame[THIS].fields[index]
    receiver, site = compiler.expression(node.receiver), compiler.site(node)

    def read(frame: Frame) -> Value:
        instance = receiver(frame)
        if instance is None:
            raise fault(frame, site, NULL_REFERENCE)
        return instance.fields[index]

    return read


@locates(FieldAccess, TupleElement)
def _locate_field(compiler: Compiler, node: FieldAccess | TupleElement) -> Locator | None:
    if isinstance(node, FieldAccess) and node.field.constant:
        return None
    index, site = field_index(compiler, node), compiler.site(node)
    if node.receiver is None:
        assert isinstance(node, FieldAccess)
        statics, owner = compiler.executable.statics, compiler.close(node.owner)
        storage = statics.thread_storage if "ThreadStatic" in node.field.attributes else statics.storage

        def locate_static(frame: Frame) -> Reference:
            frame[0] = site
            return Reference(storage(owner), index)

        return locate_static
    receiver = compiler.expression(node.receiver)

    def locate(frame: Frame) -> Reference:
        instance = receiver(frame)
        if instance is None:
            raise fault(frame, site, NULL_REFERENCE)
        return Reference(instance.fields, index)

    def follow(frame: Frame) -> Reference:
        held = locate(frame).get()
        if not isinstance(held, Reference):
            raise fault(frame, site, NULL_REFERENCE)
        return held

    return follow if is_ref_field(node) else locate


def element_finder(compiler: Compiler, node: ArrayAccess) -> tuple[Code, Callable[[Frame, Array, Value], Reference]]:
    """The code for the indices, and how to find the element once they and the array are known."""
    site = compiler.site(node)
    codes = [compiler.expression(index) for index in node.indices]

    def find(frame: Frame, array: Array | None, indices: list[int]) -> Reference:
        if array is None:
            raise fault(frame, site, NULL_REFERENCE)
        offset = 0
        for index, length in zip(indices, array.lengths, strict=True):
            if not 0 <= index < length:
                raise fault(frame, site, INDEX_OUT_OF_RANGE)
            offset = offset * length + index
        return Reference(array.items, offset)

    def find_in_vector(frame: Frame, array: Array | None, index: int) -> Reference:
        if array is not None and 0 <= index < len(array.items):
            return Reference(array.items, index)
        raise fault(frame, site, NULL_REFERENCE if array is None else INDEX_OUT_OF_RANGE)

    if len(codes) == 1:
        return codes[0], find_in_vector
    return lambda frame: [code(frame) for code in codes], find


@locates(ArrayAccess)
def _locate_element(compiler: Compiler, node: ArrayAccess) -> Locator:
    if compiler.executable.hints is None:
        return _locate_real_element(compiler, node)
    return unknowns.locate_element(compiler, node, partial(_locate_real_element, compiler))


def _locate_real_element(compiler: Compiler, node: ArrayAccess) -> Locator:
    array = compiler.expression(node.array)
    indices, find = element_finder(compiler, node)
    return lambda frame: find(frame, array(frame), indices(frame))


@compiles(ArrayAccess)
def _element(compiler: Compiler, node: ArrayAccess) -> Code:
    if len(node.indices) > 1 or observed(compiler, node, is_write=False):
        return read_through(compiler, node, compiler.locate(node))
    array_code = compiler.expression(node.array)
    index_code, find = element_finder(compiler, node)

    def read(frame: Frame) -> Value:
        array, index = array_code(frame), index_code(frame)
        if array is not None and 0 <= index < len(array.items):
            return array.items[index]
        return find(frame, array, index).get()

    return read

"""Assignment. The target's receiver and indices are evaluated first, then the value, and only then are they checked."""

from collections.abc import Callable

from movenext.interpreter import properties, standins
from movenext.interpreter.compiler import THIS, Code, Compiler, compiles, fault, has_own_fields
from movenext.interpreter.conversions import instance_test
from movenext.interpreter.places import element_finder, field_index, is_ref_field, local_slot, observed
from movenext.lowering.sugar import expand
from movenext.semantics.expressions import (
    ArrayAccess,
    Assignment,
    Discard,
    FieldAccess,
    PropertyAccess,
    Ref,
    Sequence,
    StandIn,
    Sugar,
    This,
    TupleElement,
)
from movenext.semantics.hierarchy import is_reference_type
from movenext.semantics.tree import Expression, VariableAccess
from movenext.values.exceptions import ARRAY_TYPE_MISMATCH, NULL_REFERENCE
from movenext.values.objects import Reference, StructInstance, Value
from movenext.values.strand import Frame

Store = Callable[[Frame, Reference, Value], None]


@compiles(Assignment)
def _assignment(compiler: Compiler, node: Assignment) -> Code:
    target = expand(node.target) if isinstance(node.target, Sugar) else node.target
    if isinstance(target, Sequence):
        inner = Assignment(node.span, node.type, target.value, node.value)
        return compiler.expression(Sequence(node.span, node.type, target.locals, target.statements, inner))
    if isinstance(target, VariableAccess) and isinstance(node.value, Ref):
        locator = _to_slot(compiler.slot(target.variable, assigns=True), compiler.locate(node.value))
        return lambda frame: locator(frame).get()
    if isinstance(target, FieldAccess) and target.receiver and isinstance(node.value, Ref):
        locator = _to_field(compiler, target, target.receiver, compiler.locate(node.value), None)
        return lambda frame: locator(frame).get()
    if isinstance(target, StandIn):
        return standins.assign(compiler, target, node.value)
    if isinstance(target, PropertyAccess):
        if field := properties.backing_field(target, is_assigned=True):
            target = field
        elif target.property.setter:
            return properties.set_property(compiler, target, node.value)
    value = compiler.value(node.value)
    if isinstance(target, Discard):
        return value
    if isinstance(target, VariableAccess):
        compiler.slot(target.variable, assigns=True)
    store, slot = _store(compiler, target), local_slot(compiler, target)
    if slot is not None and store is None:
        return _to_slot(slot, value)
    if isinstance(target, FieldAccess | TupleElement) and target.receiver and not is_ref_field(target):
        return _to_field(compiler, target, target.receiver, value, store)
    if isinstance(target, ArrayAccess):
        return _to_element(compiler, target, value, store or _set)
    return _to_place(compiler, target, value, store or _set)


def _set(frame: Frame, place: Reference, value: Value) -> None:
    place.set(value)


def _overwrite(frame: Frame, place: Reference, value: Value) -> None:
    """A struct changes where it is, since a `ref` or a running method may be holding it or one of its fields."""
    current = place.get()
    if isinstance(current, StructInstance) and isinstance(value, StructInstance) and current.type == value.type:
        for index, field in enumerate(value.fields):
            current.fields[index] = field
    else:
        place.set(value)


def _store(compiler: Compiler, target: Expression) -> Store | None:
    """None where storing is nothing more than replacing an item of a list."""
    is_struct = has_own_fields(compiler.close(target.type))
    store = _overwrite if is_struct and not isinstance(target, ArrayAccess) else None
    if observe := observed(compiler, target, is_write=True):
        write = store or _set
        return lambda frame, place, value: write(frame, observe(frame, place), value)
    return store


def _to_slot(slot: int, value: Code) -> Code:
    def assign(frame: Frame) -> Value:
        frame[slot] = result = value(frame)
        return result

    return assign


def _to_field(
    compiler: Compiler, target: FieldAccess | TupleElement, owner: Expression, value: Code, store: Store | None
) -> Code:
    receiver, index, site = compiler.expression(owner), field_index(compiler, target), compiler.site(target)

    def assign_own(frame: Frame) -> Value:
        frame[THIS].fields[index] = result = value(frame)
        return result

    def assign(frame: Frame) -> Value:
        instance, result = receiver(frame), value(frame)
        if instance is None:
            raise fault(frame, site, NULL_REFERENCE)
        if store:
            store(frame, Reference(instance.fields, index), result)
        else:
            instance.fields[index] = result
        return result

    return assign_own if isinstance(owner, This) and not store else assign


def _to_element(compiler: Compiler, target: ArrayAccess, value: Code, store: Store) -> Code:
    array_code, site = compiler.expression(target.array), compiler.site(target)
    indices_code, find = element_finder(compiler, target)
    element_type = compiler.close(target.type)
    is_covariant = is_reference_type(element_type)

    def assign(frame: Frame) -> Value:
        array, indices, result = array_code(frame), indices_code(frame), value(frame)
        place = find(frame, array, indices)
        is_narrower = is_covariant and result is not None and array.type.element != element_type
        if is_narrower and not instance_test(compiler.executable, array.type.element)(result):
            raise fault(frame, site, ARRAY_TYPE_MISMATCH)
        store(frame, place, result)
        return result

    return assign


def _to_place(compiler: Compiler, target: Expression, value: Code, store: Store) -> Code:
    locator = compiler.locate(target)

    def assign(frame: Frame) -> Value:
        place, result = locator(frame), value(frame)
        store(frame, place, result)
        return result

    def assign_static(frame: Frame) -> Value:
        """The type initializer runs after the value is computed."""
        result = value(frame)
        store(frame, locator(frame), result)
        return result

    return assign_static if isinstance(target, FieldAccess) else assign

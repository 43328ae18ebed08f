"""Assignment. The target's receiver and indices are evaluated first, then the value, and only then are they checked."""

from collections.abc import Iterator
from typing import cast

from movenext.interpreter import properties, standins
from movenext.interpreter.compiler import Compiler, Place, compiles, in_frame
from movenext.interpreter.conversions import instance_test
from movenext.interpreter.emitter import Code
from movenext.interpreter.layouts import has_own_fields
from movenext.interpreter.places import element_of, field_of, is_observed, is_ref_field, machine_field, observe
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
from movenext.values.exceptions import ARRAY_TYPE_MISMATCH
from movenext.values.objects import Array, Reference, StructInstance, Value


@compiles(Assignment)
def _assignment(compiler: Compiler, node: Assignment) -> Code:
    target = expand(node.target) if isinstance(node.target, Sugar) else node.target
    if type(node.value) is Ref and (holder := _rebind(compiler, target, node.value)):
        return Place(holder).value
    if type(target) is PropertyAccess:
        if field := properties.backing_field(target, is_assigned=True):
            target = field
        elif target.property.setter:
            return properties.set_property(compiler, target, node.value)
    if type(target) is VariableAccess and not target.variable.ref_kind:
        value = compiler.value(node.value)
        return _store(compiler, target, in_frame(compiler.slot(target.variable, assigns=True)), value)
    if place := machine_field(compiler, target):
        return _store(compiler, target, place, compiler.value(node.value))
    match target:
        case FieldAccess(receiver=This()) if not target.field.is_ref:
            value = compiler.value(node.value)
            place = compiler.locate(target)
        case FieldAccess(receiver=None):
            # The type initializer runs after the value is computed.
            value = compiler.python.hold(compiler.value(node.value))
            place = compiler.locate(target)
        case FieldAccess(receiver=Expression() as owner) | TupleElement(receiver=owner) if not is_ref_field(target):
            instance, value = compiler.python.in_order(_operands(compiler, [owner], node.value))
            place = field_of(compiler, target, instance)
        case ArrayAccess():
            return _to_element(compiler, target, node.value)
        case Sequence():
            inner = Assignment(node.span, node.type, target.value, node.value)
            return compiler.expression(Sequence(node.span, node.type, target.locals, target.statements, inner))
        case StandIn():
            return standins.assign(compiler, target, node.value)
        case Discard():
            return compiler.value(node.value)
        case _:
            place = compiler.locate(target)
            value = compiler.value(node.value)
    return _store(compiler, target, place, value)


def assign_privately(compiler: Compiler, node: Assignment) -> bool:
    """Emits the statement `node` as one line if it only sets a local or a state machine's field, as most do."""
    target, python = node.target, compiler.python
    is_local = type(target) is VariableAccess and not target.variable.ref_kind
    field = None if is_local else machine_field(compiler, target)
    if not (is_local or field) or has_own_fields(compiler.close(target.type)):
        return False
    value = python.take(compiler.value(node.value))
    place = field or in_frame(compiler.slot(cast(VariableAccess, target).variable, assigns=True))
    python.line(f"{place.storage}[{place.index}] = {value}")
    return True


def _operands(compiler: Compiler, parts: list[Expression], value: Expression) -> Iterator[Code]:
    yield from map(compiler.expression, parts)
    yield compiler.reference(value) if type(value) is Ref else compiler.value(value)


def _rebind(compiler: Compiler, target: Expression, referred: Ref) -> Code | None:
    """`target = ref x`. Gives the new `Reference`."""
    python = compiler.python
    if type(target) is VariableAccess:
        return in_frame(compiler.slot(target.variable, assigns=True)).store(python, compiler.reference(referred))
    if type(target) is FieldAccess and target.receiver:
        instance, reference = python.in_order(_operands(compiler, [target.receiver], referred))
        return field_of(compiler, target, instance).store(python, reference)
    return None


def _to_element(compiler: Compiler, target: ArrayAccess, assigned: Expression) -> Code:
    python, executable, type = compiler.python, compiler.executable, compiler.close(target.type)
    array, *indices, value = python.in_order(_operands(compiler, [target.array, *target.indices], assigned))
    place = element_of(compiler, target, array := python.hold(array), *indices)

    def is_mismatch(array: Array, item: Value) -> bool:
        """An array of a derived type may be held as one of its base."""
        actual = array.type.element
        return item is not None and actual != type and not instance_test(executable, actual)(item)

    if is_reference_type(type):
        test = python.apply(is_mismatch, array, value := python.hold(value))
        compiler.throw_if(test, target, python.constant(ARRAY_TYPE_MISMATCH))
    return _store(compiler, target, place, value, may_be_in_place=False)


def _store(compiler: Compiler, target: Expression, place: Place, value: Code, may_be_in_place: bool = True) -> Code:
    python, is_in_place = compiler.python, may_be_in_place and has_own_fields(compiler.close(target.type))
    if is_in_place or is_observed(compiler, target):
        value = python.hold(value)
        observe(compiler, target, place, is_write=True)
    if not is_in_place:
        return place.store(python, value)
    python.line(python.apply(_overwrite, place.reference(python), value))
    return value


def _overwrite(place: Reference, value: Value) -> None:
    """Assigns a struct in place, since a `ref` or a running method may be holding it or one of its fields."""
    current = place.get()
    if isinstance(current, StructInstance) and isinstance(value, StructInstance) and current.type == value.type:
        for index, field in enumerate(value.fields):
            current.fields[index] = field
    else:
        place.set(value)

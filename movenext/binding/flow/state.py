"""What the flow analysis knows at one point.

Each local has one bit, or for a struct one for each field. A state is the set of bits that may be unassigned.
"""

from __future__ import annotations

from typing import TypeAlias

from msgspec import Struct

from movenext.semantics.expressions import Await, FieldAccess, TupleElement
from movenext.semantics.statements import Yield
from movenext.semantics.symbols import Field, Variable
from movenext.semantics.tree import Node, VariableAccess
from movenext.semantics.types import NamedType, TupleType, Type, substitute, substitution_of

Suspension: TypeAlias = Await | Yield
_DEEPEST_FIELD = 4


class FlowState(Struct, frozen=True):
    unassigned: int
    cause: Suspension | tuple[FlowState, FlowState] | None = None
    """The suspension that last made every local unassigned, or the two states that were joined."""

    def join(self, other: FlowState) -> FlowState:
        if not other.unassigned & ~self.unassigned:
            return self
        return FlowState(self.unassigned | other.unassigned, (self, other)) if self.unassigned else other

    def assigning(self, bits: int) -> FlowState:
        return FlowState(self.unassigned & ~bits, self.cause) if self.unassigned & bits else self

    def suspension_before(self, bits: int) -> Suspension | None:
        state = self
        while isinstance(state.cause, tuple):
            state = state.cause[0] if state.cause[0].unassigned & bits else state.cause[1]
        return state.cause


ALL = -1
NOTHING_ASSIGNED = FlowState(ALL)
UNREACHABLE = FlowState(0)


class Slot(Struct):
    """A local, or a field of one."""

    variable: Variable
    bits: int
    parts: dict[Field | int, Slot]


class Slots(dict[Variable, Slot]):
    def __init__(self) -> None:
        self._next_bit = 1

    def declare(self, local: Variable) -> Slot:
        if local not in self:
            self[local] = self._new_slot(local, local.type, 0 if local.ref_kind else _DEEPEST_FIELD)
        return self[local]

    def new_bit(self) -> int:
        self._next_bit <<= 1
        return self._next_bit

    def named_by(self, node: Node | None) -> Slot | None:
        if type(node) is VariableAccess:
            return self.get(node.variable)
        if type(node) is FieldAccess or type(node) is TupleElement:
            whole = self.named_by(node.receiver)
            return whole and whole.parts.get(node.field if isinstance(node, FieldAccess) else node.index)
        return None

    def _new_slot(self, variable: Variable, type: Type, depth: int) -> Slot:
        if depth and (fields := _parts_of(type)):
            parts = {key: self._new_slot(variable, part, depth - 1) for key, part in fields}
            return Slot(variable, sum(part.bits for part in parts.values()), parts)
        return Slot(variable, self.new_bit(), {})


def _parts_of(type: Type) -> list[tuple[Field | int, Type]]:
    if isinstance(type, TupleType):
        return list(enumerate(type.elements))
    if isinstance(type, NamedType) and type.definition.kind == "struct" and type.definition.declared:
        fields = (member for member in type.definition.declared if isinstance(member, Field) and not member.is_static)
        return [(field, substitute(field.type, substitution_of(type))) for field in fields]
    return []

"""Definite assignment of the locals that are declared without a value."""

from collections.abc import Container

from msgspec import Struct

from movenext.binding.flow.reachability import WrittenFlow
from movenext.binding.flow.state import ALL, FlowState
from movenext.semantics import core
from movenext.semantics.expressions import Call, Lambda, Opaque, StandIn
from movenext.semantics.hierarchy import is_nullable, kind_of
from movenext.semantics.statements import Block, LocalFunction
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, Node, VariableAccess, walk
from movenext.semantics.types import StandInType, TupleType, Type


def unassigned_reads(body: Block, locals: Container[Variable]) -> dict[Variable, Node]:
    """The first place at which each of `locals` is read, or a local function that reads it is called, too early."""
    return {local: use.node for local, use in _Assignment(body, locals).run(body).items()}


def is_assigned_whole(type: Type) -> bool:
    """A struct may be assigned field by field, or have no fields, and an undeclared type may be such a struct."""
    if isinstance(type, StandInType | TupleType):
        return False
    return kind_of(type) != "struct" or type in core.KEYWORD_TYPES.values() or is_nullable(type)


class _Effect(Struct):
    """What calling a local function does to the locals around it."""

    reads: list[Variable]
    """The locals that it reads before it assigns them."""
    assigns: int


class _Assignment(WrittenFlow):
    def __init__(self, body: Block, locals: Container[Variable]) -> None:
        super().__init__()
        self._locals = locals
        self._functions = {node.method: node for node in walk(body) if type(node) is LocalFunction}
        self._effects: dict[Method, _Effect] = {}

    def _is_tracked(self, local: Variable) -> bool:
        return local in self._locals

    def _tested_value(self, node: Expression) -> None:
        """C# follows more shapes, such as `a?.TryGet(out x) == true`, so what any path assigns counts as assigned."""
        self._visit(node)
        self._state = self._state.assigning(self._written_in(node))

    def _opaque(self, node: Opaque) -> None:
        self._state = self._state.assigning(self._written_in(node))

    def _written_in(self, root: Node) -> int:
        """The locals that `root` may assign, as bits: all that it mentions, itself or through a local function."""
        bits = 0
        for node in walk(root):
            if type(node) is VariableAccess and node.variable in self._slots:
                bits |= self._slots[node.variable].bits
            elif type(node) is Call and node.method in self._functions:
                bits |= self._effect(node.method).assigns
        return bits

    def _lambda(self, node: Lambda) -> None:
        self._function_body(node.body, self._state)

    def _local_function(self, node: LocalFunction) -> None:
        """The locals around it are checked where it is called."""
        outer = sum(slot.bits for slot in self._slots.values() if not _is_inside(slot.variable, node))
        self._function_body(node.body, FlowState(ALL).assigning(outer))

    def _call(self, node: Call | StandIn) -> None:
        super()._call(node)
        if type(node) is Call and node.method in self._functions:
            effect = self._effect(node.method)
            for local in effect.reads:
                self._read(VariableAccess(node.span, local.type, local))
            self._state = self._state.assigning(effect.assigns)

    def _effect(self, function: Method) -> _Effect:
        if function not in self._effects:
            node, found = self._functions[function], self._found
            self._effects[function] = _Effect([], ALL)  # For a recursive call.
            self._found, passed, arriving = {}, self._passed, self._at_label
            self._passed, self._at_label = {}, {}
            self._function_body(node.body, FlowState(ALL))
            reads = [local for local in self._found if not _is_inside(local, node)]
            self._found, self._passed, self._at_label = found, passed, arriving
            self._effects[function] = _Effect(reads, self._written_in(node.body))
        return self._effects[function]

    def _function_body(self, body: Block, start: FlowState) -> None:
        outer = self._state, self._finallies
        self._state, self._finallies = start, []
        self._visit(body)
        self._state, self._finallies = outer


def _is_inside(local: Variable, node: Node) -> bool:
    return node.span.start <= local.span.start < node.span.end

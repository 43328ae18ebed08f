"""Follows every path through a body, and keeps for each point the set of locals that may be unassigned there."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any, cast

from msgspec import Struct

from movenext.binding.flow.state import NOTHING_ASSIGNED, UNREACHABLE, FlowState, Slot, Slots, Suspension
from movenext.semantics import expressions as e
from movenext.semantics import statements as s
from movenext.semantics.jumps import labels_in, switch_locals
from movenext.semantics.patterns import NotPattern, Pattern, VarPattern
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import Expression, Node, VariableAccess, children, walk


class Use(Struct):
    """The first read of a variable that may be unassigned, and the suspension that made it so, if one did."""

    node: Node
    suspension: Suspension | None


class Flow:
    """Finds the reads of locals that may be unassigned. Subclasses change what that means, as Roslyn's passes do."""

    def __init__(self) -> None:
        self._visitors = _visitors_of(cast(Hashable, type(self)))
        self._slots = Slots()
        self._state = UNREACHABLE
        self._found: dict[Variable, Use] = {}
        self._at_label: dict[Label, FlowState] = {}
        self._passed: dict[Label, FlowState] = {}
        self._has_converged = False
        self._finallies: list[tuple[set[Label], list[tuple[Label, FlowState]]]] = []
        """For each open `try` with a `finally`, the labels inside it and the jumps that leave it."""
        self._declared_bits = 0

    @property
    def is_reachable(self) -> bool:
        return self._state.unassigned != 0

    def run(self, body: s.Block, start: FlowState = NOTHING_ASSIGNED) -> dict[Variable, Use]:
        while not self._has_converged:
            self._has_converged, self._found, self._passed, self._state = True, {}, {}, start
            self._visit(body)
        return self._found

    def _visit(self, node: Node | None) -> None:
        if node is not None:
            self._visitors.get(type(node), Flow._children)(self, node)

    def _children(self, node: Node) -> None:
        for child in children(node):
            self._visitors.get(type(child), Flow._children)(self, child)

    def _skip(self, node: Node) -> None:
        pass

    def _opaque(self, node: e.Opaque) -> None:
        self._children(node)

    # Variables

    def _is_tracked(self, local: Variable) -> bool:
        return local.constant is None and local.kind != "placeholder"

    def _declare(self, locals: Iterable[Variable]) -> None:
        for local in filter(self._is_tracked, locals):
            self._slots.declare(local)

    def _read(self, node: VariableAccess) -> None:
        slot = self._slots.get(node.variable)
        if slot is None:
            self._untracked(node.variable, node)
        elif self._state.unassigned & slot.bits:
            self._read_slot(slot, node)

    def _read_part(self, node: e.FieldAccess | e.TupleElement) -> None:
        if type(node.receiver) is e.This:
            self._this_access(node.receiver)
        elif slot := self._slots.named_by(node):
            self._read_slot(slot, node)
        else:
            self._visit(node.receiver)

    def _read_slot(self, slot: Slot, node: Node) -> None:
        if (bits := self._state.unassigned & slot.bits) and slot.variable not in self._found:
            self._found[slot.variable] = Use(node, self._state.suspension_before(bits))

    def _untracked(self, variable: Variable, node: Node) -> None:
        pass

    def _this_access(self, node: e.This) -> None:
        pass

    def _prepare(self, target: Expression) -> int:
        """Evaluates what an assignment to `target` evaluates first, and gives the bits that it will assign."""
        if type(target) is e.FieldAccess and type(target.receiver) is e.This:
            self._this_access(target.receiver)
            return 0
        if type(target) is e.TupleCreation:
            bits = 0
            for element in target.elements:
                bits |= self._prepare(element)
            return bits
        slot = self._slots.named_by(target)
        if slot is None or slot.variable.ref_kind:
            self._visit(target)
            return 0
        if type(target) is VariableAccess and target.declares:
            self._declared_bits |= slot.bits
        return slot.bits

    def _assignment(self, node: e.Assignment) -> None:
        rebound = self._slots.named_by(node.target) if type(node.value) is e.Ref else None
        bits = rebound.bits if rebound else self._prepare(node.target)
        self._visit(node.value)
        if self._state.unassigned & bits:
            self._state = self._state.assigning(bits)

    def _deconstruction(self, node: e.Deconstruction) -> None:
        bits = self._prepare(node.targets)
        self._visit(node.value)
        self._state = self._state.assigning(bits)

    def _declaration(self, node: s.Declaration) -> None:
        if node.value:
            self._visit(node.value)
            self._assign(node.variable)

    def _assign(self, variable: Variable | None) -> None:
        if variable and variable in self._slots:
            self._state = self._state.assigning(self._slots[variable].bits)

    def _call(self, node: e.Call | e.StandIn) -> None:
        self._visit(node.receiver)
        if node.arguments:
            self._arguments(node)

    def _arguments(self, node: e.Call | e.StandIn | e.ObjectCreation) -> None:
        bits = 0
        for argument in node.arguments:
            if argument.ref_kind == "out":
                bits |= self._prepare(argument.value)
            else:
                self._visit(argument.value)
        self._state = self._state.assigning(bits)

    def _match(self, pattern: Pattern | None) -> None:
        for node in walk(pattern) if pattern else ():
            if type(node) is VariableAccess:
                self._state = self._state.assigning(self._prepare(node))

    def _lambda(self, node: e.Lambda) -> None:
        for inner in walk(node.body):
            if type(inner) is VariableAccess or type(inner) is e.This:
                self._visit(inner)

    def _local_function(self, node: s.LocalFunction) -> None:
        pass

    # Conditions

    def _constant(self, condition: Expression) -> object:
        return condition.value if type(condition) is e.Literal else None

    def _tested_value(self, node: Expression) -> None:
        """Visits a condition that has no separate true and false states, or the input of a pattern."""
        self._visit(node)

    def _branch(self, condition: Expression | None) -> tuple[FlowState, FlowState]:
        """The states when it is true and when it is false."""
        constant = condition is None or self._constant(condition)
        if condition is None or isinstance(constant, bool):
            return (self._state, UNREACHABLE) if constant else (UNREACHABLE, self._state)
        if type(condition) is e.Unary and condition.operator == "!" and condition.method is None:
            return self._branch(condition.operand)[::-1]
        if type(condition) is e.Binary and condition.operator == "&&" and condition.method is None:
            self._state, left_false = self._branch(condition.left)
            when_true, when_false = self._branch(condition.right)
            return when_true, left_false.join(when_false)
        if type(condition) is e.Binary and condition.operator == "||" and condition.method is None:
            left_true, self._state = self._branch(condition.left)
            when_true, when_false = self._branch(condition.right)
            return left_true.join(when_true), when_false
        if type(condition) is e.Is:
            self._tested_value(condition.operand)
            return self._test(condition.pattern)
        self._tested_value(condition)
        return self._state, self._state

    def _test(self, pattern: Pattern) -> tuple[FlowState, FlowState]:
        if isinstance(pattern, NotPattern):
            return self._test(pattern.pattern)[::-1]
        before = self._state
        self._match(pattern)
        return self._state, UNREACHABLE if isinstance(pattern, VarPattern) else before

    def _condition(self, node: Expression) -> None:
        when_true, when_false = self._branch(node)
        self._state = when_true.join(when_false)

    def _binary(self, node: e.Binary) -> None:
        if node.operator not in ("&&", "||"):
            self._children(node)
        elif node.method is None:
            self._condition(node)
        else:
            self._short_circuit(node)

    def _short_circuit(self, node: Expression) -> None:
        """All but the first operand may be skipped. A variable that they declare is only read where they were not."""
        first, *rest = children(node)
        self._visit(first)
        skipped = self._state
        for child in rest:
            self._visit(child)
        self._state = self._state.join(skipped.assigning(self._declared_bits))

    def _if(self, node: s.If) -> None:
        self._choose(node.condition, node.then, node.otherwise)

    def _conditional(self, node: e.Conditional) -> None:
        self._choose(node.condition, node.when_true, node.when_false)

    def _choose(self, condition: Expression, then: Node, otherwise: Node | None) -> None:
        self._state, when_false = self._branch(condition)
        self._visit(then)
        after_then, self._state = self._state, when_false
        self._visit(otherwise)
        self._state = after_then.join(self._state)

    def _switch_expression(self, node: e.SwitchExpression) -> None:
        self._declare(switch_locals(node))
        self._tested_value(node.subject)
        before, after = self._state, UNREACHABLE
        for arm in node.arms:
            self._state = before
            self._match(arm.pattern)
            self._state, _ = self._branch(arm.guard)
            self._visit(arm.value)
            after = after.join(self._state)
        self._state = after

    # Control

    def _block(self, node: s.Block) -> None:
        if node.locals:
            self._declare(node.locals)
        for statement in node.statements:
            inner = statement.expression if type(statement) is s.ExpressionStatement else statement
            self._visitors.get(type(inner), Flow._children)(self, inner)

    def _scope(self, node: e.Sequence | s.Using) -> None:
        self._declare(node.locals)
        self._children(node)

    def _go(self, label: Label, state: FlowState) -> None:
        if self._finallies and label not in self._finallies[-1][0]:
            self._finallies[-1][1].append((label, state))
            return
        self._at_label[label] = self._at_label.get(label, UNREACHABLE).join(state)
        if label in self._passed and state.unassigned & ~self._passed[label].unassigned:
            self._has_converged = False

    def _arrive(self, label: Label) -> None:
        self._state = self._passed[label] = self._state.join(self._at_label.get(label, UNREACHABLE))

    def _labeled(self, node: s.Labeled) -> None:
        self._arrive(node.label)

    def _jump(self, node: s.Jump) -> None:
        self._go(node.label, self._state)
        self._state = UNREACHABLE

    def _leave(self, node: Node) -> None:
        self._children(node)
        self._state = UNREACHABLE

    def _await(self, node: e.Await) -> None:
        self._visit(node.operand)

    def _yield(self, node: s.Yield) -> None:
        self._children(node)
        if node.value is None:
            self._state = UNREACHABLE

    def _loop(self, node: s.Loop) -> None:
        """A loop that is still whole holds no suspension, so its later turns start no worse off than the first."""
        self._declare(node.locals + node.turn_locals)
        for initializer in node.initializers:
            self._visit(initializer)
        if node.keyword != "do":
            self._state, done = self._branch(node.condition)
        self._visit(node.body)
        self._arrive(node.continue_label)
        for step in node.steps:
            self._visit(step)
        if node.keyword == "do":
            _, done = self._branch(node.condition)
        self._state = done
        self._arrive(node.break_label)

    def _foreach(self, node: s.ForEach) -> None:
        self._visit(node.collection)
        done = self._state
        self._declare(node.locals)
        self._visit(node.take)
        self._visit(node.body)
        self._state = done
        self._arrive(node.break_label)

    def _switch(self, node: s.Switch) -> None:
        self._tested_value(node.subject)
        self._declare(switch_locals(node))
        before = self._state
        for section in node.sections:
            for case in section.cases:
                self._state = before
                self._match(case.pattern)
                self._go(section.label, self._branch(case.guard)[0])
        self._state = UNREACHABLE
        for section in node.sections:
            self._arrive(section.label)
            for statement in section.statements:
                self._visit(statement)
        if not self._is_exhaustive(node):
            self._state = self._state.join(before)
        self._arrive(node.break_label)

    def _is_exhaustive(self, node: s.Switch) -> bool:
        cases = (case for section in node.sections for case in section.cases)
        return any(case.guard is None and isinstance(case.pattern, VarPattern | None) for case in cases)

    def _try(self, node: s.Try) -> None:
        if node.finally_body:
            self._finallies.append((labels_in(node, stop=_has_finally), []))
        on_throw = self._try_block(node)
        after = self._state
        for catch in node.catches:
            self._state = on_throw
            self._declare(catch.locals)
            self._assign(catch.variable)
            self._state, _ = self._branch(catch.filter)
            self._visit(catch.body)
            after = after.join(self._state)
        if node.finally_body:
            self._state = on_throw
            self._finally_block(node, node.finally_body)
            assigned = ~self._state.unassigned
            for label, state in self._finallies.pop()[1]:
                self._go(label, state.assigning(assigned))
            after = after.assigning(assigned)
        self._state = after

    def _try_block(self, node: s.Try) -> FlowState:
        """Gives the state in which an exception may leave it."""
        before = self._state
        self._visit(node.body)
        return before

    def _finally_block(self, node: s.Try, block: s.Block) -> None:
        self._visit(block)


def _has_finally(node: Node) -> bool:
    return type(node) is s.Try and node.finally_body is not None


@cache
def _visitors_of(flow: type[Flow]) -> dict[type[Node], Callable[[Flow, Any], None]]:
    return {node: getattr(flow, visitor.__name__) for node, visitor in _VISITORS.items()}


_VISITORS: dict[type[Node], Callable[[Flow, Any], None]] = {
    VariableAccess: Flow._read,
    e.FieldAccess: Flow._read_part,
    e.TupleElement: Flow._read_part,
    e.Literal: Flow._skip,
    e.Default: Flow._skip,
    s.Marker: Flow._skip,
    e.This: Flow._this_access,
    e.Assignment: Flow._assignment,
    e.Deconstruction: Flow._deconstruction,
    e.Call: Flow._call,
    e.ObjectCreation: Flow._arguments,
    e.StandIn: Flow._call,
    e.Lambda: Flow._lambda,
    s.LocalFunction: Flow._local_function,
    e.Opaque: Flow._opaque,
    e.Is: Flow._condition,
    e.Binary: Flow._binary,
    e.Coalesce: Flow._short_circuit,
    e.CoalesceAssignment: Flow._short_circuit,
    e.ConditionalAccess: Flow._short_circuit,
    e.Conditional: Flow._conditional,
    e.SwitchExpression: Flow._switch_expression,
    e.Sequence: Flow._scope,
    e.Throw: Flow._leave,
    e.Await: Flow._await,
    s.Block: Flow._block,
    s.Declaration: Flow._declaration,
    s.If: Flow._if,
    s.Loop: Flow._loop,
    s.ForEach: Flow._foreach,
    s.Switch: Flow._switch,
    s.Using: Flow._scope,
    s.Try: Flow._try,
    s.Labeled: Flow._labeled,
    s.Jump: Flow._jump,
    s.Return: Flow._leave,
    s.Yield: Flow._yield,
}

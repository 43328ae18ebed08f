"""Definite assignment, which answers two questions: what must be a field, and what C# will not see as assigned."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from movenext.lowering.jumps import labels_in
from movenext.lowering.machines.flow_state import ALL, UNREACHABLE, FlowState, Slots, Suspension
from movenext.lowering.relocation import switch_locals
from movenext.semantics import expressions as e
from movenext.semantics import statements as s
from movenext.semantics.patterns import NotPattern, Pattern, VarPattern
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import Expression, Node, VariableAccess, children, walk


class Use(Struct):
    """The first use of a variable that needs its value from before `suspension`."""

    node: Node
    suspension: Suspension | None


def used_after_suspension(body: s.Block, parameters: Iterable[Variable], this: Variable) -> dict[Variable, Use]:
    """The locals that some path reads after a suspension with no write between, and the parameters that are used."""
    return _Flow(True, {*parameters, this}, this).run(body)


def maybe_unassigned(body: s.Block) -> list[Variable]:
    """The locals that C# would not let `body` read."""
    return list(_Flow(False, set(), None).run(body))


class _Flow:
    def __init__(self, for_hoisting: bool, parameters: set[Variable], this: Variable | None) -> None:
        self._for_hoisting = for_hoisting
        self._parameters = parameters
        self._this = this
        self._slots = Slots()
        self._state = UNREACHABLE
        self._found: dict[Variable, Use] = {}
        self._at_label: dict[Label, FlowState] = {}
        self._passed: dict[Label, FlowState] = {}
        self._is_settled = False
        self._finallies: list[tuple[set[Label], list[tuple[Label, FlowState]]]] = []
        self._last_await: Suspension | None = None
        self._last_yield: Suspension | None = None
        self._declared_bits = 0

    def run(self, body: s.Block) -> dict[Variable, Use]:
        while not self._is_settled:
            self._is_settled, self._found, self._passed = True, {}, {}
            self._last_await = self._last_yield = None
            self._state = FlowState(0 if self._for_hoisting else ALL)
            self._visit(body)
        return self._found

    def _visit(self, node: Node | None) -> None:
        if node is not None:
            _VISITORS.get(type(node), _Flow._children)(self, node)

    def _children(self, node: Node) -> None:
        for child in children(node):
            _VISITORS.get(type(child), _Flow._children)(self, child)

    def _skip(self, node: Node) -> None:
        pass

    # Variables

    def _declare(self, locals: Iterable[Variable]) -> None:
        for local in locals:
            if local.constant is None and local.kind != "placeholder":
                slot = self._slots.declare(local)
                if self._for_hoisting:
                    self._state = self._state.assigning(slot.bits)

    def _read(self, node: VariableAccess | e.FieldAccess | e.TupleElement) -> None:
        if slot := self._slots.named_by(node):
            if (bits := self._state.unassigned & slot.bits) and slot.variable not in self._found:
                self._found[slot.variable] = Use(node, self._state.suspension_before(bits))
        elif isinstance(node, VariableAccess):
            self._mention(node.variable, node)
        else:
            self._visit(node.receiver)

    def _mention(self, variable: Variable, node: Node) -> None:
        if variable in self._parameters:
            self._found.setdefault(variable, Use(node, None))

    def _this_access(self, node: e.This) -> None:
        if self._this:
            self._mention(self._this, node)

    def _prepare(self, target: Expression) -> int:
        """Evaluates what an assignment to `target` evaluates first, and gives the bits that it will assign."""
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

    def _assignment(self, node: e.Assignment | e.Deconstruction) -> None:
        target = node.target if isinstance(node, e.Assignment) else node.targets
        rebound = self._slots.named_by(target) if type(node.value) is e.Ref else None
        bits = rebound.bits if rebound else self._prepare(target)
        self._visit(node.value)
        self._state = self._state.assigning(bits)

    def _expression_statement(self, node: s.ExpressionStatement) -> None:
        self._visit(node.expression)

    def _declaration(self, node: s.Declaration) -> None:
        if node.value:
            self._visit(node.value)
            self._assign(node.variable)

    def _assign(self, variable: Variable | None) -> None:
        if variable and variable in self._slots:
            self._state = self._state.assigning(self._slots[variable].bits)

    def _call(self, node: Node) -> None:
        bits = 0
        for child in children(node):
            if type(child) is e.Argument and child.ref_kind == "out":
                bits |= self._prepare(child.value)
            else:
                self._visit(child)
        self._state = self._state.assigning(bits)

    def _match(self, pattern: Pattern | None) -> None:
        for node in walk(pattern) if pattern else ():
            if type(node) is VariableAccess:
                self._state = self._state.assigning(self._prepare(node))

    def _lambda(self, node: e.Lambda) -> None:
        for inner in walk(node.body):
            if type(inner) is VariableAccess or type(inner) is e.This:
                self._visit(inner)

    # Conditions

    def _branch(self, condition: Expression | None) -> tuple[FlowState, FlowState]:
        """The states when it is true and when it is false."""
        match condition:
            case None | e.Literal(value=True):
                return self._state, UNREACHABLE
            case e.Literal(value=False):
                return UNREACHABLE, self._state
            case e.Unary(operator="!", method=None):
                return self._branch(condition.operand)[::-1]
            case e.Binary(operator="&&", method=None):
                self._state, left_false = self._branch(condition.left)
                when_true, when_false = self._branch(condition.right)
                return when_true, left_false.join(when_false)
            case e.Binary(operator="||", method=None):
                left_true, self._state = self._branch(condition.left)
                when_true, when_false = self._branch(condition.right)
                return left_true.join(when_true), when_false
            case e.Is():
                self._visit(condition.operand)
                return self._test(condition.pattern)
        self._visit(condition)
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

    def _if(self, node: s.If | e.Conditional) -> None:
        branches = (node.then, node.otherwise) if isinstance(node, s.If) else (node.when_true, node.when_false)
        after = UNREACHABLE
        for state, branch in zip(self._branch(node.condition), branches, strict=True):
            self._state = state
            self._visit(branch)
            after = after.join(self._state)
        self._state = after

    def _switch_expression(self, node: e.SwitchExpression) -> None:
        self._declare(switch_locals(node))
        self._visit(node.subject)
        before, after = self._state, UNREACHABLE
        for arm in node.arms:
            self._state = before
            self._match(arm.pattern)
            self._state, _ = self._branch(arm.guard)
            self._visit(arm.value)
            after = after.join(self._state)
        self._state = after

    # Control

    def _scope(self, node: s.Block | e.Sequence | s.Using) -> None:
        self._declare(node.locals)
        self._children(node)

    def _go(self, label: Label, state: FlowState) -> None:
        if self._finallies and label not in self._finallies[-1][0]:
            self._finallies[-1][1].append((label, state))
            return
        self._at_label[label] = self._at_label.get(label, UNREACHABLE).join(state)
        if label in self._passed and state.unassigned & ~self._passed[label].unassigned:
            self._is_settled = False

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
        if self._for_hoisting:
            self._state, self._last_await = FlowState(ALL, node), node

    def _yield(self, node: s.Yield) -> None:
        self._children(node)
        if node.value is None:
            self._state = UNREACHABLE
        elif self._for_hoisting:
            self._state, self._last_yield = FlowState(ALL, node), node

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
        self._visit(node.subject)
        self._declare(switch_locals(node))
        before = unmatched = self._state
        for section in node.sections:
            for case in section.cases:
                self._state = before
                self._match(case.pattern)
                self._go(section.label, self._branch(case.guard)[0])
                if case.guard is None and (case.pattern is None or isinstance(case.pattern, VarPattern)):
                    unmatched = UNREACHABLE
        self._state = UNREACHABLE
        for section in node.sections:
            self._arrive(section.label)
            for statement in section.statements:
                self._visit(statement)
        self._state = self._state.join(unmatched)
        self._arrive(node.break_label)

    def _try(self, node: s.Try) -> None:
        before, last_await, last_yield = self._state, self._last_await, self._last_yield
        if node.finally_body:
            self._finallies.append((labels_in(node), []))
        self._visit(node.body)
        has_yielded = self._last_yield is not last_yield
        if has_yielded or self._last_await is not last_await:
            before = FlowState(ALL, self._last_yield if has_yielded else self._last_await)
        after = self._state
        for catch in node.catches:
            self._state = before
            self._declare(catch.locals)
            self._assign(catch.variable)
            self._state, _ = self._branch(catch.filter)
            self._visit(catch.body)
            after = after.join(self._state)
        if node.finally_body:
            _, exits = self._finallies.pop()
            self._state = before
            if has_yielded:
                self._mention_outer_locals(node.finally_body)
            self._visit(node.finally_body)
            assigned = ~self._state.unassigned
            for label, state in exits:
                self._go(label, state.assigning(assigned))
            after = after.assigning(assigned)
        self._state = after

    def _mention_outer_locals(self, finally_body: s.Block) -> None:
        """Roslyn hoists every outer local that the `finally` around a `yield return` mentions, even to write it."""
        nodes = list(walk(finally_body))
        inner = {local for node in nodes for local in getattr(node, "locals", ())}
        for node in nodes:
            if type(node) is VariableAccess and node.variable not in inner:
                self._read(node)


_VISITORS: dict[type[Node], Callable[[_Flow, Any], None]] = {
    VariableAccess: _Flow._read,
    e.FieldAccess: _Flow._read,
    e.TupleElement: _Flow._read,
    e.Literal: _Flow._skip,
    e.Default: _Flow._skip,
    s.Marker: _Flow._skip,
    s.ExpressionStatement: _Flow._expression_statement,
    e.This: _Flow._this_access,
    e.Assignment: _Flow._assignment,
    e.Deconstruction: _Flow._assignment,
    e.Call: _Flow._call,
    e.ObjectCreation: _Flow._call,
    e.StandIn: _Flow._call,
    e.Lambda: _Flow._lambda,
    s.LocalFunction: _Flow._skip,
    e.Is: _Flow._condition,
    e.Binary: _Flow._binary,
    e.Coalesce: _Flow._short_circuit,
    e.CoalesceAssignment: _Flow._short_circuit,
    e.ConditionalAccess: _Flow._short_circuit,
    e.Conditional: _Flow._if,
    e.SwitchExpression: _Flow._switch_expression,
    e.Sequence: _Flow._scope,
    e.Throw: _Flow._leave,
    e.Await: _Flow._await,
    s.Block: _Flow._scope,
    s.Declaration: _Flow._declaration,
    s.If: _Flow._if,
    s.Loop: _Flow._loop,
    s.ForEach: _Flow._foreach,
    s.Switch: _Flow._switch,
    s.Using: _Flow._scope,
    s.Try: _Flow._try,
    s.Labeled: _Flow._labeled,
    s.Jump: _Flow._jump,
    s.Return: _Flow._leave,
    s.Yield: _Flow._yield,
}

"""A plain iterator becomes a machine whose `MoveNext` runs up to the next `yield return`.

    IEnumerable<int> Numbers() {            bool MoveNext() {
        try {                                   if (this.state < 0) return false;
            yield return 1;                     if (this.state == 1) { this.state = -3; goto afterYield; }
        }                           =>          this.state = -3;
        finally { Close(); }                    this.current = 1; this.state = 1; return true;
    }                                         afterYield:
                                                this.Finally1();
                                                return false;
                                            }
                                            void Finally1() { this.state = -1; Close(); }
                                            void Dispose() { if (this.state is 1 or -3) this.Finally1(); ... }

A `try` around a `yield return` is taken apart. Its `finally` becomes a method, and its block gets a state of its own,
from which `Dispose` knows which of those methods are still due.
"""

from __future__ import annotations

from functools import reduce
from itertools import count

from msgspec import Struct

from movenext.library import catalog
from movenext.lowering.factory import Factory
from movenext.lowering.machines.enumerables import Enumerable, add_current, element_type, is_enumerable
from movenext.lowering.machines.hoisting import Hoisting
from movenext.lowering.machines.machine_type import MachineType
from movenext.lowering.machines.move_next import FINISHED, RUNNING, MoveNextRewriter, Yielding
from movenext.lowering.output import Output
from movenext.lowering.relocation import with_constants_inlined
from movenext.semantics import core
from movenext.semantics.jumps import labels_in
from movenext.semantics.program import State
from movenext.semantics.statements import Block, Jump, Try, Yield
from movenext.semantics.symbols import Label, Method
from movenext.semantics.tree import Expression, Node, Statement
from movenext.semantics.types import Type

_READY = 0


def rewrite_iterator(output: Output, function: Method, body: Block) -> Block:
    element = element_type(function)
    enumerator, plain_enumerator = (
        catalog.definition("IEnumerator", 1).of(element),
        catalog.definition("IEnumerator").type,
    )
    interfaces: list[Type] = [catalog.definition("IEnumerable", 1).of(element)] if is_enumerable(function) else []
    machine = MachineType(output, function, body, False, [*interfaces, enumerator])
    machine.reasons[machine.state] = "where to resume: 0 at the start, and from 1 up at a `yield return`"
    f, current = machine.factory, add_current(machine)
    enumerable = Enumerable(machine, body, _READY)
    yielding = Yielding(current, count(_READY + 1), f.return_(f.literal(True)))
    _IteratorRewriter(machine, enumerable.hoisting, yielding).add_methods(body)

    machine.add_getter("Current", machine.own(current))
    machine.add_getter("Current", f.convert(machine.own(current), core.OBJECT), plain_enumerator)
    machine.add_method("Reset", core.VOID, f.block(f.throw(f.new(catalog.definition("NotSupportedException").type))))
    if is_enumerable(function):
        local = f.temporary("machine", machine.type)
        generic = machine.add_method("GetEnumerator", enumerator, enumerable.get_enumerator(local, enumerator))
        forward = machine.expression_body(f.convert(machine.call(generic), plain_enumerator))
        machine.add_method("GetEnumerator", plain_enumerator, forward, (), catalog.definition("IEnumerable").type)
    return enumerable.stub()


class _Frame(Struct):
    """The block of a `try` that holds a `yield return`."""

    state: int
    """The machine's, while it runs in that block."""
    finally_method: Method
    labels: set[Label]
    """Those that a jump reaches without leaving the block."""
    exits: dict[Label, Jump] = {}
    """For each place outside that is jumped to, the jump that goes there by way of the `finally`."""
    inner: list[_Frame] = []
    states: tuple[range, ...] = ()
    """All in which the `finally` is due: those of the `yield return` points, and those of the blocks."""


class _IteratorRewriter(MoveNextRewriter):
    def __init__(self, machine: MachineType, hoisting: Hoisting, yielding: Yielding) -> None:
        super().__init__(machine, hoisting, yielding=yielding)
        self._open: list[_Frame] = []
        self._outermost_frames: list[_Frame] = []
        self._finally_bodies: dict[Method, Block] = {}
        self._labels = {self.finished}
        """Those that may lie outside a `try`. The ones that flattening adds are always beside their jumps."""

    def add_methods(self, body: Block) -> None:
        machine = self._machine
        f, dispose = machine.factory, machine.declare_method("Dispose", core.VOID)
        self._labels |= labels_in(body)
        stop = f.return_(f.literal(False))
        steps = self.rewrite(body, self.set_state(f, RUNNING))
        if self._outermost_frames:
            # Roslyn has a `fault` block here, which C# cannot spell. Only an exception leaves in the state of a `try`.
            has_thrown = f.binary(machine.own(machine.state), "<", FINISHED)
            steps = f.block(Try(f.span, steps, [], f.block(f.if_(has_thrown, f.do(machine.call(dispose))))))
        is_over = f.if_(f.binary(self.state, "<", _READY), stop)
        statements = is_over, *steps.statements, f.place(self.finished), f.return_(f.literal(False))
        machine.publish(machine.add_method("MoveNext", core.BOOL, self.method_body(*statements, locals=steps.locals)))
        for method, finally_body in self._finally_bodies.items():
            machine.define_method(method, finally_body)
        machine.define_method(dispose, self._dispose())

    def set_state(self, f: Factory, number: int) -> Statement:
        """Nothing after the dispatch reads the local copy."""
        return f.assign(self._machine.own(self._machine.state, f), f.literal(number))

    def _running_state(self) -> int:
        return self._open[-1].state if self._open else RUNNING

    def _holds_yield(self, node: Node) -> bool:
        return type(node) is Try and self._suspensions.yields(node)

    def _try(self, node: Try) -> None:
        if not self._holds_yield(node):
            super()._try(node)
            return
        assert node.finally_body and not node.catches, "C# allows no `catch` around a `yield return`"
        machine, first_yield = self._machine, len(self._machine.states) + 1
        number = len(machine.tries) + 1
        method = machine.declare_method(f"<>m__Finally{number}", core.VOID, legal_name=f"Finally{number}")
        frame = _Frame(FINISHED - number, method, labels_in(node.body, stop=self._holds_yield))
        self._finally_bodies[method] = node.finally_body  # Keeps its place, ahead of the inner ones.
        machine.tries.append(State(frame.state, node.span))
        (self._open[-1].inner if self._open else self._outermost_frames).append(frame)

        self._region.statements.append(self.set_state(Factory(node.span), frame.state))
        self._open.append(frame)
        self._flatten(node.body)
        self._open.pop()
        frame.states = range(first_yield, len(machine.states) + 1), range(machine.tries[-1].number, frame.state + 1)
        self._leave(frame, Factory(node.finally_body.span))
        self._finally_bodies[method] = self._finally_body(node.finally_body)

    def _leave(self, frame: _Frame, f: Factory) -> None:
        """Each way out of the block calls its `finally`."""
        statements, end = self._region.statements, Label("afterFinally")
        if self._falls_through():
            statements += f.do(self._machine.call(frame.finally_method, f)), f.goto(end)
        for target, detour in frame.exits.items():
            call = f.do(self._machine.call(frame.finally_method, f))
            statements += f.place(detour.label), call, self._jump(Jump(detour.span, target))
        statements.append(f.place(end))

    def _jump(self, node: Jump) -> Statement:
        if not self._open or node.label not in self._labels or node.label in self._open[-1].labels:
            return node
        detour = self._open[-1].exits.setdefault(node.label, Jump(node.span, Label("leaveTry")))
        return Jump(node.span, detour.label)

    def _yield_break(self, node: Yield) -> Statement:
        return self._jump(Jump(node.span, self.finished))

    def _finally_body(self, body: Block) -> Block:
        first = self.set_state(Factory(body.span), self._running_state())
        outer, self._open = self._open, []
        rewritten = self.other_method_body(with_constants_inlined(body), first)
        self._open = outer
        return rewritten

    def _dispose(self) -> Block:
        machine = self._machine
        f, locals = machine.factory, [self.state] if self._outermost_frames else []
        return f.block(
            *(f.declare(local, machine.own(machine.state)) for local in locals),
            *map(self._unwind, self._outermost_frames),
            *self._clear(f, self._hoisting.fields_of_locals()),
            self.set_state(f, FINISHED),
            locals=locals,
        )

    def _unwind(self, frame: _Frame) -> Statement:
        """`if (state is in the block) try { the inner ones } finally { Finally1(); }`"""
        f = self._machine.factory
        unwind = f.do(self._machine.call(frame.finally_method))
        if frame.inner:
            unwind = f.block(Try(f.span, f.block(*map(self._unwind, frame.inner)), [], f.block(unwind)))
        return f.if_(reduce(lambda a, b: f.binary(a, "||", b), map(self._is_in, frame.states)), unwind)

    def _is_in(self, states: range) -> Expression:
        f = self._machine.factory
        if len(states) == 1:
            return f.binary(self.state, "==", states[0])
        return f.binary(f.binary(self.state, ">=", states[0]), "&&", f.binary(self.state, "<=", states[-1]))

    visitors = MoveNextRewriter.visitors | {Jump: _jump, Yield: _yield_break}

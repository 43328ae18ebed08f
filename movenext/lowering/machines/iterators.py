"""A plain iterator becomes a machine whose `MoveNext` runs up to the next `yield return`.

    IEnumerable<int> Numbers() {            bool MoveNext() {
        yield return 1;                         if (this.state < 0) return false;
    }                               =>          if (this.state == 1) { this.state = -1; goto afterYield; }
                                                this.state = -1;
                                                this.current = 1; this.state = 1; return true;
                                              afterYield:
                                                return false;
                                            }

Roslyn moves each `finally` into a method for `Dispose` to call. Here `Dispose` resumes the machine in dispose mode, as
an async iterator does, which behaves the same.
"""

from itertools import count

from movenext.library import catalog
from movenext.lowering.machines.enumerables import Enumerable, add_yielding, element_type, is_enumerable
from movenext.lowering.machines.machine_type import MachineType
from movenext.lowering.machines.move_next import FINISHED, RUNNING, MoveNextRewriter, Yielding
from movenext.lowering.output import Output
from movenext.semantics import core
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Method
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
    f = machine.factory
    yielding = add_yielding(machine, count(_READY + 1), f.return_(f.literal(True)))
    enumerable = Enumerable(machine, body, yielding, _READY, None)

    rewriter = MoveNextRewriter(machine, enumerable.hoisting, yielding=yielding)
    rewritten = rewriter.rewrite(body, rewriter.set_state(f, RUNNING))
    is_over = f.if_(f.binary(rewriter.state, "<", _READY), f.return_(f.literal(False)))
    steps = rewriter.method_body(is_over, rewritten, f.place(rewriter.finished), f.return_(f.literal(False)))
    machine.add_method("MoveNext", core.BOOL, steps)

    machine.add_getter("Current", machine.own(yielding.current))
    machine.add_getter("Current", f.convert(machine.own(yielding.current), core.OBJECT), plain_enumerator)
    machine.add_method("Dispose", core.VOID, _dispose(machine, yielding))
    machine.add_method("Reset", core.VOID, f.block(f.throw(f.new(catalog.definition("NotSupportedException").type))))
    if is_enumerable(function):
        local = f.temporary("machine", machine.type)
        generic = machine.add_method("GetEnumerator", enumerator, enumerable.get_enumerator(local, enumerator))
        forward = machine.expression_body(
            f.convert(f.invoke(f.this(machine.type), generic, machine.type), plain_enumerator)
        )
        machine.add_method("GetEnumerator", plain_enumerator, forward, (), catalog.definition("IEnumerable").type)
    return enumerable.stub()


def _dispose(machine: MachineType, yielding: Yielding) -> Block:
    f, state = machine.factory, machine.own(machine.state)
    return f.block(
        f.if_(
            f.binary(state, ">", _READY),
            f.assign(machine.own(yielding.dispose_mode), f.literal(True)),
            f.do(f.call(f.this(machine.type), "MoveNext")),
        ),
        f.assign(state, f.literal(FINISHED)),
    )

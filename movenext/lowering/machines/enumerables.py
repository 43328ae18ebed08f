"""What plain and async iterators share: the machine is the enumerator, and often the enumerable too.

The stub runs none of the body. The first enumeration on the creating thread uses that same object; any other gets a
new machine, with the same `this` and arguments.
"""

from movenext.library import catalog
from movenext.lowering.machines.hoisting import Hoisting
from movenext.lowering.machines.machine_type import MachineType
from movenext.lowering.machines.move_next import FINISHED
from movenext.semantics import core
from movenext.semantics.statements import Block, Declaration
from movenext.semantics.symbols import Field, Method, Variable
from movenext.semantics.tree import Expression, Statement
from movenext.semantics.types import NamedType, Type, components


def element_type(function: Method) -> Type:
    return next(iter(components(function.return_type)), core.OBJECT)


def is_enumerable(function: Method) -> bool:
    """Whether it returns an enumerable, and not just an enumerator."""
    return isinstance(function.return_type, NamedType) and function.return_type.definition.name.endswith("Enumerable")


def add_current(machine: MachineType) -> Field:
    return machine.add_field("<>2__current", "current", element_type(machine.function), "the value last yielded")


class Enumerable:
    def __init__(self, machine: MachineType, body: Block, ready: int, builder: Field | None = None) -> None:
        """`ready` is the state of an enumerator that has not started."""
        self._machine = machine
        self._ready = ready
        self._builder = builder
        self._thread = None
        if is_enumerable(machine.function):
            reason = "the creating thread, whose first enumeration can use this same object"
            self._thread = machine.add_field("<>l__initialThreadId", "initialThreadId", core.INT, reason)
        self.hoisting = Hoisting(machine, body, keeps_arguments=self._thread is not None)

    def stub(self) -> Block:
        f, machine = self._machine.factory, self._machine
        local = f.temporary("machine", machine.type)
        statements = [
            Declaration(f.span, local, f.new(machine.type), is_var=True),
            f.assign(f.field(local, machine.state), f.literal(FINISHED if self._thread else self._ready)),
        ]
        if self._thread:
            statements.append(f.assign(f.field(local, self._thread), self._thread_id()))
        else:
            statements += self._create_builder(local)
        result = f.return_(f.convert(local, machine.function.return_type))
        return f.block(*statements, *self.hoisting.store_arguments(local), result, locals=[local])

    def get_enumerator(self, local: Variable, enumerator: Type, *last: Statement) -> Block:
        """`last` may go on to change the machine, which is in `local`."""
        assert self._thread
        f, machine, hoisting = self._machine.factory, self._machine, self.hoisting
        is_unused = f.binary(machine.own(machine.state), "==", FINISHED)
        is_creator = f.binary(machine.own(self._thread), "==", self._thread_id())
        chosen = f.conditional(f.binary(is_unused, "&&", is_creator), f.this(machine.type), f.new(machine.type))
        return f.block(
            Declaration(f.span, local, chosen, is_var=True),
            f.assign(f.field(local, machine.state), f.literal(self._ready)),
            *self._create_builder(local),
            *(
                f.assign(f.field(local, hoisting.fields[v]), machine.own(kept))
                for v, kept in hoisting.arguments.items()
            ),
            *last,
            f.return_(f.convert(local, enumerator)),
            locals=[local],
        )

    def _create_builder(self, local: Variable) -> list[Statement]:
        f, builder = self._machine.factory, self._builder
        return [f.assign(f.field(local, builder), f.call(builder.type, "Create"))] if builder else []

    def _thread_id(self) -> Expression:
        return self._machine.factory.get(catalog.definition("Environment").type, "CurrentManagedThreadId")

"""Two questions for definite assignment: what must be a field, and what C# will not see as assigned."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from movenext.binding.flow.state import ALL, FlowState, Slot, Suspension
from movenext.binding.flow.walker import Flow, Use
from movenext.semantics.expressions import Await, Lambda, This
from movenext.semantics.statements import Block, Try, Yield
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Node, VariableAccess, walk


class Lifetimes(Struct):
    uses: dict[Variable, Use]
    """The locals that some path reads after a suspension with no write between, and the parameters that are used."""
    doubtful: set[Variable]
    """The locals that C# may not see as assigned in the machine. Most bodies have none, and are not checked again."""


def lifetimes(body: Block, parameters: Iterable[Variable], this: Variable) -> Lifetimes:
    flow = _AcrossSuspensions(parameters, this)
    return Lifetimes(flow.run(body, FlowState(0)), flow.doubtful)


def maybe_unassigned(body: Block) -> list[Variable]:
    """The locals that C# would not let `body` read."""
    return list(Flow().run(body))


class _AcrossSuspensions(Flow):
    """Every local starts as assigned, and a suspension makes them all unassigned.

    Each also has a doubt bit, which any assignment of it clears. Its declaration sets that, and so does a `try`, since
    a dispatch may jump to its start and a suspension skips its `finally`.
    """

    def __init__(self, parameters: Iterable[Variable], this: Variable) -> None:
        super().__init__()
        self.doubtful: set[Variable] = set()
        self._doubt_bits = 0
        self._parameters = {*parameters, this}
        self._this = this
        self._awaits: list[Suspension] = []
        self._yields: list[Suspension] = []
        self._yielding_tries: set[Try] = set()

    def _declare(self, locals: Iterable[Variable]) -> None:
        for local in filter(self._is_tracked, locals):
            if (slot := self._slots.get(local)) is None:
                slot, doubt = self._slots.declare(local), self._slots.new_bit()
                slot.bits |= doubt
                self._doubt_bits |= doubt
            unassigned = self._state.unassigned & ~slot.bits | slot.bits & self._doubt_bits
            self._state = FlowState(unassigned, self._state.cause)

    def _doubt_all(self) -> None:
        self._state = FlowState(self._state.unassigned | self._doubt_bits, self._state.cause)

    def _read_slot(self, slot: Slot, node: Node) -> None:
        if self._state.unassigned & self._slots[slot.variable].bits:
            self.doubtful.add(slot.variable)
        super()._read_slot(replace(slot, bits=slot.bits & ~self._doubt_bits), node)

    def _lambda(self, node: Lambda) -> None:
        """What it captures is copied ahead of its whole statement."""
        self.doubtful.update(inner.variable for inner in walk(node) if type(inner) is VariableAccess)
        super()._lambda(node)

    def _untracked(self, variable: Variable, node: Node) -> None:
        if variable in self._parameters:
            self._found.setdefault(variable, Use(node, None))

    def _this_access(self, node: This) -> None:
        self._untracked(self._this, node)

    def _await(self, node: Await) -> None:
        super()._await(node)
        self._awaits.append(node)
        self._state = FlowState(ALL, node)

    def _yield(self, node: Yield) -> None:
        super()._yield(node)
        if node.value:
            self._yields.append(node)
            self._state = FlowState(ALL, node)

    def _try_block(self, node: Try) -> FlowState:
        self._doubt_all()
        awaits, yields = len(self._awaits), len(self._yields)
        before = super()._try_block(node)
        if len(self._yields) > yields:
            self._yielding_tries.add(node)
            return FlowState(ALL, self._yields[-1])
        return FlowState(ALL, self._awaits[-1]) if len(self._awaits) > awaits else before

    def _finally_block(self, node: Try, block: Block) -> None:
        """Roslyn hoists every outer local that the `finally` around a `yield return` mentions, even to write it."""
        if node in self._yielding_tries:
            nodes = list(walk(block))
            inner = {local for each in nodes for local in getattr(each, "locals", ())}
            for each in nodes:
                if type(each) is VariableAccess and each.variable not in inner:
                    self._read(each)
        super()._finally_block(node, block)
        self._doubt_all()

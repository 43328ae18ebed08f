"""Two questions for definite assignment: what must be a field, and what C# will not see as assigned."""

from collections.abc import Container, Iterable

from movenext.binding.flow.state import ALL, FlowState, Suspension
from movenext.binding.flow.walker import Flow, Use
from movenext.semantics.expressions import Await, This
from movenext.semantics.statements import Block, If, Try, Yield
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Node, VariableAccess, walk


def used_after_suspension(body: Block, parameters: Iterable[Variable], this: Variable) -> dict[Variable, Use]:
    """The locals that some path reads after a suspension with no write between, and the parameters that are used."""
    return _AcrossSuspensions(parameters, this).run(body, FlowState(0))


def maybe_unassigned(body: Block, exits: Container[If] = ()) -> list[Variable]:
    """The locals that C# would not let `body` read. `exits` read none such, and only ever leave the function."""
    return list(_PastExits(exits).run(body))


class _PastExits(Flow):
    def __init__(self, exits: Container[If]) -> None:
        super().__init__()
        self._exits = exits

    def _if(self, node: If) -> None:
        if node not in self._exits:
            super()._if(node)


class _AcrossSuspensions(Flow):
    """Every local starts as assigned, and a suspension makes them all unassigned."""

    def __init__(self, parameters: Iterable[Variable], this: Variable) -> None:
        super().__init__()
        self._parameters = {*parameters, this}
        self._this = this
        self._awaits: list[Suspension] = []
        self._yields: list[Suspension] = []
        self._yielding_tries: set[Try] = set()

    def _declare(self, locals: Iterable[Variable]) -> None:
        for local in filter(self._is_tracked, locals):
            self._state = self._state.assigning(self._slots.declare(local).bits)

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

"""The lowered program while it is being built. Neither the input nor the user's symbols are ever changed."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from movenext.lowering.functions import FUNCTIONS, is_resumable
from movenext.lowering.suspensions import Suspensions
from movenext.semantics.program import Machine, Program
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Field, Method, TypeDefinition, Variable
from movenext.semantics.tree import Node, descendants

PUBLIC = frozenset({"public"})
PRIVATE = frozenset({"private"})
PRIVATE_SEALED = frozenset({"private", "sealed"})


class Output:
    def __init__(self, program: Program, debug: bool, machines_only: bool) -> None:
        self.debug = debug
        self.unit = program.unit
        self.written_bodies = program.bodies
        self.bodies = dict(program.bodies)
        self.suspensions = Suspensions()
        self.members: dict[Method, Method] = {}
        """The methods that the passes rewrite, each with the user's member that it is or came from."""
        self._node_types: dict[Method, set[type[Node]]] = {}
        self.with_resumable_functions: set[Method] = set()
        """The members that hold a lambda or a local function that is async or an iterator."""
        for method, body in program.bodies.items():
            nodes = descendants(body)
            node_types = set(map(type, nodes))
            functions = [node.method for node in nodes if type(node) in FUNCTIONS] if node_types & FUNCTIONS else []
            if any(map(is_resumable, functions)):
                self.with_resumable_functions.add(method)
            if is_resumable(method) or (method in self.with_resumable_functions if machines_only else functions):
                self.members[method] = method
                self._node_types[method] = node_types
        self.origins = dict(program.origins)
        self.machines = list(program.machines)
        self.emitted_names = dict(program.emitted_names)
        self.short_lived: set[Variable] = set()
        """Locals whose value is copied at once to where the variable lives. Not even Debug makes fields of them."""
        self.long_lived: set[Variable] = set()
        """Temporaries that Roslyn keeps in a field although nothing may read them."""
        self.per_turn: set[Variable] = set()
        """Locals that hold a display class which a loop makes afresh on each turn."""
        self.with_awaiting_handlers: set[Method] = set()
        """Roslyn wraps the body of each in a further block, so its parameters and locals are in different scopes."""
        self.counters: dict[tuple[TypeDefinition, str, int], tuple[Iterator[int], Iterator[int]]] = {}
        """For each member's name and ordinal, the numbers that its next display class and its next function get."""
        self._input = program
        self._types = list(program.types)
        self._generated = {member: list(added) for member, added in program.generated.items()}

    def holds(self, member: Method, node_types: Iterable[type[Node]]) -> bool:
        """Whether the user's member was written with one of these. A pass need not walk one that gives it no work."""
        return not self._node_types[member].isdisjoint(node_types)

    def add_type(self, method: Method, definition: TypeDefinition) -> None:
        self._types.append(definition)
        self._list(method, definition)

    def add_method(self, method: Method, added: Method, body: Block, origin: Method) -> None:
        """`added` is generated while lowering `method`, and stands for the function `origin`."""
        self.bodies[added] = body
        self.origins[added] = self.origins.get(origin, origin)
        if added.container.origin in ("closure", "machine"):
            added.container.add(added)
        else:
            self._list(method, added)

    def program(self) -> Program:
        return replace(
            self._input,
            types=list(self._types),
            bodies=dict(self.bodies),
            generated={member: list(added) for member, added in self._generated.items()},
            origins=dict(self.origins),
            emitted_names=dict(self.emitted_names),
            machines=sorted(self.machines, key=_source_order),
        )

    def _list(self, method: Method, added: Method | Field | TypeDefinition) -> None:
        self._generated.setdefault(self.members[method], []).append(added)


def _source_order(machine: Machine) -> tuple[int, int]:
    return machine.member.span.start, machine.function.span.start

"""Which of the user's members are printed rather than copied, and which generated members go with each."""

from collections.abc import Iterator

from movenext.lowering.functions import is_resumable
from movenext.semantics.expressions import Lambda
from movenext.semantics.program import Program
from movenext.semantics.statements import LocalFunction
from movenext.semantics.symbols import Declared, Method, TypeDefinition
from movenext.semantics.tree import walk
from movenext.source.diagnostics import SpanError
from movenext.source.text import NOWHERE


def is_generated_type(definition: TypeDefinition | None) -> bool:
    return definition is not None and definition.origin in ("closure", "machine")


class Outline:
    def __init__(self, program: Program, method: str | None, with_closures: bool) -> None:
        self._with_closures = with_closures
        self._program = program
        self._causes = {added: member for member, all_added in program.generated.items() for added in all_added}
        self._lowered = {machine.function for machine in program.machines}
        self.machines = {machine.definition: machine for machine in program.machines}
        with_machines = {machine.member for machine in program.machines}
        own = filter(self._is_written, program.bodies)
        self.members = sorted(
            (member for member in own if member in with_machines or self._is_lowered(member)), key=lambda m: m.span
        )
        """Those that hold an async function or an iterator, or `with_closures`, any lambda or local function."""
        if method is not None:
            self.members = self._named(method)
        self._printed = set(self.members)
        self._contents: dict[TypeDefinition, dict[Declared, None]] = {}
        self.following: dict[Method, list[Declared]] = {member: [] for member in self.members}
        """What lowering added to each member's own type."""
        for member in self.members:
            for added in program.generated.get(member, ()):
                self._place(added, member)

    def is_generated(self, symbol: Declared) -> bool:
        if isinstance(symbol, TypeDefinition):
            return is_generated_type(symbol)
        return is_generated_type(symbol.container) or symbol in self._causes

    def is_stub(self, method: Method) -> bool:
        """It was async or an iterator, and now only starts its machine."""
        is_in_machine = method.container.origin == "machine"
        return not is_in_machine and (method in self._lowered or self._program.origins.get(method) in self._lowered)

    def contents(self, definition: TypeDefinition) -> list[Declared]:
        """The members of a generated type, less those that serve only members that are copied."""
        members = dict.fromkeys(definition.declared) | self._contents.get(definition, {})
        return [member for member in members if member not in self._causes or self._causes[member] in self._printed]

    def _place(self, added: Declared, member: Method) -> None:
        container = added.container
        assert container
        siblings = self._contents.setdefault(container, {})
        if added not in siblings:
            siblings[added] = None
            if is_generated_type(container):
                self._causes.pop(container, None)
                self._place(container, member)
            else:
                self.following[member].append(added)

    def _functions(self, member: Method) -> Iterator[Method]:
        """`member`, and its lambdas and local functions, wherever lowering has put them."""
        added = self._program.generated.get(member, ())
        nested = [inner for each in added if isinstance(each, TypeDefinition) for inner in each.declared]
        for method in (member, *added, *nested):
            if isinstance(method, Method) and self._causes.get(method, member) is member:
                yield self._program.origins.get(method, method)
                if body := self._program.bodies.get(method):
                    yield from (node.method for node in walk(body) if isinstance(node, Lambda | LocalFunction))

    def _is_written(self, member: Method) -> bool:
        return not self.is_generated(member) and member.kind != "entry"

    def _is_lowered(self, member: Method) -> bool:
        return any(map(self._is_of_interest, self._functions(member)))

    def _is_of_interest(self, function: Method) -> bool:
        return is_resumable(function) or (self._with_closures and function.kind in ("lambda", "local"))

    def _names(self, member: Method) -> list[str]:
        own = member.legal_name or member.name
        inner = [f.name for f in self._functions(member) if f.kind == "local" and self._is_of_interest(f)]
        return [member.container.name if member.kind == "constructor" else own.removeprefix("get_"), *inner]

    def _named(self, wanted: str) -> list[Method]:
        found = [
            member
            for member in self.members
            if any(wanted in (name, f"{member.container.name}.{name}") for name in self._names(member))
        ]
        if not found:
            known = ", ".join(dict.fromkeys(name for member in self.members for name in self._names(member)))
            there_is = f"there are: {known}" if known else "there is no async function or iterator here"
            raise SpanError(NOWHERE, f"no method with a state machine is named {wanted}; {there_is}", cause="input")
        return found

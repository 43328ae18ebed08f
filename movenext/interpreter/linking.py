"""The code that a run can enter: the user's program, and each C# model that it turns out to use."""

from functools import cache
from typing import TYPE_CHECKING, cast

from movenext import lowering
from movenext.semantics.program import Machine, Program
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Declared, Method, Model, TypeDefinition

if TYPE_CHECKING:
    from movenext.binding.models import ModelFile


class Assembly:
    """A lowered program, indexed by type."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.machines: dict[TypeDefinition, Machine] = {machine.definition: machine for machine in program.machines}
        self.generated: dict[TypeDefinition | None, list[Declared]] = {}
        for members in program.generated.values():
            for member in members:
                self.generated.setdefault(member.container, []).append(member)


@cache
def _assembly_of(model: Model) -> Assembly:
    return Assembly(lowering.lower(cast("ModelFile", model).program))


class Linker:
    def __init__(self, program: Program) -> None:
        self._users = Assembly(program)
        self.drivers: dict[Method, Block] = {}

    def assembly(self, definition: TypeDefinition) -> Assembly:
        return _assembly_of(definition.model) if definition.model else self._users

    def body(self, method: Method) -> Block | None:
        if method in self.drivers:
            return self.drivers[method]
        program = self.assembly(method.container).program
        return program.bodies.get(method) or (program.left_out(method) if program.left_out else None)

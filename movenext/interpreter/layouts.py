"""Where the fields of the user's types are kept, and making objects whose fields hold their defaults."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from movenext.interpreter.linking import Linker
from movenext.interpreter.sites import Sites
from movenext.runtime.calls import MachineShape
from movenext.semantics.hierarchy import base_of
from movenext.semantics.symbols import Declared, Field, Method, TypeDefinition
from movenext.semantics.types import NamedType, Type, substitute, substitution_of
from movenext.values.defaults import default_factory, is_primitive, null
from movenext.values.objects import Instance, StructInstance, Value


def is_users(type: Type | None) -> bool:
    """Whether it is written in C#, as a model also is."""
    return isinstance(type, NamedType) and not type.definition.is_native


class Layouts:
    def __init__(self, linker: Linker, sites: Sites) -> None:
        self._linker = linker
        self._sites = sites
        self.members = cache(self._members)
        self.fields = cache(self._fields)
        self.indices = cache(self._indices)
        self.allocator = cache(self._allocator)

    def _members(self, definition: TypeDefinition) -> Sequence[Declared]:
        """Those written and those that lowering added."""
        generated = self._linker.assembly(definition).generated.get(definition, ())
        return [*dict.fromkeys([*definition.declared, *generated])]

    def methods(self, definition: TypeDefinition, name: str) -> list[Method]:
        """Accessors and explicit implementations too."""
        return [m for m in self.members(definition) if isinstance(m, Method) and m.name == name]

    def _fields(self, type: Type, static: bool) -> Sequence[tuple[Field, Type]]:
        """In the order that they are stored, each with its type. Instance fields start with the base class's."""
        if not (isinstance(type, NamedType) and is_users(type)):
            return []
        base, substitution = base_of(type), substitution_of(type)
        own = [
            (field, substitute(field.type, substitution))
            for field in self.members(type.definition)
            if isinstance(field, Field) and field.is_static == static and field.constant is None
        ]
        return own if static or base is None else [*self.fields(base, False), *own]

    def _indices(self, definition: TypeDefinition, static: bool) -> dict[Field, int]:
        return {field: index for index, (field, _) in enumerate(self.fields(definition.type, static))}

    def index(self, field: Field) -> int:
        return self.indices(field.container, field.is_static)[field]

    def _allocator(self, type: NamedType) -> Callable[[], Instance]:
        factories = [(default_factory(field_type), field_type) for _, field_type in self.fields(type, False)]
        template: list[Value] = [make() if is_primitive(field_type) else None for make, field_type in factories]
        structs = [(i, make) for i, (make, _) in enumerate(factories) if template[i] is None and make is not null]
        if machine := self._linker.assembly(type.definition).machines.get(type.definition):
            names = tuple([field.name for field, _ in self.fields(type, False)])
            site = partial(self._sites.at, machine.function)
            yields = {state.number: site(state.span) for state in machine.states if machine.yields_in(state.number)}
            template.append(MachineShape(site(machine.function.span), names, yields))
        kind = StructInstance if type.definition.kind == "struct" else Instance

        def allocate() -> Instance:
            fields = template.copy()
            for index, make in structs:
                fields[index] = make()
            return kind(type, fields)

        return allocate

"""Where the fields of the user's types are kept, and making objects whose fields hold their defaults."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from movenext.interpreter.linking import Linker
from movenext.interpreter.sites import Sites
from movenext.runtime.calls import MachineShape
from movenext.semantics.hierarchy import base_of, is_value_type, without_nullable
from movenext.semantics.symbols import Declared, Field, Method, TypeDefinition
from movenext.semantics.types import NamedType, TupleType, Type, substitute, substitution_of
from movenext.values.defaults import default_factory, default_of, is_primitive, null
from movenext.values.objects import Instance, StructInstance, Value


def is_users(type: Type | None) -> bool:
    """Whether the type is written in C#, by the user or as a model, and not in Python."""
    return isinstance(type, NamedType) and not type.definition.is_native


def needs_copy(type: Type) -> bool:
    type = without_nullable(type)
    if isinstance(type, NamedType) and type.definition.is_native and "readonly" in type.definition.modifiers:
        return False
    return is_value_type(type) and not is_primitive(type)


def has_own_fields(type: Type) -> bool:
    """A tuple, or a struct other than a state machine that is not the library's."""
    if isinstance(type, NamedType):
        return (
            type.definition.kind == "struct" and not type.definition.is_native and type.definition.origin != "machine"
        )
    return isinstance(type, TupleType)


class Layouts:
    def __init__(self, linker: Linker, sites: Sites) -> None:
        self._linker = linker
        self._sites = sites
        self.members = cache(self._members)
        self._methods = cache(self._methods_by_name)
        self.fields = cache(self._fields)
        self.indices = cache(self._indices)
        self.allocator = cache(self._allocator)

    def _members(self, definition: TypeDefinition) -> Sequence[Declared]:
        """The declared members, and those that lowering added."""
        generated = self._linker.assembly(definition).generated.get(definition, ())
        return [*dict.fromkeys([*definition.declared, *generated])]

    def methods(self, definition: TypeDefinition, name: str) -> list[Method]:
        """The methods of that name, including accessors and explicit implementations."""
        return self._methods(definition).get(name, [])

    def _methods_by_name(self, definition: TypeDefinition) -> dict[str, list[Method]]:
        methods: dict[str, list[Method]] = {}
        for member in self.members(definition):
            if isinstance(member, Method):
                methods.setdefault(member.name, []).append(member)
        return methods

    def _fields(self, type: Type, static: bool) -> Sequence[tuple[Field, Type]]:
        """The fields in storage order, each with its type. Instance fields start with those of the base class."""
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
        template: list[Value] = []
        structs: list[tuple[int, Callable[[], Value]]] = []
        for index, (_, field_type) in enumerate(self.fields(type, False)):
            if is_primitive(field_type):
                template.append(default_of(field_type))
                continue
            template.append(None)
            if (make := default_factory(field_type)) is not null:
                structs.append((index, make))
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

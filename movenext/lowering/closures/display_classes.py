"""Declaring the types and methods that closures become, under Roslyn's names."""

from __future__ import annotations

from itertools import count

from msgspec.structs import replace

from movenext.lowering import names
from movenext.lowering.closures.environments import Environment, parent_of, stays_in_place
from movenext.lowering.closures.scopes import Function, ScopeTree
from movenext.lowering.factory import Factory
from movenext.lowering.output import PRIVATE, PRIVATE_SEALED, PUBLIC, Output
from movenext.semantics import core
from movenext.semantics.expressions import Lambda
from movenext.semantics.symbols import STATIC, Field, Method, TypeDefinition, Variable
from movenext.semantics.types import Type, TypeParameter


class DisplayClass:
    """An environment as a type. For one that holds only `this`, that is the user's own."""

    def __init__(self, definition: TypeDefinition, environment: Environment) -> None:
        self.definition = definition
        self.environment = environment
        self.local = Variable("closure", definition.type)
        self.parent: tuple[Field, DisplayClass] | None = None

    def add_field(self, name: str, legal_name: str, type: Type) -> Field:
        container = self.definition
        field = Field(
            name=name, legal_name=legal_name, container=container, modifiers=PUBLIC, type=type, origin="generated"
        )
        container.add(field)
        return field


class MovedFunction:
    """A lambda or local function as a method."""

    def __init__(self, method: Method, home: DisplayClass | None, structs: dict[DisplayClass, Variable]) -> None:
        self.method = method
        self.home = home
        self.structs = structs
        """The struct environments that it takes as leading `ref` parameters."""
        self.singleton: Field | None = None


class Declarations:
    def __init__(self, output: Output, member: Method, tree: ScopeTree) -> None:
        self.classes: dict[Environment, DisplayClass] = {}
        self.fields: dict[Variable, tuple[DisplayClass, Field]] = {}
        self.functions: dict[Method, MovedFunction] = {}
        self._output = output
        self._member = member
        self._singletons: dict[tuple[TypeParameter, ...], Field] = {}
        # The initializers of a type's fields count as one constructor.
        key = member.container, names.metadata_name(member), member.ordinal
        self._class_numbers, self._function_numbers = output.counters.setdefault(key, (count(), count()))

        for scope in tree.scopes:
            if scope.environment:
                self._declare_class(scope.environment, tree.this)
        for scope in tree.scopes:
            for function in scope.functions:
                _, name = output.emitted_names[function.method] = self._name(function, next(self._function_numbers))
                if not stays_in_place(function):
                    self.functions[function.method] = self._declare_function(function, name)

    def _name(self, function: Function, number: int) -> tuple[str, str]:
        member = self._member
        home = self.classes[function.home].definition if function.home else member.container
        kind = "b__" if isinstance(function.node, Lambda) else f"g__{function.method.name}|"
        stem = f"<{names.metadata_name(member)}>{kind}"
        return ("", f"{stem}{member.ordinal}_{number}") if home is member.container else (home.name, f"{stem}{number}")

    def _declare_type(
        self, name: str, hint: str, is_struct: bool, generic: tuple[TypeParameter, ...]
    ) -> TypeDefinition:
        definition = TypeDefinition(
            name,
            "struct" if is_struct else "class",
            "closure",
            container=self._member.container,
            type_parameters=generic,
            modifiers=PRIVATE if is_struct else PRIVATE_SEALED,
            legal_name=names.hint(self._member) + hint,
        )
        self._output.add_type(self._member, definition)
        return definition

    def _declare_class(self, environment: Environment, this: Variable) -> None:
        if environment.is_this:
            self.classes[environment] = DisplayClass(self._member.container, environment)
            return
        number = next(self._class_numbers)
        name = f"<>c__DisplayClass{self._member.ordinal}_{number}"
        definition = self._declare_type(name, "Closure", environment.is_struct, environment.scope.type_parameters)
        display = self.classes[environment] = DisplayClass(definition, environment)
        for variable in environment.variables:
            spellings = ("<>4__this", "self") if variable is this else (variable.name, variable.name)
            self.fields[variable] = display, display.add_field(*spellings, variable.type)
        if parent := parent_of(environment):
            outer = self.classes[parent]
            spellings = ("<>4__this", "self") if parent.is_this else (f"CS$<>8__locals{number}", "outer")
            display.parent = display.add_field(*spellings, outer.definition.type), outer

    def _declare_function(self, function: Function, name: str) -> MovedFunction:
        member, original = self._member, function.method
        is_lambda = isinstance(function.node, Lambda)
        home = self.classes[function.home] if function.home else None
        # Roslyn puts every such lambda on a singleton. That only shows in a Debug machine, which keeps its `this`.
        singleton = self._singleton(function) if is_lambda and not home and self._output.debug else None
        container = home.definition if home else singleton.container if singleton else member.container
        structs = {
            display: Variable("closure", display.definition.type, "parameter", ref_kind="ref")
            for display in (self.classes[environment] for environment in function.environments)
            if display.environment.is_struct
        }
        outer_generic = tuple(p for p in function.scope.type_parameters if p not in container.all_type_parameters)
        modifiers = (PRIVATE if container is member.container else PUBLIC) | (original.modifiers & {"async", "unsafe"})
        method = replace(
            original,
            name=name,
            legal_name=f"{names.hint(member)}Lambda" if is_lambda else original.name,
            kind="method",
            container=container,
            modifiers=modifiers if home or singleton else modifiers | STATIC,
            parameters=(*structs.values(), *original.parameters),
            type_parameters=outer_generic + original.type_parameters,
            parent=None,
        )
        moved = MovedFunction(method, home, structs)
        moved.singleton = singleton
        return moved

    def _singleton(self, function: Function) -> Field:
        generic = function.scope.type_parameters
        if generic not in self._singletons:
            name = f"<>c__{self._member.ordinal}" if generic else "<>c"
            container = self._declare_type(name, "Lambdas", False, generic)
            instance = self._singletons[generic] = Field(
                name="<>9",
                legal_name="Instance",
                container=container,
                modifiers=PUBLIC | STATIC | {"readonly"},
                type=container.type,
                origin="generated",
            )
            container.add(instance)
            f = Factory(container.span)
            create = Method(
                name=".cctor", kind="constructor", container=container, modifiers=STATIC, return_type=core.VOID
            )
            body = f.block(f.assign(f.field(None, instance), f.new(container.type)))
            self._output.add_method(self._member, create, body, self._member)
        return self._singletons[generic]

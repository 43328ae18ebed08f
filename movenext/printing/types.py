"""Types, spelled so that they mean the same where they are printed."""

from collections.abc import Callable, Iterator

from movenext.library import catalog
from movenext.printing.names import MemberNames, escaped
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import library_name, lineage
from movenext.semantics.program import Program
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.types import NamedType, StandInType, Type, TypeParameter, mentioned


class TypeSpeller:
    """Spells types, and records the usings and declarations that those spellings need."""

    def __init__(self, program: Program, names: MemberNames) -> None:
        self._names = names
        self._users_types: dict[tuple[str, int], list[TypeDefinition]] = {}
        for definition in program.types:
            self._users_types.setdefault((definition.name, len(definition.type_parameters)), []).append(definition)
        self._spelled: dict[tuple[TypeDefinition, tuple[str, ...], TypeDefinition | None], str] = {}
        self._library_types: dict[Type, str] = {}
        """The spellings of types that mention only library types, which are the same everywhere."""
        self._searched: dict[TypeDefinition | None, list[NamedType]] = {}
        """From inside each type, those in which a bare name is looked up, in order."""
        self.inside: TypeDefinition | None = None
        """The type whose members are being printed."""
        self.namespaces: set[str] = set()
        self.named_anonymous_types: dict[TypeDefinition, None] = {}
        self.spelled_unknown = False

    def __call__(self, type: Type) -> str:
        if type in self._library_types:
            return self._library_types[type]
        spelled = "object" if type == core.UNTYPED else display(type, self._spell)
        parts = list(mentioned(type))
        if all(map(library_name, parts)):
            self._library_types[type] = spelled
        elif any(map(_is_unknown, parts)):
            self.spelled_unknown = True
        return spelled

    def briefly(self, type: Type) -> str:
        """`type` without its namespace and enclosing types."""
        return display(type, self._own_name)

    def has_spelling(self, type: Type) -> bool:
        """Whether C# can name `type`. If not, `var` is better than a placeholder."""
        if type in self._library_types:
            return True
        return not any(_is_unknown(part) or self.is_anonymous(part) for part in mentioned(type))

    def is_anonymous(self, type: Type) -> bool:
        if not isinstance(type, NamedType):
            return False
        return type.definition.origin == "anonymous" and type.definition not in self.named_anonymous_types

    def is_record(self, type: Type) -> bool:
        """An anonymous type that is printed as one."""
        return isinstance(type, NamedType) and type.definition in self.named_anonymous_types

    def type_parameters(self, parameters: tuple[TypeParameter, ...]) -> str:
        return f"<{', '.join(escaped(parameter.name) for parameter in parameters)}>" if parameters else ""

    def constraints(self, parameters: tuple[TypeParameter, ...]) -> str:
        clauses = ""
        for parameter in parameters:
            words = [word.removesuffix("?") for word in parameter.constraint_words if word != "default"]
            last = [word for word in words if word in ("new()", "allows ref struct")]
            if listed := [*(word for word in words if word not in last), *map(self, parameter.constraint_types), *last]:
                clauses += f" where {escaped(parameter.name)} : {', '.join(listed)}"
        return clauses

    def finds(self, name: str, owner: Type) -> bool:
        """Whether looking up the bare `name` from here leads to a member of `owner`."""
        return owner in self._searched_types() and self._declarer(name) == owner

    def before_dot(self, type: Type, is_variable: Callable[[str], bool]) -> str:
        """`type` as the left of a member access, qualified if a variable or a member would hide it."""
        spelled = self(type)
        outermost = type.definition if isinstance(type, NamedType) else None
        while outermost and outermost.container:
            outermost = outermost.container
        if outermost is None or spelled.partition(".")[0] != outermost.name:
            return spelled
        if not is_variable(outermost.name) and self._declarer(outermost.name) is None:
            return spelled
        return f"{outermost.namespace}.{spelled}" if outermost.namespace else f"global::{spelled}"

    def _declarer(self, name: str) -> NamedType | None:
        for type in self._searched_types():
            if self._names.declares(type.definition, name):
                return type
        return None

    def _searched_types(self) -> list[NamedType]:
        if self.inside not in self._searched:
            around = dict.fromkeys(ancestor for enclosing in self._enclosing() for ancestor in lineage(enclosing.type))
            self._searched[self.inside] = [ancestor for ancestor in around if isinstance(ancestor, NamedType)]
        return self._searched[self.inside]

    def _enclosing(self) -> Iterator[TypeDefinition]:
        definition = self.inside
        while definition:
            yield definition
            definition = definition.container

    def _own_name(self, definition: TypeDefinition, arguments: tuple[str, ...]) -> str:
        own = arguments[len(arguments) - len(definition.type_parameters) :]
        name = self._names.of(definition)
        return f"{name}<{', '.join(own)}>" if own else name

    def _spell(self, definition: TypeDefinition, arguments: tuple[str, ...]) -> str:
        is_same_everywhere = definition.origin == "library"
        key = definition, arguments, None if is_same_everywhere else self.inside
        if key not in self._spelled:
            self._spelled[key] = self._qualifier(definition, arguments) + self._own_name(definition, arguments)
        return self._spelled[key]

    def _qualifier(self, definition: TypeDefinition, arguments: tuple[str, ...]) -> str:
        if definition.origin == "anonymous":
            self.named_anonymous_types[definition] = None
            return ""
        if container := definition.container:
            outer = arguments[: len(container.all_type_parameters)]
            is_own = outer == tuple(parameter.name for parameter in container.all_type_parameters)
            if is_own and container in self._enclosing() and not self._is_hidden(definition, up_to=container):
                return ""
            return f"{self._spell(container, outer)}."
        namesakes = self._users_types.get((definition.name, len(definition.type_parameters)), [])
        if definition.origin == "library":
            namesakes = [*namesakes, *(d for d in catalog.named(definition.name) if _same_arity(d, definition))]
            if all(namesake is definition for namesake in namesakes):
                self.namespaces.add(definition.namespace)
                return ""
        elif not self._is_hidden(definition) and self._is_nearest(definition, namesakes):
            return ""
        elif len(namesakes) == 1 and definition.namespace:
            return f"{definition.namespace}."
        return f"global::{definition.namespace}." if definition.namespace else "global::"

    def _is_hidden(self, definition: TypeDefinition, up_to: TypeDefinition | None = None) -> bool:
        for enclosing in self._enclosing():
            if enclosing is up_to:
                break
            if any(isinstance(member, TypeDefinition) for member in enclosing.members(definition.name)):
                return True
        return False

    def _is_nearest(self, definition: TypeDefinition, namesakes: list[TypeDefinition]) -> bool:
        here = f"{self.inside.namespace}." if self.inside else ""
        visible = [d for d in namesakes if not d.container and (not d.namespace or here.startswith(f"{d.namespace}."))]
        return max(visible, key=lambda d: len(d.namespace), default=None) is definition


def _is_unknown(type: Type) -> bool:
    return isinstance(type, StandInType) and type.name is None


def _same_arity(first: TypeDefinition, second: TypeDefinition) -> bool:
    return len(first.type_parameters) == len(second.type_parameters)

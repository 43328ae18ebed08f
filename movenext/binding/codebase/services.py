"""Which class stands behind an interface: the one that is registered for it, or else its only implementation."""

from collections.abc import Iterable, Iterator

from movenext import frameworks
from movenext.binding.codebase.members import Codebase
from movenext.semantics.expressions import Call, ObjectCreation, StandIn, TypeOf
from movenext.semantics.hierarchy import ancestors, is_subtype
from movenext.semantics.program import Service
from movenext.semantics.symbols import Method, TypeDefinition
from movenext.semantics.tree import Node, walk
from movenext.semantics.types import NamedType, Type
from movenext.source.projects import Project

_LIFETIMES = {kind: lifetime for each in frameworks.ALL for kind, lifetime in each.lifetimes.items()}
REGISTERING = {f"{verb}{kind}": each for kind, each in _LIFETIMES.items() for verb in ("Add", "TryAdd", "Register")}


class Services:
    def __init__(self, codebase: Codebase, registering: Iterable[Method]) -> None:
        """`registering` are the members that may register a service."""
        self._codebase = codebase
        self._classes: dict[TypeDefinition, list[TypeDefinition]] = {}
        """For each type, those that can be made and are one."""
        for definition in codebase.drafts:
            if _can_be_made(definition):
                for base in _definitions(ancestors(definition.type)):
                    self._classes.setdefault(base, []).append(definition)
        self._registered: dict[TypeDefinition, list[tuple[Project, Service]]] = {}
        for method in registering:
            nodes = walk(body) if (body := codebase.body(method)) else ()
            # In a chain of calls, the one that ends first runs first.
            for node in sorted(nodes, key=lambda node: node.span.end):
                self._register(node, codebase.project_of(method.container))

    def classes_for(self, definition: TypeDefinition) -> list[TypeDefinition]:
        return self._classes.get(definition, [])

    def resolve(self, type: NamedType, project: Project) -> Service | None:
        """As code in `project` gets it. A library's interface may be implemented by an application that uses it."""
        definition, near = type.definition, self._codebase.distances_from(project)
        registered = [each for each in self._registered.get(definition, []) if _fits(each[1].made, type)]
        own = sorted((each for each in registered if each[0] in near), key=lambda each: -near[each[0]])
        others = {service for owner, service in registered if not owner.is_for_tests}
        if own or len(others) == 1:
            return own[-1][1] if own else others.pop()
        if _can_be_made(definition):
            return Service(definition, "transient")
        owners = {each: self._codebase.project_of(each) for each in self.classes_for(definition) if _fits(each, type)}
        classes = [each for each, owner in owners.items() if owner in near]
        classes = classes or [each for each, owner in owners.items() if not owner.is_for_tests]
        return Service(classes[0], "transient") if len(classes) == 1 else None

    def _register(self, node: Node, project: Project) -> None:
        if not isinstance(node, Call | StandIn):
            return
        name = node.method.name if isinstance(node, Call) else node.site.name
        named = list(_definitions(_types_named_in(node))) if name in REGISTERING else []
        if named and (made := next((each for each in named if each in self.classes_for(named[0])), None)):
            known = self._registered.setdefault(named[0], [])
            known.insert(0 if name.startswith("Try") else len(known), (project, Service(made, REGISTERING[name])))


def _types_named_in(call: Call | StandIn) -> Iterator[Type]:
    """The service comes first: `<I, C>()`, `(typeof(I), typeof(C))`, `<I>(_ => new C())` or `(new C())`."""
    arguments = (each for each in call.arguments if each.form != "receiver")
    for node in (call, *(node for argument in arguments for node in walk(argument))):
        match node:
            case Call():
                yield from node.type_arguments
            case StandIn():
                yield from node.site.type_arguments
            case TypeOf():
                yield node.operand_type
            case ObjectCreation():
                yield node.type


def _definitions(types: Iterable[Type]) -> Iterator[TypeDefinition]:
    return (type.definition for type in types if isinstance(type, NamedType))


def _fits(made: TypeDefinition, type: NamedType) -> bool:
    """`IHandler<A>` and `IHandler<B>` are different services."""
    return not type.arguments or bool(made.all_type_parameters) or is_subtype(made.type, type)


def _can_be_made(definition: TypeDefinition) -> bool:
    return definition.kind in ("class", "struct") and not definition.modifiers & {"abstract", "static"}

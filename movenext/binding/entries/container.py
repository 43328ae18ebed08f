"""What a codebase's dependency-injection container gives for a type, and which of its instances are shared."""

from copy import copy

from movenext import frameworks
from movenext.binding.entries.uses import Uses
from movenext.binding.rules.members import has_unknown_ancestor
from movenext.semantics import core
from movenext.semantics.expressions import Assignment, Conditional, FieldAccess, Literal, Sequence, StandIn
from movenext.semantics.hierarchy import lineage
from movenext.semantics.program import Lifetime, Program
from movenext.semantics.statements import Block, ExpressionStatement
from movenext.semantics.symbols import STATIC, Field, Method, TypeDefinition
from movenext.semantics.tree import Expression, Node, walk
from movenext.semantics.types import NamedType, Type
from movenext.source.text import NOWHERE

_REQUESTS = {name for each in frameworks.ALL for name in each.service_requests}

_Instances = dict[TypeDefinition, tuple[FieldAccess, FieldAccess]]


class ServiceContainer:
    def __init__(self, program: Program, uses: Uses) -> None:
        self._services = program.services
        self._uses = uses
        self._instances: dict[Lifetime, _Instances] = {"singleton": {}, "scoped": {}}
        # The rest may as well be unknowns, which can be null, empty or anything else.
        self._worth_making = {
            definition
            for definition in program.types
            if definition.kind == "class"
            and not definition.modifiers & {"abstract", "static", "record"}
            and any(constructor in program.bodies for constructor in definition.members(".ctor"))
            and (has_unknown_ancestor(definition.type) or _is_concurrent(definition, uses))
        }

    def class_for(self, type: Type) -> NamedType | None:
        if not isinstance(type, NamedType):
            return None
        made = self._services[type].made if type in self._services else type.definition
        if made not in self._worth_making:
            return None
        count = len(made.all_type_parameters)
        return made.of(*(type.arguments if len(type.arguments) == count else [core.UNKNOWN] * count))

    def shared(self, type: Type, made: Expression) -> Expression:
        """Builds `isMade ? instance : instance = made`, unless the service is transient."""
        service = self._services.get(type)
        if service is None or service.lifetime not in self._instances or service.made.all_type_parameters:
            return made
        instances = self._instances[service.lifetime]
        if service.made not in instances:
            holder = TypeDefinition("<Services>", "class", "wrapper")
            instances[service.made] = _static(holder, "isMade", core.BOOL), _static(holder, "instance", made.type)
        is_made, instance = instances[service.made]
        mark = ExpressionStatement(NOWHERE, Assignment(NOWHERE, core.BOOL, is_made, Literal(NOWHERE, core.BOOL, True)))
        store = ExpressionStatement(NOWHERE, Assignment(NOWHERE, made.type, instance, made))
        return Conditional(
            NOWHERE, made.type, is_made, instance, Sequence(NOWHERE, made.type, (), [store, mark], instance)
        )

    def in_a_new_scope(self) -> "ServiceContainer":
        scope = copy(self)
        # Each request makes its own, however often it is run.
        scope._instances = {"singleton": self._instances["singleton"]}
        return scope

    def requested_by(self, node: Node) -> Type | None:
        if isinstance(node, StandIn) and node.site.name in _REQUESTS and not node.arguments:
            for type in node.site.type_arguments:
                if (made := self.class_for(type)) and _is_concurrent(made.definition, self._uses):
                    return type
        return None

    def is_asked(self, body: Block) -> bool:
        return any(map(self.requested_by, walk(body)))


def _static(holder: TypeDefinition, name: str, type: Type) -> FieldAccess:
    field = Field(name=name, container=holder, modifiers=STATIC, type=type)
    holder.add(field)
    return FieldAccess(NOWHERE, type, None, field, holder.type)


def _is_concurrent(definition: TypeDefinition, uses: Uses) -> bool:
    owners = (owner.definition for owner in lineage(definition.type) if isinstance(owner, NamedType))
    methods = (member for owner in owners for member in owner.declared if isinstance(member, Method))
    return any(body.is_concurrent for body in uses.reached_from(methods))

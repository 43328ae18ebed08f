"""What the missing rest of the application would have supplied: instances, arguments and the values of fields."""

from collections.abc import Iterable

from msgspec.structs import replace

from movenext.binding.entries.uses import Uses, derives_from
from movenext.binding.rules.members import has_unknown_ancestor
from movenext.semantics import core
from movenext.semantics.expressions import Argument, Assignment, FieldAccess, ObjectCreation, StandIn, This
from movenext.semantics.hierarchy import is_reference_type, kind_of
from movenext.semantics.program import Program
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block, ExpressionStatement, Prologue, Return
from movenext.semantics.symbols import Event, Field, Method, TypeDefinition
from movenext.semantics.tree import Expression, Statement
from movenext.semantics.types import NamedType, StandInType, Type, substitute, substitution_of
from movenext.source.text import NOWHERE, Span


def closed(definition: TypeDefinition) -> NamedType:
    return definition.of(*[core.UNKNOWN] * len(definition.all_type_parameters))


def constructor_of(definition: TypeDefinition) -> Method | None:
    """The one that a container would choose: it takes the most, and not an instance of its own type."""
    usable = [
        member
        for member in definition.members(".ctor")
        if isinstance(member, Method)
        and not any(each.ref_kind or each.type == definition.type for each in member.parameters)
    ]
    return max(usable, key=lambda constructor: len(constructor.parameters), default=None)


def missing_bodies(program: Program) -> dict[Method, Block]:
    """An abstract method stands in for the override that was not pasted."""
    bodies = {}
    for definition in program.types:
        for method in definition.declared if definition.kind == "class" else ():
            if isinstance(method, Method) and "abstract" in method.modifiers and method not in program.bodies:
                span, name = method.span, method.name.removeprefix("get_")
                site = StandInSite("read" if name != method.name else "call", name, name, span=span)
                call = StandIn(span, method.return_type, None, [], site)
                statement = ExpressionStatement(span, call) if call.type == core.VOID else Return(span, call)
                bodies[method] = Block(span, (), [statement])
    return bodies


class Supplies:
    def __init__(self, program: Program, uses: Uses, is_whole: bool) -> None:
        """In a program that `is_whole` but for some undeclared types, a field of a known type is null on purpose."""
        self._uses = uses
        self._is_whole = is_whole
        self._classes = [
            definition
            for definition in program.types
            if definition.kind == "class" and not definition.modifiers & {"abstract", "static"}
        ]

    def value(self, span: Span, type: Type, name: str, making: tuple[TypeDefinition, ...] = ()) -> Expression:
        """One of the snippet's own classes if one fits and has behaviour, else a stand-in."""
        fitting = self._class_for(type)
        if fitting and not self._needs(fitting.definition, making):
            return self.instance(span, fitting, making)
        return StandIn(span, type, None, [], StandInSite("supplied", name, name, span=span))

    def instance(self, span: Span, type: NamedType, making: tuple[TypeDefinition, ...] = ()) -> Expression:
        constructor, types = constructor_of(type.definition), substitution_of(type)
        arguments = [
            Argument(span, self.value(span, substitute(each.type, types), each.name, (*making, type.definition)), i)
            for i, each in enumerate(constructor.parameters if constructor else ())
        ]
        return ObjectCreation(span, type, constructor, arguments)

    def concrete(self, definition: TypeDefinition) -> NamedType:
        """The class to make, in order to call a method that `definition` declares."""
        if definition.kind == "interface" or "abstract" in definition.modifiers:
            definition = next((each for each in self._classes if derives_from(each.type, definition.type)), definition)
        return closed(definition)

    def with_unassigned_fields(self, constructor: Method, body: Block) -> Block:
        """Fills the fields that nothing in the snippet assigns, as a designer file or an injector would."""
        prologue = body.statements[0] if body.statements else None
        fields = [field for field in self._fillable(constructor.container) if field not in self._uses.assigned]
        this = This(NOWHERE, constructor.container.type, is_implicit=True)
        stores = self.stores((field for field in fields if not field.is_static), this)
        if not stores or not isinstance(prologue, Prologue):
            return body
        return replace(
            body, statements=[replace(prologue, statements=stores + prologue.statements), *body.statements[1:]]
        )

    def fields_left_to_others(self, roots: list[Method]) -> list[Field]:
        """Those that the code reads, but that only methods which do not run assign, if any do."""
        reached = self._uses.reached_from(roots)
        assigned = {field for body in reached for field in body.assigned}
        read = dict.fromkeys(field for body in reached for field in body.read)
        return [
            field
            for field in read
            if field not in assigned
            and (field.is_static or field in self._uses.assigned)
            and field in self._fillable(field.container)
        ]

    def stores(self, fields: Iterable[Field], instance: Expression | None) -> list[Statement]:
        statements: list[Statement] = []
        for field in fields:
            span, receiver = field.span, None if field.is_static else instance
            owner = field.container.type if isinstance(receiver, This) else closed(field.container)
            type = substitute(field.type, substitution_of(owner))
            value = self.value(span, type, field.name, (field.container,))
            if isinstance(value, StandIn):
                value = replace(value, receiver=receiver, site=replace(value.site, has_receiver=receiver is not None))
            store = Assignment(span, type, FieldAccess(span, type, receiver, field, owner), value)
            statements.append(ExpressionStatement(span, store))
        return statements

    def _fillable(self, definition: TypeDefinition) -> list[Field]:
        if definition.origin not in ("source", "wrapper"):
            return []
        events = [member.backing for member in definition.declared if isinstance(member, Event)]
        return [
            member
            for member in definition.declared
            if isinstance(member, Field)
            and member.constant is None
            and member not in events
            and (isinstance(member.type, StandInType) if self._is_whole else is_reference_type(member.type))
            and member.type != definition.type
        ]

    def _class_for(self, type: Type) -> NamedType | None:
        if isinstance(type, NamedType) and type.definition in self._classes:
            has_behaviour = has_unknown_ancestor(type) or any(
                isinstance(member, Method) and member.kind == "method" for member in type.definition.declared
            )
            return type if has_behaviour and "record" not in type.definition.modifiers else None
        is_abstract = isinstance(type, NamedType) and type.definition.origin == "source" and kind_of(type) != "enum"
        if is_abstract or (isinstance(type, StandInType) and (type.name or "").startswith("I")):
            return next((closed(each) for each in self._classes if derives_from(each.type, type)), None)
        return None

    def _needs(self, definition: TypeDefinition, making: tuple[TypeDefinition, ...]) -> bool:
        """Whether making a `definition` could lead to making one of those again, and so never end."""
        found = [definition]
        for each in found:
            if each in making:
                return True
            constructor = constructor_of(each)
            needed = [field.type for field in self._fillable(each) if field not in self._uses.assigned]
            needed += [parameter.type for parameter in constructor.parameters] if constructor else []
            classes = (fitting.definition for fitting in map(self._class_for, needed) if fitting)
            found += [each for each in dict.fromkeys(classes) if each not in found]
        return False

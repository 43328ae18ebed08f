"""Member access on a value or a type."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct

from movenext import syntax
from movenext.binding.expressions.method_groups import (
    MethodGroup,
    extension_members,
    implicit_this,
    instance_type,
    owner_for,
    receiver_for,
)
from movenext.binding.rules.conversions import convert, unless_void_by_guess
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.members import has_unknown_ancestor, lookup, lookup_from
from movenext.binding.scopes import Scope
from movenext.binding.type_names import Namespace, nested_type
from movenext.binding.undeclared import read_undeclared, reject_misspelling
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Argument, Call, Default, FieldAccess, PropertyAccess, TupleElement
from movenext.semantics.hierarchy import invoke_method, underlying_type
from movenext.semantics.symbols import Declared, Event, Field, Member, Method, Property, TypeDefinition
from movenext.semantics.tree import Expression
from movenext.semantics.types import StandInType, TupleType, Type, substitute, substitution_of
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


class TypeName(Struct):
    type: Type


class EventName(Struct):
    receiver: Expression | None
    event: Event
    owner: Type
    type: Type


Meaning: TypeAlias = Expression | TypeName | Namespace | EventName


class NameQuery(Struct):
    """A name to look up. One that `is_invoked` passes over members that cannot be called."""

    node: syntax.Node
    name: str
    type_arguments: tuple[Type, ...] = ()
    is_invoked: bool = False

    def among(self, type: Type, scope: Scope, receiver: Expression | None = None) -> Sequence[tuple[Declared, Type]]:
        found = lookup_from(scope.container, type, self.name, instance_type(receiver))
        if self.is_invoked:
            return [pair for pair in found if isinstance(pair[0], Method) or _is_delegate(*pair)]
        if self.type_arguments:
            return [pair for pair in found if isinstance(pair[0], Method | TypeDefinition)]
        return found


def _is_delegate(member: Declared, owner: Type) -> bool:
    if isinstance(member, Field | Property):
        type = substitute(member.type, substitution_of(owner))
        return isinstance(type, StandInType) or invoke_method(type) is not None
    return isinstance(member, Event)


def member_of_value(query: NameQuery, receiver: Expression, scope: Scope) -> Meaning:
    receiver = unless_void_by_guess(receiver)
    span, name, type = query.node.span, query.name, receiver.type
    if isinstance(type, TupleType) and (element := tuple_element(span, receiver, type, name)):
        return element
    if type == core.VOID:
        raise SpanError(span, f"this has no result, so there is nothing to take {name} from", "CS0023")
    if found := query.among(type, scope, receiver):
        return meaning_of(query, found, receiver, None, scope)
    if getter := extension_accessor(span, f"get_{name}", receiver, False, scope):
        return getter
    if query.is_invoked or (scope.compilation.declared_extensions(name) and not has_unknown_ancestor(type)):
        return MethodGroup(span, core.UNTYPED, scope, name, [], receiver, None, query.type_arguments)
    if not is_guessed(receiver):
        reject_misspelling(name_span(query.node), type, name, scope, is_static=False, is_invoked=False)
    return read_undeclared(query.node, receiver, name, scope, None, query.type_arguments)


def _generated_namesake(
    query: NameQuery, found: Sequence[tuple[Declared, Type]], type: Type, scope: Scope
) -> Expression | None:
    """In a partial class, `Order.Total` may read a generated property that is named after its type."""
    name = query.node.receiver if isinstance(query.node, syntax.MemberAccess) else None
    if not (isinstance(name, syntax.Name) and scope.container and "partial" in scope.container.modifiers):
        return None
    if any(isinstance(member, TypeDefinition) or member.is_static for member, _ in found):
        return None
    return convert(read_undeclared(name, None, name.name, scope), type)


def member_of_type(query: NameQuery, type: Type, scope: Scope) -> Meaning:
    span, name = query.node.span, query.name
    if found := query.among(type, scope):
        if value := _generated_namesake(query, found, type, scope):
            return member_of_value(query, value, scope)
        return meaning_of(query, found, None, type, scope)
    if getter := extension_accessor(span, f"get_{name}", Default(span, type), True, scope):
        return getter
    if query.is_invoked:
        return MethodGroup(span, core.UNTYPED, scope, name, [], None, type, query.type_arguments)
    reject_misspelling(name_span(query.node), type, name, scope, is_static=True, is_invoked=False)
    return read_undeclared(query.node, None, name, scope, type, query.type_arguments)


def name_span(node: syntax.Node) -> Span:
    return node.name_span if isinstance(node, syntax.MemberAccess) else node.span


def meaning_of(
    query: NameQuery,
    found: Sequence[tuple[Declared, Type]],
    receiver: Expression | None,
    qualifier: Type | None,
    scope: Scope,
) -> Meaning:
    span = query.node.span
    member, owner = found[0]
    if isinstance(member, Method):
        methods = [(method, declaring) for method, declaring in found if isinstance(method, Method)]
        return MethodGroup(span, core.UNTYPED, scope, query.name, methods, receiver, qualifier, query.type_arguments)
    if isinstance(member, TypeDefinition):
        nested = nested_type(owner, query.name, query.type_arguments)
        return TypeName(nested or StandInType(f"{display(owner)}.{query.name}", query.type_arguments))
    if member.is_static:
        receiver = None
    elif qualifier:
        raise SpanError(span, f"{member.name} belongs to an instance of {display(owner)}, not to the type", "CS0120")
    elif receiver is None:
        receiver = implicit_this(span, member, owner, scope)
    return _access(span, receiver, member, owner, qualifier, scope)


def _access(
    span: Span, receiver: Expression | None, member: Member, owner: Type, qualifier: Type | None, scope: Scope
) -> Meaning:
    assert isinstance(member, Field | Property | Event)
    if isinstance(member, Field):
        scope.compilation.settle(member)
    type = substitute(member.type, substitution_of(owner))
    if isinstance(member, Field):
        is_within_enum = member.container.kind == "enum" and scope.container and scope.container.kind == "enum"
        return FieldAccess(span, underlying_type(type) if is_within_enum else type, receiver, member, owner)
    if isinstance(member, Property):
        receiver = receiver and receiver_for(member.getter, receiver)
        return PropertyAccess(span, type, receiver, member, owner_for(member, owner, qualifier))
    return EventName(receiver, member, owner, type)


def read_member(span: Span, receiver: Expression, name: str, scope: Scope) -> Expression | None:
    """A field or property that the language implies, such as `Current`."""
    for member, owner in lookup(receiver.type, name):
        if isinstance(member, Field | Property) and not member.is_static:
            access = _access(span, receiver, member, owner, None, scope)
            return access if isinstance(access, Expression) else None
    return None


def as_value(meaning: Meaning, node: syntax.Node, scope: Scope) -> Expression:
    """A type or a namespace where a value belongs is taken for a value of the same name that was not pasted."""
    if isinstance(meaning, Expression):
        return meaning
    if isinstance(meaning, EventName):
        event = meaning.event
        if event.backing:
            return FieldAccess(node.span, meaning.type, meaning.receiver, event.backing, meaning.owner)
        if not event.container.is_native:
            raise SpanError(node.span, f"the event {event.name} can only be used with += or -=", "CS0079")
        return read_undeclared(node, meaning.receiver, event.name, scope, None if meaning.receiver else meaning.owner)
    owner, _, name = (meaning.name if isinstance(meaning, Namespace) else display(meaning.type)).rpartition(".")
    return read_undeclared(node, None, name, scope, StandInType(owner) if owner else None)


def tuple_element(span: Span, receiver: Expression, type: TupleType, name: str) -> Expression | None:
    for index, (own_name, element) in enumerate(zip(type.names, type.elements, strict=True)):
        if name in (own_name, f"Item{index + 1}"):
            return TupleElement(span, element, receiver, index)
    return None


def extension_accessor(
    span: Span, name: str, receiver: Expression, is_static: bool, scope: Scope, *values: Expression
) -> Call | None:
    """A property of an `extension` block is a call of the static method behind it."""
    for method, type_arguments in extension_members(name, receiver, is_static, scope):
        types = dict(zip(method.type_parameters, type_arguments, strict=True))
        passed = zip(values if is_static else (receiver, *values), method.parameters, strict=True)
        arguments = [
            Argument(value.span, convert(value, substitute(parameter.type, types)), position, parameter.ref_kind)
            for position, (value, parameter) in enumerate(passed)
        ]
        result = substitute(method.return_type, types)
        return Call(span, result, None, method, method.container.type, arguments, type_arguments)
    return None

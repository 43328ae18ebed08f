"""Simple and dotted names: locals first, then members from the inside out, then types and namespaces."""

from movenext import syntax
from movenext.binding.dispatch import bind_expression, binds
from movenext.binding.expressions.members import (
    Meaning,
    NameQuery,
    TypeName,
    as_value,
    meaning_of,
    member_of_type,
    member_of_value,
    read_member,
)
from movenext.binding.expressions.method_groups import MethodGroup
from movenext.binding.rules.conversions import convert, with_natural_type
from movenext.binding.rules.members import is_accessible, is_fully_known
from movenext.binding.scopes import Local, RangeVariable, Scope
from movenext.binding.type_names import (
    Namespace,
    aliased_namespace,
    find_type_or_namespace,
    member_of_namespace,
    resolve_type,
    resolve_types,
    static_imports,
)
from movenext.binding.undeclared import read_undeclared
from movenext.semantics import core
from movenext.semantics.expressions import FieldAccess, PropertyAccess, This
from movenext.semantics.hierarchy import library_name
from movenext.semantics.symbols import Field, Method, Property, TypeDefinition, Variable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import NamedType, StandInType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


@binds(syntax.Name, syntax.MemberAccess, syntax.TypeExpression)
def _bind_name(node: syntax.Expression, scope: Scope) -> Expression:
    value = as_value(bind_meaning(node, scope), node, scope)
    if type(value) is PropertyAccess and not value.property.getter and value.property.container.origin != "library":
        raise SpanError(node.span, f"{value.property.name} has no getter", "CS0154")
    return value


def bind_meaning(node: syntax.Expression, scope: Scope, is_invoked: bool = False) -> Meaning:
    if type(node) is syntax.Name:
        query = NameQuery(node, node.name, resolve_types(node.type_arguments, scope), is_invoked)
        if node.alias:
            return _in_namespace(query, aliased_namespace(node.alias, scope), scope)
        return _simple_name(query, scope)
    if type(node) is syntax.MemberAccess:
        query = NameQuery(node, node.name, resolve_types(node.type_arguments, scope), is_invoked)
        return _dotted_name(query, bind_meaning(node.receiver, scope), node.receiver, scope)
    if type(node) is syntax.Parenthesized:
        return bind_meaning(node.expression, scope)
    if type(node) is syntax.TypeExpression:
        return TypeName(resolve_type(node.type, scope))
    return bind_expression(node, scope)


def _dotted_name(query: NameQuery, left: Meaning, left_node: syntax.Expression, scope: Scope) -> Meaning:
    if isinstance(left, Namespace):
        return _in_namespace(query, left, scope)
    if isinstance(left, TypeName) and _may_be_undeclared_property(query, left.type, left_node, scope):
        return member_of_value(query, convert(as_value(left, left_node, scope), left.type), scope)
    if isinstance(left, TypeName):
        return member_of_type(query, left.type, scope)
    if isinstance(left, MethodGroup) and (type := find_type_or_namespace(left.name, (), scope)):
        return _dotted_name(query, _as_meaning(type), left_node, scope)
    return member_of_value(query, with_natural_type(as_value(left, left_node, scope)), scope)


def _may_be_undeclared_property(query: NameQuery, type: Type, node: syntax.Expression, scope: Scope) -> bool:
    """As in `CancellationToken.IsCancellationRequested`, in a class that has a property of its type's name."""
    if not isinstance(node, syntax.Name) or not (scope.container and scope.function.has_this):
        return False
    found = [member for member, _ in query.among(type, scope)]
    # Of a member that the library lacks, all that is known is whether its type has any static ones.
    if not found and isinstance(type, NamedType) and library_name(type):
        found = [member for name in type.definition.member_names() for member in type.definition.members(name)]
    needs_instance = bool(found) and not any(isinstance(each, TypeDefinition) or each.is_static for each in found)
    return needs_instance and not is_fully_known(scope.container.type)


def _in_namespace(query: NameQuery, namespace: Namespace, scope: Scope) -> Meaning:
    if query.is_invoked:
        return member_of_type(query, StandInType(namespace.name), scope)
    return _as_meaning(member_of_namespace(namespace, query.name, query.type_arguments, scope))


def _as_meaning(found: Type | Namespace) -> Meaning:
    return found if isinstance(found, Namespace) else TypeName(found)


def _simple_name(query: NameQuery, scope: Scope) -> Meaning:
    span, name = query.node.span, query.name
    if (local := scope.find(name)) and (not query.type_arguments or isinstance(local, Method)):
        return _local(query, local, scope)
    function = scope.function
    if name == "field" and function.backing:
        return own_field(span, function.backing)
    if function.is_initializer and (parameter := _primary_parameter(span, name, scope)):
        return parameter
    container = scope.container
    while container and name not in scope.type_parameters:
        found = [pair for pair in query.among(container.type, scope) if is_accessible(pair[0], scope.container)]
        if found and not _yields_to_type(found[0][0], container, scope):
            return meaning_of(query, found, None, None, scope)
        if container is scope.container and (parameter := _primary_parameter(span, name, scope)):
            return parameter
        container = container.container
    if not query.is_invoked and (type := find_type_or_namespace(name, query.type_arguments, scope)):
        return _as_meaning(type)
    for imported in static_imports(scope):
        if members := query.among(imported, scope):
            return meaning_of(query, members, None, imported, scope)
    if query.is_invoked:
        return MethodGroup(span, core.UNTYPED, scope, name, [], None, None, query.type_arguments)
    if query.type_arguments:
        return TypeName(StandInType(name, query.type_arguments))
    if name == "await":
        raise SpanError(span, "await needs something to wait for", "CS4003")
    return read_undeclared(query.node, None, name, scope)


def _yields_to_type(member: object, container: TypeDefinition, scope: Scope) -> bool:
    """In `Color Color`, the name means the type wherever there is no instance, and no other getter to call."""
    if not isinstance(member, Field | Property):
        return False
    has_an_instance = scope.function.has_this and container is scope.container and not scope.function.is_initializer
    can_be_read = not (isinstance(member, Property) and member.getter in (None, scope.function.method))
    if can_be_read and (has_an_instance or member.is_static):
        return False
    type = member.type
    own_name = (
        type.definition.name if isinstance(type, NamedType) else type.name if isinstance(type, StandInType) else None
    )
    return own_name == member.name


def _local(query: NameQuery, local: Local, scope: Scope) -> Expression:
    span = query.node.span
    if isinstance(local, Variable):
        return VariableAccess(span, local.type, local)
    if isinstance(local, RangeVariable):
        row = VariableAccess(span, local.carrier.type, local.carrier)
        return read_member(span, row, query.name, scope) or read_undeclared(query.node, row, query.name, scope)
    candidates: list[tuple[Method, Type]] = [(local, local.container.type)]
    return MethodGroup(span, core.UNTYPED, scope, query.name, candidates, None, None, query.type_arguments)


def own_field(span: Span, field: Field) -> Expression:
    owner = field.container.type
    return FieldAccess(span, field.type, None if field.is_static else This(span, owner, is_implicit=True), field, owner)


def _primary_parameter(span: Span, name: str, scope: Scope) -> Expression | None:
    container = scope.container
    primary = container and scope.compilation.primary_constructors.get(container)
    if not container or not primary or not scope.function.has_this:
        return None
    parameter = next((each for each in primary.method.parameters if each.name == name), None)
    if parameter is None:
        return None
    if parameter not in primary.fields:
        field = Field(
            name=name, container=container, span=parameter.span, type=parameter.type, origin="primary-parameter"
        )
        container.add(field, named=False)
        primary.fields[parameter] = field
    if not scope.function.is_initializer:
        primary.fields[parameter].modifiers = frozenset({"captured"})
    return own_field(span, primary.fields[parameter])

"""What may stand to the left of an assignment."""

from movenext import syntax
from movenext.binding.expressions.members import Meaning, as_value
from movenext.binding.expressions.names import bind_meaning
from movenext.binding.rules.candidates import Given
from movenext.binding.rules.conversions import with_natural_type
from movenext.binding.scopes import Scope
from movenext.binding.undeclared import read_undeclared
from movenext.semantics.expressions import (
    ArrayAccess,
    Call,
    Conditional,
    Discard,
    FieldAccess,
    ImplicitIndexer,
    Opaque,
    PropertyAccess,
    StandIn,
    This,
    TupleElement,
)
from movenext.semantics.symbols import Field, Method
from movenext.semantics.tree import Expression, VariableAccess
from movenext.source.diagnostics import SpanError

_LOCATIONS = (ArrayAccess, Conditional, Discard, ImplicitIndexer, Opaque, StandIn, This, TupleElement)


def bind_target(node: syntax.Expression, scope: Scope) -> Expression:
    return as_target(bind_meaning(node, scope), node, scope)


def as_target(meaning: Meaning, node: syntax.Node, scope: Scope) -> Expression:
    target = with_natural_type(as_value(meaning, node, scope))
    match target:
        case VariableAccess(variable=variable) if variable.kind != "local" or variable.constant is None:
            return target
        case FieldAccess(field=field) if field.constant is None:
            return target
        case PropertyAccess():
            return _property_target(target, node, scope)
        case Call(method=method) if method.returns_ref:
            return target
        case Call(method=Method(kind="accessor")):
            raise SpanError(node.span, "changing an extension property in this way is not modeled", cause="not-modeled")
        case _ if isinstance(target, _LOCATIONS):
            return target
    raise SpanError(node.span, "only a variable, a property or an indexer can be assigned to", "CS0131")


def _property_target(target: PropertyAccess, node: syntax.Node, scope: Scope) -> Expression:
    property = target.property
    if property.setter or (property.getter and property.getter.returns_ref):
        return target
    if property.container.origin == "library" and property.container is not scope.container:
        if property.parameters and target.receiver:
            given = [Given(argument.value) for argument in target.arguments]
            return scope.compilation.stand_ins.index(target.span, target.receiver, given)
        return read_undeclared(node, target.receiver, property.name, scope, None if target.receiver else target.owner)
    if scope.function.method.kind == "constructor":
        for member in property.container.declared:
            if isinstance(member, Field) and member.origin == "backing" and member.name == property.name:
                return FieldAccess(target.span, target.type, target.receiver, member, target.owner)
    raise SpanError(node.span, f"{property.name} has no setter", "CS0200")

"""Fields, constants and enum members, and the methods that give fields their initial values."""

from functools import partial

from movenext import syntax
from movenext.binding.declarations.drafts import Draft
from movenext.binding.declarations.signatures import attribute_names, constant_scope
from movenext.binding.dispatch import bind_as, bind_value
from movenext.binding.expressions.names import own_field
from movenext.binding.rules.constants import constant_of
from movenext.binding.scopes import Function, Prohibition, Scope
from movenext.binding.type_names import resolve_type
from movenext.semantics import core
from movenext.semantics.expressions import Assignment, Literal
from movenext.semantics.hierarchy import underlying_type
from movenext.semantics.statements import Block, ExpressionStatement
from movenext.semantics.symbols import NO_MODIFIERS, STATIC, Field, Method
from movenext.semantics.tree import Expression
from movenext.source.text import Span

_ENUM_MEMBER = frozenset({"public", "const"})
_NO_AWAIT = Prohibition("CS1992", "an initializer cannot await, since it runs inside a constructor")


def declare_fields(node: syntax.FieldDeclaration, draft: Draft, scope: Scope) -> None:
    type = resolve_type(node.type, scope)
    for declarator in node.declarators:
        field = Field(
            name=declarator.name,
            container=draft.definition,
            modifiers=node.modifiers,
            span=node.span,
            attributes=attribute_names(node.attributes),
            type=type,
            is_ref=isinstance(node.type, syntax.RefType),
        )
        draft.definition.add(field)
        if declarator.value is None:
            continue
        if "const" in node.modifiers:
            scope.compilation.unsettled_fields[field] = partial(_settle_constant, field, declarator.value, draft, scope)
            continue
        initializer = add_initializer(field, declarator.value, draft, scope)
        if syntax.is_var(node.type):
            scope.compilation.unsettled_fields[field] = partial(
                _settle_type, field, declarator.value, initializer, scope
            )


def add_initializer(field: Field, value: syntax.Expression, draft: Draft, scope: Scope) -> Method:
    method = Method(
        name=field.name,
        container=draft.definition,
        modifiers=STATIC if field.is_static else NO_MODIFIERS,
        span=value.span,
        kind="initializer",
        return_type=core.VOID,
    )
    draft.definition.add(method, named=False)
    draft.initializers.append(method)
    draft.bodies[method] = partial(_bind_initializer, field, value, method, scope)
    return method


def store(span: Span, field: Field, value: Expression) -> ExpressionStatement:
    """`this.field = value;`"""
    return ExpressionStatement(span, Assignment(span, field.type, own_field(span, field), value))


def _initializer_scope(method: Method, scope: Scope) -> Scope:
    function = Function(method, core.VOID, has_this=not method.is_static, is_initializer=True)
    return scope.inside(function).but(no_await=_NO_AWAIT)


def _bind_initializer(field: Field, value: syntax.Expression, method: Method, scope: Scope) -> None:
    inner = _initializer_scope(method, scope)
    assignment = store(value.span, field, bind_as(value, field.type, inner))
    scope.compilation.bodies[method] = Block(value.span, tuple(inner.locals), [assignment], has_braces=False)


def _settle_type(field: Field, value: syntax.Expression, initializer: Method, scope: Scope) -> None:
    """Infers the type of a loose `var` declaration that has become a field."""
    field.type = core.UNKNOWN
    field.type = bind_value(value, _initializer_scope(initializer, scope)).type


def _settle_constant(field: Field, value: syntax.Expression, draft: Draft, scope: Scope) -> None:
    constant = constant_of(bind_as(value, field.type, constant_scope(scope)))
    if constant:
        field.constant = Literal(value.span, field.type, constant.value)
    else:
        # It names something undeclared, so it can only be worked out in a run.
        add_initializer(field, value, draft, scope)


def declare_enum_members(node: syntax.EnumDeclaration, scope: Scope) -> None:
    assert scope.container
    previous = None
    for member in node.members:
        field = Field(
            name=member.name,
            container=scope.container,
            modifiers=_ENUM_MEMBER,
            span=member.span,
            type=scope.container.type,
        )
        scope.container.add(field)
        scope.compilation.unsettled_fields[field] = partial(_settle_enum_member, field, member.value, previous, scope)
        previous = field


def _settle_enum_member(field: Field, value: syntax.Expression | None, previous: Field | None, scope: Scope) -> None:
    constant = value and constant_of(bind_as(value, underlying_type(field.type), constant_scope(scope)))
    if constant:
        number = constant.value
    elif previous:
        scope.compilation.settle(previous)
        number = previous.constant.value + 1 if isinstance(previous.constant, Literal) else 0
    else:
        number = 0
    field.constant = Literal(field.span, field.type, number)

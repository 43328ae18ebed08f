"""Statements that guard a region: `try`, `using`, `lock`, `checked`, `unsafe` and `fixed`."""

from msgspec.structs import replace

from movenext import syntax
from movenext.binding.dispatch import bind_value, binds
from movenext.binding.expressions.operators import bind_condition
from movenext.binding.expressions.protocols import disposal, locking
from movenext.binding.functions import AWAIT_IN_UNSAFE
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.scopes import Prohibition, Scope
from movenext.binding.statements.blocks import bind_block, bind_declarations, bind_embedded
from movenext.binding.type_names import resolve_type
from movenext.semantics import core
from movenext.semantics.expressions import Opaque
from movenext.semantics.statements import Block, Catch, Declaration, ExpressionStatement, Lock, Try, Using
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Statement, VariableAccess
from movenext.source.text import Span

_AWAIT_IN_LOCK = Prohibition(
    "CS1996",
    "cannot await inside a lock: the thread that resumes may not be the one that holds it; use a SemaphoreSlim",
)
_AWAIT_IN_FILTER = Prohibition("CS7094", "cannot await in a catch filter, which runs before the stack has unwound")

_YIELD_IN_TRY = Prohibition("CS1626", "cannot yield a value inside a try that has a catch")
_YIELD_IN_CATCH = Prohibition("CS1631", "cannot yield a value inside a catch")
_YIELD_IN_FINALLY = Prohibition("CS1625", "cannot yield inside a finally")


@binds(syntax.Try)
def _bind_try(node: syntax.Try, scope: Scope) -> Statement:
    body = bind_block(node.body, scope.but(no_yield=scope.no_yield or _YIELD_IN_TRY) if node.catches else scope)
    catches = [_bind_catch(catch, scope) for catch in node.catches]
    finally_body = bind_block(node.finally_body, scope.but(no_yield=_YIELD_IN_FINALLY)) if node.finally_body else None
    return Try(node.span, body, catches, finally_body)


def _bind_catch(node: syntax.Catch, scope: Scope) -> Catch:
    inner = scope.nested(no_yield=_YIELD_IN_CATCH, is_in_catch=True)
    type = resolve_type(node.type, scope) if node.type else None
    variable = (
        inner.declare(Variable(node.name, type, "local", node.name_span or node.span)) if node.name and type else None
    )
    filter = bind_condition(node.filter, inner.but(no_await=_AWAIT_IN_FILTER)) if node.filter else None
    return Catch(node.span, type, variable, tuple(inner.locals), filter, bind_block(node.body, inner))


@binds(syntax.Using)
def _bind_using(node: syntax.Using, scope: Scope) -> Statement:
    inner = scope.nested()
    resources: list[Declaration | Expression]
    if isinstance(node.resource, syntax.LocalDeclaration):
        resources = [*bind_declarations(node.resource, inner, is_resource=True)]
    else:
        resources = [bind_value(node.resource, inner)]
    header = Span(node.span.start, node.resource.span.end)
    values = (
        VariableAccess(header, each.variable.type, each.variable) if isinstance(each, Declaration) else each
        for each in resources
    )
    disposals = [disposal(header, value.type, node.is_await, scope, is_guessed(value)) for value in values]
    body = bind_embedded(node.body, inner)
    for index in reversed(range(len(resources))):
        locals = () if index else tuple(inner.locals)
        body = Using(node.span, locals, resources[index], disposals[index], body, node.is_await)
    return body


@binds(syntax.Lock)
def _bind_lock(node: syntax.Lock, scope: Scope) -> Statement:
    gate = bind_value(node.operand, scope)
    enter, exit = locking(Span(node.span.start, node.operand.span.end), gate, scope)
    return Lock(node.span, gate, enter, exit, bind_embedded(node.body, scope.but(no_await=_AWAIT_IN_LOCK)))


@binds(syntax.ContextBlock)
def _bind_context_block(node: syntax.ContextBlock, scope: Scope) -> Statement:
    if node.keyword != "unsafe":
        return replace(bind_block(node.body, scope.but(overflow=node.keyword)), span=node.span)
    body = bind_block(node.body, scope.but(no_await=AWAIT_IN_UNSAFE))
    return replace(body, span=node.span, is_unsafe=True)


@binds(syntax.Fixed)
def _bind_fixed(node: syntax.Fixed, scope: Scope) -> Statement:
    inner = scope.nested(no_await=AWAIT_IN_UNSAFE)
    type = resolve_type(node.declaration.type, scope)
    pinned = [bind_value(each.value, inner) for each in node.declaration.declarators if each.value]
    for declarator in node.declaration.declarators:
        inner.declare(Variable(declarator.name, type, "local", declarator.name_span))
    opaque = Opaque(node.span, core.VOID, "a fixed statement", [*pinned, bind_embedded(node.body, inner)])
    return Block(node.span, tuple(inner.locals), [ExpressionStatement(node.span, opaque)], has_braces=False)

"""The way from a syntax node to the function that binds it.

Expressions, statements and lambdas contain one another, so their modules meet here instead of importing each other.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from movenext import syntax
from movenext.binding.rules.conversions import convert, with_natural_type
from movenext.binding.scopes import Scope
from movenext.semantics.tree import Expression, Statement
from movenext.semantics.types import Type

Binder = TypeVar("Binder", bound=Callable[[Any, Scope], Expression | Statement])

_BINDERS: dict[type[syntax.Node], Callable[[Any, Scope], Any]] = {}


def binds(*kinds: type[syntax.Node]) -> Callable[[Binder], Binder]:
    def register(binder: Binder) -> Binder:
        _BINDERS.update(dict.fromkeys(kinds, binder))
        return binder

    return register


def bind_expression(node: syntax.Expression, scope: Scope) -> Expression:
    """The result may still be waiting for a target type: see `rules.pending`."""
    bound: Expression = _BINDERS[type(node)](node, scope)
    return bound


def bind_value(node: syntax.Expression, scope: Scope) -> Expression:
    """Binds an expression that has no target type, giving it its natural type."""
    return with_natural_type(_BINDERS[type(node)](node, scope))


def bind_as(node: syntax.Expression, target: Type, scope: Scope) -> Expression:
    return convert(_BINDERS[type(node)](node, scope), target)


def bind_statement(node: syntax.Statement, scope: Scope) -> Statement:
    bound: Statement = _BINDERS[type(node)](node, scope)
    return bound

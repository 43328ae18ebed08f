"""What each shorthand of C# means, in terms of simpler nodes. The interpreter and the spiller both use this."""

from collections.abc import Callable
from typing import Any, overload

from movenext.lowering.sugar import assignments, initializers, operators, patterns, statements, switches, tuples
from movenext.lowering.sugar.patterns import match
from movenext.semantics import expressions as bound
from movenext.semantics.statements import ForEach, Lock, Switch, Using
from movenext.semantics.tree import Expression, Node, Statement

__all__ = ["expand", "match"]

_EXPANSIONS: dict[type[Node], Callable[[Any], Node]] = {
    bound.CompoundAssignment: assignments.compound_assignment,
    bound.Increment: assignments.increment,
    bound.CoalesceAssignment: assignments.coalesce_assignment,
    bound.Subscription: assignments.subscription,
    bound.Coalesce: operators.coalesce,
    bound.ConditionalAccess: operators.conditional_access,
    bound.FromEnd: operators.from_end,
    bound.RangeExpression: operators.range_expression,
    bound.ImplicitIndexer: operators.implicit_indexer,
    bound.Initialized: initializers.initialized,
    bound.CollectionExpression: initializers.collection_expression,
    bound.Deconstruction: tuples.deconstruction,
    bound.TupleComparison: tuples.comparison,
    bound.Is: patterns.compound_pattern,
    bound.SwitchExpression: switches.switch_expression,
    Switch: switches.switch_statement,
    ForEach: statements.for_each,
    Using: statements.using,
    Lock: statements.lock,
}


@overload
def expand(node: Expression) -> Expression: ...
@overload
def expand(node: Statement) -> Statement: ...
def expand(node: Node) -> Node:
    """One step, so the result may hold more sugar. An `Is` becomes tests of var, comparison and type patterns."""
    return _EXPANSIONS[type(node)](node)

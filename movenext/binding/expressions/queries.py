"""Query expressions, which are rewritten to the method calls that they stand for and bound as those.

from a in xs let b = f(a) select a + b
xs.Select(a => new { a, b = f(a) }).Select(row => row.a + row.b)
"""

from movenext import syntax
from movenext.binding.dispatch import bind_expression, binds
from movenext.binding.scopes import Scope
from movenext.semantics.symbols import NO_MODIFIERS
from movenext.semantics.tree import Expression
from movenext.source.text import Span


@binds(syntax.Query)
def _bind_query(node: syntax.Query, scope: Scope) -> Expression:
    first = node.clauses[0]
    assert isinstance(first, syntax.FromClause)
    translation = _Translation(node.span, first)
    clauses = list(reversed(node.clauses[1:]))
    while clauses:
        clause = clauses.pop()
        following = clauses[-1] if clauses and isinstance(clause, syntax.FromClause | syntax.JoinClause) else None
        if isinstance(following, syntax.SelectClause):
            clauses.pop()
        translation.add(clause, following.value if isinstance(following, syntax.SelectClause) else None)
    return bind_expression(translation.chain, scope.but(query_lambdas=translation.lambdas))


class _Translation:
    def __init__(self, span: Span, first: syntax.FromClause) -> None:
        self._start = span.start
        self.lambdas: dict[syntax.Lambda, tuple[str, ...]] = {}
        self.chain = self._source = _typed_source(first)
        self._item = first.name
        """The name of the parameter that each clause's lambda takes."""
        self._carried: tuple[str, ...] = ()

    def add(self, clause: syntax.QueryClause, selected: syntax.Expression | None) -> None:
        """`selected` is the value of a `select` that follows directly, and that this clause takes over."""
        match clause:
            case syntax.WhereClause():
                self._call(clause, "Where", self._lambda(clause.condition))
            case syntax.OrderByClause():
                for index, ordering in enumerate(clause.orderings):
                    name = ("ThenBy" if index else "OrderBy") + "Descending" * ordering.is_descending
                    self._call(ordering, name, self._lambda(ordering.key))
            case syntax.SelectClause():
                if self.chain is self._source or not self._is_item(clause.value):
                    self._call(clause, "Select", self._lambda(clause.value))
            case syntax.GroupClause():
                element = () if self._is_item(clause.value) else (self._lambda(clause.value),)
                self._call(clause, "GroupBy", self._lambda(clause.key), *element)
            case syntax.IntoClause():
                self._item, self._carried = clause.name, ()
            case syntax.LetClause():
                self._call(clause, "Select", self._lambda(self._row(clause, clause.name, clause.value)))
                self._carry(clause.name)
            case syntax.FromClause():
                self._combine(clause, "SelectMany", clause.name, selected, self._lambda(_typed_source(clause)))
            case syntax.JoinClause():
                keys = self._lambda(clause.outer_key), self._lambda_of(clause.inner_key, (), clause.name)
                name = "GroupJoin" if clause.into else "Join"
                self._combine(clause, name, clause.into or clause.name, selected, _typed_source(clause), *keys)

    def _is_item(self, value: syntax.Expression) -> bool:
        return isinstance(value, syntax.Name) and value.name == self._item and not self._carried

    def _lambda(self, body: syntax.Expression, *more: str) -> syntax.Expression:
        return self._lambda_of(body, self._carried, self._item, *more)

    def _lambda_of(self, body: syntax.Expression, carried: tuple[str, ...], *names: str) -> syntax.Expression:
        parameters = [syntax.Parameter(body.span, (), NO_MODIFIERS, None, name, body.span, None) for name in names]
        function = syntax.Lambda(body.span, (), NO_MODIFIERS, None, tuple(parameters), body)
        self.lambdas[function] = carried
        return function

    def _call(self, clause: syntax.Node, name: str, *arguments: syntax.Expression) -> None:
        self.chain = _invocation(Span(self._start, clause.span.end), self.chain, name, arguments)

    def _row(self, clause: syntax.Node, name: str, value: syntax.Expression) -> syntax.Expression:
        names = self._carried or (self._item,)
        members = [syntax.AnonymousMember(clause.span, each, syntax.Name(clause.span, each)) for each in names]
        return syntax.AnonymousObject(clause.span, (*members, syntax.AnonymousMember(clause.span, name, value)))

    def _carry(self, name: str) -> None:
        self._carried = (*(self._carried or (self._item,)), name)
        self._item = "row"

    def _combine(
        self,
        clause: syntax.Node,
        method: str,
        name: str,
        selected: syntax.Expression | None,
        *arguments: syntax.Expression,
    ) -> None:
        result = selected or self._row(clause, name, syntax.Name(clause.span, name))
        self._call(clause, method, *arguments, self._lambda(result, name))
        self._carry(name)


def _typed_source(clause: syntax.FromClause | syntax.JoinClause) -> syntax.Expression:
    return _invocation(clause.source.span, clause.source, "Cast", (), clause.type) if clause.type else clause.source


def _invocation(
    span: Span, receiver: syntax.Expression, name: str, values: tuple[syntax.Expression, ...], *types: syntax.TypeSyntax
) -> syntax.Expression:
    arguments = tuple([syntax.Argument(value.span, value) for value in values])
    return syntax.Invocation(span, syntax.MemberAccess(span, receiver, name, span, types), arguments)

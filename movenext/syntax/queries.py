"""LINQ's query syntax."""

from movenext.syntax.nodes import Expression, Node, TypeSyntax


class QueryClause(Node):
    pass


class FromClause(QueryClause):
    type: TypeSyntax | None
    name: str
    source: Expression


class LetClause(QueryClause):
    name: str
    value: Expression


class WhereClause(QueryClause):
    condition: Expression


class JoinClause(QueryClause):
    type: TypeSyntax | None
    name: str
    source: Expression
    outer_key: Expression
    inner_key: Expression
    into: str | None


class Ordering(Node):
    key: Expression
    is_descending: bool


class OrderByClause(QueryClause):
    orderings: tuple[Ordering, ...]


class SelectClause(QueryClause):
    value: Expression


class GroupClause(QueryClause):
    value: Expression
    key: Expression


class IntoClause(QueryClause):
    """Follows a `select` or `group`, and starts the query afresh with one variable."""

    name: str


class Query(Expression):
    """The first clause is a `from`, and the last a `select` or `group`."""

    clauses: tuple[QueryClause, ...]

"""Queries."""

from typing import Any

from movenext import syntax as s
from movenext.grammar.builders.lists import as_tuple, over
from movenext.grammar.tokens import Token


def query(first: s.FromClause, body: list[s.QueryClause]) -> s.Query:
    return s.Query(over(first, body[-1]), (first, *body))


def query_body(
    clauses: list[s.QueryClause] | None,
    result: s.QueryClause,
    into: Token | None,
    name: Token | None,
    rest: list[s.QueryClause] | None,
) -> list[s.QueryClause]:
    continuation = [s.IntoClause(over(into, name), name.value), *rest] if into and name and rest else []
    return [*as_tuple(clauses), result, *continuation]


def from_clause(
    keyword: Token, type: s.TypeSyntax | None, name: Token, _in: Token, source: s.Expression
) -> s.FromClause:
    return s.FromClause(over(keyword, source), type, name.value, source)


def let_clause(keyword: Token, name: Token, _equals: Token, value: s.Expression) -> s.LetClause:
    return s.LetClause(over(keyword, value), name.value, value)


def where_clause(keyword: Token, condition: s.Expression) -> s.WhereClause:
    return s.WhereClause(over(keyword, condition), condition)


def join_clause(keyword: Token, type: s.TypeSyntax | None, name: Token, *symbols: Any) -> s.JoinClause:
    _in, source, _on, outer_key, _equals, inner_key, _into, group = symbols
    return s.JoinClause(
        over(keyword, group or inner_key), type, name.value, source, outer_key, inner_key, group and group.value
    )


def orderby_clause(keyword: Token, orderings: list[s.Ordering]) -> s.OrderByClause:
    return s.OrderByClause(over(keyword, orderings[-1]), tuple(orderings))


def ordering(key: s.Expression, direction: Token | None) -> s.Ordering:
    return s.Ordering(over(key, direction or key), key, direction is not None and direction.text == "descending")


def select_clause(keyword: Token, value: s.Expression) -> s.SelectClause:
    return s.SelectClause(over(keyword, value), value)


def group_clause(keyword: Token, value: s.Expression, _by: Token, key: s.Expression) -> s.GroupClause:
    return s.GroupClause(over(keyword, key), value, key)

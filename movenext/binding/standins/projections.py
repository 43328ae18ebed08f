"""Whether the lambda of a `Select` on an undeclared collection is worth running."""

from movenext import syntax
from movenext.syntax.naming import receiver_of


def makes_calls_in_memory(select: syntax.Invocation) -> bool:
    """A query of the same object, as in `db.Orders.Select(o => db.Lines.Count(…))`, becomes part of the SQL."""
    calls = [node for each in select.arguments for node in syntax.walk(each) if type(node) is syntax.Invocation]
    source = _queried_object(select)
    return bool(calls) and not (source and source in map(_queried_object, calls))


def _queried_object(call: syntax.Invocation) -> str | None:
    """The `db` of `db.Orders.Where(…).Count()`, unless the chain has fetched its items on the way."""
    members: list[str] = []
    node: syntax.Node | None = receiver_of(call)
    while isinstance(node, syntax.MemberAccess | syntax.Invocation | syntax.Parenthesized | syntax.Query):
        if isinstance(node, syntax.MemberAccess):
            members.append(node.name)
        first = syntax.children(node)[0]
        node = first.source if isinstance(first, syntax.FromClause) else first
    is_fetched = not {"ToList", "ToArray", "AsEnumerable"}.isdisjoint(members)
    return node.name if isinstance(node, syntax.Name) and members and not is_fetched else None

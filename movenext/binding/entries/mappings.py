"""A run maps only the endpoint that it serves. Mapping them all would make the runs of n endpoints cost n squared.

app.MapGet("/a", …);                        if («serves one of these two») {
app.MapGet("/b", …);          becomes           if («serves /a») app.MapGet("/a", …);
                                                if («serves /b») app.MapGet("/b", …);
                                            }
"""

from functools import partial
from itertools import groupby

from msgspec.structs import replace

from movenext.frameworks import endpoints
from movenext.semantics import core
from movenext.semantics import expressions as e
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block, ExpressionStatement, If
from movenext.semantics.tree import Statement, VariableAccess, walk
from movenext.source.text import NOWHERE, Span

_WITHOUT_EFFECT = (e.StandIn, e.Argument, e.Literal, e.Lambda, e.DelegateCreation, e.This, VariableAccess)


def with_mappings_on_demand(body: Block) -> Block:
    statements: list[Statement] = []
    for are_mappings, group in groupby(body.statements, _only_maps):
        adjacent = list(group)
        statements += [_on_demand(adjacent)] if are_mappings else adjacent
    return replace(body, statements=statements)


def _only_maps(statement: Statement) -> bool:
    """Whether it maps an endpoint, perhaps with conventions such as `WithName`, and runs none of the user's code."""
    call = statement.expression if type(statement) is ExpressionStatement else None
    while type(call) is e.StandIn and not call.site.endpoint:
        call = call.receiver
    if type(call) is not e.StandIn or not isinstance(statement, ExpressionStatement):
        return False
    return all(isinstance(node, _WITHOUT_EFFECT) for node in walk(statement.expression, stop=e.Lambda))


def _on_demand(mappings: list[Statement]) -> Statement:
    """A binary search over the mappings, so that a run finds its own in a few tests."""
    span, half = Span(mappings[0].span.start, mappings[-1].span.end), len(mappings) // 2
    site = StandInSite("host", "", "", action=partial(endpoints.may_serve_within, span))
    inside = [_on_demand(mappings[:half]), _on_demand(mappings[half:])] if half else mappings
    return If(NOWHERE, e.StandIn(NOWHERE, core.BOOL, None, [], site), Block(NOWHERE, (), inside))

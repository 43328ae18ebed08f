"""Searches that made-up data would fail. Each finds something.

accounts.Single(a => a.IsPrimary)    line.Split(';')[7]    _sessions[id]
if (!_handlers.TryGetValue(kind, out var handler)) throw …;
"""

from typing import Any

from msgspec.structs import replace

from movenext.binding.entries.made_up import MadeUp, is_overruled, overruled
from movenext.binding.entries.uses import is_threading
from movenext.library.standins.values import ITEMS
from movenext.semantics.expressions import (
    ArrayAccess,
    Assignment,
    Call,
    FieldAccess,
    Lambda,
    Literal,
    PropertyAccess,
    StandIn,
    Throw,
)
from movenext.semantics.hierarchy import library_name
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block, If
from movenext.semantics.tree import Expression, Node, VariableAccess, map_children, walk

_EXPECT_ONE = ("First", "FirstOrDefault", "Single", "SingleOrDefault", "Last", "LastOrDefault")
_LOOKUPS = ("TryRemove", "Remove", "TryGetValue", "GetValueOrDefault", "ContainsKey", "this[]")


def with_lookups_answered(body: Block, made_up: MadeUp) -> Block:
    nodes = [node for node in walk(body) if isinstance(node, Call | PropertyAccess | ArrayAccess | If)]
    indexers = {node for node in nodes if dictionary_member(node) == "this[]"}
    checks = (node for node in nodes if type(node) is If and any(type(each) is Throw for each in walk(node.then)))
    required = indexers.union(node for each in checks for node in walk(each.condition) if is_lookup(node))
    required &= lookups_of_others_entries(body) if required else set()

    def rewrite(node: Any) -> Any:
        is_required = node in required
        node = map_children(node, rewrite)
        if is_required and not is_overruled(key := node.arguments[0].value) and key in made_up:
            return with_key_overruled(node, "known key")
        if type(node) is Call and _picks_an_item(node) and node.arguments[0].value in made_up:
            return _any_item(node)
        if type(node) is ArrayAccess and type(index := node.indices[0]) is Literal and isinstance(index.value, int):
            if index.value >= ITEMS and node.array in made_up:
                return replace(node, indices=[overruled(index, "last item"), *node.indices[1:]])
        return node

    searches = required or any(
        type(node) is ArrayAccess or (type(node) is Call and _picks_an_item(node)) for node in nodes
    )
    answered: Block = rewrite(body) if searches else body
    return answered


def dictionary_member(node: Node) -> str:
    """Its name, if `node` uses a member of a dictionary that is held in a variable."""
    if not isinstance(node, Call | PropertyAccess) or not isinstance(node.receiver, FieldAccess | VariableAccess):
        return ""
    if library_name(node.receiver.type) not in ("Dictionary", "ConcurrentDictionary"):
        return ""
    return node.method.name if isinstance(node, Call) else node.property.name


def is_lookup(node: Node) -> bool:
    return dictionary_member(node) in _LOOKUPS


def lookups_of_others_entries(body: Block) -> set[Node]:
    """A function that adds to a dictionary looks for its own key, which means what it says."""

    def adds(node: Node) -> bool:
        return "Add" in dictionary_member(node) or (type(node) is Assignment and is_lookup(node.target))

    functions = [body, *(node for node in walk(body) if type(node) is Lambda)]
    owned = [list(walk(function, stop=Lambda)) for function in functions]
    return {node for nodes in owned if not any(map(adds, nodes)) for node in nodes if is_lookup(node)}


def with_key_overruled(lookup: Call | PropertyAccess, how: str) -> Expression:
    key, *rest = lookup.arguments
    assert lookup.receiver
    return replace(lookup, arguments=[replace(key, value=overruled(key.value, how, lookup.receiver)), *rest])


def _picks_an_item(call: Call) -> bool:
    return (
        call.method.name in _EXPECT_ONE and call.method.container.name == "Enumerable" and not is_threading(call.type)
    )


def _any_item(call: Call) -> Expression:
    """Made-up items match no search, or all of them do."""
    items, *rest = call.arguments
    arguments = [replace(each, position=position) for position, each in enumerate(rest)]
    site = StandInSite(
        "call", call.method.name, f"{call.method.name} of made-up items", span=call.span, has_receiver=True
    )
    return StandIn(call.span, call.type, items.value, arguments, site)

"""The ways out of a function that skip its signal, so that whoever waits for that may wait for ever."""

from collections.abc import Iterator

from movenext.analysis.coverage.sites import Sites
from movenext.semantics import expressions as e
from movenext.semantics import statements as s
from movenext.semantics.standins import words
from movenext.semantics.tree import Node, VariableAccess, walk

_SIGNALS = words("Release Set Signal SetResult TrySetResult Complete TryComplete CompleteAdding")
_FUNCTIONS = (e.Lambda, s.LocalFunction)


def skipped_signals(sites: Sites) -> Iterator[Node]:
    """The `catch` blocks around a signal, and the `return`s before one."""
    for signal in (use for method, uses in sites.uses_of.items() if method.name in _SIGNALS for use in uses):
        if type(signal) is not e.Call or signal.method.container.origin != "library":
            continue
        # A field may be signaled by a later call, and an event handler is called again.
        is_due = _is_on_a_local(signal) and not _is_in_a_handler(signal, sites)
        for parent, child in sites.around(signal):
            if type(parent) is e.Lambda:
                break
            if type(parent) is s.Try and child is parent.body:
                yield from (clause.body for clause in parent.catches)
            elif type(parent) is s.Try and child is parent.finally_body:
                yield from _returns_in(parent.body)  # It may come before what the `finally` gives back was taken.
            elif type(parent) is s.Block and is_due and child in parent.statements:
                for earlier in parent.statements[: parent.statements.index(child)]:
                    yield from _returns_in(earlier)


def _returns_in(statement: Node) -> Iterator[Node]:
    inside = () if isinstance(statement, _FUNCTIONS) else walk(statement, stop=_FUNCTIONS)
    return (node for node in inside if type(node) is s.Return)


def _is_on_a_local(call: e.Call) -> bool:
    parts = walk(call.receiver) if call.receiver else ()
    return any(type(part) is VariableAccess and part.variable.kind == "local" for part in parts)


def _is_in_a_handler(node: Node, sites: Sites) -> bool:
    return any(type(parent) is e.StandIn and parent.site.name == "+=" for parent, _ in sites.around(node))

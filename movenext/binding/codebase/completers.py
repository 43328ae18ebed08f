"""The members of a codebase that may complete a TaskCompletionSource which a run has left pending."""

from movenext.binding.codebase.graph import CallGraph
from movenext.binding.codebase.slices import Slice
from movenext.semantics.hierarchy import library_name
from movenext.semantics.standins import RESULT_SETTERS
from movenext.semantics.symbols import Method, TypeDefinition
from movenext.semantics.types import mentioned
from movenext.source.text import Span


def other_completers(graph: CallGraph, slice: Slice, made_at: Span, waits: list[Span]) -> list[Method]:
    """Those that the rest of the application calls, by a way that leads neither to its making nor to the `waits`."""
    makers = _members_at(slice, [made_at])
    own = graph.leading_to(makers + _members_at(slice, waits))

    def is_called_by_other_code(setter: Method) -> bool:
        if setter not in slice.members:
            return bool(graph.callers(setter))  # Even the slice's own call of it is that of an unknown.
        callers = graph.leading_to([setter], avoiding=own)
        return any(each not in slice.members or not graph.callers(each) for each in callers if each is not setter)

    setters = graph.mentioning(RESULT_SETTERS)
    return [
        each
        for each in setters
        if any(_may_have_its_source(graph, each, maker) for maker in makers) and is_called_by_other_code(each)
    ]


def _members_at(slice: Slice, sites: list[Span]) -> list[Method]:
    return [each for each in slice.with_bodies if any(each.span.start <= at.start < each.span.end for at in sites)]


def _may_have_its_source(graph: CallGraph, setter: Method, maker: Method) -> bool:
    """It uses the field that holds the source, or else is of the same class."""
    fields = graph.references(maker).fields
    if holders := {each for each in fields if "TaskCompletionSource" in map(library_name, mentioned(each.type))}:
        return not holders.isdisjoint(graph.references(setter).fields)
    return _outermost(setter.container) is _outermost(maker.container)


def _outermost(definition: TypeDefinition) -> TypeDefinition:
    return _outermost(definition.container) if definition.container else definition

"""A slice whose files can be edited. Only they are parsed again, and the same slice is then found in the new code."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

from movenext.binding.codebase.graph import CallGraph
from movenext.binding.codebase.members import Codebase
from movenext.binding.codebase.slices import Growth, Slice
from movenext.excerpts.excerpt import Excerpt
from movenext.frameworks.detection import Clue
from movenext.options import Options
from movenext.semantics.display import display
from movenext.semantics.symbols import Method
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.paste import Edit

_Signature = tuple[str, str, str, str, tuple[str, ...]]


class Focus:
    def __init__(self, graph: CallGraph, slice: Slice, edited: Mapping[str, str] | None = None) -> None:
        """Of `slice`, with the `edited` texts in place of those files. Raises `SourceError`."""
        old = graph.codebase
        paths = sorted({old.path_of(method) for method in (*slice.with_bodies, *slice.slots)}, key=Path)
        self.texts = {path: old.workspace.documents[path].text for path in paths} | dict(edited or {})
        self._graph = CallGraph(Codebase(old.workspace.focused(self.texts), old.assume))
        before, after = (self._members(each) for each in (old, self._graph.codebase))
        for signature, method in before.items():
            if signature not in after:
                _check_users(method, graph, slice)

        kept = {
            after[signature] for signature, method in before.items() if signature in after and method in slice.members
        }
        added = [method for signature, method in after.items() if signature not in before]
        roots = [after[signature] for root in slice.roots if (signature := _signature(root, old)) in after]
        roots += [method for method in added if not self._graph.callers(method)]
        if not roots:
            raise SourceError(Diagnostic("the edit leaves nothing to run"))
        admitted = {*kept, *added}
        # What no root leads to is still searched, from a start of its own.
        starts = (_signature(method, old) for method, way in slice.members.items() if way.root is method)
        members = dict.fromkeys([*roots, *(after[each] for each in starts if each in after)])
        self._slice = Growth(self._graph, roots, list(members), admitted.__contains__, admitted).slice
        self._slice.has_callers = slice.has_callers
        failures = self._graph.codebase.failures
        if new := [
            each
            for each in self._slice.members
            if each in failures and before.get(_signature(each, self._graph.codebase)) not in old.failures
        ]:
            raise SourceError(failures[new[0]].located_in(self._graph.codebase.source))

    def excerpt(self, clue: Clue, options: Options) -> Excerpt:
        return Excerpt(self._graph, self._slice, clue, options, self)

    def edited(self, edits: Iterable[Edit]) -> Focus:
        codebase = self._graph.codebase
        by_path: dict[str, list[Edit]] = {}
        for span, text in edits:
            file = codebase.source.file_of(span.start)
            by_path.setdefault(file.path or "", []).append((span.shifted(-file.start), text))
        texts = {path: codebase.workspace.units[path].paste.apply(own) for path, own in by_path.items()}
        return Focus(self._graph, self._slice, self.texts | texts)

    def _members(self, codebase: Codebase) -> dict[_Signature, Method]:
        methods = (method for method in codebase.binders if codebase.path_of(method) in self.texts)
        return {_signature(method, codebase): method for method in methods}


def _signature(method: Method, codebase: Codebase) -> _Signature:
    types = tuple(display(each.type) for each in method.parameters)
    owner = method.container
    return (
        codebase.path_of(method),
        f"{owner.namespace}.{display(owner.type)}",
        method.name,
        display(method.return_type),
        types,
    )


def _check_users(changed: Method, graph: CallGraph, slice: Slice) -> None:
    """An edit reaches only the slice, so a signature that code outside it relies on must stay."""
    slots = graph.slots(changed)[1:]
    siblings = [
        graph.implementation(slot, each) for slot in slots for each in graph.services.classes_for(slot.container)
    ]
    users = [*graph.callers(changed), *slots, *filter(None, siblings)]
    if any(user not in slice.members and user not in slice.slots for user in users):
        raise SourceError(Diagnostic(f"code that was not edited relies on the signature of {changed.name}"))

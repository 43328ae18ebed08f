"""Who calls whom, worked out backwards from the concurrent code, so that most bodies are never bound.

A member's words only say whether it is worth binding. What it calls is then read from its bound body.
"""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache, cached_property

from movenext.binding.codebase.members import Codebase
from movenext.binding.codebase.references import RUNS_WORK, STARTS_OR_WAITS, References, references_in
from movenext.binding.codebase.services import REGISTERING, Services
from movenext.semantics.hierarchy import ancestors, have_same_signature, lineage
from movenext.semantics.standins import is_task
from movenext.semantics.symbols import Field, Method, Property, TypeDefinition
from movenext.semantics.types import NamedType

_WORD = re.compile(r'"[\w .-]*"|\n\s*//.*|(\w+)')
"""Passes over plain strings and comment lines, which is safe to do without lexing."""
_CONCURRENT_WORDS = {"await", "async", "Result", "GetResult", "ContinueWith", *STARTS_OR_WAITS, *RUNS_WORK}


class CallGraph:
    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self._by_word: dict[str, list[Method]] = {}
        for method in codebase.binders:
            for word in set(_WORD.findall(codebase.source[codebase.span_of(method)])):
                self._by_word.setdefault(word, []).append(method)
        self.services = Services(codebase, self.mentioning(REGISTERING))
        self.references = cache(self._references)
        self.slots = cache(self._slots)
        self.callers = cache(self._callers)
        self._called = cache(lambda method: {callee for callee, _ in self.references(method).calls})
        self._methods = cache(_methods_by_name)

    def mentioning(self, words: Iterable[str]) -> list[Method]:
        found = {method for word in words for method in self._by_word.get(word, ())}
        return sorted(found, key=self.position)

    def position(self, method: Method) -> tuple[int, str]:
        return self.codebase.span_of(method).start, method.name

    @cached_property
    def concurrent(self) -> list[Method]:
        """The members that have a task, start work or wait, and those that may but cannot be bound."""
        members = (member for definition in self.codebase.drafts for member in definition.declared)
        words = {member.name for member in members if _gives_a_task(member)} | _CONCURRENT_WORDS
        words |= {word for word in self._by_word if word.endswith("Async")}
        return [each for each in self.mentioning(words) if each.is_async or self.references(each).is_concurrent]

    @cached_property
    def leading(self) -> dict[Method, None]:
        """The concurrent members, and all that call one, however indirectly."""
        return self.leading_to(self.concurrent)

    @cached_property
    def blocking(self) -> dict[Method, None]:
        """The members that wait, and all that call one."""
        return self.leading_to([method for method in self.concurrent if self.references(method).blocks])

    def leading_to(self, methods: list[Method], avoiding: Container[Method] = ()) -> dict[Method, None]:
        """Those members and all that call one, however indirectly, but not through the members it is `avoiding`."""
        found = dict.fromkeys(methods)
        pending = list(found)
        for method in pending:
            new = [caller for caller in self.callers(method) if caller not in found and caller not in avoiding]
            found.update(dict.fromkeys(new))
            pending += new
        return found

    def implementation(self, slot: Method, definition: TypeDefinition) -> Method | None:
        """What a call of `slot` runs on an object of that class."""
        for owner in lineage(definition.type):
            if isinstance(owner, NamedType):
                for method in self._methods(owner.definition).get(slot.name, ()):
                    if slot in self.slots(method):
                        return method
        return slot if slot in self.codebase.binders else None

    def _references(self, method: Method) -> References:
        body = self.codebase.body(method)
        return references_in(body) if body else References()

    def _slots(self, method: Method) -> list[Method]:
        """Itself, and what it overrides or implements."""
        owner = method.container.type
        may_fill = method.explicit_interface or method.modifiers & {"public", "override"}
        return [method] + [
            slot
            for base in (ancestors(owner)[1:] if may_fill and method.kind != "constructor" else ())
            if isinstance(base, NamedType) and base.definition.origin != "library"
            for slot in self._methods(base.definition).get(method.name, ())
            if is_virtual(slot) and have_same_signature(method, owner, slot, base)
        ]

    def _callers(self, method: Method) -> list[Method]:
        """A virtual call counts for every class that it might reach."""
        if method.kind in ("constructor", "initializer"):
            owners = [method.container, *self.services.classes_for(method.container)]
            candidates = [each for owner in owners for name in (".ctor", ".cctor") for each in owner.members(name)]
            candidates += self.mentioning([method.container.name]) if method.kind == "constructor" else []
        else:
            candidates = [*self.mentioning([written_name(method)])]
        slots = self.slots(method)
        return [
            caller
            for caller in dict.fromkeys(candidates)
            if isinstance(caller, Method) and caller is not method and not self._called(caller).isdisjoint(slots)
        ]


def written_name(method: Method) -> str:
    return method.name.partition("_")[2] if method.kind == "accessor" else method.name


def is_virtual(method: Method) -> bool:
    return method.container.kind == "interface" or not method.modifiers.isdisjoint(("virtual", "abstract", "override"))


def methods_of(definition: TypeDefinition) -> Iterator[Method]:
    return (member for member in definition.declared if isinstance(member, Method))


def _methods_by_name(definition: TypeDefinition) -> dict[str, list[Method]]:
    """Accessors and explicit implementations too."""
    found: dict[str, list[Method]] = {}
    for method in methods_of(definition):
        found.setdefault(method.name, []).append(method)
    return found


def _gives_a_task(member: object) -> bool:
    if isinstance(member, Method):
        return is_task(member.return_type)
    return isinstance(member, Field | Property) and is_task(member.type)

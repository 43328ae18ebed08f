"""A lowered program, compiled method by method as each is first called. It holds nothing of any one run."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Sequence
from functools import cache
from typing import Any, cast

from movenext.interpreter.layouts import Layouts, needs_copy
from movenext.interpreter.linking import Linker
from movenext.interpreter.overrides import Overrides
from movenext.interpreter.routines import Function
from movenext.interpreter.sites import Sites
from movenext.interpreter.statics import Statics
from movenext.library.standins.guessing import Hints
from movenext.semantics.hierarchy import is_subtype
from movenext.semantics.program import Entry, Program
from movenext.semantics.symbols import Field, Method
from movenext.semantics.tree import Node
from movenext.semantics.types import NamedType, Type
from movenext.source.text import Span
from movenext.values.objects import Value


class Executable:
    def __init__(
        self,
        lowered: Program,
        function_of: Callable[[Executable, Method, Type, tuple[Type, ...]], Function],
        lowered_line_of: Callable[[Node], int | None] | None,
        is_debug: bool,
        hints: Hints | None,
        watched: Container[Span],
    ) -> None:
        self._function_of = function_of
        self.program = lowered
        self.lowered_line_of = lowered_line_of
        """Maps a node to its printed line. It is None unless every statement is to be recorded."""
        self.is_debug = is_debug or "DEBUG" in lowered.unit.symbols
        self.hints = hints
        """What helps to guess about unknowns. It is None for a program that can have none."""
        self.watched = watched
        """The calls that a run is to report having reached."""
        self.sites = Sites(lowered)
        self.linker = Linker(lowered)
        self.layouts = Layouts(self.linker, self.sites)
        self.overrides = Overrides(self.layouts)
        self.statics = Statics(self.layouts, self.function)
        self.is_subtype = cache(is_subtype)
        self.needs_copy = cache(needs_copy)
        self.targets: dict[Hashable, Any] = {}
        """The `dispatch.Targets` that calls share."""
        self._functions: dict[tuple[Method, Type, tuple[Type, ...]], Function] = {}
        self._by_name: dict[tuple[Type, str, int], Function | None] = {}

    def function(self, method: Method, owner: Type, type_arguments: tuple[Type, ...] = ()) -> Function:
        """The function of exactly that method, with no virtual dispatch. All the types are closed."""
        key = method, owner, type_arguments
        if key not in self._functions:
            self._functions[key] = self._function_of(self, *key)
        return self._functions[key]

    def entry(self, entry: Entry) -> Callable[[], Value]:
        self.linker.drivers |= entry.drivers
        return self.function(entry.driver, entry.driver.container.type)

    def method(self, type: Type, name: str, arity: int) -> Function | None:
        try:
            return self._by_name[type, name, arity]
        except KeyError:
            target = self.overrides.by_name(type, name, arity)
            return self._by_name.setdefault((type, name, arity), self.function(*target) if target else None)

    def has_finalizers(self) -> bool:
        return any(method.name == "Finalize" for method in self.program.bodies)

    def default(self, type: Type) -> Value:
        return self.layouts.allocator(cast(NamedType, type))()

    def fields(self, type: Type) -> Sequence[tuple[Field, Type]]:
        return self.layouts.fields(type, False)

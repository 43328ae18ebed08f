"""Library types that are written in C#. Each file is compiled apart from any program, once for the whole process.

Its declarations are bound when a program first names one of its types, and its bodies when a run first enters one.
"""

from functools import cached_property
from pathlib import Path

from movenext import grammar
from movenext.binding.compilation import Compilation
from movenext.binding.declarations.types import TypeCollector
from movenext.binding.program import bind_bodies, complete_signatures, declare_types, finish
from movenext.library import catalog
from movenext.semantics.expressions import StandIn
from movenext.semantics.program import Program
from movenext.semantics.symbols import Model
from movenext.semantics.tree import walk
from movenext.source.diagnostics import SourceError

_loaded: dict[Path, "ModelFile"] = {}


class ModelError(Exception):
    """A mistake in a model, which must not be reported as one in the user's code."""


class ModelFile(Model):
    def __init__(self, path: Path) -> None:
        catalog.load_core()
        self._path = path
        try:
            unit = grammar.parse(path.read_text(encoding="utf-8"))
        except SourceError as error:
            raise ModelError(f"{path.name}: {error}") from None
        self._compilation = Compilation(unit, is_model=True)
        self._drafts = TypeCollector(self._compilation).drafts
        self.extension_methods = self._compilation.extension_methods

    def declare(self) -> None:
        """The names come first, since two files may name each other's types."""
        definitions = self._compilation.types
        for definition in definitions:
            definition.model = self
            if definition.container is None:
                catalog.register(definition)
        with self._compilation.collecting_errors():
            declare_types(self._drafts)
            complete_signatures(self._drafts, self._compilation)
        self._check()
        for definition in definitions:
            definition.origin = "library"

    @cached_property
    def program(self) -> Program:
        bind_bodies(self._drafts, self._compilation)
        self._check()
        for definition in self._compilation.types:
            definition.model = self
        return finish(self._drafts, self._compilation, is_whole=True)

    def _check(self) -> None:
        compilation = self._compilation
        problems = [(error.span, error.message) for error in compilation.errors]
        if compilation.has_stand_ins:
            nodes = (node for body in compilation.bodies.values() for node in walk(body))
            problems += [(node.span, f"{node.site.name} is not declared") for node in nodes if type(node) is StandIn]
        lines = [f"{self._path.name}:{compilation.unit.source.line_of(at.start)}: {what}" for at, what in problems]
        lines += [f"{self._path.name}: {name} is not declared" for name, _ in compilation.undeclared_types]
        if lines:
            raise ModelError("\n".join(lines))


def load(path: Path) -> ModelFile:
    if path not in _loaded:
        _loaded[path] = ModelFile(path)
        _loaded[path].declare()
    return _loaded[path]

"""Whether a program can use the types of `library.programs` as they are modeled, and not as stand-ins."""

from movenext.binding.compilation import Compilation
from movenext.library import catalog, programs
from movenext.semantics.expressions import Call
from movenext.semantics.hierarchy import library_name, lineage
from movenext.semantics.standins import words
from movenext.semantics.tree import walk

_UNDERIVABLE = programs.NAMES - {"TimeProvider"}
"""The model of a stream or a reader would not call what a derived class overrides."""
_SIGNALS = words("Cancel CancelAsync Set SetResult TrySetResult Release")


def is_exact(compilation: Compilation) -> bool:
    """Of a compilation that saw those types. Reading the console takes nothing away from the rest."""
    if compilation.errors or compilation.keeps_stand_ins(besides=catalog.definition("Console").type):
        return False
    bases = {library_name(base) for definition in compilation.types for base in lineage(definition.type)}
    return bases.isdisjoint(_UNDERIVABLE) and not _may_wait_to_be_stopped(compilation)


def _may_wait_to_be_stopped(compilation: Compilation) -> bool:
    """As a service does, whose `ProcessExit` handler ends its wait. No run is stopped from outside."""
    if "ProcessExit" not in compilation.unit.source.text:
        return False
    nodes = (node for body in compilation.bodies.values() for node in walk(body))
    return any(isinstance(node, Call) and node.method.name in _SIGNALS for node in nodes)

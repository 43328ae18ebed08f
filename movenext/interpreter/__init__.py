"""Runs the lowered tree by compiling it to Python functions. It knows no `await`, `yield` or local function."""

from collections.abc import Callable, Container

from movenext.interpreter import (  # noqa: F401  Importing them registers their rules with the compiler.
    assignments,
    calls,
    conversions,
    creation,
    delegates,
    handlers,
    operators,
    places,
    properties,
    standins,
    statements,
    unknowns,
)
from movenext.interpreter.executable import Executable
from movenext.interpreter.functions import function_of
from movenext.library.standins.guessing import Hints
from movenext.semantics.program import Program
from movenext.semantics.tree import Node
from movenext.source.text import Span

__all__ = ["Executable", "load"]


def load(
    lowered: Program,
    lowered_line_of: Callable[[Node], int | None] | None = None,
    is_debug: bool = False,
    hints: Hints | None = None,
    watched: Container[Span] = (),
) -> Executable:
    """Makes a program ready to run. Nothing is compiled until it is called."""
    return Executable(lowered, function_of, lowered_line_of, is_debug, hints, watched)

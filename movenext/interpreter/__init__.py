"""Runs the lowered tree by compiling it to Python functions. It knows no `await`, `yield` or local function."""

from movenext.interpreter.executable import Executable

__all__ = ["Executable"]

"""From the syntax tree to the bound tree: names, types, overloads, conversions and stand-ins."""

from importlib import import_module

from movenext.binding.program import bind

__all__ = ["bind"]

# Importing these enters their binders in `dispatch`.
for _module in (
    "expressions.collections",
    "expressions.conditionals",
    "expressions.queries",
    "statements.jumps",
    "statements.loops",
    "statements.regions",
):
    import_module(f"{__name__}.{_module}")

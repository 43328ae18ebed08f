"""The user's code, indexed so that a site leads to its syntax, and syntax to what the binder made of it."""

from movenext.analysis.outline.functions import LOOPS, NAMED_FUNCTIONS, Function
from movenext.analysis.outline.semantic import Outline, Symbol
from movenext.analysis.outline.syntactic import Placed, contains

__all__ = ["LOOPS", "NAMED_FUNCTIONS", "Function", "Outline", "Placed", "Symbol", "contains"]

"""Bound patterns. A `designation` is the variable that a match assigns."""

from movenext.semantics.expressions import Deconstructor
from movenext.semantics.tree import Expression, Formula, Node, VariableAccess
from movenext.semantics.types import Type


class Pattern(Node):
    pass


class VarPattern(Pattern):
    """`var x`, or without a designation `_`. It matches null too."""

    designation: VariableAccess | None


class ComparisonPattern(Pattern):
    """A constant (the operator is `==`) or a relation. The input must be of the value's type, unless that is null."""

    operator: str
    value: Expression


class TypePattern(Pattern):
    type: Type
    designation: VariableAccess | None = None


class PropertyPattern(Node):
    name: str
    read: Formula
    pattern: Pattern


class RecursivePattern(Pattern):
    type: Type
    """What the input is narrowed to, whether or not that is written."""
    is_type_written: bool
    deconstructor: Deconstructor | None
    positional: list[Pattern]
    properties: list[PropertyPattern]
    designation: VariableAccess | None = None


class SlicePattern(Pattern):
    pattern: Pattern | None
    slice: Formula | None
    """`(input, start, count)`"""


class ListPattern(Pattern):
    type: Type
    elements: list[Pattern]
    length: Formula
    element: Formula
    """`(input, offset)`"""
    designation: VariableAccess | None = None


class NotPattern(Pattern):
    pattern: Pattern


class BinaryPattern(Pattern):
    operator: str
    """`and` or `or`."""
    left: Pattern
    right: Pattern

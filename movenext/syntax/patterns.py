"""Patterns, and the variables that they declare."""

from typing import Literal

from movenext.syntax.nodes import Expression, Node, Pattern, TypeSyntax


class Designation(Node):
    pass


class SingleDesignation(Designation):
    name: str


class DiscardDesignation(Designation):
    pass


class TupleDesignation(Designation):
    """The `(a, b)` in `var (a, b)`."""

    elements: tuple[Designation, ...]


class DiscardPattern(Pattern):
    pass


class ConstantPattern(Pattern):
    """Never a bare dotted name: that is a `TypePattern`."""

    value: Expression


class TypePattern(Pattern):
    """`string` or `string s`. With no designation, a name may turn out to be a constant: see `expression_of`."""

    type: TypeSyntax
    designation: Designation | None


class VarPattern(Pattern):
    designation: Designation


class RelationalPattern(Pattern):
    operator: str
    value: Expression


class NotPattern(Pattern):
    operand: Pattern


class BinaryPattern(Pattern):
    left: Pattern
    operator: Literal["and", "or"]
    right: Pattern


class ParenthesizedPattern(Pattern):
    pattern: Pattern


class Subpattern(Node):
    """`path` is `("A", "B")` in `{ A.B: 1 }`, and empty where there is no name."""

    path: tuple[str, ...]
    pattern: Pattern


class RecursivePattern(Pattern):
    """`Point (0, _) { Z: 1 } p`, where each part may be missing."""

    type: TypeSyntax | None
    positional: tuple[Subpattern, ...] | None
    properties: tuple[Subpattern, ...] | None
    designation: Designation | None


class SlicePattern(Pattern):
    pattern: Pattern | None


class ListPattern(Pattern):
    elements: tuple[Pattern, ...]
    designation: Designation | None

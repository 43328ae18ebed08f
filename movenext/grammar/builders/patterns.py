"""Patterns."""

from movenext import syntax as s
from movenext.grammar.builders.expressions import binary
from movenext.grammar.builders.lists import Enclosed, as_tuple, over
from movenext.grammar.builders.types import dotted_path
from movenext.grammar.tokens import Token, syntax_error


def constant_pattern(value: s.Expression) -> s.Pattern:
    if isinstance(value, s.DeclarationExpression):
        return s.VarPattern(value.span, value.designation)
    return s.ConstantPattern(value.span, value)


def bitwise_constant(left: s.Pattern, operator: Token, right: s.Expression) -> s.ConstantPattern:
    """`case Read | Write:`, whose first operand was taken for a whole pattern."""
    operand = left
    while isinstance(operand, s.ParenthesizedPattern):
        operand = operand.pattern
    value = operand.value if isinstance(operand, s.ConstantPattern) else None
    if isinstance(operand, s.TypePattern) and not operand.designation:
        value = s.expression_of(operand.type)
    if value is None:
        raise syntax_error(operator.span, f"patterns are combined with 'and' and 'or', not with '{operator.text}'")
    if operand is not left:
        value = s.Parenthesized(left.span, value)
    return s.ConstantPattern(over(left, right), binary(value, operator, right))


def binary_pattern(left: s.Pattern, operator: Token, right: s.Pattern) -> s.BinaryPattern:
    return s.BinaryPattern(over(left, right), left, operator.value, right)


def not_pattern(keyword: Token, operand: s.Pattern) -> s.NotPattern:
    return s.NotPattern(over(keyword, operand), operand)


def relational_pattern(operator: Token, value: s.Expression) -> s.RelationalPattern:
    return s.RelationalPattern(over(operator, value), operator.text, value)


def type_pattern(marker: Token, type: s.TypeSyntax, designation: s.Designation | None) -> s.Pattern:
    span = over(type, designation or type)
    if designation and s.is_var(type):
        return s.VarPattern(span, designation)
    if span == marker.span and isinstance(type, s.NamedType) and type.name == "_":
        return s.DiscardPattern(span)
    return s.TypePattern(span, type, designation)


def recursive_pattern(
    _marker: Token | None,
    type: s.TypeSyntax | None,
    positional: Enclosed,
    properties: Enclosed | None,
    designation: s.Designation | None,
) -> s.Pattern:
    span = over(type or positional, designation or properties or positional)
    if span == positional.span and len(positional.items) == 1 and not positional.items[0].path:
        return s.ParenthesizedPattern(span, positional.items[0].pattern)
    return s.RecursivePattern(span, type, positional.items, properties.items if properties else None, designation)


def property_pattern(
    _marker: Token | None, type: s.TypeSyntax | None, properties: Enclosed, designation: s.Designation | None
) -> s.RecursivePattern:
    return s.RecursivePattern(
        over(type or properties, designation or properties), type, None, properties.items, designation
    )


def subpattern(
    _marker: Token | None, name: s.NamedType | None, _colon: Token | None, pattern: s.Pattern
) -> s.Subpattern:
    return s.Subpattern(over(name or pattern, pattern), dotted_path(name) if name else (), pattern)


def list_pattern(
    opener: Token, elements: list[s.Pattern] | None, closer: Token, designation: s.Designation | None
) -> s.ListPattern:
    return s.ListPattern(over(opener, designation or closer), as_tuple(elements), designation)


def slice_pattern(dots: Token, pattern: s.Pattern | None) -> s.SlicePattern:
    return s.SlicePattern(over(dots, pattern or dots), pattern)


def single_designation(name: Token) -> s.Designation:
    return s.DiscardDesignation(name.span) if name.text == "_" else s.SingleDesignation(name.span, name.value)


def tuple_designation(opener: Token, elements: list[s.Designation], closer: Token) -> s.TupleDesignation:
    return s.TupleDesignation(over(opener, closer), tuple(elements))

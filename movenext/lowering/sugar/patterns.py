"""Patterns as boolean expressions."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

from movenext.lowering.sugar.steps import Steps
from movenext.lowering.sugar.tuples import parts_of
from movenext.semantics import core
from movenext.semantics.expressions import Is, Unary
from movenext.semantics.hierarchy import is_nullable, is_value_type
from movenext.semantics.patterns import (
    BinaryPattern,
    ListPattern,
    NotPattern,
    Pattern,
    RecursivePattern,
    SlicePattern,
    TypePattern,
    VarPattern,
)
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, VariableAccess, map_children


def compound_pattern(node: Is) -> Expression:
    """`x is Point { X: > 0 and < 9 }` is `x is Point point && (t = point.X; t is > 0 && t is < 9)`."""
    return _test(node.operand, node.pattern)


def match(node: Is, targets: Mapping[Variable, Expression]) -> Expression:
    """`node`, with each designation that is among `targets` stored there, since a pattern can only declare a local.

    `x is int n` becomes `x is int t && (target = t) is var _`.
    """
    steps = Steps(node.span)
    if type(node.pattern) is NotPattern:
        inner = Is(node.span, node.type, node.operand, node.pattern.pattern)
        redirected = match(inner, targets)
        return node if redirected is inner else steps.negate(redirected)
    stores: list[Expression] = []

    def redirect(part: Any) -> Any:
        if type(part) is not VariableAccess or not part.declares or part.variable not in targets:
            return map_children(part, redirect)
        found = steps.temporary(f"{part.variable.name}Found", part.type)
        steps.locals.append(found)
        stores.append(steps.matches(steps.assignment(targets[part.variable], found), VarPattern(node.span, None)))
        return VariableAccess(part.span, part.type, found, declares=True)

    pattern = redirect(node.pattern)
    return steps.then(_all(steps, [steps.matches(node.operand, pattern), *stores])) if stores else node


def _test(value: Expression, pattern: Pattern) -> Expression:
    """Evaluates `value` once."""
    steps = Steps(pattern.span)
    match pattern:
        case NotPattern():
            return Unary(pattern.span, core.BOOL, "!", _test(value, pattern.pattern))
        case BinaryPattern():
            value = steps.share(value)
            operator = "&&" if pattern.operator == "and" else "||"
            return steps.then(steps.binary(_test(value, pattern.left), operator, _test(value, pattern.right)))
        case RecursivePattern() | ListPattern():
            subject, tests = _narrow(steps, value, pattern)
            tests += _members(subject, pattern) if isinstance(pattern, RecursivePattern) else _items(subject, pattern)
            if pattern.designation:
                tests.append(_test(subject, VarPattern(pattern.span, pattern.designation)))
            return steps.then(_all(steps, tests))
        case VarPattern(designation=VariableAccess(type=narrowed)):
            return steps.matches(steps.convert(value, narrowed), pattern)
    return steps.matches(value, pattern)


def _narrow(
    steps: Steps, value: Expression, pattern: RecursivePattern | ListPattern
) -> tuple[Expression, list[Expression]]:
    """`value` as the pattern's type, and the tests that must pass before it is used."""
    if value.type == pattern.type:
        subject = steps.share(value)
        is_never_null = is_value_type(value.type) and not is_nullable(value.type)
        return subject, [] if is_never_null else [steps.is_not_null(subject)]
    narrowed = steps.temporary("narrowed", pattern.type)
    steps.locals.append(narrowed)
    designation = VariableAccess(pattern.span, pattern.type, narrowed, declares=True)
    return steps.read(narrowed), [steps.matches(value, TypePattern(pattern.span, pattern.type, designation))]


def _members(subject: Expression, pattern: RecursivePattern) -> list[Expression]:
    tests = []
    if pattern.deconstructor:
        steps = Steps(pattern.span)
        parts = parts_of(steps, subject, pattern.deconstructor)
        tests.append(steps.then(_all(steps, [*map(_test, parts, pattern.positional)])))
    return tests + [_test(member.read(subject), member.pattern) for member in pattern.properties]


def _items(subject: Expression, pattern: ListPattern) -> list[Expression]:
    steps = Steps(pattern.span)
    length = steps.copy(pattern.length(subject), "length")
    count = len(pattern.elements)
    gap = next((index for index, element in enumerate(pattern.elements) if type(element) is SlicePattern), count)
    tests = [steps.binary(length, "==", count) if gap == count else steps.binary(length, ">=", count - 1)]
    for index, element in enumerate(pattern.elements):
        if type(element) is SlicePattern:
            if element.pattern and element.slice:
                rest = element.slice(subject, steps.literal(index), steps.binary(length, "-", count - 1))
                tests.append(_test(rest, element.pattern))
        elif type(element) is not VarPattern or element.designation:
            offset = steps.literal(index) if index < gap else steps.binary(length, "-", count - index)
            tests.append(_test(pattern.element(subject, offset), element))
    return [steps.then(_all(steps, tests))]


def _all(steps: Steps, tests: list[Expression]) -> Expression:
    return reduce(lambda left, right: steps.binary(left, "&&", right), tests) if tests else steps.literal(True)

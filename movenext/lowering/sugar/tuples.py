"""Taking tuples apart, and comparing them."""

from functools import reduce

from movenext.lowering.sugar.steps import Steps
from movenext.semantics.expressions import (
    Deconstruction,
    Deconstructor,
    Discard,
    TupleComparison,
    TupleCreation,
    TupleElement,
)
from movenext.semantics.hierarchy import is_nullable, without_nullable
from movenext.semantics.tree import Expression, Formula
from movenext.semantics.types import TupleType


def deconstruction(node: Deconstruction) -> Expression:
    """`(a, b) = value` finds the targets, evaluates the value, takes it apart, converts the parts, then assigns."""
    steps = Steps(node.span)

    def locate(target: Expression) -> Expression:
        if type(target) is TupleCreation:
            return TupleCreation(target.span, target.type, [locate(element) for element in target.elements])
        return steps.location(target)

    def evaluate(value: Expression, how: Deconstructor | Formula) -> Expression:
        if isinstance(how, Formula) or how.call:
            return steps.value(value)
        if type(value) is TupleCreation:
            return TupleCreation(value.span, value.type, [*map(evaluate, value.elements, how.parts)])
        return value  # Roslyn evaluates any other tuple only when it comes to take it apart.

    def take_apart(value: Expression, how: Deconstructor | Formula) -> Expression:
        if isinstance(how, Formula):
            return value
        parts = parts_of(steps, value if type(value) is TupleCreation else steps.value(value), how)
        return TupleCreation(node.span, value.type, [*map(take_apart, parts, how.parts)])

    def convert(value: Expression, how: Deconstructor | Formula) -> Expression:
        if isinstance(how, Formula):
            converted = how(value)
            return value if converted is value else steps.value(converted)
        assert type(value) is TupleCreation
        parts = [*map(convert, value.elements, how.parts)]
        return TupleCreation(node.span, TupleType(tuple(part.type for part in parts)), parts)

    def assign(target: Expression, value: Expression) -> None:
        if type(target) is TupleCreation and type(value) is TupleCreation:
            for element, part in zip(target.elements, value.elements, strict=True):
                assign(element, part)
        elif type(target) is not Discard:
            steps.statements.append(steps.assign(target, value))

    targets = locate(node.targets)
    values = convert(take_apart(evaluate(node.value, node.deconstructor), node.deconstructor), node.deconstructor)
    assign(targets, values)
    return steps.then(values)


def parts_of(steps: Steps, value: Expression, deconstructor: Deconstructor) -> list[Expression]:
    if deconstructor.call is None:
        return _elements(value)
    parts = [steps.temporary("part", type) for type in deconstructor.part_types]
    steps.locals += parts
    steps.statements.append(steps.do(steps.apply(deconstructor.call, value, *parts)))
    return [steps.read(part) for part in parts]


def comparison(node: TupleComparison) -> Expression:
    """`(a, b) == (c, d)` evaluates all four, then is `a == c && b == d`."""
    steps = Steps(node.span)
    sides = _evaluate(steps, node.left), _evaluate(steps, node.right)
    left, right = (_elements(steps.convert(side, without_nullable(side.type))) for side in sides)
    tests = [compare(a, b) for compare, a, b in zip(node.comparisons, left, right, strict=True)]
    result = reduce(lambda a, b: steps.binary(a, "&&" if node.operator == "==" else "||", b), tests)
    if any(is_nullable(side.type) for side in sides):
        has = [steps.is_not_null(side) if is_nullable(side.type) else steps.literal(True) for side in sides]
        both, either = (steps.binary(has[0], operator, has[1]) for operator in ("&&", node.operator))
        result = steps.conditional(both, result, either)
    return steps.then(result)


def _evaluate(steps: Steps, value: Expression) -> Expression:
    """A tuple that is written out is never built: only its elements are kept."""
    if type(value) is TupleCreation:
        return TupleCreation(value.span, value.type, [_evaluate(steps, element) for element in value.elements])
    return steps.value(value)


def _elements(value: Expression) -> list[Expression]:
    if type(value) is TupleCreation:
        return value.elements
    assert isinstance(value.type, TupleType)
    return [TupleElement(value.span, type, value, index) for index, type in enumerate(value.type.elements)]

"""Patterns as boolean expressions."""

from collections.abc import Mapping
from functools import reduce
from typing import Any

from movenext.lowering.factory import Factory, Operand
from movenext.lowering.sugar.reads import Path, Reads, member_of
from movenext.lowering.sugar.steps import Steps
from movenext.lowering.sugar.tuples import parts_of
from movenext.semantics import core
from movenext.semantics.expressions import Deconstructor, Is, Unary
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
from movenext.semantics.tree import Expression, VariableAccess, map_children, walk
from movenext.semantics.types import Type


def compound_pattern(node: Is) -> Expression:
    """`x is Point { X: > 0 and < 9 }` is `x is Point point && point.X is var t && (t is > 0 && t is < 9)`."""
    steps = Steps(node.span)
    tester = _Tester(steps)
    tester.shares_reads(node.operand, [node.pattern])
    return steps.then(tester.test(node.operand, node.pattern))


def tests_of(steps: Steps, subject: Expression, patterns: list[Pattern], has_guards: bool) -> dict[Pattern, Expression]:
    """For the cases of one switch. Each is plain `subject is pattern`, unless they have reads to share."""
    tester = _Tester(steps, has_guards, is_printed=True)
    if tester.shares_reads(subject, patterns):
        return {pattern: tester.test(subject, pattern) for pattern in patterns}
    return {pattern: Factory(pattern.span).matches(subject, pattern) for pattern in patterns}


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
        stores.append(_storing(steps, targets[part.variable], found))
        return VariableAccess(part.span, part.type, found, declares=True)

    pattern = redirect(node.pattern)
    return steps.then(_all(steps, [steps.matches(node.operand, pattern), *stores])) if stores else node


class _Tester:
    """Makes plain expressions, so that flow analysis still sees which variables a match has assigned."""

    def __init__(self, steps: Steps, has_guards: bool = False, is_printed: bool = False) -> None:
        self._steps = steps
        self._is_printed = is_printed
        self._reads = Reads(steps, has_guards)

    def shares_reads(self, value: Expression, patterns: list[Pattern]) -> bool:
        """Finds the member reads that `patterns` repeat, which `test` then makes once."""
        if sum(type(node) in (RecursivePattern, ListPattern) for pattern in patterns for node in walk(pattern)) < 2:
            return False
        steps, self._steps = self._steps, Steps(self._steps.span)
        for pattern in patterns:
            self.test(value, pattern)
        self._steps = steps
        return self._reads.share()

    def test(self, value: Expression, pattern: Pattern, path: Path = ()) -> Expression:
        """Evaluates `value` once."""
        f = Factory(pattern.span)
        match pattern:
            case NotPattern():
                return Unary(pattern.span, core.BOOL, "!", self.test(value, pattern.pattern, path))
            case BinaryPattern():
                value, tests = self._named(value)
                left, right = self.test(value, pattern.left, path), self.test(value, pattern.right, path)
                return _all(f, [*tests, f.binary(left, "&&" if pattern.operator == "and" else "||", right)])
            case RecursivePattern() | ListPattern():
                subject, tests = self._narrow(value, pattern)
                if isinstance(pattern, RecursivePattern):
                    tests += self._members(subject, pattern, path)
                else:
                    tests += self._items(subject, pattern, path)
                if pattern.designation:
                    tests.append(self.test(subject, VarPattern(pattern.span, pattern.designation)))
                return _all(f, tests)
            case VarPattern(designation=VariableAccess(type=narrowed)):
                return f.matches(f.convert(value, narrowed), pattern)
        return f.matches(value, pattern)

    def _designation(self, hint: str, type: Type) -> VariableAccess:
        variable = self._steps.temporary(hint, type)
        self._steps.locals.append(variable)
        return VariableAccess(variable.span, type, variable, declares=True)

    def _named(self, value: Expression) -> tuple[Expression, list[Expression]]:
        """`value` as a variable, and the test that assigns that."""
        if type(value) is VariableAccess:
            return value, []
        f, part = Factory(value.span), self._designation("part", value.type)
        return f.read(part.variable), [f.matches(value, VarPattern(f.span, part))]

    def _narrow(
        self, value: Expression, pattern: RecursivePattern | ListPattern
    ) -> tuple[Expression, list[Expression]]:
        """`value` as the pattern's type, and the tests that must pass before it is used."""
        f = Factory(pattern.span)
        if value.type == pattern.type:
            subject, tests = self._named(value)
            is_never_null = is_value_type(value.type) and not is_nullable(value.type)
            return subject, tests if is_never_null else [*tests, f.is_not_null(subject)]
        narrowed = self._designation("narrowed", pattern.type)
        return f.read(narrowed.variable), [f.matches(value, TypePattern(f.span, pattern.type, narrowed))]

    def _read(self, read: Expression, path: Path) -> tuple[Expression, list[Expression]]:
        """The value of `read`, and the tests that come first."""
        f = Factory(read.span)
        if not (kept := self._reads.kept(path, read, (read.type,))):
            return read, []
        is_made, result = kept
        return f.read(result), [_once(f, is_made, _storing(f, result, read))]

    def _part(self, read: Expression, pattern: Pattern, path: Path) -> list[Expression]:
        value, tests = self._read(read, path)
        return [*tests, self.test(value, pattern, path)]

    def _members(self, subject: Expression, pattern: RecursivePattern, path: Path) -> list[Expression]:
        tests: list[Expression] = []
        if how := pattern.deconstructor:
            inside = (*path, how.call and member_of(how.call.body))
            parts, tests = self._parts(subject, pattern, how, inside)
            tests += [
                self.test(*pair, (*inside, i)) for i, pair in enumerate(zip(parts, pattern.positional, strict=True))
            ]
        for member in pattern.properties:
            read = member.read(subject)
            tests += self._part(read, member.pattern, (*path, member_of(read) or member.name))
        return tests

    def _parts(
        self, subject: Expression, pattern: RecursivePattern, how: Deconstructor, path: Path
    ) -> tuple[list[Expression], list[Expression]]:
        f = Factory(pattern.span)
        if subject.type == core.ITUPLE:
            count = len(how.part_types)
            items = [f.get(subject, "this[]", f.literal(index)) for index in range(count)]
            return items, [f.binary(f.get(subject, "Length"), "==", count)]
        if how.call is None:
            return parts_of(self._steps, subject, how), []
        kept = self._reads.kept(path, how.call.body, how.part_types)
        parts = [self._designation("part", type) for type in how.part_types]
        if self._is_printed:
            # A call that returns nothing has no place in an expression, but `x is (var a, var b)` makes it.
            taking = RecursivePattern(f.span, subject.type, False, how, [VarPattern(f.span, p) for p in parts], [])
            call = f.matches(subject, taking)
        else:
            made = self._steps.apply(how.call, subject, *(part.variable for part in parts))
            call = f.sequence((), [f.do(made)], f.literal(True))
        if not kept:
            return [f.read(part.variable) for part in parts], [call]
        is_made, *results = kept
        stores = [_storing(f, result, part.variable) for result, part in zip(results, parts, strict=True)]
        return [*map(f.read, results)], [_once(f, is_made, _all(f, [call, *stores]))]

    def _items(self, subject: Expression, pattern: ListPattern, path: Path) -> list[Expression]:
        f = Factory(pattern.span)
        length, tests = self._read(pattern.length(subject), (*path, member_of(pattern.length.body)))
        length, naming = self._named(length)
        count = len(pattern.elements)
        gap = next((index for index, element in enumerate(pattern.elements) if type(element) is SlicePattern), count)
        tests += [*naming, f.binary(length, "==", count) if gap == count else f.binary(length, ">=", count - 1)]
        for index, element in enumerate(pattern.elements):
            if type(element) is SlicePattern:
                if element.pattern and element.slice:
                    rest = element.slice(subject, f.literal(index), f.binary(length, "-", count - 1))
                    tests += self._part(rest, element.pattern, (*path, (index, count)))
            elif type(element) is not VarPattern or element.designation:
                offset = f.literal(index) if index < gap else f.binary(length, "-", count - index)
                position = index if index < gap else index - count
                tests += self._part(pattern.element(subject, offset), element, (*path, position))
        return tests


def _storing(f: Factory, target: Operand, value: Operand) -> Expression:
    """An assignment, as a test that always holds."""
    return f.matches(f.assignment(target, value), VarPattern(f.span, None))


def _once(f: Factory, is_made: Variable, read: Expression) -> Expression:
    return f.binary(is_made, "||", f.assignment(is_made, read))


def _all(f: Factory, tests: list[Expression]) -> Expression:
    return reduce(lambda left, right: f.binary(left, "&&", right), tests) if tests else f.literal(True)

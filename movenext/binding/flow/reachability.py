"""Whether control can run off the end of a body."""

from movenext.binding.flow.state import UNREACHABLE
from movenext.binding.flow.walker import Flow
from movenext.binding.rules.constants import constant_of
from movenext.semantics import core
from movenext.semantics.expressions import Lambda
from movenext.semantics.hierarchy import is_reference_type
from movenext.semantics.jumps import always_leaves
from movenext.semantics.patterns import BinaryPattern, ComparisonPattern, Pattern, TypePattern
from movenext.semantics.statements import Block, Switch
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Node
from movenext.semantics.types import Type


def reaches_end(body: Block) -> bool:
    if always_leaves(body):
        return False
    flow = _Reachability()
    flow.run(body)
    return flow.is_reachable


class WrittenFlow(Flow):
    """Flow analysis for compile errors. A path that C# may not see counts as absent, so that no error is false."""

    def _constant(self, condition: Expression) -> object:
        constant = constant_of(condition)
        return constant and constant.value

    def _is_exhaustive(self, node: Switch) -> bool:
        patterns = [case.pattern for section in node.sections for case in section.cases if case.guard is None]
        if all(map(_is_truth_value, patterns)):
            return len(patterns) > 1
        if all(_takes_few_values(pattern) for pattern in patterns):
            return False
        return not all(_misses_null(pattern, node.subject.type) for pattern in patterns)


class _Reachability(WrittenFlow):
    def _is_tracked(self, local: Variable) -> bool:
        return False

    def _lambda(self, node: Lambda) -> None:
        pass

    def _leave(self, node: Node) -> None:
        """What a lambda returns may have no type yet."""
        self._state = UNREACHABLE


def _is_truth_value(pattern: Pattern | None) -> bool:
    return isinstance(pattern, ComparisonPattern) and pattern.value.type in (core.BOOL, core.NULLABLE.of(core.BOOL))


def _takes_few_values(pattern: Pattern | None) -> bool:
    if isinstance(pattern, BinaryPattern):
        return _takes_few_values(pattern.left) and _takes_few_values(pattern.right)
    return isinstance(pattern, ComparisonPattern) and pattern.operator == "==" and not _is_truth_value(pattern)


def _misses_null(pattern: Pattern | None, subject: Type) -> bool:
    return isinstance(pattern, TypePattern) and is_reference_type(subject)

"""`if` and `switch`."""

from movenext import syntax
from movenext.binding.dispatch import bind_value, binds
from movenext.binding.expressions.method_groups import methods_of
from movenext.binding.expressions.operators import bind_condition
from movenext.binding.expressions.patterns import bind_pattern
from movenext.binding.flow.reachability import reaches_end
from movenext.binding.rules.constants import constant_of
from movenext.binding.rules.conversions import convert, converts
from movenext.binding.scopes import Scope, SwitchTargets
from movenext.binding.statements.blocks import bind_embedded, bind_statements, declare_ahead
from movenext.semantics import core
from movenext.semantics.hierarchy import without_nullable
from movenext.semantics.patterns import ComparisonPattern
from movenext.semantics.statements import Block, Case, If, Jump, Section, Switch
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Expression, Statement
from movenext.source.text import Span

_GOVERNING_TYPES = frozenset({*core.INTEGER_RANGES, core.STRING})


@binds(syntax.If)
def _bind_if(node: syntax.If, scope: Scope) -> Statement:
    condition = bind_condition(node.condition, scope)
    then = bind_embedded(node.then, scope)
    return If(node.span, condition, then, bind_embedded(node.otherwise, scope) if node.otherwise else None)


@binds(syntax.Switch)
def _bind_switch(node: syntax.Switch, scope: Scope) -> Statement:
    subject = _governing_value(bind_value(node.operand, scope))
    targets, break_label = SwitchTargets(subject.type), Label("endSwitch")
    block = scope.nested(break_label=break_label, switch=targets)
    declare_ahead([statement for section in node.sections for statement in section.statements], block)
    # All the labels come first, since `goto case` may jump forward.
    scopes = [block.nested() for _ in node.sections]
    sections = [_bind_labels(section, targets, inner) for section, inner in zip(node.sections, scopes, strict=True)]
    for written, section, inner in zip(node.sections, sections, scopes, strict=True):
        # A section sees its own pattern variables, but what it declares belongs to the whole switch.
        body = inner.nested()
        body.locals = block.locals
        section.statements += bind_statements(written.statements, body)
        block.names.update(body.names)
        if reaches_end(Block(written.span, (), section.statements)):
            section.statements.append(Jump(Span(written.span.end, written.span.end), break_label, "break"))
    return Switch(node.span, subject, tuple(block.locals), sections, break_label)


def _governing_value(subject: Expression) -> Expression:
    """A type with exactly one implicit conversion to what a `case` can hold is switched on as that."""
    operators = methods_of(without_nullable(subject.type), "op_Implicit")
    targets = [
        method.return_type
        for method, _ in operators
        if method.container.origin == "source" and without_nullable(method.return_type) in _GOVERNING_TYPES
    ]
    return convert(subject, targets[0]) if len(targets) == 1 and converts(subject, targets[0]) else subject


def _bind_labels(node: syntax.SwitchSection, targets: SwitchTargets, scope: Scope) -> Section:
    label, cases = Label("section"), []
    for written in node.labels:
        pattern = bind_pattern(written.pattern, targets.subject_type, scope) if written.pattern else None
        guard = bind_condition(written.guard, scope) if written.guard else None
        cases.append(Case(written.span, pattern, guard))
        if pattern is None:
            targets.default = label
        elif isinstance(pattern, ComparisonPattern) and pattern.operator == "==" and guard is None:
            targets.cases.setdefault(case_key(pattern.value, scope), label)
    return Section(node.span, label, cases, [], tuple(scope.locals))


def case_key(value: Expression, scope: Scope) -> object:
    """A constant that nobody declared is known by its spelling."""
    constant = constant_of(value)
    return (constant.value,) if constant else scope.compilation.unit.source[value.span]

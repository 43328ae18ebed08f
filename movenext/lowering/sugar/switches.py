"""Switches as tests in source order."""

from movenext.library import catalog
from movenext.lowering.factory import Factory
from movenext.lowering.sugar.patterns import tests_of
from movenext.lowering.sugar.steps import Steps
from movenext.lowering.suspensions import Suspensions
from movenext.semantics.expressions import SwitchArm, SwitchExpression, Throw
from movenext.semantics.patterns import VarPattern
from movenext.semantics.statements import Switch
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Expression, Statement


def switch_statement(node: Switch) -> Statement:
    """`if (x is 1) goto first; ... goto otherwise;` and then the sections, each under its label.

    A guard that awaits stands just before its section, where Roslyn numbers its state.
    """
    steps = Steps(node.span)
    has_guards = any(case.guard for section in node.sections for case in section.cases)
    subject = steps.value(node.subject, "subject") if has_guards else steps.share(node.subject, "subject")
    steps.locals += node.locals
    patterns = [case.pattern for section in node.sections for case in section.cases if case.pattern]
    tests = tests_of(steps, subject, patterns, has_guards)
    otherwise = node.break_label
    sections: list[Statement] = []
    for section in node.sections:
        steps.locals += section.locals
        for case in section.cases:
            f = Factory(case.span)
            if case.pattern is None:
                otherwise = section.label
            elif case.guard and Suspensions().awaits(case.guard):
                guard, rejected = Label("guard"), Label("nextCase")
                steps.statements += [f.if_(tests[case.pattern], f.goto(guard)), f.place(rejected)]
                sections += [f.place(guard), f.if_(case.guard, f.goto(section.label)), f.goto(rejected)]
            else:
                steps.statements.append(f.if_(_accepts(tests[case.pattern], case.guard), f.goto(section.label)))
        sections += [Factory(section.span).place(section.label), *section.statements]
    return steps.scope(steps.goto(otherwise), *sections, steps.place(node.break_label))


def switch_expression(node: SwitchExpression) -> Expression:
    """`x is 1 ? a : x is 2 && guard ? b : throw new SwitchExpressionException(x)`"""
    steps = Steps(node.span)
    has_guards = any(arm.guard for arm in node.arms)
    subject = steps.value(node.subject, "subject") if has_guards else steps.share(node.subject, "subject")
    steps.locals += [local for arm in node.arms for local in arm.locals]
    arms = list(node.arms)
    tests = tests_of(steps, subject, [arm.pattern for arm in arms], has_guards)
    if arms and _takes_anything(arms[-1]):
        result = arms.pop().value
    else:
        unmatched = steps.new(catalog.definition("SwitchExpressionException").type, subject)
        result = Throw(node.span, node.type, unmatched)
    for arm in reversed(arms):
        result = Factory(arm.span).conditional(_accepts(tests[arm.pattern], arm.guard), arm.value, result)
    return steps.then(result)


def _accepts(test: Expression, guard: Expression | None) -> Expression:
    return Factory(test.span).binary(test, "&&", guard) if guard else test


def _takes_anything(arm: SwitchArm) -> bool:
    return type(arm.pattern) is VarPattern and arm.pattern.designation is None and arm.guard is None

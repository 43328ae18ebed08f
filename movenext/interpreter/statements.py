"""Blocks, branches, loops and jumps. A jump is a label that each statement returns until one of them owns it."""

from collections.abc import Sequence as Items
from typing import cast

from msgspec.structs import replace

from movenext.interpreter import tracing
from movenext.interpreter.compiler import RETURN, THIS, Code, Compiler, Locator, Step, compiles, constant, locates
from movenext.interpreter.unknowns import condition
from movenext.lowering.sugar import expand
from movenext.runtime.calls import mark
from movenext.runtime.waitable import current_thread
from movenext.semantics import core
from movenext.semantics.expressions import Increment, Literal, Sequence, Unary
from movenext.semantics.patterns import ComparisonPattern
from movenext.semantics.statements import (
    Block,
    Case,
    Declaration,
    ExpressionStatement,
    If,
    Jump,
    Labeled,
    LeftOut,
    Loop,
    Marker,
    Prologue,
    Return,
    Switch,
)
from movenext.semantics.symbols import Label
from movenext.semantics.tree import Expression, Statement
from movenext.values.objects import Value
from movenext.values.strand import Frame, Site

_NOTHING = Step(lambda frame: None)


def compile_body(compiler: Compiler, block: Block) -> Code:
    """Gives what the function returns."""
    while len(block.statements) == 1 and isinstance(block.statements[0], Block):
        block = block.statements[0]
    match block.statements:
        case [Return(value=Expression() as value) as only]:
            return tracing.traced(compiler, only, _returned(compiler, value))
    run, result = compiler.statement(block).run, compiler.result

    def body(frame: Frame) -> Value:
        run(frame)
        return frame[result]

    return body


def signalling(step: Step) -> Code:
    """`step.run`, sure to give None unless it jumps."""
    run = step.run

    def quietly(frame: Frame) -> None:
        run(frame)

    return run if step.exits or step.parts or step is _NOTHING else quietly


def _in_order(steps: Items[Step]) -> Step:
    steps = [part for step in steps if step is not _NOTHING for part in step.parts or [step]]
    if len(steps) < 2:
        return steps[0] if steps else _NOTHING
    runs, can_jump = [step.run for step in steps], [(step.run, bool(step.exits)) for step in steps]
    exits = frozenset[Label]().union(*[step.exits for step in steps])

    def run_all(frame: Frame) -> None:
        for run in runs:
            run(frame)

    def run_until_jump(frame: Frame) -> Value:
        for run, jumps in can_jump:
            if not jumps:
                run(frame)
            elif (label := run(frame)) is not None:
                return label
        return None

    return Step(run_until_jump if exits else run_all, exits, steps)


@compiles(Block, Prologue)
def _block(compiler: Compiler, node: Block | Prologue) -> Step:
    return _with_labels(compiler, _NOTHING, node.statements)


@compiles(Switch)
def _switch(compiler: Compiler, node: Switch) -> Step:
    """A switch on plain integers, as a machine's on its state is, jumps through a table."""
    if compiler.executable.hints and tracing.is_written(compiler, node):
        return compiler.statement(expand(node))  # A table cannot ask about an unknown.
    table: dict[int | None, Label] = {None: node.break_label}
    statements: list[Statement] = []
    for section in node.sections:
        statements += [Labeled(section.span, section.label), *section.statements]
        for case in section.cases:
            match case:
                case Case(pattern=None):
                    table[None] = section.label
                case Case(pattern=ComparisonPattern(operator="==", value=Literal(value=number)), guard=None) if (
                    node.subject.type == core.INT
                ):
                    table[number] = section.label
                case _:
                    return compiler.statement(expand(node))
    subject, otherwise = tracing.traced(compiler, node, compiler.expression(node.subject)), table[None]
    choose = Step(lambda frame: table.get(subject(frame), otherwise), frozenset(table.values()))
    return _with_labels(compiler, choose, [*statements, Labeled(node.span, node.break_label)])


def _with_labels(compiler: Compiler, first: Step, statements: list[Statement]) -> Step:
    segments: list[list[Step]] = [[first]]
    starts: dict[Label, int] = {}
    sites: dict[Label, Site] = {}
    for statement in statements:
        if isinstance(statement, Labeled):
            starts[statement.label], sites[statement.label] = len(segments), compiler.site(statement)
            segments.append([])
        else:
            segments[-1].append(compiler.statement(statement))
    steps = [_in_order(segment) for segment in segments]
    if not starts:
        return steps[0]
    runs, count = [signalling(step) for step in steps], len(steps)

    def run_segments(frame: Frame) -> Value:
        index = 0
        while index < count:
            label = runs[index](frame)
            if label is None:
                index += 1
                continue
            if label not in starts:
                return label
            if starts[label] <= index:
                frame[0] = sites[label]
                _count_turn()
            index = starts[label]
        return None

    return Step(run_segments, frozenset[Label]().union(*[step.exits for step in steps]).difference(starts))


def _count_turn() -> None:
    thread = current_thread()
    thread.fuel -= 1
    if thread.fuel < 0:
        thread.refuel()


@compiles(Marker)
def _marker(compiler: Compiler, node: Marker) -> Step:
    """The builder sees a machine suspend and resume. Only a marker can tell of an await that did neither."""
    if node.event != "fast-path":
        return _NOTHING
    awaiter, site = compiler.expression(node.awaiter), compiler.site(node)

    def report(frame: Frame) -> None:
        if current_thread().is_tracing:
            mark(frame[THIS], node.event, node.state, site, awaiter(frame))

    return Step(report)


@compiles(Labeled, LeftOut)
def _no_code(compiler: Compiler, node: Labeled | LeftOut) -> Step:
    return _NOTHING


@compiles(Sequence)
def _sequence(compiler: Compiler, node: Sequence) -> Code:
    return after(_effects(compiler, node), compiler.expression(node.value))


@locates(Sequence)
def _locate_sequence(compiler: Compiler, node: Sequence) -> Locator:
    return after(_effects(compiler, node), compiler.locate(node.value))


def _effects(compiler: Compiler, node: Sequence) -> Code:
    compiler.expression_depth += 1
    step = _with_labels(compiler, _NOTHING, node.statements)
    compiler.expression_depth -= 1
    return step.run


def after(first: Code, second: Code) -> Code:
    def run(frame: Frame) -> Value:
        first(frame)
        return second(frame)

    return run


@compiles(ExpressionStatement)
def _expression_statement(compiler: Compiler, node: ExpressionStatement) -> Step:
    expression = node.expression
    if isinstance(expression, Increment):
        # Nobody reads the old value, so nothing needs to keep it.
        expression = replace(expression, is_postfix=False)
    return Step(tracing.traced(compiler, node, compiler.expression(expression)))


@compiles(Declaration)
def _declaration(compiler: Compiler, node: Declaration) -> Step:
    variable = node.variable
    if variable.constant or node.value is None:
        return _NOTHING
    value = compiler.locate(node.value) if variable.ref_kind else compiler.value(node.value)
    slot = compiler.slot(variable, assigns=True)

    def declare(frame: Frame) -> None:
        frame[slot] = value(frame)

    return Step(tracing.traced(compiler, node, declare))


def _returned(compiler: Compiler, value: Expression) -> Code:
    return compiler.locate(value) if compiler.method.returns_ref else compiler.value(value)


@compiles(Return)
def _return(compiler: Compiler, node: Return) -> Step:
    value, result = _returned(compiler, node.value) if node.value else None, compiler.result

    def run(frame: Frame) -> Label:
        if value:
            frame[result] = value(frame)
        return RETURN

    return Step(tracing.traced(compiler, node, run), frozenset({RETURN}))


@compiles(Jump)
def _jump(compiler: Compiler, node: Jump) -> Step:
    return Step(tracing.traced(compiler, node, constant(node.label)), frozenset({node.label}))


@compiles(If)
def _if(compiler: Compiler, node: If) -> Step:
    is_negated = isinstance(node.condition, Unary) and node.condition.operator == "!" and not node.condition.method
    tested = cast(Unary, node.condition).operand if is_negated else node.condition
    test = tracing.traced(compiler, node, condition(compiler, tested))
    then, otherwise = compiler.statement(node.then), compiler.statement(node.otherwise) if node.otherwise else _NOTHING
    exits = then.exits | otherwise.exits
    yes, no = (signalling(then), signalling(otherwise)) if exits else (then.run, otherwise.run)
    if otherwise is _NOTHING and is_negated:
        return Step(lambda frame: None if test(frame) else yes(frame), exits)
    if is_negated:
        yes, no = no, yes
    if otherwise is _NOTHING:
        return Step(lambda frame: yes(frame) if test(frame) else None, exits)
    return Step(lambda frame: yes(frame) if test(frame) else no(frame), exits)


@compiles(Loop)
def _loop(compiler: Compiler, node: Loop) -> Step:
    start = _in_order([compiler.statement(initializer) for initializer in node.initializers])
    test = tracing.traced(compiler, node, condition(compiler, node.condition) if node.condition else lambda frame: True)
    body = compiler.statement(node.body)
    advance = _in_order([compiler.statement(step) for step in node.steps]).run
    turn, can_jump, tests_last, site = body.run, bool(body.exits), node.keyword == "do", compiler.site(node)
    break_label, continue_label = node.break_label, node.continue_label

    def run(frame: Frame) -> Value:
        thread = current_thread()
        goes_on = tests_last or test(frame)
        while goes_on:
            label = turn(frame)
            if can_jump and label is not None and label is not continue_label:
                return None if label is break_label else label
            thread.fuel -= 1
            if thread.fuel < 0:
                frame[0] = site
                thread.refuel()
            advance(frame)
            goes_on = test(frame)
        return None

    return _in_order([start, Step(run, body.exits - {break_label, continue_label})])

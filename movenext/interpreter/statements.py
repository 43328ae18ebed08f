"""Blocks, branches, loops and jumps."""

from collections.abc import Callable
from collections.abc import Sequence as Items
from functools import partial

from msgspec.structs import replace

from movenext.interpreter.assignments import assign_privately
from movenext.interpreter.compiler import THIS, Compiler, Place, compiles, in_frame, locates
from movenext.interpreter.counting import announce_count
from movenext.interpreter.emitter import Code
from movenext.interpreter.tracing import is_written, traced
from movenext.interpreter.unknowns import condition
from movenext.lowering.sugar import expand
from movenext.runtime.calls import record_fast_path
from movenext.semantics import core
from movenext.semantics.expressions import (
    Assignment,
    Increment,
    Literal,
    Sequence,
)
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
from movenext.semantics.tree import Expression, Node, Statement

_TESTS_IN_A_ROW = 8
"""With more labels than this, a jump finds its own through a tree of tests."""


@compiles(Block, Prologue)
def _block(compiler: Compiler, node: Block | Prologue | Sequence) -> None:
    if Labeled in map(type, node.statements):
        _with_labels(compiler, node.statements, "0")
    else:
        for statement in node.statements:
            compiler.statement(statement)


def _with_labels(compiler: Compiler, statements: list[Statement], first: Code) -> None:
    """Python has no `goto`. Each label starts a segment, and a jump goes round a loop that skips those before it:

    start = first
    while True:
        if start <= 0: ...
        if start <= 1: ...
        ...
        break
    """
    python, current = compiler.python, 0
    segments: list[list[Statement]] = [[]]
    for statement in statements:
        if type(statement) is Labeled:
            segments.append([])
        segments[-1].append(statement)

    def jump(index: int) -> None:
        if index <= current:
            _count_turn(compiler, segments[index][0])
        is_the_end = index == len(segments) - 1 and len(segments[index]) == 1
        python.line("break" if is_the_end else f"{start} = {index}; continue")

    def write(indices: range) -> None:
        nonlocal current
        if len(indices) == 1:
            current = indices[0]
            for statement in segments[current]:
                compiler.statement(statement)
            return
        size = -(-len(indices) // _TESTS_IN_A_ROW)
        *groups, last = [indices[at : at + size] for at in range(0, len(indices), size)]
        for group in groups:
            with python.block(f"if {start} <= {group[-1]}:"):
                write(group)
        write(last)

    python.line(f"{(start := python.temporary())} = {first}")
    with python.loop({label: partial(jump, index) for label, index in _segment_numbers(statements).items()}):
        write(range(not segments[0], len(segments)))
        python.line("break")


def _segment_numbers(statements: Items[Statement]) -> dict[Label, int]:
    labels = (statement.label for statement in statements if type(statement) is Labeled)
    return {label: number for number, label in enumerate(labels, 1)}


@compiles(Switch)
def _switch(compiler: Compiler, node: Switch) -> None:
    """A switch on plain integers, as a machine's on its state is, jumps through a table."""
    if compiler.executable.hints and is_written(compiler, node):
        return compiler.statement(expand(node))  # A jump table cannot make a guess about an unknown.
    labels: dict[int | None, Label] = {None: node.break_label}
    statements: list[Statement] = []
    for section in node.sections:
        statements += [Labeled(section.span, section.label), *section.statements]
        for case in section.cases:
            match case:
                case Case(pattern=None):
                    labels[None] = section.label
                case Case(pattern=ComparisonPattern(operator="==", value=Literal(value=number)), guard=None) if (
                    node.subject.type == core.INT
                ):
                    labels[number] = section.label
                case _:
                    return compiler.statement(expand(node))
    statements.append(Labeled(node.span, node.break_label))
    numbers = _segment_numbers(statements)
    table = {value: numbers[label] for value, label in labels.items()}
    subject = traced(compiler, node, compiler.expression, node.subject)
    return _with_labels(compiler, statements, compiler.python.apply(table.get, subject, str(table[None])))


def _count_turn(compiler: Compiler, node: Node) -> None:
    python = compiler.python
    python.line("thread.fuel -= 1")
    with python.block("if thread.fuel < 0:"):
        compiler.at(node)
        python.line("thread.refuel()")


@compiles(Loop)
def _loop(compiler: Compiler, node: Loop) -> None:
    """The end of a turn is written at the top of the next, where Python's own `continue` arrives."""
    python = compiler.python

    def test() -> None:
        tested = node.condition or Literal(node.span, core.BOOL, True)
        python.line(f"if not {python.take(traced(compiler, node, condition, compiler, tested))}: break")

    for initializer in node.initializers:
        compiler.statement(initializer)
    announce_count(compiler, node)
    python.line(f"{(has_turned := python.temporary())} = False")
    jumps: dict[Label, Callable[[], None]] = {
        node.break_label: partial(python.line, "break"),
        node.continue_label: partial(python.line, "continue"),
    }
    with python.loop(jumps):
        with python.block(f"if {has_turned}:"):
            _count_turn(compiler, node)
            for step in node.steps:
                compiler.statement(step)
            if node.keyword == "do":
                test()
        python.line(f"{has_turned} = True")
        if node.keyword != "do":
            test()
        compiler.statement(node.body)


@compiles(If)
def _if(compiler: Compiler, node: If) -> None:
    python = compiler.python
    with python.block(f"if {python.take(traced(compiler, node, condition, compiler, node.condition))}:"):
        compiler.statement(node.then)
    if node.otherwise:
        with python.block("else:"):
            compiler.statement(node.otherwise)


@compiles(Jump)
def _jump(compiler: Compiler, node: Jump) -> None:
    traced(compiler, node, lambda: None)
    compiler.python.jump(node.label)


@compiles(Return)
def _return(compiler: Compiler, node: Return) -> None:
    result = compiler.reference if compiler.method.returns_ref else compiler.value
    compiler.leave(traced(compiler, node, lambda: result(node.value) if node.value else None))


@compiles(ExpressionStatement)
def _expression_statement(compiler: Compiler, node: ExpressionStatement) -> None:
    expression: Expression = node.expression
    is_traced = compiler.executable.lowered_line_of is not None
    if type(expression) is Assignment and not is_traced and assign_privately(compiler, expression):
        return
    if type(expression) is Increment:
        # Nobody reads the old value, so nothing needs to keep it.
        expression = replace(expression, is_postfix=False)
    compiler.python.discard(traced(compiler, node, compiler.expression, expression))


@compiles(Declaration)
def _declaration(compiler: Compiler, node: Declaration) -> None:
    variable, value = node.variable, node.value
    if variable.constant or value is None:
        return

    def declare() -> None:
        code = compiler.reference(value) if variable.ref_kind else compiler.value(value)
        python = compiler.python
        python.discard(in_frame(compiler.slot(variable, assigns=True)).store(python, code))

    traced(compiler, node, declare)


@compiles(Marker)
def _marker(compiler: Compiler, node: Marker) -> None:
    """Traces an await that took the fast path. The builder sees only those that suspend."""
    python = compiler.python
    if node.event == "fast-path":
        record = partial(record_fast_path, node.state, compiler.site(node))
        awaiter = compiler.expression(node.awaiter)
        python.line(f"if thread.is_tracing: {python.apply(record, in_frame(THIS).value, awaiter)}")


@compiles(Labeled, LeftOut)
def _no_code(compiler: Compiler, node: Labeled | LeftOut) -> None:
    pass


@compiles(Sequence)
def _sequence(compiler: Compiler, node: Sequence) -> Code:
    _effects(compiler, node)
    return compiler.expression(node.value)


@locates(Sequence)
def _locate_sequence(compiler: Compiler, node: Sequence) -> Place:
    _effects(compiler, node)
    return compiler.locate(node.value)


def _effects(compiler: Compiler, node: Sequence) -> None:
    compiler.expression_depth += 1
    _block(compiler, node)
    compiler.expression_depth -= 1

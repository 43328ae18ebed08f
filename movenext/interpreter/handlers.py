"""`throw`, `catch` and `finally`.

.NET finds the handler, running filters as it goes, before it runs any `finally`. Python unwinds at once, but the first
`try` that it reaches still sees every open one in `Strand.handlers`, so the search is made there.
"""

from collections.abc import Callable
from typing import TypeAlias

from movenext.interpreter import tracing
from movenext.interpreter.compiler import Code, Compiler, Step, compiles, fault
from movenext.interpreter.conversions import instance_test
from movenext.interpreter.statements import signalling
from movenext.interpreter.unknowns import condition
from movenext.library.standins.values import outside_exception
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.expressions import Throw
from movenext.semantics.statements import Catch, Try
from movenext.semantics.symbols import Label
from movenext.trace import events
from movenext.values.exceptions import NULL_REFERENCE, Catching, ExceptionObject, Thrown
from movenext.values.objects import Value
from movenext.values.strand import Frame, Strand, current_strand


class _Clause:
    def __init__(self, compiler: Compiler, node: Catch) -> None:
        type = compiler.close(node.type or core.EXCEPTION)
        self.fits: Callable[[Value], bool] | None = None
        if type != core.EXCEPTION:
            self.fits = instance_test(compiler.executable, type)
        self.rethrown = compiler.new_slot()
        self.variable = compiler.slot(node.variable, assigns=True) if node.variable else self.rethrown
        self.filter = condition(compiler, node.filter) if node.filter else None
        compiler.caught.append(self.rethrown)
        self.body = compiler.statement(node.body)
        compiler.caught.pop()
        self.run = signalling(self.body)
        self.site = compiler.site(node) if tracing.is_written(compiler, node) else None

    def accepts(self, strand: Strand, frame: Frame, exception: Value) -> bool:
        if self.fits and not self.fits(exception):
            return False
        frame[self.variable] = frame[self.rethrown] = exception
        if self.filter is None:
            return True
        accepted = False
        strand.frames.append(frame)
        with Catching():
            accepted = self.filter(frame)
        strand.frames.pop()
        return accepted


_Open: TypeAlias = tuple[Frame, list[_Clause]]


def _search(strand: Strand, error: Thrown) -> None:
    if error.handler is not None:
        return
    for handler in reversed(strand.handlers):
        if not isinstance(handler, tuple):
            error.handler = handler
            return
        frame, clauses = handler
        for clause in clauses:
            if clause.accepts(strand, frame, error.exception):
                error.handler = handler, clause
                return
    # The process ends before any `finally` runs.
    current_world().crash(error.exception)


@compiles(Try)
def _try(compiler: Compiler, node: Try) -> Step:
    step = compiler.statement(node.body)
    if node.catches:
        clauses = [_Clause(compiler, catch) for catch in node.catches]
        exits = frozenset[Label]().union(step.exits, *[clause.body.exits for clause in clauses])
        step = Step(_catching(signalling(step), clauses), exits)
    if node.finally_body:
        step = Step(finishing(step.run, compiler.statement(node.finally_body).run), step.exits)
    return step


def _catching(body: Code, clauses: list[_Clause]) -> Code:
    def run(frame: Frame) -> Value:
        strand = current_strand()
        opened: _Open = frame, clauses
        strand.handlers.append(opened)
        try:
            label = body(frame)
        except Thrown as error:
            _search(strand, error)
            strand.handlers.pop()
            if not (isinstance(error.handler, tuple) and error.handler[0] is opened):
                raise
            clause = error.handler[1]
            if clause.site:
                tracing.report_exception(events.ExceptionCaught, clause.site, error.exception)
        else:
            strand.handlers.pop()
            return label
        return clause.run(frame)

    return run


def finishing(body: Code, finish: Code) -> Code:
    """Python's own `finally` would also run when the whole run is stopped."""

    def run(frame: Frame) -> Value:
        try:
            label = body(frame)
        except Thrown as error:
            _search(current_strand(), error)
            finish(frame)
            raise
        finish(frame)
        return label

    return run


@compiles(Throw)
def _throw(compiler: Compiler, node: Throw) -> Code:
    site, is_reported = compiler.site(node), tracing.is_written(compiler, node)
    slot = compiler.caught[-1] if node.exception is None else 0
    code: Code = compiler.expression(node.exception) if node.exception else lambda frame: frame[slot]

    def throw(frame: Frame) -> Value:
        exception = code(frame)
        if exception is None:
            raise fault(frame, site, NULL_REFERENCE)
        frame[0] = site
        error = Thrown(
            exception if isinstance(exception, ExceptionObject) else outside_exception(core.EXCEPTION, "an error")
        )
        if is_reported:
            tracing.report_exception(events.ExceptionThrown, site, error.exception)
        raise error

    return throw

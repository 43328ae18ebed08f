"""`throw`, `catch` and `finally`.

.NET finds the handler, running filters as it goes, before it runs any `finally`. Python unwinds at once, but the first
`try` that it reaches still sees every open one in `Strand.handlers`, so the search is made there.
"""

from collections.abc import Callable
from typing import cast

from movenext.interpreter import tracing
from movenext.interpreter.compiler import Compiler, compiles, in_frame
from movenext.interpreter.conversions import instance_test
from movenext.interpreter.emitter import Code
from movenext.interpreter.unknowns import condition
from movenext.library.standins.values import outside_exception
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.semantics.expressions import Throw
from movenext.semantics.statements import Catch, Try
from movenext.trace import events
from movenext.values.exceptions import NULL_REFERENCE, Catching, ExceptionObject, Thrown, thrown
from movenext.values.objects import Value
from movenext.values.strand import Frame, Site


class _Clause:
    def __init__(self, compiler: Compiler, node: Catch) -> None:
        type, filter = compiler.close(node.type or core.EXCEPTION), node.filter
        self.fits = None if type == core.EXCEPTION else instance_test(compiler.executable, type)
        self.rethrown = compiler.new_slot()
        self.variable = compiler.slot(node.variable, assigns=True) if node.variable else self.rethrown
        self.filter = compiler.separately(lambda: condition(compiler, filter)).finish() if filter else None
        self.site = compiler.site(node) if tracing.is_written(compiler, node) else None

    def accepts(self, thread: Thread, frame: Frame, exception: Value) -> bool:
        if self.fits and not self.fits(exception):
            return False
        frame[self.variable] = frame[self.rethrown] = exception
        if self.filter is None:
            return True
        accepted = False
        thread.frames.append(frame)
        with Catching():
            accepted = self.filter(frame, thread)
        thread.frames.pop()
        return accepted


def _search(thread: Thread, error: Thrown) -> None:
    """The first pass of exception handling: finds the clause that will catch `error`, running filters on the way.

    An open `try` is in `thread.handlers` as its frame and its clauses.
    """
    if error.handler is not None:
        return
    for handler in reversed(thread.handlers):
        if not isinstance(handler, tuple):
            error.handler = handler
            return
        frame, clauses = handler
        for clause in clauses:
            if clause.accepts(thread, frame, error.exception):
                error.handler = handler, clause
                return
    # The process ends before any `finally` runs.
    current_world().crash(error.exception)


@compiles(Try)
def _try(compiler: Compiler, node: Try) -> None:
    def guarded() -> None:
        _catching(compiler, node) if node.catches else compiler.statement(node.body)

    if finish := node.finally_body:
        with_finally(compiler, guarded, lambda: compiler.statement(finish))
    else:
        guarded()


def _catching(compiler: Compiler, node: Try) -> None:
    python, clauses = compiler.python, list[_Clause]()
    python.is_leaf = False
    python.line(f"thread.handlers.append((frame, {python.constant(clauses)})); {(chosen := python.temporary())} = None")
    with python.block("try:"):
        compiler.statement(node.body)
    python.line(f"except {python.constant(Thrown)} as error: {chosen} = {python.apply(_catcher, 'thread', 'error')}")
    python.line("finally: thread.handlers.pop()")
    for catch in node.catches:
        clauses.append(clause := _Clause(compiler, catch))
        compiler.caught.append(clause.rethrown)
        with python.block(f"if {chosen} is {python.constant(clause)}:"):
            compiler.statement(catch.body)
        compiler.caught.pop()


def _catcher(thread: Thread, error: Thrown) -> _Clause:
    """The clause of the innermost `try` that catches `error`. If it has none, `error` is raised again."""
    _search(thread, error)
    if not (isinstance(error.handler, tuple) and error.handler[0] is thread.handlers[-1]):
        raise error
    clause = cast(_Clause, error.handler[1])
    if clause.site:
        tracing.report_exception(events.ExceptionCaught, clause.site, error.exception)
    return clause


def with_finally(compiler: Compiler, body: Callable[[], None], finish: Callable[[], None]) -> None:
    """Emits `try` and `finally`. Unlike Python's own, the `finally` is skipped when the whole run is stopped."""
    python = compiler.python
    python.line(f"{(finishes := python.temporary())} = True")
    with python.block("try:"):
        body()
    with python.block("except BaseException as error:"):
        python.line(f"{finishes} = False; {finishes} = {python.apply(_unwinds, 'thread', 'error')}; raise")
    # Python copies a `finally` to each way out of its block, so this one is kept to a call.
    with python.block("finally:"):
        python.line(f"if {finishes}: {compiler.run(compiler.separately(finish).finish())}")


def _unwinds(thread: Thread, error: BaseException) -> bool:
    if isinstance(error, Thrown):
        _search(thread, error)
    return isinstance(error, Thrown)


@compiles(Throw)
def _throw(compiler: Compiler, node: Throw) -> Code:
    python = compiler.python
    exception = compiler.expression(node.exception) if node.exception else in_frame(compiler.caught[-1]).value
    reported_at = compiler.site(node) if tracing.is_written(compiler, node) else None
    compiler.at(node)
    python.line(f"raise {python.apply(_in_flight, exception, python.constant(reported_at))}")
    return python.constant(None)


def _in_flight(exception: Value, reported_at: Site | None) -> Thrown:
    if exception is None:
        return thrown(NULL_REFERENCE)
    is_real = isinstance(exception, ExceptionObject)
    error = Thrown(exception if is_real else outside_exception(core.EXCEPTION, "an error"))
    if reported_at:
        tracing.report_exception(events.ExceptionThrown, reported_at, error.exception)
    return error

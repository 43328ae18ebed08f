"""Awaits move out of `catch` and `finally`, because nothing can jump back into either.

    try { A(); }                        pendingCatch = 0;
    catch (IOException e) {             try { A(); }
        await B(e);            =>       catch (IOException caught) { pendingException = caught; pendingCatch = 1; }
    }                                   if (pendingCatch == 1) { e = (IOException)pendingException; await B(e); }

    try { return A(); }                 pendingException = null; pendingBranch = 0;
    finally {                           try { pendingResult = A(); pendingBranch = 1; }
        await B();             =>       catch (Exception caught) { pendingException = caught; }
    }                                   await B();
                                        if (pendingException != null) ExceptionDispatchInfo.Capture(...).Throw();
                                        if (pendingBranch == 1) return pendingResult;

Disposing an async iterator is one more way out of a `try`, so it is spelled out here: each `yield return` is followed
by `if (disposeMode) yield break;`.
"""

from typing import Any

from msgspec.structs import replace

from movenext.library import catalog
from movenext.lowering.factory import Factory
from movenext.lowering.output import Output
from movenext.lowering.relocation import Renamer
from movenext.semantics import core
from movenext.semantics.expressions import Throw
from movenext.semantics.jumps import always_leaves, labels_in, map_statements
from movenext.semantics.statements import Block, Catch, ExpressionStatement, Jump, Return, Try, Yield
from movenext.semantics.symbols import Label, Method, Variable
from movenext.semantics.tree import Node, Statement
from movenext.source.text import Span

DISPOSE_MODE = Variable("disposeMode", core.BOOL, "placeholder")
"""Stands for the field of that name, until the iterator has a machine."""


def move_awaits_out_of_handlers(output: Output, function: Method, body: Block) -> Block:
    return map_statements(body, _Handlers(output, function).visit) if function.is_async else body


class _Handlers:
    def __init__(self, output: Output, function: Method) -> None:
        self._output = output
        self._function = function
        self._suspensions = output.suspensions
        self._rerouted: set[Node] = set()
        """The `try` statements whose exits have been deferred. An outer one need not look inside them again."""

    def visit(self, node: Any) -> Any:
        if not self._suspensions.within(node):
            return node
        if type(node) is Yield and node.value:
            f = Factory(node.span)
            return f.block(node, f.if_(DISPOSE_MODE, Yield(node.span, None)), has_braces=False)
        node = map_statements(node, self.visit)
        return self._try(node) if type(node) is Try else node

    def _try(self, node: Try) -> Statement:
        awaits = self._suspensions.awaits
        finally_body = node.finally_body
        if any(map(awaits, node.catches)):
            region = self._catches(node)
        elif awaits(finally_body):
            region = Factory(node.span).block(replace(node, finally_body=None)) if node.catches else node.body
        else:
            return node
        self._output.with_awaiting_handlers.add(self._function)
        if finally_body is None:
            return region
        region = replace(region, has_braces=True)
        if awaits(finally_body):
            return self._finally(node.span, region, finally_body)
        return Try(node.span, region, [], finally_body)

    def _catches(self, node: Try) -> Block:
        f = Factory(node.span)
        exception, pending = f.temporary("pendingException", core.OBJECT), f.temporary("pendingCatch", core.INT)
        locals = [exception, pending]
        catches: list[Catch] = []
        handlers: list[Block] = []
        for catch in node.catches:
            if self._suspensions.awaits(catch):
                catch, handler = self._split(catch, exception, pending, len(handlers) + 1, locals)
                handlers.append(handler)
            catches.append(catch)
        attempt = Try(node.span, node.body, catches)
        return f.block(
            f.declare(pending, f.literal(0)), attempt, *_choose(pending, handlers), locals=locals, has_braces=False
        )

    def _split(
        self, catch: Catch, exception: Variable, pending: Variable, number: int, outer_locals: list[Variable]
    ) -> tuple[Catch, Block]:
        """The clause that only records the exception, and the handler that runs after the `try`."""
        f = Factory(catch.span)
        body = _rethrowing(catch.body, exception)
        needs_exception = body is not catch.body
        if catch.filter:
            # The filter stays where it is, so what it shares with the handler is declared around both.
            shared = {local: replace(local) for local in catch.locals}
            outer_locals.extend(shared.values())
            renamer = Renamer(self._output, shared)
            catch = renamer.visit(replace(catch, body=f.block()))
            handler = renamer.visit(body)
        else:
            variable = catch.variable
            first = [f.declare(variable, exception)] if variable else []
            handler = f.block(*first, replace(body, has_braces=False), locals=catch.locals)
            needs_exception |= variable is not None
            catch = replace(catch, variable=None, locals=())
        notes = [f.assign(pending, f.literal(number))]
        if needs_exception:
            if catch.variable is None:
                caught = f.temporary("caught", catch.type or core.EXCEPTION)
                catch = replace(catch, type=caught.type, variable=caught, locals=(caught, *catch.locals))
            assert catch.variable
            notes.insert(0, f.assign(exception, catch.variable))
        return replace(catch, body=f.block(*notes)), handler

    def _finally(self, span: Span, region: Block, finally_body: Block) -> Block:
        f, start = Factory(finally_body.span), Factory(span)
        exception, caught = f.temporary("pendingException", core.OBJECT), f.temporary("caught", core.EXCEPTION)
        exits = _Exits(region, f.temporary("pendingBranch", core.INT), self._rerouted)
        if not always_leaves(finally_body):
            self._output.long_lived.add(exits.branch)
        region = exits.reroute(region)
        if exits.taken and exits.may_be_abandoned:
            region = f.block(replace(region, has_braces=False), f.assign(exits.branch, f.literal(0)))
        catch_all = Catch(f.span, caught.type, caught, (caught,), None, f.block(f.assign(exception, caught)))
        attempt = Try(region.span, region, [catch_all])
        self._rerouted.add(attempt)
        return f.block(
            start.declare(exception, start.null()),
            start.declare(exits.branch, start.literal(0)),
            attempt,
            *([f.place(exits.label)] if exits.taken else []),
            finally_body,
            f.if_(f.binary(exception, "!=", f.null()), _rethrow(f, exception)),
            *exits.resume(),
            locals=[exception, exits.branch, *([exits.result] if exits.result else [])],
            has_braces=False,
        )


class _Exits:
    """The jumps and returns that leave a `try` whose `finally` awaits. Each is deferred until that has run."""

    def __init__(self, region: Block, branch: Variable, rerouted: set[Node]) -> None:
        self.branch = branch
        self.label = Label("cleanup")
        self.result: Variable | None = None
        self.taken: dict[Label | None, tuple[int, Statement]] = {}
        """By target, which for a return is None: its number, and the statement that goes there."""
        self.may_be_abandoned = False
        """An inner `finally` may throw while a jump is under way, and an inner `catch` may then carry on."""
        self._rerouted = rerouted
        self._inside = labels_in(region, stop=rerouted.__contains__)

    def reroute(self, node: Any) -> Any:
        match node:
            case Jump(label=label) if label not in self._inside:
                return self._defer(label, node)
            case Return(value=None) | Yield(value=None):
                return self._defer(None, node)
            case Return(value=value) if value:
                f = Factory(node.span)
                self.result = self.result or f.temporary("pendingResult", value.type)
                return self._defer(None, f.return_(self.result), f.assign(self.result, value))
            case Try() if node in self._rerouted:
                self.may_be_abandoned = True
                return node
            case Catch():
                self.may_be_abandoned = True
        return map_statements(node, self.reroute)

    def resume(self) -> list[Statement]:
        statements = []
        for number, exit in self.taken.values():
            f = Factory(exit.span)
            statements.append(f.if_(f.binary(self.branch, "==", number), exit))
        return statements

    def _defer(self, target: Label | None, exit: Statement, *first: Statement) -> Statement:
        f = Factory(exit.span)
        number, _ = self.taken.setdefault(target, (len(self.taken) + 1, exit))
        return f.block(*first, f.assign(self.branch, f.literal(number)), f.goto(self.label), has_braces=False)


def _choose(pending: Variable, handlers: list[Block]) -> list[Statement]:
    """Runs the handler that `pending` names. All tests come first, so that none needs a value from before an await."""
    f = Factory(handlers[0].span)
    first = f.if_(f.binary(pending, "==", 1), handlers[0])
    if len(handlers) == 1:
        return [first]
    handled = Label("handled")
    tests, later = [], []
    for number, handler in enumerate(handlers[1:], 2):
        g, label = Factory(handler.span), Label(f"catch{number}")
        tests.append(g.if_(g.binary(pending, "==", number), g.goto(label)))
        later += [g.goto(handled), g.place(label), handler]
    return [*tests, first, *later, f.place(handled)]


def _rethrowing(handler: Block, exception: Variable) -> Block:
    """`handler` with each `throw;` of its own made to throw the stored exception."""

    def visit(node: Node) -> Node:
        match node:
            case ExpressionStatement(expression=Throw(exception=None)):
                return _rethrow(Factory(node.span), exception)
            case Catch():
                return node
        return map_statements(node, visit)

    return map_statements(handler, visit)


def _rethrow(f: Factory, exception: Variable) -> Statement:
    captured = f.call(catalog.definition("ExceptionDispatchInfo").type, "Capture", f.convert(exception, core.EXCEPTION))
    return f.do(f.call(captured, "Throw"))

"""An async iterator becomes a machine that is also the source of the `ValueTask` that `MoveNextAsync` returns.

async IAsyncEnumerable<int> Numbers() {         void MoveNext() {
    ...                                             try {
    yield return 1;                                     ...
    ...                                 =>              this.current = 1; this.state = -4; goto yielded;
}                                                     afterYield:
                                                        if (this.disposeMode) goto finished;
                                                        ...
                                                    } catch (Exception e) { promise.SetException(e); return; }
                                                  finished: this.promise.SetResult(false); return;
                                                  yielded: this.promise.SetResult(true);
                                                }
"""

from itertools import count

from movenext.library import catalog
from movenext.lowering.machines.async_methods import add_set_state_machine, catching_all
from movenext.lowering.machines.enumerables import Enumerable, add_current, element_type, is_enumerable
from movenext.lowering.machines.machine_type import MachineType
from movenext.lowering.machines.move_next import FINISHED, RUNNING, MoveNextRewriter, Yielding
from movenext.lowering.output import Output
from movenext.semantics import core
from movenext.semantics.expressions import Default
from movenext.semantics.statements import Block
from movenext.semantics.symbols import Field, Label, Method, Variable
from movenext.semantics.tree import Expression, Statement
from movenext.semantics.types import NamedType, Type

_READY = -3


def rewrite_async_iterator(output: Output, function: Method, body: Block) -> Block:
    return _AsyncIterator(output, function, body).build(body)


def _type(name: str, *arguments: Type) -> NamedType:
    return catalog.definition(name, len(arguments)).of(*arguments)


class _AsyncIterator:
    def __init__(self, output: Output, function: Method, body: Block) -> None:
        element = element_type(function)
        self._enumerator = _type("IAsyncEnumerator", element)
        interfaces: list[Type] = [_type("IAsyncEnumerable", element)] if is_enumerable(function) else []
        interfaces += [self._enumerator, _type("IValueTaskSource", core.BOOL), _type("IValueTaskSource")]
        machine = self._machine = MachineType(output, function, body, False, [*interfaces, _type("IAsyncStateMachine")])
        machine.reasons[machine.state] += "; -3 before the first step, and from -4 down at a `yield return`"
        self._builder = machine.add_field(
            "<>t__builder", "builder", _type("AsyncIteratorMethodBuilder"), "schedules each resumption"
        )
        promise = _type("ManualResetValueTaskSourceCore", core.BOOL)
        reason = "what `MoveNextAsync` waits for: true for a value, false for the end"
        self._promise = machine.own(machine.add_field("<>v__promiseOfValueOrEnd", "promise", promise, reason))
        self._yielded = Label("yielded")
        current = add_current(machine)
        reason = "set on disposal, so that resuming only runs the `finally` blocks"
        self._dispose_mode = machine.add_field("<>w__disposeMode", "disposeMode", core.BOOL, reason)
        pause = machine.factory.goto(self._yielded)
        self._yielding = Yielding(current, count(_READY - 1, -1), pause, self._dispose_mode)

        self._token = next((p for p in function.parameters if "EnumeratorCancellation" in p.attributes), None)
        self._linked: Field | None = None
        if self._token and self._token.type == _type("CancellationToken") and is_enumerable(function):
            reason = f"links `{self._token.name}` to the token that the enumerator was given, if they differ"
            source = _type("CancellationTokenSource")
            self._linked = machine.add_field("<>x__combinedTokens", "combinedTokens", source, reason)
        self._enumerable = Enumerable(machine, body, _READY, self._builder)

    def build(self, body: Block) -> Block:
        machine = self._machine
        machine.publish(machine.add_method("MoveNext", core.VOID, self._move_next(body)))
        add_set_state_machine(machine, self._builder)
        if is_enumerable(machine.function):
            self._add_get_async_enumerator()
        machine.add_getter("Current", machine.own(self._yielding.current))
        self._add_move_next_async()
        self._add_dispose_async()
        self._add_value_task_source()
        return self._enumerable.stub()

    def _move_next(self, body: Block) -> Block:
        machine, yielding = self._machine, self._yielding
        f = machine.factory
        rewriter = MoveNextRewriter(machine, self._enumerable.hoisting, self._builder, yielding)
        is_disposed = f.if_(machine.own(self._dispose_mode), f.goto(rewriter.finished))
        rewritten = rewriter.rewrite(body, is_disposed, rewriter.set_state(f, RUNNING))

        def ending(outcome: str, value: Expression | Variable) -> list[Statement]:
            statements = rewriter.finish()
            if self._linked:
                linked = machine.own(self._linked)
                release = f.do(f.call(linked, "Dispose")), f.assign(linked, f.null(linked.type))
                statements.append(f.if_(f.binary(linked, "!=", f.null(linked.type)), *release))
            return [
                *statements,
                f.assign(machine.own(yielding.current), f.default(yielding.current.type)),
                f.do(f.call(machine.own(self._builder), "Complete")),
                f.do(f.call(self._promise, outcome, value)),
            ]

        exception = f.temporary("exception", core.EXCEPTION)
        return rewriter.method_body(
            catching_all(machine, rewritten, exception, *ending("SetException", exception)),
            f.place(rewriter.finished),
            *ending("SetResult", f.literal(False)),
            f.return_(),
            f.place(self._yielded),
            f.do(f.call(self._promise, "SetResult", f.literal(True))),
        )

    def _add_get_async_enumerator(self) -> None:
        machine, hoisting = self._machine, self._enumerable.hoisting
        f = machine.factory
        type = _type("CancellationToken")
        given = Variable("cancellationToken", type, "parameter", constant=Default(f.span, type))
        local = f.temporary("machine", machine.type)
        last = [f.assign(f.field(local, self._dispose_mode), f.literal(False))]
        if self._linked and self._token in hoisting.fields:
            token, linked = f.field(local, hoisting.fields[self._token]), machine.own(self._linked)
            differ = f.negate(f.call(given, "Equals", token))
            link = f.if_(
                f.binary(f.get(given, "CanBeCanceled"), "&&", differ),
                f.assign(linked, f.call(linked.type, "CreateLinkedTokenSource", token, given)),
                f.assign(token, f.get(linked, "Token")),
            )
            last.append(f.if_(f.negate(f.get(token, "CanBeCanceled")), f.assign(token, given), otherwise=link))
        body = self._enumerable.get_enumerator(local, self._enumerator, *last)
        machine.add_method("GetAsyncEnumerator", self._enumerator, body, (given,))

    def _add_move_next_async(self) -> None:
        machine = self._machine
        f, result = machine.factory, _type("ValueTask", core.BOOL)
        version = f.temporary("version", core.SHORT)
        succeeded = catalog.definition("ValueTaskSourceStatus").members("Succeeded")[0]
        assert isinstance(succeeded, Field)
        is_ready = f.binary(f.call(self._promise, "GetStatus", version), "==", f.field(None, succeeded))
        body = f.block(
            f.if_(f.binary(machine.own(machine.state), "==", FINISHED), f.return_(f.default(result))),
            self._step(),
            f.declare(version, f.get(self._promise, "Version")),
            f.if_(is_ready, f.return_(f.new(result, f.call(self._promise, "GetResult", version)))),
            f.return_(f.new(result, f.this(machine.type), version)),
            locals=[version],
        )
        machine.add_method("MoveNextAsync", result, body)

    def _add_dispose_async(self) -> None:
        machine = self._machine
        f, result, state = machine.factory, _type("ValueTask"), machine.own(machine.state)
        body = f.block(
            f.if_(f.binary(state, ">=", RUNNING), f.throw(f.new(_type("NotSupportedException")))),
            f.if_(f.binary(state, "==", FINISHED), f.return_(f.default(result))),
            f.assign(machine.own(self._dispose_mode), f.literal(True)),
            self._step(),
            f.return_(f.new(result, f.this(machine.type), f.get(self._promise, "Version"))),
        )
        machine.add_method("DisposeAsync", result, body)

    def _step(self) -> Statement:
        machine = self._machine
        f = machine.factory
        this, locals, preparation = machine.by_reference(f)
        run = f.do(f.call(machine.own(self._builder), "MoveNext", this, type_arguments=(machine.type,)))
        return f.block(f.do(f.call(self._promise, "Reset")), *preparation, run, locals=locals, has_braces=False)

    def _add_value_task_source(self) -> None:
        machine = self._machine
        f = machine.factory

        def forward(name: str, interface: Type | None = None, **types: Type) -> None:
            parameters = tuple(Variable(parameter, type, "parameter") for parameter, type in types.items())
            call = f.call(self._promise, name, *parameters)
            body = f.block(f.do(call), has_braces=False) if interface else machine.expression_body(call)
            machine.add_method(name, core.VOID if interface else call.type, body, parameters, interface)

        forward("GetResult", token=core.SHORT)
        forward("GetResult", _type("IValueTaskSource"), token=core.SHORT)
        forward("GetStatus", token=core.SHORT)
        flags = _type("ValueTaskSourceOnCompletedFlags")
        forward(
            "OnCompleted", continuation=_type("Action", core.OBJECT), state=core.OBJECT, token=core.SHORT, flags=flags
        )

"""An async function becomes a stub that starts a machine.

async Task<int> Load(int id) {          Task<int> Load(int id) {
    ...                                     var machine = new LoadStateMachine();
    return total;                           machine.builder = AsyncTaskMethodBuilder<int>.Create();
}                               =>          machine.id = id;
                                            machine.state = -1;
                                            machine.builder.Start(ref machine);
                                            return machine.builder.Task;
                                        }

void MoveNext() {
    try { ...; result = total; }
    catch (Exception exception) { this.state = -2; this.builder.SetException(exception); return; }
    this.state = -2;
    this.builder.SetResult(result);
}
"""

from movenext.library import catalog
from movenext.lowering.factory import members_named
from movenext.lowering.functions import header_of
from movenext.lowering.machines.hoisting import Hoisting
from movenext.lowering.machines.machine_type import MachineType
from movenext.lowering.machines.move_next import RUNNING, MoveNextRewriter
from movenext.lowering.output import Output
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.hierarchy import library_name
from movenext.semantics.statements import Block, Catch, Declaration, Try
from movenext.semantics.symbols import Field, Method, Property, Variable
from movenext.semantics.tree import Statement
from movenext.semantics.types import Type, substitute, substitution_of
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span

_BUILDER_MEMBERS: dict[str, list[tuple[int, int]]] = {
    "Create": [(0, 0)],
    "Start": [(1, 1)],
    "SetStateMachine": [(0, 1)],
    "SetResult": [(0, 0), (0, 1)],
    "SetException": [(0, 1)],
    "AwaitOnCompleted": [(2, 2)],
    "AwaitUnsafeOnCompleted": [(2, 2)],
}
"""How many type parameters and parameters each may have."""


def rewrite_async_method(output: Output, function: Method, body: Block) -> Block:
    assert function.builder
    if not library_name(function.builder):
        _check_builder(function.builder, function, header_of(function, body))
    machine = MachineType(output, function, body, not output.debug, [catalog.definition("IAsyncStateMachine").type])
    is_void = function.return_type == core.VOID
    role = "reports an exception to the context" if is_void else "makes the task and completes it"
    builder = machine.add_field("<>t__builder", "builder", function.builder, f"{role}, and schedules each resumption")
    hoisting = Hoisting(machine, body)
    machine.publish(machine.add_method("MoveNext", core.VOID, _move_next(machine, hoisting, builder, body)))
    add_set_state_machine(machine, builder)
    return _stub(machine, hoisting, builder)


def add_set_state_machine(machine: MachineType, builder: Field) -> None:
    f = machine.factory
    boxed = Variable("stateMachine", catalog.definition("IAsyncStateMachine").type, "parameter")
    body = f.block()
    if machine.is_struct:
        body = machine.expression_body(f.call(machine.own(builder), "SetStateMachine", boxed))
    machine.add_method("SetStateMachine", core.VOID, body, (boxed,))


def catching_all(machine: MachineType, body: Block, exception: Variable, *handler: Statement) -> Statement:
    """An exception never leaves `MoveNext`: it is handed to whoever waits."""
    f = machine.factory
    catch = Catch(f.span, exception.type, exception, (exception,), None, f.block(*handler, f.return_()))
    return Try(f.span, body, [catch])


def _move_next(machine: MachineType, hoisting: Hoisting, builder: Field, body: Block) -> Block:
    f = machine.factory
    results = [f.temporary("result", type) for type in _result_types(builder.type)]
    rewriter = MoveNextRewriter(machine, hoisting, builder, result=next(iter(results), None))
    rewritten = rewriter.rewrite(body)
    exception = f.temporary("exception", core.EXCEPTION)
    fail = f.bookkeep(f.call(machine.own(builder), "SetException", exception))
    return rewriter.method_body(
        catching_all(machine, rewritten, exception, *rewriter.finish(), fail),
        f.place(rewriter.finished),
        *rewriter.finish(),
        f.do(f.call(machine.own(builder), "SetResult", *results)),
    )


def _check_builder(builder: Type, function: Method, span: Span) -> None:
    def has_method(name: str) -> bool:
        methods = (member for member, _ in members_named(builder, name) if isinstance(member, Method))
        return any((len(m.type_parameters), len(m.parameters)) in _BUILDER_MEMBERS[name] for m in methods)

    missing = [name for name in _BUILDER_MEMBERS if not has_method(name)]
    has_task = any(isinstance(member, Property) for member, _ in members_named(builder, "Task"))
    if function.return_type != core.VOID and not has_task:
        missing.append("Task")
    if missing:
        lack = f"no '{missing[0]}' of the form that an async method needs"
        raise SpanError(span, f"the method builder '{display(builder)}' has {lack}", "CS0656")


def _result_types(builder: Type) -> list[Type]:
    """What `SetResult` takes: one value, or none."""
    method, owner = next((m, owner) for m, owner in members_named(builder, "SetResult") if isinstance(m, Method))
    return [substitute(parameter.type, substitution_of(owner)) for parameter in method.parameters]


def _stub(machine: MachineType, hoisting: Hoisting, builder: Field) -> Block:
    f = machine.factory
    local = f.temporary("machine", machine.type)
    statements = [
        Declaration(f.span, local, f.new(machine.type), is_var=True),
        f.record(f.field(local, builder), f.call(builder.type, "Create")),
        *hoisting.store_arguments(local),
        f.record(f.field(local, machine.state), f.literal(RUNNING)),
        f.bookkeep(f.call(f.field(local, builder), "Start", local, type_arguments=(machine.type,))),
    ]
    if machine.function.return_type != core.VOID:
        statements.append(f.return_(f.get(f.field(local, builder), "Task")))
    return f.block(*statements, locals=[local])

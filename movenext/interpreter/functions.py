"""Turning a method into a Python function that keeps the thread's frames and counts its steps."""

from functools import partial

from movenext.interpreter import records
from movenext.interpreter.compiler import THIS, Compiler, compiles, in_frame
from movenext.interpreter.emitter import Body, Code
from movenext.interpreter.executable import Executable
from movenext.interpreter.handlers import with_finally
from movenext.interpreter.routines import (
    CompiledMethod,
    Function,
    not_modeled,
    on_the_stack,
    refuel_in,
    without_preemption,
)
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import current_thread
from movenext.semantics import core
from movenext.semantics.expressions import Assignment, Binary, FieldAccess, Lambda, This
from movenext.semantics.statements import Block, ExpressionStatement, Return
from movenext.semantics.symbols import Field, Method
from movenext.semantics.tree import Expression, Statement, VariableAccess
from movenext.semantics.types import NamedType, Type, substitution_of
from movenext.values.defaults import default_factory, null
from movenext.values.objects import Delegate, Value
from movenext.values.strand import Frame, Site


def function_of(executable: Executable, method: Method, owner: Type, type_arguments: tuple[Type, ...]) -> Function:
    function = _function_of(executable, method, owner, type_arguments)
    if executable.hints is None or method.container.origin != "library":
        return function
    if method.container.model and method.modifiers.isdisjoint(("public", "protected")):
        return function
    from movenext.library.standins.library_calls import lifted

    types = substitution_of(owner) | dict(zip(method.type_parameters, type_arguments, strict=False))
    return lifted(function, method, owner, types)


def _function_of(executable: Executable, method: Method, owner: Type, type_arguments: tuple[Type, ...]) -> Function:
    if method.implementation:
        if not method.takes_types:
            return method.implementation
        return partial(method.implementation, (*substitution_of(owner).values(), *type_arguments))
    if body := executable.linker.body(method):
        return _interpreted(executable, method, body, owner, type_arguments)
    if method.backing:
        accessor = _interpreted(executable, method, _accessor_body(method, method.backing), owner, type_arguments)
        return _atomic(accessor, method.backing) if _event_operator(method) else accessor
    if isinstance(owner, NamedType) and (synthesized := records.synthesize(executable, method, owner)):
        return synthesized
    if "partial" in method.modifiers:
        return lambda *arguments: None
    return not_modeled(f"calling {method.container.name}.{method.name}, which has no body here")


def _event_operator(accessor: Method) -> str | None:
    return {"add": "+", "remove": "-"}.get(accessor.name.partition("_")[0])


def _atomic(accessor: Function, backing: Field) -> Function:
    """Roslyn writes a field-like event's accessors with `CompareExchange`, so that no subscription is lost."""

    def invoke(*arguments: Value) -> Value:
        thread = current_thread()
        thread.touch(backing, is_write=False)
        was_atomic, thread.is_atomic = thread.is_atomic, True
        try:
            return accessor(*arguments)
        finally:
            thread.is_atomic = was_atomic

    return invoke


def _accessor_body(accessor: Method, backing: Field) -> Block:
    span, owner = accessor.span, backing.container.type
    field = FieldAccess(span, backing.type, None if backing.is_static else This(span, owner), backing, owner)
    statement: Statement = Return(span, field)
    if accessor.parameters:
        value: Expression = VariableAccess(span, backing.type, accessor.parameters[-1])
        if operator := _event_operator(accessor):
            value = Binary(span, backing.type, operator, field, value)
        statement = ExpressionStatement(span, Assignment(span, core.VOID, field, value))
    return Block(span, (), [statement])


def _interpreted(
    executable: Executable, method: Method, block: Block, owner: Type, type_arguments: tuple[Type, ...]
) -> Function:
    def compile_and_enter(frame: Frame, thread: Thread) -> Value:
        substitution = substitution_of(owner) | dict(zip(method.type_parameters, type_arguments, strict=True))
        compiler = Compiler(executable, method, substitution)
        _write_member(compiler, block, owner)
        compiled.enter = _with_prologue(compiler)
        return compiled.enter(frame, thread)

    compiled = CompiledMethod(_site_of(method, executable.sites.at(method, method.span)), compile_and_enter)
    return compiled.invoke


def _site_of(method: Method, site: Site) -> Site | None:
    """The site for a method's frames. A model has none, so whatever it does is attributed to the user's call."""
    return None if method.container.model else site


def _with_prologue(compiler: Compiler) -> Body:
    """Finishes the function. Its prologue is added last, since only then are its locals known."""
    python, is_model = compiler.python, compiler.method.container.model is not None
    with python.ahead():
        if blank_locals := compiler.blank[compiler.first_local :]:
            python.line(f"frame += {python.constant(blank_locals)}")
        if python.is_leaf and not is_model:
            python.line("thread.fuel -= 1")
            python.line(f"if thread.fuel < 0: {python.apply(refuel_in, 'frame', 'thread')}")
    body = python.finish()
    return body if python.is_leaf else without_preemption(body) if is_model else on_the_stack(body)


def _write_member(compiler: Compiler, block: Block, owner: Type) -> None:
    python, method, statics = compiler.python, compiler.method, compiler.executable.statics
    if statics.is_triggered_by(method):
        python.is_leaf = False
        python.line(python.apply(statics.storage, python.constant(owner)))
    if "Synchronized" in method.attributes:
        _synchronized(compiler, block, owner)
    else:
        compiler.statement(block)
    if method.name == ".ctor":
        compiler.leave()
    _give_defaults(compiler)


def _synchronized(compiler: Compiler, block: Block, owner: Type) -> None:
    """Compiles a `Synchronized` method as a `lock` around its body.

    Lowering adds none, since for an iterator it covers only the stub.
    """
    from movenext.library.system.reflection import type_object
    from movenext.library.threading.locks import enter, exit_monitor

    def on_gate(action: Function) -> None:
        python = compiler.python
        gate = python.apply(type_object, python.constant(owner)) if compiler.method.is_static else in_frame(THIS).value
        python.line(python.apply(action, gate))

    on_gate(enter)
    with_finally(compiler, lambda: compiler.statement(block), lambda: on_gate(exit_monitor))


def _give_defaults(compiler: Compiler) -> None:
    """Initializes the locals that need a default, which are known only once the body is written."""
    python = compiler.python
    with python.ahead():
        for slot, type in compiler.unassigned:
            if (make := default_factory(type)) is not null:
                python.line(f"{in_frame(slot).value} = {python.apply(make)}")


@compiles(Lambda)
def _lambda(compiler: Compiler, node: Lambda) -> Code:
    """Compiles a lambda.

    It reads only outer variables that never change, so each call starts from a copy of the frame that made it.
    """
    type, python = compiler.close(node.type), compiler.python
    if node.is_expression_tree:
        return python.apply(Delegate, *map(python.constant, (type, not_modeled("an expression tree"), node.method)))

    def write() -> None:
        compiler.statement(node.body)
        _give_defaults(compiler)

    outer = compiler.method, compiler.unassigned, compiler.expression_depth
    compiler.method, compiler.unassigned, compiler.expression_depth = node.method, [], 0
    parameters = [compiler.slot(parameter, assigns=True) for parameter in node.method.parameters]
    site, body = _site_of(node.method, compiler.site(node)), compiler.separately(write, is_part=False).finish()
    compiler.method, compiler.unassigned, compiler.expression_depth = outer

    def create(creator: Frame) -> Delegate:
        variables = creator[1:]

        def run(frame: Frame, thread: Thread) -> Value:
            arguments, frame[1:] = frame[1:], variables
            for slot, argument in zip(parameters, arguments, strict=True):
                frame[slot] = argument
            return body(frame, thread)

        return Delegate(
            type, CompiledMethod(site, on_the_stack(run) if site else without_preemption(run)).invoke, node.method
        )

    return python.apply(create, "frame")

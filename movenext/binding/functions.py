"""The bodies of methods and local functions, and the rules for being async or an iterator."""

from movenext import syntax
from movenext.binding.declarations.signatures import chosen_builder
from movenext.binding.dispatch import bind_expression, bind_statement
from movenext.binding.flow.reachability import reaches_end
from movenext.binding.rules.conversions import convert, converts, with_natural_type
from movenext.binding.rules.pending import Pending
from movenext.binding.scopes import Function, Prohibition, Scope
from movenext.binding.task_types import async_result_type, builder_of, is_async_sequence, yielded_type
from movenext.binding.undeclared import omitted_value
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Throw
from movenext.semantics.hierarchy import library_name
from movenext.semantics.statements import Block, ExpressionStatement, Return
from movenext.semantics.symbols import Field, Method, Variable
from movenext.semantics.tree import Expression, Statement
from movenext.semantics.types import NamedType, PointerType, StandInType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span

Body = syntax.Block | syntax.Expression

AWAIT_IN_UNSAFE = Prohibition("CS4004", "cannot await in an unsafe context")


def choose_builder(method: Method, node: syntax.MethodDeclaration | syntax.LocalFunction, scope: Scope) -> None:
    if node.body is None:
        raise SpanError(node.name_span, f"{method.name} is async, so it needs a body", "CS1994")
    check_async_parameters(method)
    method.builder = builder_of(method.return_type, chosen_builder(node.attributes, scope))
    if method.builder is None:
        reason = (
            f"an async method cannot return {display(method.return_type)}: it must return void, Task, Task<T>, "
            "a task-like type, IAsyncEnumerable<T> or IAsyncEnumerator<T>"
        )
        raise SpanError(node.name_span, reason, "CS1983")


def check_async_parameters(method: Method) -> None:
    for parameter in method.parameters:
        check_name_in_async(parameter)
        if parameter.ref_kind:
            problem, code = f"is passed by {parameter.ref_kind}", "CS1988"
        elif isinstance(parameter.type, NamedType) and "ref" in parameter.type.definition.modifiers:
            problem, code = "is a ref struct", "CS4012"
        elif isinstance(parameter.type, PointerType):
            problem, code = "is a pointer", "CS4005"
        else:
            continue
        reason = f"{parameter.name} {problem}, which an async function cannot keep in its state machine"
        raise SpanError(parameter.span, reason, code)


def check_name_in_async(variable: Variable) -> None:
    is_escaped = variable.span.end - variable.span.start > len(variable.name)
    if variable.name == "await" and not is_escaped:
        raise SpanError(variable.span, "await is a keyword inside an async function, so it cannot be a name", "CS4003")


def bind_function_body(
    method: Method, body: Body | None, scope: Scope, *, has_this: bool, backing: Field | None = None
) -> Block:
    result_type = _result_type(method, body)
    if body is None:
        bound = Block(method.span, (), [])
    else:
        inner = scope.inside(Function(method, result_type, has_this, backing=backing))
        # On one part of a partial type, `unsafe` says nothing of the others. An iterator is never unsafe.
        is_unsafe = "unsafe" in method.modifiers or method.container.modifiers & {"unsafe", "partial"} == {"unsafe"}
        if is_unsafe and not method.is_iterator:
            inner.no_await = AWAIT_IN_UNSAFE
        bound = Block(body.span, (), [])
        with scope.compilation.leaving_out(method):
            bound = bind_statements_of(body, inner)
    if result_type == core.VOID or method.is_iterator or not reaches_end(bound):
        return bound
    reason = f"{method.name.removeprefix('get_')} can reach its end without returning its {display(result_type)}"
    if body is not None:
        scope.compilation.missing_returns[method] = bound, SpanError(method.span, reason, "CS0161")
    end = Span(bound.span.end - 1, bound.span.end)
    return Block(
        bound.span, bound.locals, [*bound.statements, Return(end, omitted_value(end, method.name, result_type, scope))]
    )


def bind_statements_of(body: Body, scope: Scope) -> Block:
    """`scope` is that of the function's parameters."""
    if isinstance(body, syntax.Block):
        block = bind_statement(body, scope)
        assert isinstance(block, Block)
        return Block(block.span, (*scope.locals, *block.locals), block.statements) if scope.locals else block
    assert scope.function.result_type
    statement = expression_body(bind_expression(body, scope), scope.function.result_type, scope.function.method)
    return Block(body.span, tuple(scope.locals), [statement], has_braces=False)


def expression_body(value: Expression, result_type: Type, method: Method) -> Statement:
    if result_type == core.VOID:
        is_throw = isinstance(value, Pending) and value.fits(core.VOID)
        return ExpressionStatement(value.span, convert(value, core.VOID) if is_throw else with_natural_type(value))
    result = convert_result(value, result_type, method)
    return ExpressionStatement(value.span, result) if isinstance(result, Throw) else Return(value.span, result)


def convert_result(value: Expression, result_type: Type, method: Method) -> Expression:
    if method.is_async and value.type == method.return_type and not converts(value, result_type):
        reason = f"an async function returns its result, {display(result_type)}, and not a task; await this first"
        raise SpanError(value.span, reason, "CS4016")
    return convert(value, result_type)


def _result_type(method: Method, body: Body | None) -> Type:
    returns = method.return_type
    yielded = yielded_type(returns)
    method.is_iterator = yielded is not None and body is not None and has_yield(body)
    if yielded and method.is_iterator:
        if is_async_sequence(returns) and not method.is_async:
            reason = f"{method.name} yields the items of an {library_name(returns)}, so it must be async"
            raise SpanError(method.span, reason, "CS8403")
        if isinstance(returns, StandInType):
            reason = f"an iterator cannot return {display(returns)}: it must return a sequence or an enumerator"
            raise SpanError(method.span, reason, "CS1624")
        return yielded
    if method.is_async and is_async_sequence(returns):
        reason = f"{method.name} is async and returns an {library_name(returns)}, so it must yield its items"
        raise SpanError(method.span, reason, "CS8419")
    return async_result_type(returns) if method.is_async else returns


def has_yield(node: syntax.Node) -> bool:
    if isinstance(node, syntax.YieldReturn | syntax.YieldBreak):
        return True
    return not isinstance(node, syntax.Expression | syntax.LocalFunction) and any(map(has_yield, syntax.children(node)))

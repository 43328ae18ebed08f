"""Statements that leave: `break`, `continue`, `goto`, `return`, `throw` and `yield`."""

from movenext import syntax
from movenext.binding.dispatch import bind_as, bind_expression, binds
from movenext.binding.expressions.primaries import bind_exception
from movenext.binding.functions import convert_result
from movenext.binding.scopes import Scope
from movenext.binding.statements.branches import case_key
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Throw
from movenext.semantics.statements import ExpressionStatement, Jump, Return, Yield
from movenext.semantics.tree import Statement
from movenext.source.diagnostics import SpanError


@binds(syntax.Break)
def _bind_break(node: syntax.Break, scope: Scope) -> Statement:
    if scope.break_label is None:
        raise SpanError(node.span, "there is no loop or switch here to break out of", "CS0139")
    return Jump(node.span, scope.break_label, "break")


@binds(syntax.Continue)
def _bind_continue(node: syntax.Continue, scope: Scope) -> Statement:
    if scope.continue_label is None:
        raise SpanError(node.span, "there is no loop here to continue", "CS0139")
    return Jump(node.span, scope.continue_label, "continue")


@binds(syntax.Goto)
def _bind_goto(node: syntax.Goto, scope: Scope) -> Statement:
    if node.label not in scope.labels:
        raise SpanError(node.span, f"there is no label {node.label} within reach of this goto", "CS0159")
    return Jump(node.span, scope.labels[node.label])


@binds(syntax.GotoCase)
def _bind_goto_case(node: syntax.GotoCase, scope: Scope) -> Statement:
    if scope.switch is None:
        raise SpanError(node.span, "goto case and goto default belong inside a switch", "CS0153")
    if node.value:
        label = scope.switch.cases.get(case_key(bind_expression(node.value, scope), scope))
    else:
        label = scope.switch.default
    if label is None:
        raise SpanError(node.span, "this switch has no such case", "CS0159")
    return Jump(node.span, label, "goto case")


@binds(syntax.Return)
def _bind_return(node: syntax.Return, scope: Scope) -> Statement:
    function = scope.function
    method, result_type = function.method, function.result_type
    if method.is_iterator:
        raise SpanError(node.span, "an iterator cannot return; use yield return or yield break", "CS1622")
    value = bind_expression(node.value, scope) if node.value else None
    if result_type is None:
        function.returns.append(Return(node.span, value))
        return function.returns[-1]
    if value is None and result_type != core.VOID:
        raise SpanError(node.span, f"{method.name} must return a value of type {display(result_type)}", "CS0126")
    if value and result_type == core.VOID:
        if method.return_type == core.VOID:
            raise SpanError(node.span, f"{method.name} returns void, so return takes no value", "CS0127")
        reason = f"{method.name} is async and its {display(method.return_type)} has no result, so return takes no value"
        raise SpanError(node.span, reason, "CS1997")
    return Return(node.span, value and convert_result(value, result_type, method))


@binds(syntax.Throw)
def _bind_throw(node: syntax.Throw, scope: Scope) -> Statement:
    if node.value is None and not scope.is_in_catch:
        raise SpanError(node.span, "throw needs an exception, unless it is inside a catch", "CS0156")
    exception = bind_exception(node.value, scope) if node.value else None
    return ExpressionStatement(node.span, Throw(node.span, core.VOID, exception))


@binds(syntax.YieldReturn, syntax.YieldBreak)
def _bind_yield(node: syntax.YieldReturn | syntax.YieldBreak, scope: Scope) -> Statement:
    method, yielded = scope.function.method, scope.function.result_type
    if method.kind == "lambda":
        raise SpanError(node.span, "a lambda cannot yield; make it a local function", "CS1621")
    if yielded is None or not method.is_iterator:
        reason = f"{method.name} cannot yield, since it returns {display(method.return_type)}, which is not a sequence"
        raise SpanError(node.span, reason, "CS1624")
    if scope.no_yield and (isinstance(node, syntax.YieldReturn) or scope.no_yield.code == "CS1625"):
        raise scope.no_yield.at(node.span)
    return Yield(node.span, bind_as(node.value, yielded, scope) if isinstance(node, syntax.YieldReturn) else None)

"""Lambdas. A body is bound once for each list of parameter types, whatever the return types that it is tried with."""

from msgspec import Struct

from movenext import syntax
from movenext.binding.declarations.delegates import natural_delegate
from movenext.binding.declarations.signatures import bind_defaults, chosen_builder, declare_parameter
from movenext.binding.dispatch import bind_expression, binds
from movenext.binding.flow.reachability import reaches_end
from movenext.binding.functions import bind_statements_of, check_async_parameters, convert_result, expression_body
from movenext.binding.omissions import may_omit_code
from movenext.binding.rules.conversions import best_common_type, convert, converts
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.pending import Pending, PendingFunction, delegate_signature
from movenext.binding.rules.standard import mentions_stand_in, might_be_same
from movenext.binding.scopes import Function, Prohibition, RangeVariable, Scope
from movenext.binding.standins.callbacks import typed
from movenext.binding.task_types import async_result_type, builder_of, is_async_sequence
from movenext.binding.type_names import resolve_type
from movenext.binding.undeclared import omitted_value
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Lambda
from movenext.semantics.statements import Block, Return
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression
from movenext.semantics.types import StandInType, Type, is_open
from movenext.source.diagnostics import SpanError

_AWAIT_IN_QUERY = Prohibition("CS1995", "in a query, await can be used only in the first from, or the source of a join")
_STATEMENT_EXPRESSIONS = (
    syntax.Invocation,
    syntax.Assignment,
    syntax.Await,
    syntax.ObjectCreation,
    syntax.ConditionalAccess,
    syntax.ThrowExpression,
)


class _Attempt(Struct):
    """A bound body whose results have not yet been converted to a return type."""

    method: Method
    locals: list[Variable]
    body: Block | Expression
    returns: list[Return]

    @property
    def results(self) -> list[Expression]:
        if isinstance(self.body, Block):
            return [each.value for each in self.returns if each.value]
        return [] if self.body.type == core.VOID else [self.body]


class PendingLambda(PendingFunction):
    node: syntax.Lambda
    scope: Scope
    attempts: dict[tuple[Type, ...], _Attempt | SpanError] = {}

    @property
    def is_async(self) -> bool:
        return "async" in self.node.modifiers

    def written_parameter_types(self) -> tuple[Type, ...] | None:
        written = [parameter.type for parameter in self.node.parameters or () if parameter.type]
        if self.node.parameters is None or len(written) < len(self.node.parameters):
            return None
        return tuple([resolve_type(type, self.scope) for type in written])

    @property
    def arity(self) -> int | None:
        return None if self.node.parameters is None else len(self.node.parameters)

    def return_type(self, parameter_types: tuple[Type, ...]) -> Type | None:
        if self.node.return_type:
            return resolve_type(self.node.return_type, self.scope)
        attempt = self._attempt(parameter_types)
        if isinstance(attempt, SpanError):
            return None
        if _only_throws(attempt):
            return core.TASK if self.is_async else None
        results = attempt.results
        result = best_common_type(results) if results else core.VOID
        if result is None or not self.is_async:
            return result
        return core.TASK if result == core.VOID else core.TASK_OF.of(result)

    def fits(self, target: Type) -> bool:
        signature = delegate_signature(target)
        if signature is None:
            is_untyped_delegate = target in (core.OBJECT, core.DELEGATE)
            return isinstance(target, StandInType) or (is_untyped_delegate and self._natural_type() is not None)
        parameter_types, return_type = signature
        if not self._takes_types(parameter_types) or (self.is_async and not _can_be_async(return_type)):
            return False
        attempt = self._attempt(parameter_types)
        if isinstance(attempt, SpanError):
            return False
        if self.is_async and isinstance(return_type, StandInType):
            return True
        result_type = async_result_type(return_type) if self.is_async else return_type
        if result_type == core.VOID:
            return not attempt.results if isinstance(attempt.body, Block) else _is_statement(self.node.body)
        if isinstance(attempt.body, Block):
            if len(attempt.results) < len(attempt.returns) or reaches_end(attempt.body):
                return False
        elif attempt.body.type == core.VOID:
            return False
        return all(converts(result, result_type) for result in attempt.results)

    def natural(self) -> Expression | None:
        type = self._natural_type()
        if type is None:
            self.raise_if_never_bound()
        return self.bind(type) if type else None

    def bind(self, target: Type) -> Expression:
        signature = delegate_signature(target)
        if signature is None:
            if isinstance(target, StandInType):
                return convert(typed(self), target)
            if target in (core.OBJECT, core.DELEGATE) and (natural := self.natural()):
                return convert(natural, target)
            raise SpanError(
                self.span, f"a lambda cannot be a {display(target)}, which is not a delegate type", "CS1660"
            )
        parameter_types, return_type = signature
        if not self._takes_types(parameter_types):
            raise SpanError(self.span, f"this lambda's parameters are not those of {display(target)}", "CS1593")
        is_tree = isinstance(target, StandInType)
        if self.is_async and is_tree:
            raise SpanError(self.span, "an async lambda cannot become an expression tree", "CS1989")
        if self.is_async and not _can_be_async(return_type):
            reason = f"an async lambda returns void or a task, so it cannot be a {display(target)}"
            raise SpanError(self.span, reason, "CS4010")
        if self.is_async and isinstance(return_type, StandInType):
            return_type = self.return_type(parameter_types) or core.TASK_OF.of(core.UNKNOWN)
        attempt = self._attempt(parameter_types)
        # Finishing changes the attempt, so it cannot be used again.
        del self.attempts[parameter_types]
        if isinstance(attempt, SpanError):
            raise attempt
        return Lambda(self.span, target, attempt.method, self._finish(attempt, return_type), is_tree)

    @property
    def has_guessed_result(self) -> bool:
        attempts = (each for each in self.attempts.values() if isinstance(each, _Attempt))
        return any(is_guessed(result) for attempt in attempts for result in attempt.results)

    def raise_if_never_bound(self) -> None:
        """Raises the error in the body, if that is why no overload applied."""
        errors = [attempt for attempt in self.attempts.values() if isinstance(attempt, SpanError)]
        if errors and len(errors) == len(self.attempts):
            raise errors[0]
        if any(
            isinstance(each, _Attempt) and each.results and self._lacks_result(each) for each in self.attempts.values()
        ):
            raise SpanError(self.span, "this lambda returns a value on some paths, but not on all", "CS1643")

    def raise_if_result_is_missing(self, targets: list[Type]) -> None:
        """Raises CS1643 if the body can end without a result, and all of these delegate types need one."""
        wanted = None
        for parameter_types, return_type in filter(None, map(delegate_signature, targets)):
            attempt = self.attempts.get(parameter_types)
            wanted = async_result_type(return_type) if self.is_async else return_type
            is_known = wanted != core.VOID and not is_open(wanted) and not mentions_stand_in(wanted)
            if not (is_known and isinstance(attempt, _Attempt) and self._lacks_result(attempt)):
                return
        if wanted:
            raise self._missing_result(wanted)

    def _lacks_result(self, attempt: _Attempt) -> bool:
        body, unit = attempt.body, self.scope.compilation.unit
        if not (isinstance(body, Block) and body.statements and reaches_end(body)):
            return False
        return not may_omit_code(unit, body.span, is_complete=True)

    def _missing_result(self, type: Type) -> SpanError:
        return SpanError(self.span, f"this lambda can reach its end without returning its {display(type)}", "CS1643")

    def _takes_types(self, types: tuple[Type, ...]) -> bool:
        return self.takes(len(types)) and all(map(might_be_same, self.written_parameter_types() or (), types))

    def _natural_type(self) -> Type | None:
        parameter_types = self.written_parameter_types()
        if parameter_types is None:
            return None
        attempt = self._attempt(parameter_types)
        if isinstance(attempt, SpanError):
            return None
        return_type = self.return_type(parameter_types) or (core.VOID if _only_throws(attempt) else None)
        return natural_delegate(attempt.method.parameters, return_type, self.scope.compilation) if return_type else None

    def _attempt(self, parameter_types: tuple[Type, ...]) -> _Attempt | SpanError:
        if parameter_types not in self.attempts:
            try:
                self.attempts[parameter_types] = self._bind_body(self.written_parameter_types() or parameter_types)
            except SpanError as error:
                self.attempts[parameter_types] = error
        return self.attempts[parameter_types]

    def _bind_body(self, types: tuple[Type, ...]) -> _Attempt:
        node, outer = self.node, self.scope.function
        if node.parameters is None:
            parameters = tuple([Variable(f"<p{index}>", type, "parameter") for index, type in enumerate(types)])
        else:
            parameters = tuple(
                [declare_parameter(each, type) for each, type in zip(node.parameters, types, strict=True)]
            )
            bind_defaults(node.parameters, parameters, self.scope)
        method = Method(
            name="<lambda>",
            container=outer.method.container,
            modifiers=node.modifiers,
            span=node.span,
            kind="lambda",
            parameters=parameters,
            return_type=core.UNKNOWN,
            returns_ref=isinstance(node.body, syntax.RefExpression),
            parent=outer.method,
        )
        if method.is_async:
            check_async_parameters(method)
        function = Function(method, None, outer.has_this, outer.is_initializer, outer.backing)
        scope = self.scope.inside(function)
        if node.parameters is None or sum(parameter.name == "_" for parameter in parameters) > 1:
            scope.names.pop("_", None)
        if (carried := scope.query_lambdas.get(node)) is not None:
            scope.no_await = _AWAIT_IN_QUERY
            if carried:
                del scope.names[parameters[0].name]
            scope.names.update(dict.fromkeys(carried, RangeVariable(parameters[0])))
        body = (
            bind_statements_of(node.body, scope)
            if isinstance(node.body, syntax.Block)
            else bind_expression(node.body, scope)
        )
        return _Attempt(method, scope.locals, body, function.returns)

    def _finish(self, attempt: _Attempt, return_type: Type) -> Block:
        method, body = attempt.method, attempt.body
        method.return_type = return_type
        method.builder = (
            builder_of(return_type, chosen_builder(self.node.attributes, self.scope)) if method.is_async else None
        )
        result_type = async_result_type(return_type) if method.is_async else return_type
        if not isinstance(body, Block):
            return Block(
                body.span, tuple(attempt.locals), [expression_body(body, result_type, method)], has_braces=False
            )
        for each in attempt.returns:
            if each.value and result_type == core.VOID:
                code = "CS8030" if return_type == core.VOID else "CS8031"
                raise SpanError(
                    each.span, f"this lambda returns {display(return_type)}, so return takes no value", code
                )
            if each.value is None and result_type != core.VOID:
                raise SpanError(each.span, f"this lambda must return a value of type {display(result_type)}", "CS0126")
            each.value = each.value and convert_result(each.value, result_type, method)
        if result_type == core.VOID or not reaches_end(body):
            return body
        if self._lacks_result(attempt):
            raise self._missing_result(result_type)
        omitted = Return(body.span, omitted_value(body.span, "result", result_type, self.scope))
        return Block(body.span, body.locals, [*body.statements, omitted])


@binds(syntax.Lambda)
def _bind_lambda(node: syntax.Lambda, scope: Scope) -> Expression:
    return PendingLambda(node.span, core.UNTYPED, node, scope)


def _can_be_async(return_type: Type) -> bool:
    return not is_async_sequence(return_type) and builder_of(return_type) is not None


def _only_throws(attempt: _Attempt) -> bool:
    if isinstance(attempt.body, Block):
        return not attempt.returns and not reaches_end(attempt.body)
    return isinstance(attempt.body, Pending) and attempt.body.fits(core.VOID)


def _is_statement(node: syntax.Node) -> bool:
    if isinstance(node, syntax.Unary | syntax.Postfix):
        return node.operator in ("++", "--") or (isinstance(node, syntax.Postfix) and _is_statement(node.operand))
    return isinstance(node, _STATEMENT_EXPRESSIONS)

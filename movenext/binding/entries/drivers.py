"""The code that the host runs for each entry point. For `Load(int id)` in a class `Shop`:

static Task Driver()
{
    var instance = new Shop(«repository»);
    return instance.Load(«id»);
}
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from movenext.binding.entries.choice import Start, choose_starts, is_service, worker_event
from movenext.binding.entries.guards import with_guards_passed
from movenext.binding.entries.links import link_calls
from movenext.binding.entries.lookups import with_lookups_answered
from movenext.binding.entries.loops import can_cancel, with_loops_ended
from movenext.binding.entries.made_up import MadeUp, flags_left_to_others
from movenext.binding.entries.replies import with_replies_matched
from movenext.binding.entries.supplies import Supplies, closed, constructor_of, missing_bodies
from movenext.binding.entries.uses import Uses, derives_from
from movenext.binding.task_types import yielded_type
from movenext.frameworks.handlers import is_handler
from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    ArrayCreation,
    Call,
    DelegateCreation,
    FieldAccess,
    Literal,
    ObjectCreation,
    StandIn,
)
from movenext.semantics.program import Entry, Program
from movenext.semantics.standins import StandInSite
from movenext.semantics.statements import Block, Declaration, ExpressionStatement, Return
from movenext.semantics.symbols import STATIC, Field, Method, TypeDefinition, Variable
from movenext.semantics.tree import Expression, Statement, VariableAccess
from movenext.semantics.types import NamedType, StandInType, Type, substitute, substitution_of
from movenext.source.diagnostics import SpanError
from movenext.source.text import NOWHERE, Span


def with_entries(program: Program, requested: str | None = None) -> tuple[Program, list[Entry]]:
    """The program with a driver for each entry point, or for the one `requested`."""
    drivers = _Drivers(program, requested)
    if not drivers.starts:
        raise SpanError(NOWHERE, "there is nothing to run: no statement, and no method with a body", cause="input")
    entries = [Entry(s.name, s.span, s.reason, drivers.add(s), s.is_main) for s in drivers.starts]
    return replace(program, bodies=drivers.bodies), entries


class _Drivers:
    def __init__(self, program: Program, requested: str | None) -> None:
        self._is_fragment = program.is_fragment or requested is not None
        self._container = TypeDefinition("<Host>", "class", "wrapper")
        self.bodies = dict(program.bodies)
        # A whole program needs no survey of who calls whom.
        self._uses = Uses(program if self._is_fragment else replace(program, bodies=_mains(program)))
        self._links = link_calls(self._uses)
        self.starts = choose_starts(program, self._uses, requested)
        is_whole = any(start.is_main and start.method.is_static for start in self.starts)
        self._supplies = Supplies(program, self._uses, is_whole)
        if self._is_fragment:
            is_canceled_from_outside = not any(map(can_cancel, program.bodies.values()))
            called = [start.method for start in self.starts if not start.is_main]
            constructors = (constructor_of(method.container) for method in called if not method.is_static)
            supplied = [*called, *(each for each in constructors if each and each not in self._uses.called)]
            companions = (each for start in self.starts for each in start.companions)
            made_up = MadeUp(program, [*supplied, *companions], flags_left_to_others(called, self._uses))
            self.bodies |= missing_bodies(program)
            for method, body in program.bodies.items():
                if method.name == ".ctor":
                    body = self._supplies.with_unassigned_fields(method, body)
                body = with_replies_matched(with_guards_passed(method, body, made_up, self._uses), made_up)
                body = with_lookups_answered(body, made_up)
                self.bodies[method] = with_loops_ended(body, made_up, is_canceled_from_outside)

    def add(self, start: Start) -> Method:
        locals: list[Variable] = []
        statements: list[Statement] = []
        call = self._call(start, locals, statements)
        if start.endpoint is not None:
            startup = self._method(locals, statements, call)
            locals, statements = [], []
            call = _host("serve", core.TASK, start.endpoint.span, _delegate(startup, None))
        elif not isinstance(call.type, StandInType) and yielded_type(call.type):
            call = _host("enumerate", core.TASK, start.span, call)
        elif self._is_fragment and not start.is_main:
            if call.type == core.VOID:
                statements.append(ExpressionStatement(NOWHERE, call))
            call = _host("respond", call.type, start.span, *[call] * (call.type != core.VOID))
        if self._is_fragment:
            statements.insert(0, ExpressionStatement(NOWHERE, _host("request", core.VOID, NOWHERE)))
        return self._method(locals, statements, call)

    def _method(self, locals: list[Variable], statements: list[Statement], result: Expression) -> Method:
        method = Method(
            name="<Driver>", container=self._container, modifiers=STATIC, kind="entry", return_type=result.type
        )
        last = ExpressionStatement(NOWHERE, result) if result.type == core.VOID else Return(NOWHERE, result)
        self.bodies[method] = Block(NOWHERE, tuple(locals), [*statements, last])
        return method

    def _call(self, start: Start, locals: list[Variable], statements: list[Statement]) -> Expression:
        def local(name: str, value: Expression) -> Expression:
            locals.append(Variable(name, value.type, "temporary"))
            statements.append(Declaration(NOWHERE, locals[-1], value))
            return VariableAccess(NOWHERE, value.type, locals[-1])

        method, supplies, owner = start.method, self._supplies, closed(start.method.container)
        concrete = supplies.concrete(method.container)
        constructor = None if method.is_static else constructor_of(concrete.definition)
        roots = [method, *start.followers, *start.worker_handlers, *filter(None, [constructor])]
        roots += self._uses.by_name.get(".cctor", ())
        unset = supplies.fields_left_to_others(roots) if self._is_fragment else []
        statements += supplies.stores((field for field in unset if field.is_static), None)
        statements += self._linking(roots)
        if method.name == ".cctor":
            return self._first_use(concrete)
        receiver = None
        if not method.is_static and method.kind != "constructor":
            receiver = local("instance", supplies.instance(NOWHERE, concrete))
            own = (field for field in unset if not field.is_static and derives_from(concrete, field.container.type))
            statements += supplies.stores(own, receiver)

        for companion in start.companions if receiver or method.is_static else ():
            action = "signal" if is_handler(companion) else "signal from the pool"
            statements.append(_hand_over(action, companion.name, _delegate(companion, receiver)))
        for follower in start.followers if receiver else ():
            statements.append(_hand_over("follow", follower.name, _delegate(follower, receiver)))

        if method.name in ("Application_Start", "Application_End"):
            statements.append(_hand_over("outside", method.name))
        if is_service(method, self._uses):
            statements.append(_hand_over("service", method.name))
        if worker_event(method) == "DoWork":
            statements += _offers(dict.fromkeys([method, *start.worker_handlers]), receiver)
            return _naming(method.name, _host("start a worker", core.VOID, NOWHERE))
        statements += _offers(start.worker_handlers, receiver)

        type_arguments: tuple[Type, ...] = (core.UNKNOWN,) * len(method.type_parameters)
        types = substitution_of(owner) | dict(zip(method.type_parameters, type_arguments, strict=True))
        arguments = []
        for position, parameter in enumerate(method.parameters):
            type = substitute(parameter.type, types)
            value: Expression
            if not self._is_fragment:
                value = ArrayCreation(NOWHERE, type, [Literal(NOWHERE, core.INT, 0)], [])
            else:
                value = supplies.value(NOWHERE, type, parameter.name)
            value = local(parameter.name, value) if parameter.ref_kind else value
            arguments.append(Argument(NOWHERE, value, position, parameter.ref_kind))
        if method.kind == "constructor":
            created = ObjectCreation(NOWHERE, owner, method, arguments)
            if not start.worker_handlers:
                return created
            instance = local("instance", created)
            statements += _offers(start.worker_handlers, instance)
            return instance
        return Call(NOWHERE, substitute(method.return_type, types), receiver, method, owner, arguments, type_arguments)

    def _linking(self, roots: list[Method]) -> Iterator[Statement]:
        callees = {callee for body in self._uses.reached_from(roots) for callee in body.callees}
        for path, method in self._links.items():
            if method in callees:
                receiver = None if method.is_static else self._supplies.instance(NOWHERE, closed(method.container))
                yield _hand_over("link", path, _delegate(method, receiver))

    def _first_use(self, type: NamedType) -> Expression:
        """Field initializers run only once a static field is read."""
        for field in type.definition.declared:
            if isinstance(field, Field) and field.is_static and field.constant is None:
                return FieldAccess(NOWHERE, substitute(field.type, substitution_of(type)), None, field, type)
        return self._supplies.instance(NOWHERE, type)


def _delegate(method: Method, receiver: Expression | None) -> Expression:
    owner, returns = closed(method.container), method.return_type != core.VOID
    written = [each.type for each in method.parameters] + [method.return_type] * returns
    types = [substitute(each, substitution_of(owner)) for each in written]
    type = catalog.definition("Func" if returns else "Action", len(types)).of(*types)
    return DelegateCreation(NOWHERE, type, None if method.is_static else receiver, method, owner)


def _hand_over(action: str, path: str, *values: Expression) -> Statement:
    return ExpressionStatement(NOWHERE, _naming(path, _host(action, core.VOID, NOWHERE, *values)))


def _naming(path: str, call: StandIn) -> StandIn:
    call.site.path = path
    return call


def _offers(handlers: Iterable[Method], receiver: Expression | None) -> list[Statement]:
    usable = (handler for handler in handlers if receiver or handler.is_static)
    return [_hand_over("offer to a worker", handler.name, _delegate(handler, receiver)) for handler in usable]


def _mains(program: Program) -> dict[Method, Block]:
    return {method: body for method, body in program.bodies.items() if method.name in ("Main", "<Main>$")}


def _host(action: str, type: Type, span: Span, *values: Expression) -> StandIn:
    arguments = [Argument(NOWHERE, value, position) for position, value in enumerate(values)]
    return StandIn(NOWHERE, type, None, arguments, StandInSite("host", action, "", span=span))

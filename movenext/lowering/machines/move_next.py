"""Rewriting a function's body so that it can stop at each suspension, and carry on from there when called again.

                                    if (state == 0) {
                                        awaiter = this.pendingAwaiter; this.pendingAwaiter = default;
                                        state = this.state = -1;
                                        goto resume0;
                                    }
    Before();                       Before();
                                    awaiter = task.GetAwaiter();
                                    if (!awaiter.IsCompleted) {
    x = await task;         =>          state = this.state = 0; this.pendingAwaiter = awaiter;
                                        this.builder.AwaitUnsafeOnCompleted(ref awaiter, ref this);
                                        return;
                                    }
                                  resume0:
                                    x = awaiter.GetResult();

C# cannot jump into a block, so those that hold a suspension are flattened. A `try` cannot be: the dispatch jumps to
just before it, and it starts with a dispatch of its own.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.handlers import DISPOSE_MODE
from movenext.lowering.machines.defaults import declaring, with_defaults
from movenext.lowering.machines.dispatch import ENTER_TRY, Region, Resume
from movenext.lowering.machines.hoisting import Hoisting, may_hold_references
from movenext.lowering.machines.machine_type import MachineType
from movenext.lowering.machines.tidy import tidy
from movenext.lowering.relocation import Locals, Relocator
from movenext.semantics.expressions import Assignment, Await, Call, Conversion, Lambda, StandIn, This
from movenext.semantics.hierarchy import kind_of
from movenext.semantics.jumps import always_leaves
from movenext.semantics.program import State
from movenext.semantics.statements import (
    Block,
    Declaration,
    ExpressionStatement,
    If,
    Marker,
    Return,
    Try,
    Using,
    Yield,
)
from movenext.semantics.symbols import Field, Label, Variable
from movenext.semantics.tree import Expression, Statement, VariableAccess, map_children
from movenext.semantics.types import Type
from movenext.source.text import Span

RUNNING, FINISHED = -1, -2


class Yielding(Struct):
    """The fields and states that an iterator needs for `yield return`."""

    current: Field
    states: Iterator[int]
    pause: Statement
    """Leaves `MoveNext` once `current` is set."""
    dispose_mode: Field | None = None
    """Only an async iterator is resumed in order to be disposed."""


class MoveNextRewriter(Relocator):
    def __init__(
        self,
        machine: MachineType,
        hoisting: Hoisting,
        builder: Field | None = None,
        yielding: Yielding | None = None,
        result: Variable | None = None,
    ) -> None:
        super().__init__(machine.output)
        self.finished = Label("finished")
        """Where `return` and `yield break` go. The caller places it."""
        self.state = machine.factory.temporary("currentState", machine.state.type)
        """A copy, because once the machine has suspended, another thread may already be changing the field."""
        self._machine = machine
        self._hoisting = hoisting
        self._builder = builder
        self._yielding = yielding
        self._result = result
        self._may_lack_result = False
        self._self = Variable("self", hoisting.this.type, "temporary")
        self._uses_self = False
        self._awaiters: dict[Type, Variable] = {}
        self._awaits = 0
        self._outermost: list[Field] = []
        self._region = Region()
        self._suspensions = machine.output.suspensions
        self._copies: dict[Variable, Variable] = {}
        self._looped: set[Variable] = set()

    def rewrite(self, body: Block, *first: Statement) -> Block:
        """The dispatch, then `first`, which only the first call reaches, then `body`."""
        region = self._region
        region.statements += first
        self._hoisting.enter(body.locals)
        for statement in body.statements:
            self._emit(statement)
        self._may_lack_result = self._result is not None and not always_leaves(body)
        self._outermost = self._hoisting.leave(body.locals)
        region.locals += self.remaining(body.locals)
        return region.closed(body.span, self.state)

    def finish(self) -> list[Statement]:
        """Sets the finished state and clears the outermost locals, before the task completes or fails."""
        f, machine = self._machine.factory, self._machine
        return [f.record(machine.own(machine.state), f.literal(FINISHED)), *self._clear(f, self._outermost)]

    def set_state(self, f: Factory, number: int) -> Statement:
        return f.record(self.state, f.assignment(self._machine.own(self._machine.state, f), f.literal(number)))

    def method_body(self, *statements: Statement, locals: Locals = ()) -> Block:
        """`statements`, which hold the rewritten body, after the declarations that they need."""
        f, machine = self._machine.factory, self._machine
        values: dict[Variable, Expression | None] = {self.state: machine.own(machine.state), **self._self_if_used()}
        values |= dict.fromkeys([*self._awaiters.values(), *([self._result] if self._result else [])])
        body = tidy(f.block(*(f.declare(*pair) for pair in values.items()), *statements, locals=(*values, *locals)))

        if not self._has_doubts():
            return body
        # The dispatch opens paths that never run, but on which C# cannot see that a local is assigned.
        return with_defaults(self.output, body, lambda block, renamed: declaring(block, renamed.values(), position=1))

    def _has_doubts(self) -> bool:
        """Whether `MoveNext` may read a local that C# does not see as assigned."""
        remains = (local in self.bound_in_place or not self.is_moved(local) for local in self._hoisting.doubtful)
        return self._yielding is not None or self._may_lack_result or any(remains)

    def other_method_body(self, block: Block, *first: Statement) -> Block:
        """A part of the body that holds no suspension, for a method of the machine other than `MoveNext`."""
        outer = self._region, self._uses_self
        region = self._region = Region()
        self._uses_self = False
        self._flatten(block)
        f, values = Factory(block.span), self._self_if_used()
        self._region, self._uses_self = outer
        declarations = (f.declare(*pair) for pair in values.items())
        return f.block(*first, *declarations, *region.statements, locals=(*values, *region.locals))

    # Variables

    def _self_if_used(self) -> dict[Variable, Expression]:
        return {self._self: self._machine.own(self._hoisting.fields[self._hoisting.this])} if self._uses_self else {}

    def is_moved(self, variable: Variable) -> bool:
        return variable is DISPOSE_MODE or self._hoisting.is_hoisted(variable)

    def home(self, variable: Variable, span: Span) -> Expression:
        if variable is DISPOSE_MODE and self._yielding and self._yielding.dispose_mode:
            return self._machine.own(self._yielding.dispose_mode, Factory(span))
        return self._machine.own(self._hoisting.fields[variable], Factory(span))

    def enter(self, locals: Locals, span: Span) -> list[Statement]:
        self._hoisting.enter(locals)
        return []

    def leave(self, locals: Locals, span: Span) -> list[Statement]:
        return self._clear(Factory(Span(max(span.start, span.end - 1), span.end)), self._hoisting.leave(locals))

    def _clear(self, f: Factory, fields: list[Field]) -> list[Statement]:
        return [f.record(self._machine.own(field, f), f.default(field.type)) for field in fields]

    def _this(self, node: This) -> Expression:
        if node.type == self._machine.type:
            return node
        if kind_of(self._self.type) == "struct":
            return self.home(self._hoisting.this, node.span)
        self._uses_self = True
        return Factory(node.span).read(self._self)

    def _lambda(self, node: Lambda) -> Expression:
        """Has a lambda capture copies: it cannot capture a struct's fields, and a flattened loop reuses its locals."""

        def visit(inner: Any) -> Any:
            if type(inner) is This:
                return self._this(inner)
            if type(inner) is VariableAccess and self._needs_copy(inner.variable):
                copy = self._copies.setdefault(inner.variable, replace(inner.variable, kind="temporary"))
                return replace(inner, variable=copy)
            return map_children(inner, visit)

        return map_children(node, visit)

    def _needs_copy(self, variable: Variable) -> bool:
        return variable not in self.bound_in_place and (self.is_moved(variable) or variable in self._looped)

    def visit_statement(self, statement: Statement) -> list[Statement]:
        outer, self._copies = self._copies, {}
        statements = super().visit_statement(statement)
        copies, self._copies = self._copies, outer
        if not copies:
            return statements
        f = Factory(statement.span)
        first = [f.declare(copy, self.visit(f.read(variable))) for variable, copy in copies.items()]
        if self._looped.isdisjoint(copies):
            self._region.locals += copies.values()
            return first + statements
        match statements:
            case [Declaration(variable=variable, value=Expression() as value)]:
                return [f.declare(variable), f.block(*first, f.assign(variable, value), locals=copies.values())]
        return [f.block(*first, *statements, locals=copies.values())]

    # Ways out

    def _return(self, node: Return) -> Statement:
        f = Factory(node.span)
        if node.value is None:
            return f.goto(self.finished)
        value = self.visit(node.value)
        keep = f.assign(self._result, value) if self._result else f.do(value)
        return f.block(keep, f.goto(self.finished), has_braces=False)

    def _yield_break(self, node: Yield) -> Statement:
        assert node.value is None
        return Factory(node.span).goto(self.finished)

    # Suspensions

    def _emit(self, statement: Statement) -> None:
        if type(statement) is Block:
            self._emit_block(statement)
        elif type(statement) is Using and statement.is_declaration:
            # Flattening puts more after it, which must not keep the resource open.
            body = Factory(statement.span).block(statement.body)
            self._add(replace(statement, is_declaration=False, body=body))
        elif self._suspensions.within(statement):
            self._emit_suspending(statement)
        else:
            self._add(statement)

    def _emit_block(self, block: Block) -> None:
        if returned := _returned_await(block):
            self._flatten(replace(block, statements=[*block.statements[:-2], returned]))
        elif not (block.has_braces and block.locals) or self._suspensions.within(block):
            self._flatten(block)
        else:
            self._add(block)

    def _emit_suspending(self, statement: Statement) -> None:
        match statement:
            case ExpressionStatement(expression=Await() as awaited):
                self._add(replace(statement, expression=self._await(awaited)))
            case ExpressionStatement(expression=Assignment(value=Await() as awaited) as assignment):
                self._add(replace(statement, expression=replace(assignment, value=self._await(awaited))))
            case Return(value=Await() as awaited):
                self._add(replace(statement, value=self._await(awaited)))
            case If(then=Yield(value=None), otherwise=None) | Yield(value=None):
                self._add(statement)
            case If():
                self._flatten_if(statement)
            case Try():
                self._try(statement)
            case Yield(value=Expression() as value):
                self._yield_return(statement.span, value)
            case _:
                raise AssertionError(f"spilling left a suspension in {type(statement).__name__}")

    def _add(self, statement: Statement) -> None:
        self._region.statements += self.visit_statement(statement)

    def _falls_through(self) -> bool:
        return not (self._region.statements and always_leaves(self._region.statements[-1]))

    def _flatten(self, block: Block) -> None:
        if not block.locals:
            for statement in block.statements:
                self._emit(statement)
            return
        self.enter(block.locals, block.span)
        self._looped |= self.output.per_turn.intersection(block.locals)
        for statement in block.statements:
            self._emit(statement)
        closing = self.leave(block.locals, block.span)
        if self._falls_through():
            self._region.statements += closing
        self._region.locals += self.remaining(block.locals)

    def _flatten_if(self, node: If) -> None:
        f = Factory(node.condition.span)
        end = Label("endIf")
        if not self._suspensions.within(node.then):
            then = node.then if always_leaves(node.then) else f.block(_unbraced(node.then), f.goto(end))
            self._add(If(node.span, node.condition, then))
        else:
            skip = Label("otherwise") if node.otherwise else end
            self._add(f.if_(f.negate(node.condition), f.goto(skip)))
            self._emit(node.then)
            if node.otherwise:
                self._region.statements += [f.goto(end), f.place(skip)]
        if node.otherwise:
            self._emit(node.otherwise)
        self._region.statements.append(f.place(end))

    def _try(self, node: Try) -> None:
        f = Factory(node.span)
        outer, region = self._region, Region()
        self._region = region
        self._flatten(node.body)
        self._region = outer
        body = region.closed(node.body.span, self.state)
        catches = [self.visit(catch) for catch in node.catches]
        finally_body = self.visit(node.finally_body) if node.finally_body else None
        if region.resumes:
            label = Label(ENTER_TRY)
            outer.statements.append(f.place(label))
            outer.resumes.append(Resume(region.states(), [f.goto(label)]))
            if finally_body:
                # Suspending leaves the `try` too, but the user's code has not left it.
                g = Factory(finally_body.span)
                is_running = g.binary(self.state, "==", RUNNING) if self._yielding else g.binary(self.state, "<", 0)
                finally_body = g.block(g.if_(is_running, finally_body))
        outer.statements.append(Try(node.span, body, catches, finally_body))

    def _await(self, node: Await) -> Expression:
        """Emits all up to the point of resuming, and gives the call of `GetResult`."""
        assert self._builder
        f, machine, awaitable = Factory(node.span), self._machine, node.awaitable
        get_awaiter = f.apply(awaitable.get_awaiter, node.operand)
        awaiter = f.read(self._awaiters.setdefault(get_awaiter.type, f.temporary("awaiter", get_awaiter.type)))
        self._add(f.assign(awaiter, get_awaiter))
        if self._yielding and may_hold_references(self._yielding.current.type):
            self._region.statements += self._clear(f, [self._yielding.current])

        number, self._awaits = self._awaits, self._awaits + 1
        saved = machine.own(self._hoisting.awaiter_field(awaiter.type), f)
        this, locals, preparation = machine.by_reference(f)
        on_completed = "AwaitUnsafeOnCompleted" if awaitable.is_critical else "AwaitOnCompleted"
        builder = machine.own(self._builder, f)
        suspend = f.block(
            self.set_state(f, number),
            f.record(saved, awaiter),
            *preparation,
            Marker(f.span, "suspended", number, awaiter),
            f.bookkeep(f.call(builder, on_completed, awaiter, this, type_arguments=(awaiter.type, machine.type))),
            f.return_(),
            locals=locals,
        )
        unless_completed = f.if_(f.negate(f.apply(awaitable.is_completed, awaiter)), suspend)
        self._region.statements += [unless_completed, Marker(f.span, "fast-path", number, awaiter)]
        reload = [f.assign(awaiter, saved), f.record(saved, f.default(saved.type)), self.set_state(f, RUNNING)]
        machine.states.append(State(number, f.span, _called_name(node.operand)))
        self._resume_here(f, number, f"resume{number}", *reload, Marker(f.span, "resumed", number, awaiter))
        return f.apply(awaitable.get_result, awaiter)

    def _yield_return(self, span: Span, value: Expression) -> None:
        assert self._yielding
        f, number = Factory(span), next(self._yielding.states)
        self._add(f.assign(self._machine.own(self._yielding.current, f), value))
        self._region.statements += [self.set_state(f, number), replace(self._yielding.pause, span=span)]
        self._machine.states.append(State(number, span))
        self._resume_here(f, number, "afterYield", self.set_state(f, self._running_state()))

    def _running_state(self) -> int:
        return RUNNING

    def _resume_here(self, f: Factory, number: int, hint: str, *restore: Statement) -> None:
        label = Label(hint)
        self._region.statements.append(f.place(label))
        self._region.resumes.append(Resume([range(number, number + 1)], [*restore, f.goto(label)]))

    visitors = Relocator.visitors | {This: _this, Lambda: _lambda, Return: _return, Yield: _yield_break}


def _called_name(operand: Expression) -> str | None:
    if type(operand) is Conversion:
        return _called_name(operand.operand)
    return operand.method.name if type(operand) is Call else operand.site.name if type(operand) is StandIn else None


def _returned_await(block: Block) -> Return | None:
    """`return await e;` as one statement again, if `block` ends with the two that spilling made of it."""
    if not block.statements or type(block.statements[-1]) is not Return:
        return None
    match block.statements[-2:]:
        case [
            ExpressionStatement(expression=Assignment(target=VariableAccess(variable=stored), value=Await() as value)),
            Return(value=VariableAccess(variable=returned)) as last,
        ] if stored is returned and stored.kind == "temporary":
            return Return(last.span, value)
    return None


def _unbraced(statement: Statement) -> Statement:
    return replace(statement, has_braces=False) if isinstance(statement, Block) else statement

"""Expressions that hold an await: what runs up to the last await becomes statements, and the rest stays in place."""

from collections.abc import Callable
from itertools import count
from typing import Any

from msgspec.structs import replace

from movenext.lowering.spill.initializers import Bodies, has_required_members, is_plain_data, sets_undeclared_init
from movenext.lowering.sugar import expand
from movenext.lowering.sugar.steps import Steps, is_stable, parameters_of
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    ArrayAccess,
    ArrayCreation,
    Assignment,
    Await,
    Binary,
    Call,
    Coalesce,
    CoalesceAssignment,
    CollectionExpression,
    CompoundAssignment,
    Conditional,
    ConditionalAccess,
    Conversion,
    Deconstruction,
    Discard,
    FromEnd,
    ImplicitIndexer,
    Increment,
    Initialized,
    InterpolatedString,
    Interpolation,
    ObjectCreation,
    PropertyAccess,
    RangeExpression,
    Sequence,
    Spread,
    StandIn,
    Subscription,
    Sugar,
    SwitchExpression,
    Throw,
    TupleCreation,
    TupleElement,
)
from movenext.semantics.hierarchy import kind_of, without_nullable
from movenext.semantics.statements import ExpressionStatement, If
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import AnyNode, Expression, Node, Statement, VariableAccess, children, map_children, walk
from movenext.semantics.types import ArrayType, NamedType, StandInType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


class ExpressionSpiller(Steps):
    """Spills the expressions of one statement, which is the scope of its temporaries."""

    __slots__ = ("_bodies", "_holds", "_spill_statement")

    def __init__(
        self,
        span: Span,
        holds: Callable[[Node | None], bool],
        spill_statement: Callable[[Statement], Statement],
        bodies: Bodies,
    ) -> None:
        super().__init__(span)
        self._bodies = bodies
        self._holds = holds
        self._spill_statement = spill_statement

    def finish(self) -> Statement:
        return self.statements[0] if len(self.statements) == 1 and not self.locals else self.scope()

    def value_of(self, node: Expression) -> Expression:
        """What is left of `node` to evaluate, after the statements that this adds."""
        if not self._holds(node):
            return node
        match node:
            case Await():
                return self._stored(node, "awaited")
            case Conditional() if self._branches(node):
                return self._stored(node, "chosen")
            case Binary(operator="&&" | "||") if self._holds(node.right):
                return self._short_circuit(node)
            case Binary(operator="+", type=core.STRING, method=None) if self._holds(node.right):
                return self.operands(replace(node, left=self._as_text(node.left)))
            case Assignment() if self._holds(node.value):
                target = self.location(self.value_of(node.target))
                return replace(node, target=target, value=self.value_of(node.value))
            case Sequence():
                return self.value_of(self._enter(node))
            case InterpolatedString():
                return self._interpolate(node)
            case Initialized() if any(map(self._holds, node.steps)):
                return self._initialize(node)
            case Deconstruction() if type(node.value) is not TupleCreation and all(map(_is_name, walk(node.targets))):
                return replace(node, value=self.value_of(node.value))
            case Sugar() if not self._keeps_its_form(node):
                return self.value_of(expand(node))
        return self.operands(node)

    def operands(self, node: AnyNode) -> AnyNode:
        """Spills a node that evaluates its children in order, saving those before the last one that awaits."""
        last = max((index for index, child in enumerate(children(node)) if self._holds(child)), default=-1)
        has_receiver = isinstance(node, Call | PropertyAccess | Subscription | ImplicitIndexer) and node.receiver
        positions = count()

        def rewrite(child: Node) -> Node:
            position = next(positions)
            rest = self._part(child)
            if position >= last:
                return rest
            if position == 0 and has_receiver and isinstance(rest, Expression):
                return self.receiver(rest)
            if type(node) is Binary and parameters_of(node) and isinstance(rest, Expression):
                return self.passed(rest, parameters_of(node)[0])
            return self.argument(rest, parameters_of(node)) if type(rest) is Argument else self._keep(rest)

        return map_children(node, rewrite)

    def store(self, target: Expression, value: Expression) -> None:
        """Evaluates `value`, and then assigns it to the variable `target`."""
        if type(value) is Await:
            self.statements.append(self.assign(target, self.operands(value) if self._holds(value.operand) else value))
        elif type(value) is Throw:
            self.discard(value, value.span)
        elif type(value) is Conditional and self._branches(value):
            self._choose(value, lambda branch: self.store(target, branch))
        else:
            self.statements.append(self.assign(target, self.value_of(value)))

    def discard(self, node: Expression, span: Span) -> None:
        """Evaluates `node` for its effects."""
        match node:
            case Await():
                self.statements.append(ExpressionStatement(span, self.operands(node)))
            case Assignment(target=Discard(), value=Await()):
                self.discard(node.value, span)
            case Assignment(target=VariableAccess(variable=Variable(ref_kind=None))) if self._holds(node.value):
                self.store(node.target, node.value)
            case Conditional():
                self._choose(node, lambda branch: self.discard(branch, span))
            case Sequence():
                self.discard(self._enter(node), span)
            case Conversion(kind="nullable") if isinstance(node.operand, Assignment | VariableAccess):
                self.discard(node.operand, span)
            case CoalesceAssignment() | ConditionalAccess() if self._holds(node) and not self._keeps_its_form(node):
                self.discard(expand(node), span)
            case _:
                rest = self.value_of(node)
                if not _has_no_effect(rest):
                    self.statements.append(ExpressionStatement(span, rest))

    def _part(self, child: Node) -> Node:
        if isinstance(child, Expression):
            return self.value_of(child)
        if not self._holds(child):
            return child
        if isinstance(child, Statement):
            raise SpanError(child.span, "an await inside this statement is not modeled", cause="not-modeled")
        return self.operands(child)

    def _keep(self, part: Node) -> Node:
        match part:
            case Argument():
                return self.argument(part)
            case Expression():
                return self.value(part)
        return part

    def _enter(self, node: Sequence) -> Expression:
        self.locals += node.locals
        for statement in node.statements:
            if type(statement) is ExpressionStatement:
                self.discard(statement.expression, statement.span)
            else:
                self.statements.append(self._spill_statement(statement))
        return node.value

    def _stored(self, node: Expression, hint: str) -> Expression:
        result = self.temporary(hint, node.type)
        access = VariableAccess(node.span, node.type, result)
        self.store(access, node)
        self.locals.append(result)
        return access

    def _branches(self, node: Conditional) -> bool:
        return self._holds(node.when_true) or self._holds(node.when_false)

    def _choose(self, node: Conditional, evaluate: Callable[[Expression], None]) -> None:
        condition = self.value_of(node.condition)
        then = self._branch(lambda: evaluate(node.when_true))
        otherwise = self._branch(lambda: evaluate(node.when_false))
        self.statements.append(If(self.span, condition, then or self.block(), otherwise))

    def _branch(self, evaluate: Callable[[], None]) -> Statement | None:
        """The statements that `evaluate` adds, in a scope of their own."""
        outer = self.locals, self.statements
        self.locals, self.statements = [], []
        evaluate()
        # The user's variables may be read after the branch.
        outer[0].extend(local for local in self.locals if local.kind != "temporary")
        self.locals = [local for local in self.locals if local.kind == "temporary"]
        branch = self.finish() if self.statements else None
        self.locals, self.statements = outer
        return branch

    def _short_circuit(self, node: Binary) -> Expression:
        """`a && await b` is `result = a; if (result) result = await b;`."""
        result = self.copy(self.value_of(node.left), "condition")
        right, goes_on = node.right, result if node.operator == "&&" else self.negate(result)
        self.statements.append(self.if_(goes_on, self._branch(lambda: self.store(result, right)) or self.block()))
        return result

    def _as_text(self, operand: Expression) -> Expression:
        """Concatenation calls an operand's `ToString` before it evaluates the next."""
        type = operand.operand.type if isinstance(operand, Conversion) else operand.type
        return operand if _is_plain_text(type) else self.binary(self.literal(""), "+", operand)

    def _interpolate(self, node: InterpolatedString) -> Expression:
        """Roslyn calls `Concat` or `Format`: every hole is evaluated before any is formatted, and is kept as those
        take it. Past the arguments that they have overloads for, that is in one array.
        """
        holes = [part for part in node.parts if isinstance(part, Interpolation)]
        is_concatenation = all(h.value.type == core.STRING and h.alignment is None and not h.format for h in holes)
        type = core.STRING if is_concatenation else core.OBJECT
        saved = len(holes)
        if all(_is_plain_text(hole.value.type) for hole in holes):
            saved = max(index for index, hole in enumerate(holes) if self._holds(hole))
        array = None
        if saved and (len(node.parts) > 4 if is_concatenation else len(holes) > 3):
            array = self.copy(ArrayCreation(node.span, ArrayType(type), [self.literal(saved)]), "holes")
        positions = count()

        def rewrite(part: Node) -> Node:
            if not isinstance(part, Interpolation):
                return part
            position, value = next(positions), self.value_of(part.value)
            if position >= saved:
                return replace(part, value=value)
            if array is None:
                return replace(part, value=self.value(self.convert(value, type)))
            slot = ArrayAccess(part.span, type, array, [self.literal(position)])
            self.statements.append(self.assign(slot, value))
            return replace(part, value=slot)

        return map_children(node, rewrite)

    def _keeps_its_form(self, node: Sugar) -> bool:
        """Whether spilling its children in order is enough, so that it need not be expanded."""
        match node:
            case CompoundAssignment() | CoalesceAssignment():
                return not self._holds(node.value)
            case Coalesce() | ConditionalAccess() | SwitchExpression() | Initialized():
                return not any(map(self._holds, children(node)[1:]))
            case CollectionExpression():
                is_library = not isinstance(node.type, NamedType) or node.type.definition.origin == "library"
                return is_library and not any(type(element) is Spread for element in node.elements)
        return isinstance(node, Increment | FromEnd | RangeExpression | ImplicitIndexer | Subscription)

    def _initialize(self, node: Initialized) -> Expression:
        if sets_undeclared_init(node):
            return self._values_first(node)
        if is_plain_data(node, self._bodies):
            if node.form == "with":
                # The clone is still made first, since the original may be null, or change during the await.
                node = replace(node, subject=self.copy(self.value_of(replace(node, steps=[])), "made"))
            return self._values_first(node)
        if type(node.subject) is ObjectCreation and node.form == "new" and has_required_members(node.type):
            node = replace(node, subject=replace(node.subject, defers_required=True))
        return self.value_of(expand(node))

    def _values_first(self, node: Initialized) -> Expression:
        """Saves the values, and leaves the initializer whole."""
        last = max(index for index, step in enumerate(node.steps) if self._holds(step))
        placeholders, final = {node.placeholder}, node.steps[last]

        def rewrite(part: Any) -> Any:
            if type(part) is Initialized and part.form == "nested":
                placeholders.add(part.placeholder)
            is_subject = part is node.subject and node.form == "new" and isinstance(part, ObjectCreation | StandIn)
            if is_subject or any(type(n) is VariableAccess and n.variable in placeholders for n in walk(part)):
                return map_children(part, rewrite)
            is_final = type(final) is Assignment and part is final.value
            return self._part(part) if is_final else self._keep(self._part(part))

        subject = rewrite(node.subject)
        return replace(node, subject=subject, steps=[*map(rewrite, node.steps[: last + 1]), *node.steps[last + 1 :]])


def _is_plain_text(type: Type) -> bool:
    """Formatting it runs none of the user's code, and gives the same whenever it is done."""
    type = without_nullable(type)
    is_scalar = type in core.NUMERIC_TYPES or type in (core.STRING, core.BOOL) or kind_of(type) == "enum"
    return is_scalar or isinstance(type, StandInType)


def _is_name(target: Node) -> bool:
    return isinstance(target, TupleCreation | VariableAccess | Discard)


def _has_no_effect(node: Expression) -> bool:
    if type(node) is TupleCreation:
        return all(map(_has_no_effect, node.elements))
    if type(node) is TupleElement:
        return _has_no_effect(node.receiver)
    return type(node) is VariableAccess or is_stable(node)

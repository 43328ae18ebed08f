"""Giving variables a new home, such as a field. Closures and machines both do it.

Some constructs can only bind a local. They keep it, and its value is copied at once:

    if (o is string s) Use(s);          =>    if (o is string s) { this.s = s; Use(this.s); }
    M(o is string s && s != "");        =>    M(o is string s && (this.s = s) is var _ && this.s != "");
    catch (Exception e) { ... }         =>    catch (Exception e) { this.e = e; ... }
"""

from collections.abc import Callable, Collection, Iterable
from functools import reduce
from typing import Any, ClassVar

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.output import Output
from movenext.lowering.sugar import expand
from movenext.semantics.expressions import Conversion, Is, Literal, Sequence, SwitchArm, SwitchExpression, Unary
from movenext.semantics.hierarchy import is_reference_type
from movenext.semantics.jumps import always_leaves, switch_locals
from movenext.semantics.patterns import NotPattern, Pattern, VarPattern
from movenext.semantics.statements import (
    Block,
    Case,
    Catch,
    Declaration,
    ExpressionStatement,
    ForEach,
    If,
    Loop,
    Section,
    Switch,
    Using,
)
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import AnyNode, Expression, Node, Statement, VariableAccess, map_children, walk
from movenext.source.text import Span

Locals = tuple[Variable, ...]
Visitors = dict[type[Node], Callable[[Any, Any], Node]]


class Relocator:
    """Rewrites a body. A subclass says where variables live now, and what entering and leaving a scope takes."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.bound_in_place: set[Variable] = set()
        """Moved variables that also remain as locals, because a pattern or the like binds them."""

    def is_moved(self, variable: Variable) -> bool:
        raise NotImplementedError

    def home(self, variable: Variable, span: Span) -> Expression:
        raise NotImplementedError

    def enter(self, locals: Locals, span: Span) -> list[Statement]:
        """What must run first in the scope of `locals`: declarations of new locals, and assignments."""
        return []

    def leave(self, locals: Locals, span: Span) -> list[Statement]:
        """What must run where control falls off the end of that scope."""
        return []

    def visit(self, node: Any) -> Any:
        visitor = self.visitors.get(type(node))
        return visitor(self, node) if visitor else map_children(node, self.visit)

    def visit_statement(self, statement: Statement) -> list[Statement]:
        """One of the statements of a block or a section."""
        visited = self.visit(statement)
        if type(visited) is Block and not visited.has_braces and not visited.locals:
            return visited.statements
        return [visited]

    def remaining(self, locals: Locals, opening: Collection[Statement] = ()) -> Locals:
        """The locals that a scope has afterwards."""
        if not (locals or opening):
            return ()
        added = (statement.variable for statement in opening if type(statement) is Declaration)
        return (*added, *(local for local in locals if local in self.bound_in_place or not self.is_moved(local)))

    def visit_statements(self, statements: list[Statement]) -> list[Statement]:
        return [visited for statement in statements for visited in self.visit_statement(statement)]

    def visit_variable(self, node: VariableAccess) -> Expression:
        return self.home(node.variable, node.span) if self.is_moved(node.variable) else node

    def _declaration(self, node: Declaration) -> Statement:
        if not self.is_moved(node.variable):
            return map_children(node, self.visit)
        f = Factory(node.span)
        if node.value is None:
            return f.block(has_braces=False)
        return f.assign(self.home(node.variable, node.span), self.visit(node.value))

    def _block(self, node: Block) -> Block:
        opening = self.enter(node.locals, node.span)
        statements = opening + self.visit_statements(node.statements)
        closing = self.leave(node.locals, node.span)
        if not (statements and always_leaves(statements[-1])):
            statements += closing
        return replace(node, locals=self.remaining(node.locals, opening), statements=statements)

    def _sequence(self, node: Sequence) -> Expression:
        opening = self.enter(node.locals, node.span)
        statements, value = opening + self.visit_statements(node.statements), self.visit(node.value)
        self.leave(node.locals, node.span)
        return replace(node, locals=self.remaining(node.locals, opening), statements=statements, value=value)

    def _copy_to_home(self, variables: Iterable[Variable], span: Span) -> list[Statement]:
        f = Factory(span)
        moved = [variable for variable in variables if self.is_moved(variable)]
        self.bound_in_place.update(moved)
        self.output.short_lived.update(moved)
        return [f.assign(self.home(variable, span), variable) for variable in moved]

    def _pattern(self, pattern: Pattern) -> tuple[Pattern, list[Statement]]:
        """The pattern, and the statements that copy its moved variables after a match."""
        designated = []

        def visit(node: Any) -> Any:
            if type(node) is VariableAccess and node.variable.constant is None:
                designated.append(node.variable)
                return node
            return self.visit(node) if isinstance(node, Expression) else map_children(node, visit)

        return visit(pattern), self._copy_to_home(designated, pattern.span)

    def _test(self, node: Is) -> tuple[Is, list[Statement]]:
        operand = self.visit(node.operand)
        pattern, stores = self._pattern(node.pattern)
        return replace(node, operand=operand, pattern=pattern), stores

    def _is(self, node: Is) -> Expression:
        test, stores = self._test(node)
        if not stores:
            return test
        f = Factory(node.span)
        pattern, when = _without_not(test.pattern)
        matched = all_of(node.span, replace(test, pattern=pattern), *stores)
        return matched if when else f.negate(matched)

    def _if(self, node: If) -> Statement:
        condition = node.condition
        negation = condition if isinstance(condition, Unary) and condition.operator == "!" else None
        tested = negation.operand if negation else condition
        if not isinstance(tested, Is):
            return map_children(node, self.visit)
        test, stores = self._test(tested)
        then, otherwise = self.visit(node.then), node.otherwise and self.visit(node.otherwise)
        node = If(node.span, replace(negation, operand=test) if negation else test, then, otherwise)
        if not stores:
            return node
        f = Factory(condition.span)
        if _without_not(test.pattern)[1] == (negation is None):
            return replace(node, then=_after(stores, then))
        if otherwise is None and always_leaves(then):
            return f.block(node, *stores, has_braces=False)
        return replace(node, otherwise=_after(stores, otherwise or f.block()))

    def _loop(self, node: Loop) -> Statement:
        opening = self.enter(node.locals, node.span)
        initializers = self.visit_statements(node.initializers)
        turn_opening = self.enter(node.turn_locals, node.span)
        condition = self._guard(node.span, turn_opening, node.condition)
        body, steps = self.visit(node.body), [self.visit(step) for step in node.steps]
        self.leave(node.turn_locals, node.span)
        closing = self.leave(node.locals, node.span)
        turn_locals = self.remaining(node.turn_locals, turn_opening)
        loop = replace(node, turn_locals=turn_locals, condition=condition, body=body, steps=steps)
        if not opening and not any(map(self.is_moved, node.locals)):
            return replace(loop, initializers=initializers)
        # A `for` cannot start with a mix of declarations and assignments.
        statements = [*opening, *initializers, replace(loop, locals=(), initializers=[]), *closing]
        return Block(node.span, self.remaining(node.locals, opening), statements, has_braces=False)

    def _switch(self, node: Switch) -> Statement:
        subject = self.visit(node.subject)
        locals = switch_locals(node)
        opening = self.enter(locals, node.span)
        sections = [self._section(section) for section in node.sections]
        closing = self.leave(locals, node.span)
        switch = replace(node, subject=subject, locals=self.remaining(node.locals), sections=sections)
        if not opening and not closing:
            return switch
        return Block(node.span, self.remaining((), opening), [*opening, switch, *closing], has_braces=False)

    def _section(self, node: Section) -> Section:
        cases: list[Case] = []
        statements: list[Statement] = []
        for case in node.cases:
            pattern, stores = self._pattern(case.pattern) if case.pattern else (None, [])
            if case.guard is None and len(node.cases) == 1:
                statements, stores = stores, []
            cases.append(Case(case.span, pattern, self._guard(case.span, stores, case.guard)))
        statements += self.visit_statements(node.statements)
        return replace(node, cases=cases, statements=statements, locals=self.remaining(node.locals))

    def _switch_expression(self, node: SwitchExpression) -> Expression:
        f, locals = Factory(node.span), switch_locals(node)
        opening = self.enter(locals, node.span)
        subject = self.visit(node.subject)
        if opening:
            subject = f.conditional(all_of(node.span, *opening), subject, f.default(subject.type))
        arms = [self._arm(arm) for arm in node.arms]
        self.leave(locals, node.span)
        arms[:1] = [replace(arm, locals=self.remaining((), opening) + arm.locals) for arm in arms[:1]]
        return replace(node, subject=subject, arms=arms)

    def _arm(self, node: SwitchArm) -> SwitchArm:
        pattern, stores = self._pattern(node.pattern)
        guard, value = self._guard(node.span, stores, node.guard), self.visit(node.value)
        return SwitchArm(node.span, self.remaining(node.locals), pattern, guard, value)

    def _catch(self, node: Catch) -> Catch:
        opening = self.enter(node.locals, node.span)
        first = opening + self._copy_to_home([node.variable] if node.variable else [], node.span)
        filter = node.filter and self._guard(node.span, first, node.filter)
        body = self.visit(node.body)
        self.leave(node.locals, node.span)
        if filter:
            return replace(node, locals=self.remaining(node.locals, opening), filter=filter, body=body)
        return replace(node, locals=self.remaining(node.locals), body=_after(first, body))

    def _foreach(self, node: ForEach) -> Statement:
        collection = self.visit(node.collection)
        first = self.enter(node.locals, node.span)
        declared = (part.variable for part in walk(node.take) if isinstance(part, Declaration | VariableAccess))
        first += self._copy_to_home(declared, node.take.span)
        body = _after(first, self.visit(node.body))
        self.leave(node.locals, node.span)
        return replace(node, collection=collection, locals=self.remaining(node.locals), body=body)

    def _using(self, node: Using) -> Statement:
        resource = node.resource
        if isinstance(resource, Declaration) and self.is_moved(resource.variable):
            if not is_reference_type(resource.variable.type):
                expanded: Statement = self.visit(expand(node))  # Otherwise a stale copy would be disposed.
                return expanded
        opening = self.enter(node.locals, node.span)
        stores = self._copy_to_home([resource.variable] if isinstance(resource, Declaration) else [], resource.span)
        resource = map_children(resource, self.visit) if stores else self.visit(resource)
        body = _after(stores, self.visit(node.body))
        self.leave(node.locals, node.span)
        using = replace(node, locals=self.remaining(node.locals), resource=resource, body=body)
        return Block(node.span, self.remaining((), opening), [*opening, using], has_braces=False) if opening else using

    def _guard(self, span: Span, first: list[Statement], condition: Expression | None) -> Expression | None:
        """`condition` after `first`, in a place that has no room for statements."""
        parts = [*first, self.visit(condition)] if condition else first
        return all_of(span, *parts) if parts else None

    visitors: ClassVar[Visitors] = {
        VariableAccess: visit_variable,
        Literal: lambda _, node: node,
        Declaration: _declaration,
        Block: _block,
        Sequence: _sequence,
        Is: _is,
        If: _if,
        Loop: _loop,
        Switch: _switch,
        SwitchExpression: _switch_expression,
        Catch: _catch,
        ForEach: _foreach,
        Using: _using,
    }
    """A subclass that adds or replaces a visitor extends this table."""


class Renamer(Relocator):
    """Moves variables to other locals, which the caller declares."""

    def __init__(self, output: Output, renamed: dict[Variable, Variable]) -> None:
        super().__init__(output)
        self._renamed = renamed

    def is_moved(self, variable: Variable) -> bool:
        return variable in self._renamed

    def home(self, variable: Variable, span: Span) -> Expression:
        return Factory(span).read(self._renamed[variable])


def with_constants_inlined(node: AnyNode) -> AnyNode:
    """For code that moves to another method, where the `const` locals around it cannot be named."""

    def visit(node: Any) -> Any:
        if type(node) is not VariableAccess or node.variable.kind != "local" or not node.variable.constant:
            return map_children(node, visit)
        value = replace(node.variable.constant, span=node.span)
        is_null = type(value) is Literal and value.value is None  # Alone, it would fit other overloads too.
        return Conversion(node.span, node.type, value, "identity", is_explicit=True) if is_null else value

    inlined: AnyNode = visit(node)
    return inlined


def _without_not(pattern: Pattern) -> tuple[Pattern, bool]:
    """The pattern inside any `not`, and the answer for which its variables are assigned."""
    when = True
    while isinstance(pattern, NotPattern):
        pattern, when = pattern.pattern, not when
    return pattern, when


def _after(first: list[Statement], body: Statement) -> Any:
    if not first:
        return body
    declared = tuple(statement.variable for statement in first if type(statement) is Declaration)
    if isinstance(body, Block):
        return replace(body, locals=declared + body.locals, statements=first + body.statements)
    return Block(body.span, declared, [*first, body])


def all_of(span: Span, *parts: Expression | Statement) -> Expression:
    """`a && b && ...`, in which a declaration or an assignment becomes a test that always holds."""
    f = Factory(span)

    def as_test(part: Expression | Statement) -> Expression:
        match part:
            case Declaration(variable=variable, value=Expression() as value):
                return f.matches(value, VarPattern(span, VariableAccess(span, variable.type, variable, declares=True)))
            case ExpressionStatement(expression=expression):
                return f.matches(expression, VarPattern(span, None))
        assert isinstance(part, Expression)
        return part

    return reduce(lambda left, right: f.binary(left, "&&", right), map(as_test, parts))

"""The control flow of a lowered `MoveNext`, statement by statement."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from movenext.semantics import core
from movenext.semantics import expressions as e
from movenext.semantics import statements as s
from movenext.semantics.program import Machine
from movenext.semantics.symbols import Field, Label, Variable
from movenext.semantics.tree import Expression, Node, Statement, VariableAccess, walk

Place: TypeAlias = Variable | Field
RUNNING = -1
_GENERATED_FIELDS = ("<>7__wrap", "<>s__")
_CAUGHT = "an exception"
_MAY_THROW = (e.Call, e.StandIn, e.ObjectCreation, e.PropertyAccess, e.ArrayAccess, e.Throw, e.Opaque)


class Stop(Struct, frozen=True):
    kind: Literal["start", "await", "yield", "join", "result", "exception"]
    state: int = RUNNING
    """For a join, its number."""


class Test(Struct, frozen=True):
    """A test that a generated variable has one of these values or, with `is_equal` false, none of them."""

    place: Place
    values: tuple[object, ...]
    is_equal: bool


class Way(Struct, frozen=True):
    target: "Point"
    test: Test | None = None
    choice: tuple[Expression, bool] | s.Catch | None = None
    """A condition and its value, or the clause that catches."""
    throws: bool = False


class Point(Struct, eq=False):
    ways: list[Way] = []
    stop: Stop | None = None
    join: Stop | None = None
    """Set at a label, where paths may meet."""
    forgets: list[Place] = []
    store: tuple[Place, object] | None = None


class Flow:
    """The control flow graph. It is built backwards, so that each statement is given the point that follows it.

    A `finally` is left out: lowering has moved every await out of it, and nothing jumps out of one.
    """

    def __init__(self, machine: Machine, move_next: s.Block) -> None:
        self.yields_in = machine.yields_in
        declaration = move_next.statements[0]
        assert isinstance(declaration, s.Declaration)
        self.state: Place = declaration.variable
        self.after_awaits: dict[int, Point] = {}
        self.after_joins: list[Point] = []
        self._labels: dict[Label, Point] = {}
        self._thrown_to: set[Point] = set()
        self._caught: set[Variable | None] = set()
        self._awaiters = {_place_of(node.awaiter) for node in walk(move_next) if type(node) is s.Marker}
        self._handler = Point(stop=Stop("exception"))
        self._result = Point(stop=Stop("result"))
        body = move_next
        if machine.function.is_async:
            position, guarded = next((i, each) for i, each in enumerate(body.statements) if type(each) is s.Try)
            self._labels = {each.label: self._result for each in body.statements[position:] if type(each) is s.Labeled}
            body = guarded.body
        self.entry = self._build(body, self._result)

    def _at(self, label: Label, then: Point | None = None) -> Point:
        point = self._labels.setdefault(label, Point())
        if then:
            point.ways.append(Way(then))
        return point

    def _throw(self) -> Way:
        self._thrown_to.add(self._handler)
        return Way(self._handler, throws=True)

    def _build(self, node: Statement, after: Point) -> Point:
        match node:
            case s.Block():
                for statement in reversed(node.statements):
                    after = self._build(statement, after)
                return after
            case s.Labeled():
                point = self._at(node.label, after)
                point.join = Stop("join", len(self.after_joins))
                self.after_joins.append(after)
                return point
            case s.Return():
                return self._result
            case s.Jump():
                return self._at(node.label)
            case s.If(then=s.Block(statements=[*_, s.Marker(event="suspended", state=state), _, s.Return()])):
                self.after_awaits[state] = after
                return Point(stop=Stop("await", state))
            case s.If():
                otherwise = self._build(node.otherwise, after) if node.otherwise else after
                return self._branch(node.condition, self._build(node.then, after), otherwise)
            case s.Loop():
                return self._loop(node, after)
            case s.ForEach():
                turn = self._at(node.continue_label, self._at(node.break_label, after))
                turn.ways += Way(self._build(node.body, turn)), self._throw()
                return turn
            case s.Switch():
                return self._switch(node, after)
            case s.Try():
                return self._try(node, after)
            case s.Using() | s.Lock():
                return Point([Way(self._build(node.body, after)), self._throw()])
            case s.ExpressionStatement(expression=e.Assignment() as store) if (
                number := _state_set_by(store)
            ) is not None:
                if self.yields_in(number):
                    return Point(stop=Stop("yield", number))
                return Point([Way(after)], store=(self.state, number))
            case s.ExpressionStatement(expression=e.Assignment(target=target, value=value)):
                return self._assignment(node, _place_of(target), value, after)
            case s.Declaration(variable=variable, value=Expression() as value) if variable.kind == "temporary":
                return self._assignment(node, variable, value, after)
            case s.ExpressionStatement(expression=expression) if _always_throws(expression):
                return self._evaluating(node)
        return self._evaluating(node, Way(after))

    def _evaluating(self, node: Node, *ways: Way) -> Point:
        inside = list(walk(node, stop=(e.Lambda, s.LocalFunction)))
        point = Point([*ways], forgets=[place for place in map(_place_of, inside) if place and place is not self.state])
        if any(map(_may_throw, inside)):
            point.ways.append(self._throw())
        return point

    def _assignment(self, node: Statement, place: Place | None, value: Expression, after: Point) -> Point:
        if place in self._awaiters:
            # An exception from the operand takes the same edge as a failure of its task, which is drawn once.
            return after
        match value:
            case e.Literal(value=constant) | e.Conversion(operand=e.Literal(value=constant)) if place:
                return Point([Way(after)], store=(place, constant))
            case VariableAccess(variable=variable) | e.Conversion(operand=VariableAccess(variable=variable)) if (
                place and variable in self._caught
            ):
                return Point([Way(after)], store=(place, _CAUGHT))
        return self._evaluating(node, Way(after))

    def _branch(self, condition: Expression | None, then: Point, otherwise: Point) -> Point:
        match condition:
            case None | e.Literal(value=True):
                return then
            case e.Literal():
                return otherwise
            case e.Unary(operator="!", operand=e.Literal(value=value)):
                return otherwise if value else then
            case e.Binary(operator="<") if _place_of(condition.left) is self.state:
                return otherwise  # An iterator that has ended is not called again.
            case e.Binary(operator="==" | "!=", right=e.Literal(value=value)) if place := _place_of(condition.left):
                is_equal = condition.operator == "=="
                return Point(
                    [
                        Way(then, Test(place, (value,), is_equal), (condition, True)),
                        Way(otherwise, Test(place, (value,), not is_equal), (condition, False)),
                    ]
                )
        return self._evaluating(condition, Way(then, None, (condition, True)), Way(otherwise, None, (condition, False)))

    def _loop(self, node: s.Loop, after: Point) -> Point:
        test = Point()
        step = self._at(node.continue_label, self._build(s.Block(node.span, (), node.steps), test))
        body = self._build(node.body, step)
        test.ways.append(Way(self._branch(node.condition, body, self._at(node.break_label, after))))
        return self._build(s.Block(node.span, (), node.initializers), body if node.keyword == "do" else test)

    def _switch(self, node: s.Switch, after: Point) -> Point:
        after = self._at(node.break_label, after)
        starts = [
            self._at(each.label, self._build(s.Block(each.span, (), each.statements), after)) for each in node.sections
        ]
        if _place_of(node.subject) is not self.state:
            has_default = any(case.pattern is None for section in node.sections for case in section.cases)
            return self._evaluating(node.subject, *map(Way, starts if has_default else [*starts, after]))
        states = [tuple(state for case in section.cases for state in _states_of(case)) for section in node.sections]
        ways = [Way(start, Test(self.state, own, True)) for start, own in zip(starts, states, strict=True)]
        return Point([*ways, Way(after, Test(self.state, tuple(each for own in states for each in own), False))])

    def _try(self, node: s.Try, after: Point) -> Point:
        self._caught |= {catch.variable for catch in node.catches}
        outer, handler = self._handler, Point()
        for catch in node.catches:
            handler.ways.append(Way(self._build(catch.body, after), choice=catch))
        if not any(catch.filter is None and catch.type in (None, core.EXCEPTION) for catch in node.catches):
            handler.ways.append(Way(outer))
        self._handler = handler
        entry = self._build(node.body, after)
        if node.catches and handler not in self._thrown_to:
            # Nothing in the body is seen to throw, but the catch shows that its author expects something to.
            entry = Point([Way(entry), self._throw()])
        self._handler = outer
        return entry


def _place_of(node: Node) -> Place | None:
    """The generated variable that this names, if any. Only those can be tracked, since no user code changes them."""
    if type(node) is VariableAccess and node.variable.kind == "temporary":
        return node.variable
    if type(node) is e.FieldAccess and node.field.name.startswith(_GENERATED_FIELDS):
        return node.field
    return None


def _state_set_by(node: Expression) -> int | None:
    """The number in `this.state = 1`, or in `currentState = this.state = 1`."""
    match node:
        case e.Assignment(target=e.FieldAccess(field=Field(name="<>1__state")), value=e.Literal(value=int(number))):
            return number
        case e.Assignment(value=e.Assignment() as inner):
            return _state_set_by(inner)
    return None


def _states_of(case: s.Case) -> range:
    """The states that a label matches, as in `case 1:` or `case >= 1 and <= 9:`."""
    numbers = [node.value for node in walk(case) if type(node) is e.Literal]
    return range(numbers[0], numbers[-1] + 1)


def _may_throw(node: Any) -> bool:
    if type(node) is e.Binary or type(node) is e.CompoundAssignment:
        return node.operator.startswith(("/", "%"))
    return isinstance(node, _MAY_THROW) or (type(node) is e.Conversion and node.is_explicit)


def _always_throws(node: Expression) -> bool:
    if type(node) is e.Call:
        return (node.method.container.name, node.method.name) == ("ExceptionDispatchInfo", "Throw")
    return type(node) is e.Throw

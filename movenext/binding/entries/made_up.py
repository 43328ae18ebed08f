"""Which values are made up: those of stand-ins and of an entry point's arguments, and what comes from these alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeAlias

from movenext.binding.entries.uses import Uses, is_threading
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    Assignment,
    Binary,
    Call,
    CompoundAssignment,
    Conversion,
    DelegateCreation,
    FieldAccess,
    Increment,
    Lambda,
    Literal,
    ObjectCreation,
    PropertyAccess,
    StandIn,
    This,
)
from movenext.semantics.program import Program
from movenext.semantics.standins import StandInSite, words
from movenext.semantics.statements import Declaration, ForEach, If, Loop
from movenext.semantics.symbols import Field, Method, Variable
from movenext.semantics.tree import Expression, Node, VariableAccess, walk
from movenext.semantics.types import NamedType, StandInType

_Store: TypeAlias = Variable | Field

_PASS_ON_A_RESULT = words("ConfigureAwait GetAwaiter GetResult Result AsTask WhenAll Run FromResult")
_TAKE_EACH_ITEM = ("Select", "ForEach", "ForEachAsync")


class MadeUp:
    """Most pastes never ask, so nothing is worked out before the first question."""

    def __init__(self, program: Program, called_from_outside: Iterable[Method], flags: set[Field]) -> None:
        """`flags` could have either value, unless the method that sets one also tests it."""
        self._program = program
        self._flags = flags
        self._called_from_outside = list(called_from_outside)

    def __contains__(self, value: Expression) -> bool:
        counts = any(_store_of(node) in self._counters for node in walk(value))
        return not counts and _is_made_up(value, self._stores)

    @cached_property
    def _counters(self) -> set[_Store]:
        """The run itself moves these on, so a test of one is what ends a loop."""
        nodes = (node for body in self._program.bodies.values() for node in walk(body))
        return {store for node in nodes if type(node) is Increment and (store := _store_of(node.target))}

    def is_wholly(self, value: Expression) -> bool:
        """No real variable has a say in it."""
        return all(
            each in self._stores or isinstance(each.type, StandInType) for each in map(_store_of, walk(value)) if each
        )

    def is_compared(self, condition: Expression, *operators: str) -> bool:
        """Whether it is `a == b` or the like, with one side made up, so that the two are equal only by chance."""
        if type(condition) is not Binary or condition.operator not in operators:
            return False
        return condition.left in self or condition.right in self

    @cached_property
    def _stores(self) -> set[_Store]:
        made_up: set[_Store] = {each for method in self._called_from_outside for each in method.parameters}
        given: defaultdict[_Store, list[Expression]] = defaultdict(list)
        swayed: list[tuple[_Store, Expression]] = []
        changing: set[_Store] = set()
        created = set()
        flags = set(self._flags)
        for method, body in self._program.bodies.items():
            set_here = set()
            for node in walk(body):
                for store, value in self._flows(node):
                    given[store].append(value)
                    if type(store) is Field and method.kind != "constructor":
                        changing.add(store)
                        set_here.add(store)
                swayed += _sways(node)
                if type(node) is StandIn:
                    made_up.update(each for argument in node.arguments for each in _parameters(argument.value))
                elif type(node) is ObjectCreation and isinstance(node.type, NamedType):
                    created.add(node.type.definition)
            tests = (
                (node.condition for node in walk(body) if isinstance(node, If | Loop) and node.condition)
                if set_here & flags
                else ()
            )
            flags -= set_here.intersection(_store_of(node) for test in tests for node in walk(test))
        made_up |= flags
        # The data of a class that only others create, such as a request or an entity.
        data = (each for type in self._program.types if type not in created for each in type.declared)
        made_up.update({each.backing for each in data if type(each) is Method and each.backing} - given.keys())
        while True:
            known = len(made_up)
            for store, values in given.items():
                if store not in made_up and store not in changing and all(_is_made_up(v, made_up) for v in values):
                    made_up.add(store)
            made_up.update(store for store, value in swayed if _is_made_up(value, made_up))
            if len(made_up) == known:
                return made_up

    def _flows(self, node: Node) -> Iterator[tuple[_Store, Expression]]:
        """Each place in which `node` puts a value."""
        if type(node) is Declaration and node.value:
            yield node.variable, node.value
        elif type(node) is Assignment and (store := _store_of(node.target)):
            yield store, node.value
        elif type(node) is ForEach:
            yield node.placeholder, node.collection
        elif isinstance(node, Call | ObjectCreation):
            method = node.method if isinstance(node, Call) else node.constructor
            values = [each.value for each in node.arguments]
            if method and method in self._program.bodies:
                yield from zip(method.parameters, values, strict=False)
            elif type(node) is Call and node.method.name in _TAKE_EACH_ITEM and values:
                yield from ((item, node.receiver or values[0]) for item in _parameters(values[-1])[:1])


def flags_left_to_others(called: list[Method], uses: Uses) -> set[Field]:
    """As `_isConnected` is to `Connect`. Each entry point has its own run, in which no other has come first."""
    flags: set[Field] = set()
    real: set[Field] = set()
    for method, body in uses.bodies.items():
        assigned = {field for field in body.assigned if field.type == core.BOOL}
        if assigned and method in called:
            flags |= assigned
            real.update(field for each in uses.reached_from([method])[1:] for field in assigned & each.read.keys())
        elif method.kind != "constructor":
            real |= assigned
    return flags - real


def _sways(node: Node) -> Iterator[tuple[_Store, Expression]]:
    """Locals that a value changes without being put in them: `if (!valid) errors.Add(…)`, `total += price`."""
    if type(node) is CompoundAssignment and type(node.target) is VariableAccess:
        yield node.target.variable, node.value
    elif type(node) is If:
        for each in walk(node, stop=(Lambda, If)):
            match each:
                case Assignment(target=VariableAccess() as flag) if flag.type == core.BOOL:
                    yield flag.variable, node.condition
                case Call(receiver=VariableAccess() as items) if each.method.name.startswith(("Add", "Append")):
                    yield items.variable, node.condition


def _parameters(function: Expression) -> tuple[Variable, ...]:
    while type(function) is Conversion:
        function = function.operand
    return function.method.parameters if isinstance(function, Lambda | DelegateCreation) else ()


def _store_of(node: Node) -> _Store | None:
    if type(node) is VariableAccess:
        return node.variable
    if type(node) is FieldAccess and node.field.constant is None:
        return node.field if node.receiver is None or type(node.receiver) is This else None
    if type(node) is PropertyAccess and type(node.receiver) is This and node.property.getter:
        return node.property.getter.backing
    return None


def _is_made_up(value: Expression, made_up: set[_Store]) -> bool:
    if is_observed(value):
        return False
    stores = [store for node in walk(value, stop=Lambda) if (store := _store_of(node))]
    return is_guess(value) or (bool(stores) and made_up.issuperset(stores))


def is_observed(value: Expression) -> bool:
    """A token, a task or a semaphore is real even when it is supplied, so what it says is never overruled."""
    for node in walk(value, stop=Lambda):
        if isinstance(node, Call | PropertyAccess) and is_threading(node.owner):
            if (node.method.name if isinstance(node, Call) else node.property.name) not in _PASS_ON_A_RESULT:
                return True
    return False


def overruled(value: Expression, how: str, *others: Expression) -> Expression:
    """Library code decides what `value` is to be. It is evaluated, and printed, as written."""
    site = StandInSite("condition", how, "", span=value.span)
    arguments = [Argument(value.span, each, position) for position, each in enumerate((value, *others))]
    return StandIn(value.span, value.type, None, arguments, site)


def is_overruled(value: Expression) -> bool:
    return type(value) is StandIn and value.site.form == "condition"


def is_guess(expression: Node) -> bool:
    return any(
        type(node) is StandIn or (type(node) is Conversion and node.kind == "stand-in") for node in walk(expression)
    )


def tests_null(condition: Expression) -> bool:
    return any(type(node) is Literal and node.value is None for node in walk(condition))

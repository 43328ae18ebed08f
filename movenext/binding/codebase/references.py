"""What one bound body refers to."""

from collections.abc import Iterator
from functools import cache
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import astuple

from movenext.semantics.expressions import (
    Await,
    Awaitable,
    Binary,
    Call,
    Conversion,
    Deconstructor,
    DelegateCreation,
    Enumeration,
    FieldAccess,
    Lambda,
    ObjectCreation,
    PropertyAccess,
    StandIn,
    Subscription,
    This,
    Unary,
)
from movenext.semantics.standins import is_blocking, is_task, words
from movenext.semantics.statements import LocalFunction
from movenext.semantics.symbols import Field, Method, TypeDefinition
from movenext.semantics.tree import Expression, Formula, Node
from movenext.semantics.types import NamedType, Type

STARTS_OR_WAITS = words("Start Join Sleep Wait WaitOne WaitAll WaitAny SignalAndWait QueueUserWorkItem RunWorkerAsync")
"""Members of the threading types that give no task."""
RUNS_WORK = words("Task Parallel Timer BlockingCollection")

_REFERRING = {Call, DelegateCreation, PropertyAccess, FieldAccess, ObjectCreation, Subscription, StandIn, Unary, Binary}


class References(Struct):
    """Dictionaries serve as ordered sets."""

    calls: dict[tuple[Method, Type | None], None] = {}
    """Each with the type that a virtual call is made on."""
    handlers: dict[Method, None] = {}
    """Methods that it subscribes to one of the codebase's events, or hands to a call of an unknown."""
    created: dict[TypeDefinition, None] = {}
    fields: dict[Field, None] = {}
    builders: dict[Type | None, None] = {}
    """Those of its async lambdas and local functions."""
    is_concurrent: bool = False
    """It has a task, starts work or waits."""
    blocks: bool = False


def references_in(body: Node) -> References:
    found = References()
    handed: dict[Node, bool] = {}
    implied: set[Node] = set()
    for node in walk_implied(body):
        if type(node) is Await:
            # The `GetResult` of an await never blocks.
            implied.add(node.awaitable.get_result.body)
        if type(node) is Lambda or type(node) is LocalFunction:
            found.builders[node.method.builder] = None
        if _is_expression(type(node)):
            _note(cast(Expression, node), found, handed, implied)
    return found


def walk_implied(root: Node) -> Iterator[Node]:
    """As `walk`, and also through the code that the language implies, such as the `Dispose` of a `using`."""
    pending: list[Any] = [root]
    while pending:
        holder = pending.pop()
        kind: type = type(holder)
        if kind is list or kind is tuple:
            pending += reversed(holder)
        elif _holds_code(kind):
            yield holder
            pending += astuple(holder)[::-1]


@cache
def _holds_code(kind: type) -> bool:
    return issubclass(kind, Node | Formula | Awaitable | Enumeration | Deconstructor)


@cache
def _is_expression(kind: type) -> bool:
    return issubclass(kind, Expression)


def is_threading(type: Type) -> bool:
    namespaces = ("System.Threading", "System.Timers", "System.Collections.Concurrent")
    return isinstance(type, NamedType) and type.definition.namespace.startswith(namespaces)


def _unwrapped(value: Expression) -> Iterator[Expression]:
    yield value
    if isinstance(value, Conversion):
        yield from _unwrapped(value.operand)


def _note(node: Expression, found: References, handed: dict[Node, bool], implied: set[Node]) -> None:
    def call(method: Method | None, receiver: Expression | None) -> None:
        if method is None:
            return
        if method.container.origin != "library":
            is_base = isinstance(receiver, This) and receiver.is_base
            found.calls[method, receiver.type if receiver and not is_base else None] = None
            if method.backing:
                found.fields[method.backing] = None
        elif node not in implied and is_blocking(method.name.removeprefix("get_"), method.container.type):
            found.is_concurrent = found.blocks = True
        elif method.name in STARTS_OR_WAITS or method.container.name in RUNS_WORK:
            found.blocks |= method.name == "Sleep"
            found.is_concurrent |= is_threading(method.container.type) or method.name == "RunWorkerAsync"

    found.is_concurrent |= type(node) is Await or is_task(node.type)
    if type(node) not in _REFERRING:
        return
    match node:
        case DelegateCreation() if node in handed:
            if handed[node]:
                found.handlers[node.method] = None
        case Call() | DelegateCreation():
            call(node.method, node.receiver)
        case PropertyAccess():
            call(node.property.getter, node.receiver)
            call(node.property.setter, node.receiver)
        case FieldAccess():
            found.fields[node.field] = None
        case ObjectCreation():
            call(node.constructor, None)
            if isinstance(node.type, NamedType):
                found.created[node.type.definition] = None
        case Subscription():
            call(node.event.adder if node.operator == "+" else node.event.remover, node.receiver)
            handed[node.handler] = True
        case StandIn():
            # `new EventHandler(OnClick)` is a conversion.
            values = (each for argument in node.arguments for each in _unwrapped(argument.value))
            handed.update(dict.fromkeys(values, node.site.form != "operator"))
        case Unary() | Binary():
            call(node.method, None)

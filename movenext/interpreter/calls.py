"""Calls of methods, operators and delegates."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, cast

from movenext.interpreter.compiler import (
    THIS,
    Compiler,
    Function,
    Place,
    compiles,
    has_own_fields,
    in_frame,
    locates,
    not_modeled,
)
from movenext.interpreter.emitter import Code
from movenext.interpreter.layouts import is_users
from movenext.interpreter.overrides import is_virtual
from movenext.interpreter.places import is_readonly, read
from movenext.interpreter.sharing import as_shared_access
from movenext.interpreter.unknowns import called_on_unknown
from movenext.library.standins import StandInValue, coerce
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    ArrayAccess,
    Call,
    DelegateCreation,
    FieldAccess,
    Literal,
    This,
    TupleElement,
)
from movenext.semantics.hierarchy import ancestor_of, is_nullable, kind_of
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import NamedType, StandInType, Type
from movenext.values.defaults import is_primitive
from movenext.values.exceptions import NULL_REFERENCE, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Instance, Value, unboxed

if TYPE_CHECKING:
    from movenext.interpreter.executable import Executable


class Targets(dict[object, Function]):
    """For one method, the function that each kind of receiver reaches."""

    def __init__(self, find: Callable[[Value], Function], key: Callable[[Value], object]) -> None:
        self.find = find
        self.key = key

    def add(self, receiver: Value) -> Function:
        return self.setdefault(self.key(receiver), self.find(receiver))

    def of(self, receiver: Value) -> Function:
        return self.get(self.key(receiver)) or self.add(receiver)


def _class_and_type(receiver: Value) -> object:
    return type(receiver), getattr(receiver, "type", None)


def _throw_null(*arguments: Value) -> Value:
    raise thrown(NULL_REFERENCE)


_DELEGATE_INVOKERS: tuple[Function, ...] = (
    lambda delegate: delegate.invoke(),
    lambda delegate, a: delegate.invoke(a),
    lambda delegate, a, b: delegate.invoke(a, b),
    lambda delegate, *arguments: delegate.invoke(*arguments),
)


def operands_of(
    compiler: Compiler, method: Method, arguments: list[Argument], first: Iterable[Code] = (), last: Iterable[Code] = ()
) -> list[Code]:
    """`first`, one for each parameter in their order, and `last`. Named arguments are evaluated as written."""

    def passed() -> Iterator[Code]:
        for argument in arguments:
            parameter = method.parameters[argument.position]
            yield (
                _reference(compiler, argument.value, parameter.type)
                if parameter.ref_kind
                else compiler.value(argument.value)
            )

    first = list(first)
    codes = compiler.python.in_order(chain(first, passed(), last))
    written = codes[len(first) :]
    for index, argument in enumerate(arguments):
        codes[len(first) + argument.position] = written[index]
    return codes


def _reference(compiler: Compiler, node: Expression, expected: Type) -> Code:
    """A variable of an undeclared type starts as null, and passing it by reference gives it no conversion."""
    place = compiler.locate(node)
    if isinstance(node.type, StandInType) and is_primitive(expected):
        place.store(compiler.python, compiler.call(node, coerce, place.value, compiler.python.constant(expected)))
    return place.reference(compiler.python)


def _receiver(compiler: Compiler, node: Expression) -> Code:
    """A readonly struct is called through a copy."""
    return compiler.value(node) if is_readonly(compiler.method, node) else compiler.expression(node)


def static_function(compiler: Compiler, method: Method, owner: Type, type_arguments: tuple[Type, ...] = ()) -> Function:
    """For a static abstract member, `owner` is the type parameter that it is called on."""
    executable, type = compiler.executable, compiler.close(owner)
    type_arguments = tuple(map(compiler.close, type_arguments))
    owner = ancestor_of(type, method.container) or type
    if method.is_static and method.container.kind == "interface" and kind_of(type) != "interface":
        method, owner = executable.overrides.resolve(type, method, owner)
    function = executable.function(method, owner, type_arguments)
    return as_shared_access(function, method, None)


def _needs_its_own_object(method: Method) -> bool:
    """A library class with no constructor cannot give a user's subclass the state that its members work on."""
    return bool(method.implementation) and method.container.kind == "class" and not method.container.members(".ctor")


def targets_of(compiler: Compiler, node: Call | DelegateCreation, receiver: Expression) -> Targets:
    """Calls that are alike share them."""
    close, known = compiler.close, compiler.executable.targets
    types = close(node.owner), tuple(map(close, node.type_arguments)), close(receiver.type), close(node.type)
    key = node.method, type(receiver) is This and receiver.is_base, *types
    if key not in known:
        known[key] = _new_targets(compiler.executable, *key)
    return known[key]


def _new_targets(
    executable: Executable,
    method: Method,
    is_on_base: bool,
    owner: Type,
    type_arguments: tuple[Type, ...],
    receiver_type: Type,
    result_type: Type,
) -> Targets:
    owner = ancestor_of(owner, method.container) or owner
    dispatches = is_virtual(method) and not is_on_base

    def find(this: Value) -> Function:
        if this is None and not is_nullable(receiver_type):
            return _throw_null
        if isinstance(this, StandInValue):
            if method.container.origin == "library" or not (method.backing or executable.linker.body(method)):
                return called_on_unknown(method, owner, result_type, targets.of)
            own = executable.function(method, owner, type_arguments)
            return lambda unknown, *arguments: own(coerce(unknown, owner), *arguments)
        if method.container.kind == "delegate" and method.name == "Invoke":
            return _DELEGATE_INVOKERS[min(len(method.parameters), 3)]
        target = method, owner
        if dispatches:
            target = executable.overrides.resolve(receiver_type if this is None else type_of(this), method, owner)
        elif is_on_base and is_users(owner):
            # A class in between may override just one accessor of the property that was named.
            target = executable.overrides.resolve(receiver_type, method, owner)
        if type(this) is Instance and is_users(this.type) and _needs_its_own_object(target[0]):
            return not_modeled(f"{target[0].name} on a class derived from {target[0].container.name}")
        function = executable.function(*target, type_arguments)
        return as_shared_access(function, target[0], this)

    targets = Targets(find, _class_and_type if dispatches else type)
    return targets


def call_with(compiler: Compiler, node: Call, last: Iterable[Code] = ()) -> Code:
    """`last` emits what follows the node's own arguments: a setter's value."""
    python, method, receiver = compiler.python, node.method, node.receiver
    if receiver and _may_be_replaced(compiler, node, receiver):
        # A struct's method is given its address, and so reads it after the arguments are evaluated.
        place = compiler.locate(receiver)
        arguments = [*map(python.hold, operands_of(compiler, method, node.arguments, (), last))]
        operands = [read(compiler, receiver, place), *arguments]
    else:
        this = [_receiver(compiler, receiver)] if receiver else []
        operands = operands_of(compiler, method, node.arguments, this, last)
    if receiver is None or (type(receiver) is This and not is_virtual(method)):
        return compiler.call(node, static_function(compiler, method, node.owner, node.type_arguments), *operands)
    targets = targets_of(compiler, node, receiver)
    held = operands[0] = python.hold(operands[0])
    known = python.constant(targets)
    target = f"({known}.get(type({held})) or {known}.add({held}))" if targets.key is type else f"{known}.of({held})"
    compiler.at(node)
    return python.hold(f"{target}({', '.join(operands)})")


def _may_be_replaced(compiler: Compiler, node: Call, receiver: Expression) -> bool:
    """Whether an argument may assign the variable that holds a library struct, as in `n.CompareTo(n = 5)`."""
    if not isinstance(receiver, VariableAccess | FieldAccess | TupleElement | ArrayAccess):
        return False
    if all(each.ref_kind or isinstance(each.value, Literal | VariableAccess) for each in node.arguments):
        return False
    type = compiler.close(receiver.type)
    is_constant = isinstance(receiver, FieldAccess) and receiver.field.constant
    return kind_of(type) == "struct" and not (
        has_own_fields(type) or is_constant or is_readonly(compiler.method, receiver)
    )


@compiles(Call)
def _call(compiler: Compiler, node: Call) -> Code:
    method = node.method
    if method.name == ".ctor":
        return _chain_constructor(compiler, node)
    result = call_with(compiler, node)
    if method.returns_ref:
        return read(compiler, node, Place(result))
    is_stored = method.container.is_native and not isinstance(method.return_type, NamedType)
    if is_stored and compiler.executable.needs_copy(compiler.close(node.type)):
        return compiler.python.hold(compiler.python.apply(unboxed, result))
    return result


@locates(Call)
def locate_call(compiler: Compiler, node: Call) -> Place | None:
    return Place(call_with(compiler, node)) if node.method.returns_ref else None


def _chain_constructor(compiler: Compiler, node: Call) -> Code:
    """`: base(...)` or `: this(...)`."""
    if node.owner == core.OBJECT:
        return compiler.python.constant(None)
    constructor = static_function(compiler, node.method, node.owner)

    def adopt(this: Value, *arguments: Value) -> Value:
        made = constructor(this.type, *arguments)
        made.type, made.fields = this.type, this.fields
        return made

    operands = operands_of(compiler, node.method, node.arguments, [compiler.expression(cast(This, node.receiver))])
    made = compiler.call(node, constructor if is_users(node.owner) else adopt, *operands)
    return in_frame(THIS).store(compiler.python, made)

"""Calls of methods, operators and delegates.

Short argument lists are spelled out, since `f(*arguments)` is slower and recurses on the C stack.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import cast

from movenext.interpreter.compiler import (
    THIS,
    Code,
    Compiler,
    Function,
    Locator,
    compiles,
    has_own_fields,
    locates,
    needs_copy,
    not_modeled,
)
from movenext.interpreter.layouts import is_users
from movenext.interpreter.overrides import is_virtual
from movenext.interpreter.places import is_readonly, read_through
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
from movenext.values.objects import Instance, Reference, Value, unboxed
from movenext.values.strand import Frame, Site


class Targets(dict[object, Function]):
    """For one call site, the function that each kind of receiver reaches."""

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


def direct_call(function: Function, codes: list[Code], site: Site) -> Code:
    def call_0(frame: Frame) -> Value:
        frame[0] = site
        return function()

    def call_1(frame: Frame) -> Value:
        a = first(frame)
        frame[0] = site
        return function(a)

    def call_2(frame: Frame) -> Value:
        a = first(frame)
        b = second(frame)
        frame[0] = site
        return function(a, b)

    def call_3(frame: Frame) -> Value:
        a, b, c = first(frame), second(frame), third(frame)
        frame[0] = site
        return function(a, b, c)

    def call_many(frame: Frame) -> Value:
        arguments = [code(frame) for code in codes]
        frame[0] = site
        return function(*arguments)

    first, second, third, *_ = [*codes, call_many, call_many, call_many]
    return (call_0, call_1, call_2, call_3, call_many)[min(len(codes), 4)]


def _dispatched_call(targets: Targets, receiver: Code, codes: list[Code], site: Site) -> Code:
    known, key, add = targets.get, targets.key, targets.add

    def call_0(frame: Frame) -> Value:
        this = receiver(frame)
        frame[0] = site
        return (known(key(this)) or add(this))(this)

    def call_1(frame: Frame) -> Value:
        this, a = receiver(frame), first(frame)
        frame[0] = site
        return (known(key(this)) or add(this))(this, a)

    def call_2(frame: Frame) -> Value:
        this, a, b = receiver(frame), first(frame), second(frame)
        frame[0] = site
        return (known(key(this)) or add(this))(this, a, b)

    def call_many(frame: Frame) -> Value:
        this, arguments = receiver(frame), [code(frame) for code in codes]
        frame[0] = site
        return targets.of(this)(this, *arguments)

    first, second, *_ = [*codes, call_many, call_many]
    return (call_0, call_1, call_2, call_many)[min(len(codes), 3)]


_DELEGATE_INVOKERS: tuple[Function, ...] = (
    lambda delegate: delegate.invoke(),
    lambda delegate, a: delegate.invoke(a),
    lambda delegate, a, b: delegate.invoke(a, b),
    lambda delegate, *arguments: delegate.invoke(*arguments),
)


def compile_arguments(compiler: Compiler, method: Method, arguments: list[Argument]) -> list[Code]:
    """One for each parameter, in their order. Named arguments are still evaluated as they were written."""
    codes = [
        _reference(compiler, argument.value, parameter.type)
        if (parameter := method.parameters[argument.position]).ref_kind
        else compiler.value(argument.value)
        for argument in arguments
    ]
    order = sorted(range(len(arguments)), key=lambda written: arguments[written].position)
    if order == sorted(order):
        return codes
    slot = compiler.new_slot()

    def first(frame: Frame) -> Value:
        frame[slot] = [code(frame) for code in codes]
        return frame[slot][order[0]]

    def evaluated(written: int) -> Code:
        return lambda frame: frame[slot][written]

    return [first, *map(evaluated, order[1:])]


def _reference(compiler: Compiler, node: Expression, expected: Type) -> Locator:
    """A variable of an undeclared type starts as null, and passing it by reference gives it no conversion."""
    locate = compiler.locate(node)
    if not (isinstance(node.type, StandInType) and is_primitive(expected)):
        return locate

    def locate_coerced(frame: Frame) -> Reference:
        reference = locate(frame)
        reference.set(coerce(reference.get(), expected))
        return reference

    return locate_coerced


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
    return as_shared_access(function, method, None) if executable.is_preemptible else function


def _needs_its_own_object(method: Method) -> bool:
    """A library class with no constructor cannot give a user's subclass the state that its members work on."""
    return bool(method.implementation) and method.container.kind == "class" and not method.container.members(".ctor")


def targets_of(compiler: Compiler, node: Call | DelegateCreation, receiver: Expression) -> Targets:
    executable, method = compiler.executable, node.method
    owner, type_arguments = compiler.close(node.owner), tuple(map(compiler.close, node.type_arguments))
    owner = ancestor_of(owner, method.container) or owner
    is_on_base = isinstance(receiver, This) and receiver.is_base
    dispatches = is_virtual(method) and not is_on_base
    receiver_type, result_type = compiler.close(receiver.type), compiler.close(node.type)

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
        return as_shared_access(function, target[0], this) if executable.is_preemptible else function

    targets = Targets(find, _class_and_type if dispatches else type)
    return targets


def call_with(compiler: Compiler, node: Call, codes: list[Code]) -> Code:
    method, receiver, site = node.method, node.receiver, compiler.site(node)
    if receiver and _may_be_replaced(compiler, node, receiver):
        return _call_on_place(compiler, node, receiver, codes)
    if receiver and not (isinstance(receiver, This) and not is_virtual(method)):
        return _dispatched_call(targets_of(compiler, node, receiver), _receiver(compiler, receiver), codes, site)
    function = static_function(compiler, method, node.owner, node.type_arguments)
    return direct_call(function, [_receiver(compiler, receiver), *codes] if receiver else codes, site)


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


def _call_on_place(compiler: Compiler, node: Call, receiver: Expression, codes: list[Code]) -> Code:
    """A struct's method is given its address, and so reads it after the arguments are evaluated."""
    locate, slot, site = compiler.locate(receiver), compiler.new_slot(), compiler.site(node)
    read, targets = read_through(compiler, receiver, itemgetter(slot)), targets_of(compiler, node, receiver)

    def call(frame: Frame) -> Value:
        frame[slot] = locate(frame)
        arguments = [code(frame) for code in codes]
        this = read(frame)
        frame[0] = site
        return targets.of(this)(this, *arguments)

    return call


def _raw_call(compiler: Compiler, node: Call) -> Code:
    return call_with(compiler, node, compile_arguments(compiler, node.method, node.arguments))


@compiles(Call)
def _call(compiler: Compiler, node: Call) -> Code:
    method = node.method
    if method.name == ".ctor":
        return _chain_constructor(compiler, node)
    call = _raw_call(compiler, node)
    if method.returns_ref:
        return read_through(compiler, node, call)
    is_stored = method.container.is_native and not isinstance(method.return_type, NamedType)
    if is_stored and needs_copy(compiler.close(node.type)):
        return lambda frame: unboxed(call(frame))
    return call


@locates(Call)
def locate_call(compiler: Compiler, node: Call) -> Locator | None:
    return _raw_call(compiler, node) if node.method.returns_ref else None


def _chain_constructor(compiler: Compiler, node: Call) -> Code:
    """`: base(...)` or `: this(...)`."""
    if node.owner == core.OBJECT:
        return lambda frame: None
    constructor = static_function(compiler, node.method, node.owner)

    def adopt(this: Value, *arguments: Value) -> Value:
        made = constructor(this.type, *arguments)
        made.type, made.fields = this.type, this.fields
        return made

    codes = [compiler.expression(cast(This, node.receiver)), *compile_arguments(compiler, node.method, node.arguments)]
    call = direct_call(constructor if is_users(node.owner) else adopt, codes, compiler.site(node))

    def chain(frame: Frame) -> None:
        frame[THIS] = call(frame)

    return chain

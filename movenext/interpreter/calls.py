"""Calls of methods, accessors, operators and delegates.

Short argument lists are spelled out, since `f(*arguments)` is slower and recurses on the C stack.
"""

from collections.abc import Callable
from functools import partial
from types import MethodType
from typing import cast

from movenext.interpreter.compiler import THIS, Code, Compiler, Function, Locator, compiles, fault, locates, needs_copy
from movenext.interpreter.layouts import is_users
from movenext.interpreter.overrides import is_virtual
from movenext.interpreter.places import read_through
from movenext.interpreter.sharing import as_shared_access
from movenext.library.standins import StandInValue, answer
from movenext.semantics import core
from movenext.semantics.expressions import Argument, Call, DelegateCreation, FieldAccess, PropertyAccess, This
from movenext.semantics.hierarchy import ancestor_of, is_nullable, is_value_type, kind_of
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import NamedType, Type
from movenext.values.exceptions import ARGUMENT, NULL_REFERENCE, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Delegate, Value, copied, unboxed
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
        compiler.locate(argument.value)
        if method.parameters[argument.position].ref_kind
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


def _is_readonly(compiler: Compiler, node: Expression) -> bool:
    if isinstance(node, VariableAccess):
        return node.variable.ref_kind == "in"
    if not isinstance(node, FieldAccess):
        return False
    if "readonly" in node.field.modifiers:
        return compiler.method.kind not in ("constructor", "initializer")
    return node.receiver is not None and is_value_type(node.receiver.type) and _is_readonly(compiler, node.receiver)


def _receiver(compiler: Compiler, node: Expression) -> Code:
    """A readonly struct is called through a copy."""
    return compiler.value(node) if _is_readonly(compiler, node) else compiler.expression(node)


def static_function(compiler: Compiler, method: Method, owner: Type, type_arguments: tuple[Type, ...] = ()) -> Function:
    """For a static abstract member, `owner` is the type parameter that it is called on."""
    executable, type = compiler.executable, compiler.close(owner)
    type_arguments = tuple(map(compiler.close, type_arguments))
    owner = ancestor_of(type, method.container) or type
    if method.is_static and method.container.kind == "interface" and kind_of(type) != "interface":
        method, owner = executable.overrides.resolve(type, method, owner)
    function = executable.function(method, owner, type_arguments)
    return as_shared_access(function, method, None) if executable.is_preemptible else function


def _targets(compiler: Compiler, node: Call | DelegateCreation, receiver: Expression) -> Targets:
    executable, method = compiler.executable, node.method
    owner, type_arguments = compiler.close(node.owner), tuple(map(compiler.close, node.type_arguments))
    owner = ancestor_of(owner, method.container) or owner
    dispatches = is_virtual(method) and not (isinstance(receiver, This) and receiver.is_base)
    receiver_type, result_type = compiler.close(receiver.type), compiler.close(node.type)

    def find(this: Value) -> Function:
        if this is None and not is_nullable(receiver_type):
            return _throw_null
        if isinstance(this, StandInValue) and method.container is not core.OBJECT.definition:
            return lambda stand_in, *arguments: answer(method, result_type, stand_in, list(arguments))
        if method.container.kind == "delegate" and method.name == "Invoke":
            return _DELEGATE_INVOKERS[min(len(method.parameters), 3)]
        target = method, owner
        if dispatches:
            target = executable.overrides.resolve(receiver_type if this is None else type_of(this), method, owner)
        function = executable.function(*target, type_arguments)
        return as_shared_access(function, target[0], this) if executable.is_preemptible else function

    return Targets(find, _class_and_type if dispatches else type)


def _call_with(compiler: Compiler, node: Call, codes: list[Code]) -> Code:
    method, receiver, site = node.method, node.receiver, compiler.site(node)
    if receiver and not (isinstance(receiver, This) and not is_virtual(method)):
        return _dispatched_call(_targets(compiler, node, receiver), _receiver(compiler, receiver), codes, site)
    function = static_function(compiler, method, node.owner, node.type_arguments)
    return direct_call(function, [compiler.expression(receiver), *codes] if receiver else codes, site)


def _raw_call(compiler: Compiler, node: Call) -> Code:
    return _call_with(compiler, node, compile_arguments(compiler, node.method, node.arguments))


@compiles(Call)
def _call(compiler: Compiler, node: Call) -> Code:
    method = node.method
    if method.name == ".ctor":
        return _chain_constructor(compiler, node)
    call = _raw_call(compiler, node)
    if method.returns_ref:
        return read_through(compiler, node, call)
    is_stored = method.container.origin == "library" and not isinstance(method.return_type, NamedType)
    if is_stored and needs_copy(compiler.close(node.type)):
        return lambda frame: unboxed(call(frame))
    return call


@locates(Call)
def _locate_call(compiler: Compiler, node: Call) -> Locator | None:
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


def backing_field(node: PropertyAccess, *, is_assigned: bool = False) -> FieldAccess | None:
    """The field of an auto-property that nothing can override. Its constructor may assign one that has no setter."""
    setter = node.property.setter if is_assigned else None
    accessor = setter or node.property.getter
    if accessor is None or accessor.backing is None:
        return None
    if (is_assigned and setter is None) or (isinstance(node.receiver, This) and not is_virtual(accessor)):
        return FieldAccess(node.span, node.type, node.receiver, accessor.backing, node.owner)
    return None


def _accessor_call(node: PropertyAccess, accessor: Method | None) -> Call:
    assert accessor, f"{node.property} lacks the accessor that is used"
    return Call(node.span, node.type, node.receiver, accessor, node.owner, node.arguments)


@compiles(PropertyAccess)
def _property(compiler: Compiler, node: PropertyAccess) -> Code:
    if field := backing_field(node):
        return compiler.value(field)
    return compiler.expression(_accessor_call(node, node.property.getter))


@locates(PropertyAccess)
def _locate_property(compiler: Compiler, node: PropertyAccess) -> Locator | None:
    return _locate_call(compiler, _accessor_call(node, node.property.getter))


def set_property(compiler: Compiler, target: PropertyAccess, assigned: Expression) -> Code:
    node = _accessor_call(target, target.property.setter)
    indices = compile_arguments(compiler, node.method, node.arguments)
    value, slot = compiler.value(assigned), compiler.new_slot()

    def remember(frame: Frame) -> Value:
        frame[slot] = result = value(frame)
        return copied(result)

    call = _call_with(compiler, node, [*indices, remember])

    def assign(frame: Frame) -> Value:
        call(frame)
        return frame[slot]

    return assign


@compiles(DelegateCreation)
def _delegate(compiler: Compiler, node: DelegateCreation) -> Code:
    type, method, site = compiler.close(node.type), node.method, compiler.site(node)
    if node.receiver is None:
        function = static_function(compiler, method, node.owner, node.type_arguments)
        return lambda frame: Delegate(type, function, method)
    receiver = compiler.value(node.receiver)
    if method.is_static:
        extension = static_function(compiler, method, node.owner, node.type_arguments)
        return lambda frame: _bound(type, extension, method, receiver(frame))
    targets = _targets(compiler, node, node.receiver)

    def create(frame: Frame) -> Delegate:
        this = receiver(frame)
        if this is None and is_virtual(method):
            raise fault(frame, site, NULL_REFERENCE)
        if this is None:
            raise fault(frame, site, ARGUMENT, "Delegate to an instance method cannot have null 'this'.")
        return _bound(type, targets.of(this), method, this)

    return create


def _bound(type: Type, function: Function, method: Method, target: Value) -> Delegate:
    return Delegate(
        type, MethodType(function, target) if target is not None else partial(function, None), method, target
    )

"""Calls of methods, operators and delegates."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from types import NoneType
from typing import cast

from movenext.interpreter.compiler import THIS, Compiler, Place, compiles, in_frame, locates
from movenext.interpreter.dispatch import Targets
from movenext.interpreter.emitter import Code
from movenext.interpreter.layouts import has_own_fields, is_users
from movenext.interpreter.overrides import is_virtual
from movenext.interpreter.places import is_readonly, read
from movenext.interpreter.routines import Function
from movenext.interpreter.sharing import as_shared_access
from movenext.library.standins import coerce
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
from movenext.semantics.hierarchy import ancestor_of, kind_of
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import NamedType, StandInType, Type
from movenext.values.defaults import is_primitive
from movenext.values.objects import Value, unboxed


def operands_of(
    compiler: Compiler, method: Method, arguments: list[Argument], first: Iterable[Code] = (), last: Iterable[Code] = ()
) -> list[Code]:
    """The operands of a call: `first`, the arguments in parameter order, and `last`.

    Named arguments are evaluated as written.
    """
    first = list(first)
    if not arguments and not last:
        return first
    passed = map(partial(_argument, compiler, method), arguments)
    codes = compiler.python.in_order(chain(first, passed, last))
    written = codes[len(first) :]
    for index, argument in enumerate(arguments):
        codes[len(first) + argument.position] = written[index]
    return codes


def _argument(compiler: Compiler, method: Method, argument: Argument) -> Code:
    parameter = method.parameters[argument.position]
    return (
        _reference(compiler, argument.value, parameter.type) if parameter.ref_kind else compiler.value(argument.value)
    )


def _reference(compiler: Compiler, node: Expression, expected: Type) -> Code:
    """A `ref` argument.

    A variable of an undeclared type starts as null and gets no conversion, so it is coerced here.
    """
    place = compiler.locate(node)
    if isinstance(node.type, StandInType) and is_primitive(expected):
        place.store(compiler.python, compiler.call(node, coerce, place.value, compiler.python.constant(expected)))
    return place.reference(compiler.python)


def _receiver(compiler: Compiler, node: Expression) -> Code:
    """Compiles the receiver of a call, making the defensive copy of a readonly struct."""
    return compiler.value(node) if is_readonly(compiler.method, node) else compiler.expression(node)


def static_function(compiler: Compiler, method: Method, owner: Type, type_arguments: tuple[Type, ...] = ()) -> Function:
    """The function for a call that needs no dispatch. For a static abstract member, `owner` is the type parameter."""
    executable, type = compiler.executable, compiler.close(owner)
    type_arguments = tuple(map(compiler.close, type_arguments))
    owner = ancestor_of(type, method.container) or type
    if method.is_static and method.container.kind == "interface" and kind_of(type) != "interface":
        method, owner = executable.overrides.resolve(type, method, owner)
    function = executable.function(method, owner, type_arguments)
    return as_shared_access(function, method, NoneType)


def targets_of(compiler: Compiler, node: Call | DelegateCreation, receiver: Expression) -> Targets:
    close, known = compiler.close, compiler.executable.targets
    types = close(node.owner), tuple(map(close, node.type_arguments)), close(receiver.type), close(node.type)
    key = node.method, type(receiver) is This and receiver.is_base, *types
    targets: Targets | None = known.get(key)
    if targets is None:
        targets = known[key] = Targets(compiler.executable, *key)
    return targets


def call_with(compiler: Compiler, node: Call, last: Iterable[Code] = ()) -> Code:
    """Compiles a call. `last` emits any operand that follows the node's own arguments, such as a setter's value."""
    python, method, receiver = compiler.python, node.method, node.receiver
    if receiver and node.arguments and _may_be_replaced(compiler, node, receiver):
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
    target = f"{known}.of({held})" if targets.is_virtual else f"{known}[type({held})]"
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

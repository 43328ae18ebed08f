"""Literals, defaults, and new objects, arrays, tuples and strings."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from math import prod
from typing import cast

from movenext.interpreter.calls import operands_of, static_function
from movenext.interpreter.compiler import Compiler, compiles
from movenext.interpreter.emitter import Code
from movenext.interpreter.layouts import is_users
from movenext.interpreter.routines import not_modeled
from movenext.library.standins.inventing import invent
from movenext.library.system.formattable import FormattableString
from movenext.library.system.reflection import type_object
from movenext.runtime.waitable import current_thread
from movenext.semantics import core
from movenext.semantics.expressions import (
    ArrayCreation,
    Default,
    InterpolatedString,
    Interpolation,
    Literal,
    ObjectCreation,
    Opaque,
    TupleCreation,
    TypeOf,
)
from movenext.semantics.hierarchy import without_nullable
from movenext.semantics.tree import Expression
from movenext.semantics.types import ArrayType, NamedType, TypeParameter
from movenext.values.arithmetic import is_number, of_type
from movenext.values.defaults import construct, default_factory, is_primitive, null
from movenext.values.exceptions import OVERFLOW, thrown
from movenext.values.objects import Array, Object, Tuple, Value
from movenext.values.strand import reserve
from movenext.values.text import align, to_text

_STRUCT_WEIGHT = 25
_LARGEST_BUFFER = 1 << 20
"""In a fragment a larger one is an unknown, since filling it would take longer than all the rest."""
_ITEMS_PER_STEP = 64
_CHARACTERS_PER_STEP = 4096
"""A large array or string counts as many steps, so that a loop which makes them reaches the limit soon."""


def literal_value(node: Literal) -> Value:
    type = without_nullable(node.type)
    if isinstance(node.value, str):
        return sys.intern(node.value)
    return of_type(node.value, type) if node.value is not None and is_number(type) else node.value


@compiles(Literal)
def _literal(compiler: Compiler, node: Literal) -> Code:
    return compiler.python.constant(literal_value(node))


@compiles(Default)
def _default(compiler: Compiler, node: Default) -> Code:
    make = default_factory(compiler.close(node.type))
    return compiler.python.constant(None) if make is null else compiler.python.apply(make)


@compiles(TypeOf)
def _type_of(compiler: Compiler, node: TypeOf) -> Code:
    return compiler.python.apply(type_object, compiler.python.constant(compiler.close(node.operand_type)))


@compiles(Opaque)
def _opaque(compiler: Compiler, node: Opaque) -> Code:
    return compiler.call(node, not_modeled(node.what))


@compiles(ObjectCreation)
def _object(compiler: Compiler, node: ObjectCreation) -> Code:
    python, type, constructor = compiler.python, compiler.close(node.type), node.constructor
    if constructor is None and (isinstance(node.type, TypeParameter) or not is_users(type) or is_primitive(type)):
        return compiler.call(node, construct, python.constant(type))
    if is_users(type):
        first = python.apply(compiler.executable.layouts.allocator(cast(NamedType, type)))
    else:
        first = python.constant(type)
    if constructor is None:
        return first
    operands = operands_of(compiler, constructor, node.arguments, [first])
    return compiler.call(node, static_function(compiler, constructor, type), *operands)


def _listed(compiler: Compiler, items: Iterable[Code]) -> Code:
    return f"[{', '.join(compiler.python.in_order(items))}]"


@compiles(ArrayCreation)
def _array(compiler: Compiler, node: ArrayCreation) -> Code:
    python, type = compiler.python, cast(ArrayType, compiler.close(node.type))
    if node.elements is None:
        sizes = _listed(compiler, map(compiler.expression, node.sizes))
        return compiler.call(node, partial(_blank_array, type, default_factory(type.element)), sizes)
    # With elements, the sizes are constants.
    lengths = _listed(compiler, map(compiler.expression, node.sizes if type.rank > 1 else ()))
    return python.apply(Array, python.constant(type), _listed(compiler, map(compiler.value, node.elements)), lengths)


def _blank_array(type: ArrayType, make: Callable[[], Value], sizes: list[int]) -> Value:
    lengths = [*map(int, sizes)]
    if min(lengths) < 0:
        raise thrown(OVERFLOW)
    count, blank = prod(lengths), make()
    if count > _LARGEST_BUFFER and type.element == core.BYTE and not current_thread().world.is_complete:
        return invent(type, "new byte[]")
    # A struct is an object of its own here, which costs what many plain items do.
    size = count * _STRUCT_WEIGHT if isinstance(blank, Object) else count
    reserve(size)
    current_thread().fuel -= size // _ITEMS_PER_STEP
    return Array(type, [make() for _ in range(count)] if isinstance(blank, Object) else [blank] * count, lengths)


@compiles(TupleCreation)
def _tuple(compiler: Compiler, node: TupleCreation) -> Code:
    elements = _listed(compiler, map(compiler.value, node.elements))
    return compiler.python.apply(Tuple, compiler.python.constant(compiler.close(node.type)), elements)


def concatenate(texts: list[str]) -> str:
    length = sum(map(len, texts))
    reserve(length)
    current_thread().fuel -= length // _CHARACTERS_PER_STEP
    return "".join(texts)


@compiles(InterpolatedString)
def _interpolated(compiler: Compiler, node: InterpolatedString) -> Code:
    if is_users(node.type):
        return compiler.expression(Opaque(node.span, node.type, "a custom interpolated string handler", []))
    if node.type != core.STRING:
        return _formattable(compiler, node)
    parts = (
        _interpolation(compiler, part) if isinstance(part, Interpolation) else compiler.python.constant(part.value)
        for part in node.parts
    )
    return compiler.call(node, concatenate, _listed(compiler, parts))


def _formattable(compiler: Compiler, node: InterpolatedString) -> Code:
    python, format, values = compiler.python, "", list[Expression]()
    for part in node.parts:
        if isinstance(part, Interpolation):
            alignment = "" if part.alignment is None else f",{part.alignment}"
            format += f"{{{len(values)}{alignment}{f':{part.format}' if part.format else ''}}}"
            values.append(part.value)
        else:
            format += part.value.replace("{", "{{").replace("}", "}}")
    return python.apply(FormattableString, python.constant(format), _listed(compiler, map(compiler.value, values)))


def _interpolation(compiler: Compiler, node: Interpolation) -> Code:
    constant = compiler.python.constant
    text = compiler.call(node, to_text, compiler.value(node.value), constant(node.format or ""))
    return compiler.call(node, align, text, constant(node.alignment)) if node.alignment else text

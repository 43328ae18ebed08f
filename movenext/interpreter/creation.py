"""Literals, defaults, and new objects, arrays, tuples and strings."""

import sys
from math import prod
from typing import cast

from movenext.interpreter.calls import compile_arguments, direct_call, static_function
from movenext.interpreter.compiler import Code, Compiler, compiles, constant, fault
from movenext.interpreter.layouts import is_users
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
from movenext.semantics.types import ArrayType, NamedType, TypeParameter
from movenext.values.arithmetic import is_number, of_type
from movenext.values.defaults import construct, default_factory, is_primitive, null
from movenext.values.exceptions import OVERFLOW
from movenext.values.objects import Array, Object, Tuple, Value
from movenext.values.strand import Frame, NotModeled, reserve
from movenext.values.text import align, to_text

_STRUCT_WEIGHT = 25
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
    return constant(literal_value(node))


@compiles(Default)
def _default(compiler: Compiler, node: Default) -> Code:
    make = default_factory(compiler.close(node.type))
    return constant(None) if make is null else lambda frame: make()


@compiles(TypeOf)
def _type_of(compiler: Compiler, node: TypeOf) -> Code:
    type = compiler.close(node.operand_type)
    return lambda frame: type_object(type)


@compiles(Opaque)
def _opaque(compiler: Compiler, node: Opaque) -> Code:
    site = compiler.site(node)

    def stop(frame: Frame) -> Value:
        frame[0] = site
        raise NotModeled(node.what)

    return stop


@compiles(ObjectCreation)
def _object(compiler: Compiler, node: ObjectCreation) -> Code:
    type, constructor, site = compiler.close(node.type), node.constructor, compiler.site(node)
    if constructor is None and (isinstance(node.type, TypeParameter) or not is_users(type) or is_primitive(type)):
        return direct_call(construct, [constant(type)], site)
    first = constant(type)
    if is_users(type):
        allocate = compiler.executable.layouts.allocator(cast(NamedType, type))
        first = lambda frame: allocate()  # noqa: E731
    if constructor is None:
        return first
    arguments = compile_arguments(compiler, constructor, node.arguments)
    return direct_call(static_function(compiler, constructor, type), [first, *arguments], site)


@compiles(ArrayCreation)
def _array(compiler: Compiler, node: ArrayCreation) -> Code:
    type, site = cast(ArrayType, compiler.close(node.type)), compiler.site(node)
    sizes, make = [compiler.expression(size) for size in node.sizes], default_factory(type.element)
    if node.elements is not None:
        elements = [compiler.value(element) for element in node.elements]
        if type.rank == 1:
            return lambda frame: Array(type, [element(frame) for element in elements])
        return lambda frame: Array(type, [element(frame) for element in elements], [size(frame) for size in sizes])

    def create(frame: Frame) -> Array:
        lengths = [int(length(frame)) for length in sizes]
        if min(lengths) < 0:
            raise fault(frame, site, OVERFLOW)
        frame[0] = site
        count, blank = prod(lengths), make()
        # A struct is an object of its own here, which costs what many plain items do.
        size = count * _STRUCT_WEIGHT if isinstance(blank, Object) else count
        reserve(size)
        current_thread().fuel -= size // _ITEMS_PER_STEP
        return Array(type, [make() for _ in range(count)] if isinstance(blank, Object) else [blank] * count, lengths)

    return create


@compiles(TupleCreation)
def _tuple(compiler: Compiler, node: TupleCreation) -> Code:
    type, elements = compiler.close(node.type), [compiler.value(element) for element in node.elements]
    return lambda frame: Tuple(type, [element(frame) for element in elements])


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
    parts = [
        _interpolation(compiler, part) if isinstance(part, Interpolation) else constant(part.value)
        for part in node.parts
    ]

    return lambda frame: concatenate([part(frame) for part in parts])


def _formattable(compiler: Compiler, node: InterpolatedString) -> Code:
    format, values = "", list[Code]()
    for part in node.parts:
        if isinstance(part, Interpolation):
            alignment = "" if part.alignment is None else f",{part.alignment}"
            format += f"{{{len(values)}{alignment}{f':{part.format}' if part.format else ''}}}"
            values.append(compiler.value(part.value))
        else:
            format += part.value.replace("{", "{{").replace("}", "}}")
    return lambda frame: FormattableString(format, [value(frame) for value in values])


def _interpolation(compiler: Compiler, node: Interpolation) -> Code:
    value, site, format, width = compiler.value(node.value), compiler.site(node), node.format or "", node.alignment or 0

    def render(frame: Frame) -> str:
        shown = value(frame)
        frame[0] = site
        text = to_text(shown, format)
        return align(text, width) if width else text

    return render

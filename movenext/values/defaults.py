"""`default(T)`."""

from collections.abc import Callable
from functools import partial
from typing import cast

from movenext.semantics import core
from movenext.semantics.hierarchy import is_nullable, kind_of
from movenext.semantics.symbols import Method
from movenext.semantics.types import NamedType, TupleType, Type
from movenext.values.arithmetic import is_number, of_type
from movenext.values.objects import Tuple, Value
from movenext.values.strand import current_strand


def is_primitive(type: Type) -> bool:
    """A bool, number, char or enum."""
    return type == core.BOOL or is_number(type)


def default_of(type: Type) -> Value:
    """A new value each time, for a closed type. A library struct that declares no `default()` is held as None."""
    return default_factory(type)()


def default_factory(type: Type) -> Callable[[], Value]:
    """`default_of` for one type."""
    if is_primitive(type):
        zero = False if type == core.BOOL else of_type(0, type)
        return lambda: zero
    if isinstance(type, TupleType):
        factories = [default_factory(element) for element in type.elements]
        return lambda: Tuple(type, [make() for make in factories])
    if isinstance(type, NamedType) and kind_of(type) == "struct" and not is_nullable(type):
        if not type.definition.is_native:
            return lambda: current_strand().code.default(type)
        for method in type.definition.members("default"):
            if isinstance(method, Method) and method.implementation:
                return partial(method.implementation, type.arguments) if method.takes_types else method.implementation
    return null


def null() -> None:
    """The factory of every type whose default is held as None."""


def construct(type: Type) -> Value:
    """`new T()`."""
    if isinstance(type, NamedType):
        for method in type.definition.members(".ctor"):
            if isinstance(method, Method) and not method.parameters:
                return _run_constructor(type, method)
        if type.definition.kind == "class" and not type.definition.is_native:
            return current_strand().code.default(type)
    return default_of(type)


def _run_constructor(type: NamedType, constructor: Method) -> Value:
    if make := constructor.implementation:
        return make(type.arguments, type) if constructor.takes_types else make(type)
    code = current_strand().code
    return cast(Callable[..., Value], code.method(type, ".ctor", 0))(code.default(type))

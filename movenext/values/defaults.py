"""`default(T)`."""

from movenext.semantics import core
from movenext.semantics.hierarchy import is_nullable, kind_of
from movenext.semantics.symbols import Method
from movenext.semantics.types import NamedType, TupleType, Type
from movenext.values.arithmetic import is_number, of_type
from movenext.values.objects import Tuple, Value
from movenext.values.strand import current_strand


def default_of(type: Type) -> Value:
    """A new value each time, for a closed type. A library struct that declares no `default()` is held as None."""
    if isinstance(type, TupleType):
        return Tuple(type, [default_of(element) for element in type.elements])
    if type == core.BOOL:
        return False
    if is_number(type):
        return of_type(0, type)
    if not isinstance(type, NamedType) or kind_of(type) != "struct" or is_nullable(type):
        return None
    if type.definition.origin != "library":
        return current_strand().code.default(type)
    for method in type.definition.members("default"):
        if isinstance(method, Method) and method.implementation:
            return method.implementation(type.arguments) if method.takes_types else method.implementation()
    return None

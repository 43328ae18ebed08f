"""Types as they are written."""

from typing import Literal

from movenext.syntax.nodes import Node, TypeSyntax


class PredefinedType(TypeSyntax):
    """`int`, `string`, `void`… The words `var`, `dynamic`, `nint` and `nuint` are names, not keywords."""

    keyword: str


class NamedType(TypeSyntax):
    """`List<int>`, `System.IO.Stream` or `global::System`."""

    qualifier: "NamedType | None"
    name: str
    type_arguments: tuple[TypeSyntax, ...] = ()
    alias: str | None = None


class OmittedType(TypeSyntax):
    """Each missing argument in `typeof(Dictionary<,>)`."""


class ArrayType(TypeSyntax):
    """`int[][,]` is an array of rank 1 whose element is `int[,]`."""

    element: TypeSyntax
    rank: int


class NullableType(TypeSyntax):
    element: TypeSyntax


class PointerType(TypeSyntax):
    element: TypeSyntax


class TupleTypeElement(Node):
    type: TypeSyntax
    name: str | None


class TupleType(TypeSyntax):
    elements: tuple[TupleTypeElement, ...]


class RefType(TypeSyntax):
    """`ref int`, as the type of a local or of a result. A parameter's `ref` is among its modifiers."""

    element: TypeSyntax
    kind: Literal["ref", "ref readonly"]


class FunctionPointerType(TypeSyntax):
    """`delegate*<int, void>`; the last type is the result."""

    types: tuple[TypeSyntax, ...]


def is_var(type: TypeSyntax | None) -> bool:
    return isinstance(type, NamedType) and type.name == "var" and not (type.qualifier or type.type_arguments)

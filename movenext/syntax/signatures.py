"""Parameters, arguments and attributes, which members, lambdas and local functions share."""

from typing import Literal

from movenext.source.text import Span
from movenext.syntax.nodes import Expression, Node, TypeSyntax
from movenext.syntax.types import NamedType


class Argument(Node):
    value: Expression
    name: str | None = None
    ref_kind: Literal["ref", "out", "in"] | None = None


class Attribute(Node):
    """`target` is the `return` in `[return: X]`. An argument such as `Name = 1` is an `Assignment`."""

    target: str | None
    type: NamedType
    arguments: tuple[Argument, ...]


class Parameter(Node):
    """The modifiers are `ref out in readonly params this scoped`. Only a lambda's parameter may lack a type."""

    attributes: tuple[Attribute, ...]
    modifiers: frozenset[str]
    type: TypeSyntax | None
    name: str
    name_span: Span
    default: Expression | None


class TypeParameter(Node):
    attributes: tuple[Attribute, ...]
    variance: Literal["in", "out"] | None
    name: str


class ConstraintClause(Node):
    """`where T : class, IDisposable, new()`.

    The keywords are `class`, `class?`, `struct`, `unmanaged`, `notnull`, `default`, `new()` and `allows ref struct`.
    """

    name: str
    keywords: tuple[str, ...]
    types: tuple[TypeSyntax, ...]

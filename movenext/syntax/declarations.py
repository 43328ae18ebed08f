"""Namespaces, types and their members.

A `body` is a block, the expression after `=>`, or None for `;`. A declaration's span includes its attributes.
"""

from typing import Literal

from movenext.source.text import Span
from movenext.syntax.nodes import Expression, Member, Node, Statement, TypeSyntax
from movenext.syntax.signatures import (
    Argument,
    Attribute,
    ConstraintClause,
    Parameter,
    TypeParameter,
)
from movenext.syntax.statements import Block, Declarator
from movenext.syntax.types import NamedType


class UsingDirective(Node):
    is_global: bool
    is_static: bool
    alias: str | None
    target: TypeSyntax


class NamespaceDeclaration(Member):
    """A file-scoped namespace holds all that follows it. In a fragment that may be any member, or statements."""

    name: str
    is_file_scoped: bool
    usings: tuple[UsingDirective, ...]
    members: tuple[Member | Statement, ...]


class Declaration(Member):
    attributes: tuple[Attribute, ...]
    modifiers: frozenset[str]


class TypeDeclaration(Declaration):
    """`record R` is a `class` with `is_record`.

    `parameters` are the primary constructor's, and `base_arguments` are what it passes to the first of `bases`.
    """

    kind: Literal["class", "struct", "interface"]
    is_record: bool
    name: str
    name_span: Span
    type_parameters: tuple[TypeParameter, ...]
    parameters: tuple[Parameter, ...] | None
    bases: tuple[TypeSyntax, ...]
    base_arguments: tuple[Argument, ...] | None
    constraints: tuple[ConstraintClause, ...]
    members: tuple[Member, ...]


class EnumMember(Node):
    attributes: tuple[Attribute, ...]
    name: str
    name_span: Span
    value: Expression | None


class EnumDeclaration(Declaration):
    name: str
    name_span: Span
    underlying_type: TypeSyntax | None
    members: tuple[EnumMember, ...]


class DelegateDeclaration(Declaration):
    return_type: TypeSyntax
    name: str
    name_span: Span
    type_parameters: tuple[TypeParameter, ...]
    parameters: tuple[Parameter, ...]
    constraints: tuple[ConstraintClause, ...]


class ExtensionDeclaration(Declaration):
    """`extension<T>(List<T> list) { … }`. The receiver's name is empty in `extension(string)`."""

    type_parameters: tuple[TypeParameter, ...]
    receiver: Parameter
    constraints: tuple[ConstraintClause, ...]
    members: tuple[Member, ...]


class FieldDeclaration(Declaration):
    """`const` and `fixed` are among the modifiers."""

    type: TypeSyntax
    declarators: tuple[Declarator, ...]


class EventFieldDeclaration(Declaration):
    type: TypeSyntax
    declarators: tuple[Declarator, ...]


class MethodDeclaration(Declaration):
    return_type: TypeSyntax
    explicit_interface: NamedType | None
    name: str
    name_span: Span
    type_parameters: tuple[TypeParameter, ...]
    parameters: tuple[Parameter, ...]
    constraints: tuple[ConstraintClause, ...]
    body: Block | Expression | None


class ConstructorInitializer(Node):
    keyword: Literal["base", "this"]
    arguments: tuple[Argument, ...]


class ConstructorDeclaration(Declaration):
    name: str
    name_span: Span
    parameters: tuple[Parameter, ...]
    initializer: ConstructorInitializer | None
    body: Block | Expression | None


class DestructorDeclaration(Declaration):
    name: str
    name_span: Span
    body: Block | Expression | None


class OperatorDeclaration(Declaration):
    """`operator` is `+`, `>>>`, `+=`, `true`…, or for a conversion to `return_type`, `implicit` or `explicit`."""

    return_type: TypeSyntax
    explicit_interface: NamedType | None
    operator: str
    name_span: Span
    is_checked: bool
    parameters: tuple[Parameter, ...]
    body: Block | Expression | None


class Accessor(Node):
    attributes: tuple[Attribute, ...]
    modifiers: frozenset[str]
    keyword: Literal["get", "set", "init", "add", "remove"]
    body: Block | Expression | None


class PropertyDeclaration(Declaration):
    """`int X => 1;` has one `get` accessor, whose span starts at the arrow. `value` is the initializer."""

    type: TypeSyntax
    explicit_interface: NamedType | None
    name: str
    name_span: Span
    accessors: tuple[Accessor, ...]
    value: Expression | None


class IndexerDeclaration(Declaration):
    type: TypeSyntax
    explicit_interface: NamedType | None
    name_span: Span
    parameters: tuple[Parameter, ...]
    accessors: tuple[Accessor, ...]


class EventDeclaration(Declaration):
    """An event with `add` and `remove`."""

    type: TypeSyntax
    explicit_interface: NamedType | None
    name: str
    name_span: Span
    accessors: tuple[Accessor, ...]

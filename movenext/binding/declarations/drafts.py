"""A type that has been declared, with the work that remains until its bodies are bound."""

from collections.abc import Callable

from msgspec import Struct

from movenext import syntax
from movenext.binding.scopes import Scope
from movenext.semantics.symbols import Method, TypeDefinition


class Part(Struct, eq=False):
    """One declaration of a type: a partial type has several. A wrapper has no `node`."""

    node: syntax.TypeDeclaration | syntax.EnumDeclaration | syntax.DelegateDeclaration | None
    members: tuple[syntax.Member, ...]
    scope: Scope


class Constructor(Struct, eq=False):
    method: Method
    scope: Scope
    initializer: syntax.ConstructorInitializer | None = None
    body: syntax.Block | syntax.Expression | None = None


class Draft(Struct, eq=False):
    definition: TypeDefinition
    parts: list[Part] = []
    constructors: list[Constructor] = []
    initializers: list[Method] = []
    signatures: list[Callable[[], None]] = []
    """Callbacks that bind default values and inherited constraints, which may name later declarations."""
    bodies: dict[Method, Callable[[], None]] = {}
    """Callbacks that bind the bodies, once every member of every type is known."""

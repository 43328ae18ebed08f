"""The root of the tree."""

from movenext.source.paste import Paste
from movenext.source.text import SourceText, Span
from movenext.syntax.declarations import NamespaceDeclaration, UsingDirective
from movenext.syntax.nodes import Member, Node, Statement
from movenext.syntax.signatures import Attribute
from movenext.syntax.types import NamedType


class CompilationUnit(Node):
    """A file or a fragment.

    Among `members`, whatever can be a statement is one: `int x = 1;` is a `LocalDeclaration`, and a method whose only
    modifiers are `static`, `async`, `unsafe` or `extern` is a `LocalFunction`. `static int x;` is a field.
    """

    usings: tuple[UsingDirective, ...]
    attributes: tuple[Attribute, ...]
    """Those of the assembly or module."""
    members: tuple[Member | Statement, ...]
    source: SourceText
    """The text that was parsed, which every span points into. Its lines are numbered as in the paste."""
    comments: tuple[Span, ...]
    directives: tuple[Span, ...]
    """Preprocessor lines."""
    inactive: tuple[Span, ...]
    """The text that `#if` left out."""
    symbols: frozenset[str]
    """What `#define` has defined."""
    paste: Paste
    """The user's own text, and how it was tidied."""

    @property
    def is_a_whole_file(self) -> bool:
        """Whether it has a namespace, or imports from several libraries besides .NET.

        Then it was not cut down to a trouble, and it compiles where it came from.
        """
        return len(self.libraries) > 1 or any(type(member) is NamespaceDeclaration for member in self.members)

    @property
    def libraries(self) -> frozenset[str]:
        """The first words of the namespaces that it imports, but for .NET's."""
        imports = (each.target for each in self.usings if not (each.alias or each.is_static))
        return frozenset(_root(each) for each in imports if isinstance(each, NamedType)) - {"System", "Microsoft"}


def _root(name: NamedType) -> str:
    return _root(name.qualifier) if name.qualifier else name.name

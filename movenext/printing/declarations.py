"""Where each of the user's members stands in the source."""

from collections.abc import Iterable

from movenext import syntax
from movenext.source.text import Span

_TYPES = (syntax.TypeDeclaration, syntax.EnumDeclaration, syntax.DelegateDeclaration)
_WITH_ACCESSORS = (syntax.PropertyDeclaration, syntax.IndexerDeclaration, syntax.EventDeclaration)
_WITH_DECLARATORS = (syntax.FieldDeclaration, syntax.EventFieldDeclaration, syntax.LocalDeclaration)


class Declarations:
    def __init__(self, unit: syntax.CompilationUnit) -> None:
        self.loose: list[syntax.Node] = []
        """The statements and members that are outside any type."""
        self.by_span: dict[Span, tuple[syntax.Node, syntax.Node]] = {}
        """For the span of a method, an accessor or an initial value: its node, and the member that holds it."""
        self._namespace(unit.members)

    def _namespace(self, members: Iterable[syntax.Node]) -> None:
        for member in members:
            if isinstance(member, syntax.NamespaceDeclaration):
                self._namespace(member.members)
            else:
                self._add(member, member)
                if not isinstance(member, _TYPES):
                    self.loose.append(member)

    def _add(self, node: syntax.Node | None, member: syntax.Node) -> None:
        if node is None:
            return
        self.by_span[node.span] = node, member
        if isinstance(node, syntax.TypeDeclaration):
            last = node.parameters[-1].span if node.parameters else node.name_span
            self.by_span[Span(node.name_span.start, last.end)] = node, node  # Its primary constructor.
        if isinstance(node, syntax.TypeDeclaration | syntax.ExtensionDeclaration):
            for inner in node.members:
                self._add(inner, inner if isinstance(node, syntax.TypeDeclaration) else member)
        elif isinstance(node, _WITH_DECLARATORS):
            for declarator in node.declarators:
                self._add(declarator.value, member)
        elif isinstance(node, _WITH_ACCESSORS):
            for inner_node in (*node.accessors, node.value if isinstance(node, syntax.PropertyDeclaration) else None):
                self._add(inner_node, member)

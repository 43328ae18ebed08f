"""What the printer needs from the syntax of the member that it prints, because the bound tree has dropped it."""

from functools import cached_property

from movenext import syntax
from movenext.source.text import SourceText, Span


class WrittenCode:
    """Most members are asked nothing that their text cannot answer, so their syntax is walked only on demand."""

    def __init__(self, source: SourceText, declarations: list[syntax.Node]) -> None:
        self.declarations = declarations
        self._text = "\n".join([source[declaration.span] for declaration in declarations])

    def __contains__(self, name: object) -> bool:
        """Whether the code mentions that name, which it may spell with a Unicode escape."""
        may_mention = str(name) in self._text or "\\" in self._text or not self._text.isascii()
        return may_mention and name in self._names

    def function(self, span: Span) -> syntax.Lambda | syntax.LocalFunction | None:
        """The lambda or local function there."""
        return self._functions.get(span)

    @cached_property
    def _nodes(self) -> list[syntax.Node]:
        return [node for declaration in self.declarations for node in syntax.walk(declaration)]

    @cached_property
    def _names(self) -> set[str]:
        return {node.name for node in self._nodes if type(node) is syntax.Name}

    @cached_property
    def _functions(self) -> dict[Span, syntax.Lambda | syntax.LocalFunction]:
        return {
            node.span: node for node in self._nodes if type(node) is syntax.Lambda or type(node) is syntax.LocalFunction
        }

"""The pieces of syntax that hold code, and how an explanation names them."""

from typing import TypeVar

from msgspec import Struct

from movenext import syntax

AnyNode = TypeVar("AnyNode", bound=syntax.Node)

NAMED_FUNCTIONS = (syntax.MethodDeclaration, syntax.LocalFunction)
LOOPS = (syntax.For, syntax.ForEach, syntax.While, syntax.DoWhile)
FUNCTIONS = (
    *NAMED_FUNCTIONS,
    syntax.Lambda,
    syntax.Accessor,
    syntax.ConstructorDeclaration,
    syntax.OperatorDeclaration,
    syntax.DestructorDeclaration,
    syntax.FieldDeclaration,
    syntax.PropertyDeclaration,
    syntax.CompilationUnit,
)


class Function(Struct, eq=False):
    """Whatever holds code: a method, a lambda, an accessor, a field's initializer, or the file's loose statements."""

    node: syntax.Node
    parent: "Function | None"
    nodes: list[syntax.Node] = []
    """In source order, without those of the functions inside it."""
    is_endpoint: bool = False

    @property
    def is_top_level(self) -> bool:
        return self.parent is None

    @property
    def is_async(self) -> bool:
        return isinstance(self.node, (*NAMED_FUNCTIONS, syntax.Lambda)) and "async" in self.node.modifiers

    @property
    def is_main(self) -> bool:
        return self.is_top_level or self.name == "Main"

    @property
    def name(self) -> str:
        node = self.node
        if isinstance(node, (*NAMED_FUNCTIONS, syntax.PropertyDeclaration)):
            return node.name
        if isinstance(node, syntax.ConstructorDeclaration):
            return f"the {'static ' * ('static' in node.modifiers)}{node.name} constructor"
        if isinstance(node, syntax.FieldDeclaration):
            return node.declarators[0].name
        if isinstance(node, syntax.Accessor) and self.parent and not self.parent.is_top_level:
            return f"the {self.parent.name} {'getter' if node.keyword == 'get' else 'setter'}"
        if isinstance(node, syntax.Lambda):
            return "the endpoint" if self.is_endpoint else "the lambda"
        return "the top-level code" if self.is_top_level else "this member"

    @property
    def full_name(self) -> str:
        """For where it is not plain which lambda is meant."""
        is_plain = self.member is self or self.is_endpoint or self.member.is_top_level
        return self.name if is_plain else f"the lambda in {self.member.name}"

    @property
    def parameters(self) -> tuple[syntax.Parameter, ...]:
        node = self.node
        if isinstance(node, (*NAMED_FUNCTIONS, syntax.Lambda, syntax.ConstructorDeclaration)):
            return node.parameters or ()
        return ()

    @property
    def member(self) -> "Function":
        """The nearest that has a name."""
        return self.parent.member if self.parent and isinstance(self.node, syntax.Lambda) else self

    def own(self, kind: type[AnyNode]) -> list[AnyNode]:
        return [node for node in self.nodes if isinstance(node, kind)]

"""Arguments as they are written, and the variables that can be declared inside an expression."""

from movenext import syntax
from movenext.binding.dispatch import bind_expression
from movenext.binding.rules.candidates import Choice, Given
from movenext.binding.rules.members import lookup
from movenext.binding.rules.pending import Pending
from movenext.binding.scopes import Scope
from movenext.binding.type_names import resolve_type
from movenext.semantics import core
from movenext.semantics.expressions import Argument, Discard
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, VariableAccess
from movenext.semantics.types import Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


class UntypedVariable(Pending):
    """`var x` or `_`, which takes the type of whatever is put in it."""

    variable: Variable | None

    def fits(self, target: Type) -> bool:
        return True

    def bind(self, target: Type) -> Expression:
        if self.variable is None:
            return Discard(self.span, target)
        self.variable.type = target
        return VariableAccess(self.span, target, self.variable, declares=True)


def bind_arguments(nodes: tuple[syntax.Argument, ...], scope: Scope) -> list[Given]:
    return [
        Given(
            (bind_destination if node.ref_kind == "out" else bind_expression)(node.value, scope),
            node.name,
            node.ref_kind,
        )
        for node in nodes
    ]


def arguments_of(choice: Choice, span: Span, scope: Scope) -> list[Argument]:
    caller = scope.function.method
    while caller.parent:
        caller = caller.parent
    name = caller.name.partition("_")[2] if caller.kind == "accessor" else caller.name
    return choice.arguments(span, name, scope.compilation.unit.source)


def is_discard(node: syntax.Expression, scope: Scope) -> bool:
    if type(node) is not syntax.Name or node.name != "_" or scope.find("_"):
        return False
    return not (scope.container and lookup(scope.container.type, "_"))


def bind_destination(node: syntax.Expression, scope: Scope) -> Expression:
    """Binds an `out` argument or a deconstruction's target, which may be a declaration or a discard."""
    if is_discard(node, scope):
        return UntypedVariable(node.span, core.UNTYPED, None)
    if isinstance(node, syntax.DeclarationExpression):
        return declare(
            node.span, node.designation, None if syntax.is_var(node.type) else resolve_type(node.type, scope), scope
        )
    return bind_expression(node, scope)


def declare(span: Span, node: syntax.Designation, type: Type | None, scope: Scope) -> Expression:
    if isinstance(node, syntax.TupleDesignation):
        raise SpanError(node.span, "several variables can be declared like this only in a deconstruction", "CS8199")
    variable = None
    if isinstance(node, syntax.SingleDesignation):
        variable = scope.declare(Variable(node.name, core.UNKNOWN, "local", node.span))
    untyped = UntypedVariable(span, core.UNTYPED, variable)
    return untyped.bind(type) if type else untyped

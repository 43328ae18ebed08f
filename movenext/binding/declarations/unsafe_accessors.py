"""`[UnsafeAccessor]` methods, by which lowered text reaches an `init` setter, a constructor or an operator."""

from movenext import syntax
from movenext.binding.declarations.signatures import attribute_arguments, written_name
from movenext.binding.expressions.method_groups import methods_of
from movenext.binding.rules.overloads import Given, resolve
from movenext.binding.scopes import Scope
from movenext.semantics import core
from movenext.semantics.expressions import Call, ObjectCreation, Opaque
from movenext.semantics.statements import Block, ExpressionStatement, Return
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression, VariableAccess


def bind_unsafe_accessor(accessor: Method, node: syntax.MethodDeclaration, scope: Scope) -> None:
    """Binds the body that the runtime would generate for the method."""
    span = accessor.span
    value = _access(accessor, node) or Opaque(span, accessor.return_type, "this [UnsafeAccessor]", [])
    statement = ExpressionStatement(span, value) if accessor.return_type == core.VOID else Return(span, value)
    scope.compilation.bodies[accessor] = Block(span, (), [statement])


def _access(accessor: Method, node: syntax.MethodDeclaration) -> Expression | None:
    span, name = accessor.span, accessor.name
    given = [Given(VariableAccess(span, each.type, each), ref_kind=each.ref_kind) for each in accessor.parameters]
    match attribute_arguments(node.attributes, "UnsafeAccessor"):
        case [syntax.MemberAccess(name="Constructor")]:
            type, name, target = accessor.return_type, ".ctor", None
        case [syntax.MemberAccess(name="Method" | "StaticMethod"), *named] if given:
            target = given.pop(0).value
            type = target.type
            if named and isinstance(named[0], syntax.Assignment):
                name = written_name(named[0].value) or name
        case _:
            return None
    choice = resolve(methods_of(type, name), given)
    if choice is None or not isinstance(method := choice.member, Method):
        return None
    if target is None:
        return ObjectCreation(span, type, method, choice.arguments(span))
    return Call(span, choice.type, None if method.is_static else target, method, choice.owner, choice.arguments(span))

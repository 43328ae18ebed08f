"""`new`, in all its forms, and `with`."""

from movenext import syntax
from movenext.binding.declarations.records import anonymous_type
from movenext.binding.dispatch import bind_value, binds
from movenext.binding.expressions.arguments import arguments_of, bind_arguments
from movenext.binding.expressions.calls import reject_arguments, with_omitted_arguments
from movenext.binding.expressions.initializers import initialize
from movenext.binding.expressions.method_groups import MethodGroup, methods_of
from movenext.binding.expressions.tuples import inferred_name
from movenext.binding.rules.conversions import cast, convert
from movenext.binding.rules.members import is_accessible
from movenext.binding.rules.overloads import Choice, Given, resolve
from movenext.binding.rules.pending import Pending
from movenext.binding.scopes import Scope
from movenext.binding.type_names import resolve_type
from movenext.binding.undeclared import call_undeclared
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Argument, Call, Conversion, Default, ObjectCreation, This, TupleCreation
from movenext.semantics.hierarchy import is_nullable, is_value_type, kind_of, without_nullable
from movenext.semantics.symbols import Method
from movenext.semantics.tree import Expression
from movenext.semantics.types import ArrayType, NamedType, TupleType, Type, TypeParameter
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


class _TargetTypedNew(Pending):
    node: syntax.ObjectCreation
    given: list[Given]
    scope: Scope

    def fits(self, target: Type) -> bool:
        return target != core.VOID and not isinstance(target, ArrayType)

    def bind(self, target: Type) -> Expression:
        return convert(_create(self.node, without_nullable(target), self.given, self.scope), target)


@binds(syntax.ObjectCreation)
def _bind_object_creation(node: syntax.ObjectCreation, scope: Scope) -> Expression:
    given = bind_arguments(node.arguments, scope)
    if node.type is None:
        return _TargetTypedNew(node.span, core.UNTYPED, node, given, scope)
    return _create(node, resolve_type(node.type, scope), given, scope)


def _create(node: syntax.ObjectCreation, type: Type, given: list[Given], scope: Scope) -> Expression:
    if node.initializer is None:
        return construct(node.span, type, given, scope)
    subject = construct(Span(node.span.start, node.initializer.span.start), type, given, scope)
    return initialize(node.span, subject, "new", node.initializer, scope)


def construct(span: Span, type: Type, given: list[Given], scope: Scope) -> Expression:
    if kind_of(type) == "delegate" and len(given) == 1:
        return _new_delegate(span, type, given[0].value, scope)
    if isinstance(type, TupleType) and len(given) == len(type.elements):
        return convert(
            TupleCreation(span, type, [convert(g.value, t) for g, t in zip(given, type.elements, strict=True)]), type
        )
    if isinstance(type, NamedType) and type.definition.origin == "source":
        if (coclass := type.definition.coclass) and kind_of(coclass) != "interface":
            return cast(construct(span, coclass, given, scope), type, span)
        if type.definition.kind == "interface" or type.definition.modifiers & {"abstract", "static"}:
            raise SpanError(span, f"{display(type)} is abstract or static, so there cannot be a new one", "CS0144")
    is_implicit = not given and is_value_type(type) and all(method.parameters for method, _ in _constructors(type))
    if is_implicit or (isinstance(type, TypeParameter) and not given):
        return Default(span, type) if isinstance(type, TupleType) else ObjectCreation(span, type, None)
    if is_nullable(type) and len(given) == 1:
        return convert(given[0].value, type)
    if (choice := _choose_constructor(span, type, given, scope, type)) and isinstance(choice.member, Method):
        return ObjectCreation(span, type, choice.member, arguments_of(choice, span, scope))
    return scope.compilation.stand_ins.create(span, type, given)


def _new_delegate(span: Span, type: Type, function: Expression, scope: Scope) -> Expression:
    if kind_of(function.type) == "delegate":
        function = MethodGroup(span, core.UNTYPED, scope, "Invoke", methods_of(function.type, "Invoke"), function)
    return Conversion(span, type, convert(function, type), "identity", is_explicit=True)


def _constructors(type: Type) -> list[tuple[Method, Type]]:
    members = type.definition.members(".ctor") if isinstance(type, NamedType) else ()
    return [(member, type) for member in members if isinstance(member, Method)]


def _choose_constructor(
    span: Span, type: Type, given: list[Given], scope: Scope, through: Type | None
) -> Choice | None:
    candidates = _constructors(type)
    accessible = [each for each in candidates if is_accessible(each[0], scope.container, through)]
    choice = resolve(accessible, given) or resolve(candidates, given)
    if choice is None and (padded := with_omitted_arguments(span, candidates, given, scope)):
        choice = resolve(candidates, padded)
    if choice is None and candidates:
        reject_arguments(span, ".ctor", candidates, given, type, scope)
    return choice


def bind_constructor_call(node: syntax.ConstructorInitializer, type: Type, scope: Scope) -> Expression | None:
    """`: base(…)` or `: this(…)`. None where there is nothing to call, and nothing to pass."""
    span, given = node.span, bind_arguments(node.arguments, scope)
    this = This(span, type, is_base=node.keyword == "base")
    choice = _choose_constructor(span, type, given, scope, None) if given else resolve(_constructors(type), given)
    if choice and choice.member is scope.function.method:
        # C# forbids that, so a guessed type has hidden which other one is meant.
        choice = resolve([each for each in _constructors(type) if each[0] is not choice.member], given) or choice
    if choice and isinstance(choice.member, Method):
        return Call(span, core.VOID, this, choice.member, type, arguments_of(choice, span, scope))
    return call_undeclared(node, None, node.keyword, given, scope) if given else None


@binds(syntax.With)
def _bind_with(node: syntax.With, scope: Scope) -> Expression:
    return initialize(node.span, bind_value(node.operand, scope), "with", node.initializer, scope)


@binds(syntax.AnonymousObject)
def _bind_anonymous_object(node: syntax.AnonymousObject, scope: Scope) -> Expression:
    names = []
    for member in node.members:
        name = member.name or inferred_name(member.value)
        if name is None or name in names:
            raise SpanError(member.span, "each member of an anonymous type needs a name of its own", "CS0746")
        names.append(name)
    values = [bind_value(member.value, scope) for member in node.members]
    type = anonymous_type(tuple(names), scope.compilation).of(*[value.type for value in values])
    arguments = [Argument(value.span, value, position) for position, value in enumerate(values)]
    return ObjectCreation(node.span, type, _constructors(type)[0][0], arguments)

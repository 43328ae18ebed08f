"""Literals, `this`, casts, `typeof`, `default`, `throw` and other simple expressions."""

from msgspec.structs import replace

from movenext import syntax
from movenext.binding.dispatch import bind_as, bind_expression, bind_value, binds
from movenext.binding.rules.constants import constant_of
from movenext.binding.rules.conversions import cast, convert, converts, unless_void_by_guess, with_natural_type
from movenext.binding.rules.members import has_unknown_ancestor
from movenext.binding.rules.pending import Pending
from movenext.binding.scopes import Scope
from movenext.binding.type_names import resolve_type
from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.expressions import (
    ArrayCreation,
    As,
    Default,
    InterpolatedString,
    Interpolation,
    Literal,
    Opaque,
    Ref,
    This,
    Throw,
    TypeOf,
)
from movenext.semantics.hierarchy import base_of, underlying_type
from movenext.semantics.tree import Expression
from movenext.semantics.types import ArrayType, NamedType, Type
from movenext.source.diagnostics import SpanError

_SIZES = {"bool": 1, "sbyte": 1, "byte": 1, "char": 2, "short": 2, "ushort": 2, "int": 4, "uint": 4, "float": 4}
_SIZES |= {"long": 8, "ulong": 8, "double": 8, "decimal": 16}
_SIZES_BY_TYPE: dict[Type, int] = {core.KEYWORD_TYPES[keyword]: size for keyword, size in _SIZES.items()}


class _DefaultLiteral(Pending):
    def fits(self, target: Type) -> bool:
        return target != core.VOID

    def bind(self, target: Type) -> Expression:
        return Default(self.span, target)


class _ThrowExpression(Pending):
    exception: Expression

    def fits(self, target: Type) -> bool:
        return True

    def bind(self, target: Type) -> Expression:
        return Throw(self.span, target, self.exception)


@binds(syntax.Literal)
def _bind_literal(node: syntax.Literal, scope: Scope) -> Expression:
    span, kind, value = node.span, node.kind, node.value
    if kind == "null":
        return Literal(span, core.UNTYPED, None)
    if isinstance(value, bytes):
        items: list[Expression] = [Literal(span, core.BYTE, byte) for byte in value]
        array = ArrayCreation(span, ArrayType(core.BYTE), [Literal(span, core.INT, len(items))], items)
        return convert(array, catalog.definition("ReadOnlySpan", 1).of(core.BYTE))
    type, spelling = core.KEYWORD_TYPES[kind], scope.compilation.unit.source[span]
    if kind == "char":
        return Literal(span, type, ord(str(value)), spelling)
    if kind == "decimal":
        from decimal import Decimal

        return Literal(span, type, Decimal(str(value)), spelling)
    return Literal(span, type, value, None if "\n" in spelling else spelling)


@binds(syntax.InterpolatedString)
def _bind_interpolated_string(node: syntax.InterpolatedString, scope: Scope) -> Expression:
    parts: list[Literal | Interpolation] = []
    for part in node.parts:
        if isinstance(part, syntax.InterpolatedText):
            parts.append(Literal(part.span, core.STRING, part.value))
            continue
        value = bind_expression(part.expression, scope)
        has_no_type = isinstance(value, Pending) and value.natural() is None
        value = unless_void_by_guess(convert(value, core.OBJECT) if has_no_type else with_natural_type(value))
        if value.type == core.VOID:
            raise SpanError(value.span, "this has no result, so there is nothing to put in the string", "CS0029")
        alignment = part.alignment and constant_of(bind_as(part.alignment, core.INT, scope))
        parts.append(Interpolation(part.span, value, alignment.value if alignment else None, part.format))
    return InterpolatedString(node.span, core.STRING, parts)


@binds(syntax.This, syntax.Base)
def _bind_this(node: syntax.This | syntax.Base, scope: Scope) -> Expression:
    is_base = isinstance(node, syntax.Base)
    if not scope.container or not scope.function.has_this:
        keyword, code = ("base", "CS1511") if is_base else ("this", "CS0026")
        raise SpanError(node.span, f"there is no {keyword} in a static member", code)
    own = scope.container.type
    return This(node.span, (base_of(own) or core.OBJECT) if is_base else own, is_base)


@binds(syntax.Parenthesized)
def _bind_parenthesized(node: syntax.Parenthesized, scope: Scope) -> Expression:
    return bind_expression(node.expression, scope)


@binds(syntax.CheckedExpression)
def _bind_checked(node: syntax.CheckedExpression, scope: Scope) -> Expression:
    return bind_expression(node.operand, scope.but(overflow="checked" if node.is_checked else "unchecked"))


@binds(syntax.Cast)
def _bind_cast(node: syntax.Cast, scope: Scope) -> Expression:
    return cast(bind_expression(node.operand, scope), resolve_type(node.type, scope), node.span, scope.overflow)


@binds(syntax.As)
def _bind_as(node: syntax.As, scope: Scope) -> Expression:
    return As(node.span, resolve_type(node.type, scope), bind_value(node.operand, scope))


@binds(syntax.TypeOf)
def _bind_typeof(node: syntax.TypeOf, scope: Scope) -> Expression:
    operand = resolve_type(node.type, scope)
    is_unbound = any(isinstance(part, syntax.OmittedType) for part in syntax.walk(node.type))
    if is_unbound and isinstance(operand, NamedType):
        operand = replace(operand, arguments=operand.definition.all_type_parameters)
    return TypeOf(node.span, catalog.definition("Type").type, operand)


@binds(syntax.SizeOf)
def _bind_sizeof(node: syntax.SizeOf, scope: Scope) -> Expression:
    size = _SIZES_BY_TYPE.get(underlying_type(resolve_type(node.type, scope)))
    return Literal(node.span, core.INT, size) if size else Opaque(node.span, core.INT, "sizeof on a struct", [])


@binds(syntax.Default)
def _bind_default(node: syntax.Default, scope: Scope) -> Expression:
    return Default(node.span, resolve_type(node.type, scope)) if node.type else _DefaultLiteral(node.span, core.UNTYPED)


@binds(syntax.ThrowExpression)
def _bind_throw(node: syntax.ThrowExpression, scope: Scope) -> Expression:
    return _ThrowExpression(node.span, core.UNTYPED, bind_exception(node.operand, scope))


def bind_exception(node: syntax.Expression, scope: Scope) -> Expression:
    exception = bind_expression(node, scope)
    if not converts(exception, core.EXCEPTION) and not has_unknown_ancestor(exception.type):
        raise SpanError(node.span, "only an Exception can be thrown", "CS0155")
    return convert(exception, core.EXCEPTION) if converts(exception, core.EXCEPTION) else exception


@binds(syntax.RefExpression)
def _bind_ref(node: syntax.RefExpression, scope: Scope) -> Expression:
    operand = bind_value(node.operand, scope)
    return Ref(node.span, operand.type, operand)


@binds(syntax.DeclarationExpression)
def _bind_stray_declaration(node: syntax.DeclarationExpression, scope: Scope) -> Expression:
    raise SpanError(node.span, "a variable cannot be declared here", "CS8185")

"""Element access, indices and ranges."""

from collections.abc import Callable

from movenext import syntax
from movenext.binding.dispatch import bind_as, bind_value, binds
from movenext.binding.expressions.arguments import arguments_of, bind_arguments
from movenext.binding.expressions.calls import reject_arguments
from movenext.binding.expressions.members import read_member
from movenext.binding.expressions.method_groups import call_on, call_static, instance_type, methods_of
from movenext.binding.rules.conversions import convert, converts, with_natural_type
from movenext.binding.rules.formulas import formula_of
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.rules.members import is_accessible, is_fully_known, lookup_from
from movenext.binding.rules.overloads import Given, resolve
from movenext.binding.scopes import Scope
from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import (
    ArrayAccess,
    Default,
    FromEnd,
    ImplicitIndexer,
    Literal,
    ObjectCreation,
    Opaque,
    PropertyAccess,
    RangeExpression,
)
from movenext.semantics.hierarchy import has_attribute, library_name
from movenext.semantics.symbols import Method, Property
from movenext.semantics.tree import Expression, Formula
from movenext.semantics.types import ArrayType, PointerType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span

_INDEX_TYPES = (core.INT, core.UINT, core.LONG, core.ULONG)


@binds(syntax.ElementAccess)
def _bind_element_access(node: syntax.ElementAccess, scope: Scope) -> Expression:
    return element_of(node.span, bind_value(node.receiver, scope), bind_arguments(node.arguments, scope), scope)


def element_of(span: Span, receiver: Expression, given: list[Given], scope: Scope) -> Expression:
    type = receiver.type
    if found := _declared_element(span, receiver, given, scope) or _implicit_element(span, receiver, given, scope):
        return found
    if isinstance(type, PointerType):
        return Opaque(
            span, type.element, "indexing a pointer", [receiver, *(with_natural_type(each.value) for each in given)]
        )
    reject_inline_array(span, type)
    if indexers := _indexers(receiver, scope):
        reject_arguments(span, "the indexer", indexers, given, type, scope)
    elif isinstance(type, ArrayType):
        raise SpanError(span, f"{display(type)} takes {type.rank} whole number(s) as its index", "CS0022")
    elif (is_fully_known(type) or library_name(type) in ("Task", "ValueTask")) and not is_guessed(receiver):
        raise SpanError(span, f"{display(type)} has no indexer", "CS0021")
    return scope.compilation.stand_ins.index(span, receiver, given)


def reject_inline_array(span: Span, type: Type) -> None:
    if has_attribute(type, "InlineArray"):
        raise SpanError(span, "an inline array is not modeled", cause="not-modeled")


def _indexers(receiver: Expression, scope: Scope) -> list[tuple[Property, Type]]:
    within, through = scope.container, instance_type(receiver)
    found = lookup_from(within, receiver.type, "this[]", through)
    indexers = [(member, owner) for member, owner in found if isinstance(member, Property)]
    return [pair for pair in indexers if is_accessible(pair[0], within, through)] or indexers


def _declared_element(span: Span, receiver: Expression, given: list[Given], scope: Scope) -> Expression | None:
    type = receiver.type
    if isinstance(type, ArrayType):
        indices = [index for argument in given if (index := as_array_index(argument.value))]
        return ArrayAccess(span, type.element, receiver, indices) if len(indices) == len(given) == type.rank else None
    choice = resolve(_indexers(receiver, scope), given)
    if choice is None or not isinstance(choice.member, Property):
        return None
    return PropertyAccess(span, choice.type, receiver, choice.member, choice.owner, arguments_of(choice, span, scope))


def as_array_index(value: Expression) -> Expression | None:
    return next((convert(value, type) for type in _INDEX_TYPES if converts(value, type)), None)


def _implicit_element(span: Span, receiver: Expression, given: list[Given], scope: Scope) -> Expression | None:
    kind = library_name(given[0].value.type) if len(given) == 1 else None
    if kind not in ("Index", "Range") or not (length := length_formula(span, receiver.type, scope)):
        return None
    access = (element_formula if kind == "Index" else slice_formula)(span, receiver.type, scope)
    return ImplicitIndexer(span, access.body.type, receiver, given[0].value, length, access) if access else None


def _formula_if_possible(span: Span, body: Callable[..., Expression | None], *types: Type) -> Formula | None:
    if body(*[Default(span, type) for type in types]) is None:
        return None
    return formula_of(span, lambda *values: body(*values) or values[0], *types)


def length_formula(span: Span, type: Type, scope: Scope) -> Formula | None:
    def length(value: Expression) -> Expression | None:
        return read_member(span, value, "Length", scope) or read_member(span, value, "Count", scope)

    return _formula_if_possible(span, length, type)


def element_formula(span: Span, type: Type, scope: Scope) -> Formula | None:
    return _formula_if_possible(
        span, lambda value, at: _declared_element(span, value, [Given(at)], scope), type, core.INT
    )


def slice_formula(span: Span, type: Type, scope: Scope) -> Formula | None:
    def slice(value: Expression, start: Expression, count: Expression) -> Expression | None:
        name = "AsSpan" if isinstance(type, ArrayType) else "Substring" if type == core.STRING else "Slice"
        part = call_on(span, value, name, [Given(start), Given(count)], scope)
        return call_on(span, part, "ToArray", [], scope) if part and isinstance(type, ArrayType) else part

    return _formula_if_possible(span, slice, type, core.INT, core.INT)


def _new(span: Span, type: Type, values: list[Expression]) -> Expression:
    choice = resolve(methods_of(type, ".ctor"), [*map(Given, values)])
    assert choice and isinstance(choice.member, Method)
    return ObjectCreation(span, type, choice.member, choice.arguments(span))


def from_end(span: Span, operand: Expression, scope: Scope) -> Expression:
    index = catalog.definition("Index").type
    create = formula_of(span, lambda value: _new(span, index, [value, Literal(span, core.BOOL, True)]), core.INT)
    return FromEnd(span, index, convert(operand, core.INT), create)


@binds(syntax.Range)
def _bind_range(node: syntax.Range, scope: Scope) -> Expression:
    span, index, range = node.span, catalog.definition("Index").type, catalog.definition("Range").type
    start, end = (bind_as(bound, index, scope) if bound else None for bound in (node.start, node.end))

    def create(*bounds: Expression) -> Expression:
        if len(bounds) == 1:
            one_sided = call_static(span, range, "StartAt" if start else "EndAt", [Given(bounds[0])], scope)
            assert one_sided
            return one_sided
        zero = Literal(span, core.INT, 0)
        return _new(span, range, [*bounds] or [zero, from_end(span, zero, scope)])

    return RangeExpression(
        span, range, start, end, formula_of(span, create, *[index for bound in (start, end) if bound])
    )

"""Patterns, and `is`."""

from movenext import syntax
from movenext.binding.dispatch import bind_expression, bind_value, binds
from movenext.binding.expressions.indexing import element_formula, length_formula, slice_formula
from movenext.binding.expressions.members import NameQuery, as_value, member_of_value
from movenext.binding.expressions.names import bind_meaning
from movenext.binding.expressions.tuples import deconstructor_of
from movenext.binding.rules.constants import constant_of
from movenext.binding.rules.conversions import convert, converts, is_null, with_natural_type
from movenext.binding.rules.formulas import formula_of
from movenext.binding.rules.members import has_unknown_ancestor
from movenext.binding.scopes import Scope
from movenext.binding.type_names import resolve_type
from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Deconstructor, FieldAccess, Is, Literal, StandIn
from movenext.semantics.hierarchy import is_value_type, without_nullable
from movenext.semantics.patterns import (
    BinaryPattern,
    ComparisonPattern,
    ListPattern,
    NotPattern,
    Pattern,
    PropertyPattern,
    RecursivePattern,
    SlicePattern,
    TypePattern,
    VarPattern,
)
from movenext.semantics.symbols import Variable
from movenext.semantics.tree import Expression, Formula, VariableAccess
from movenext.semantics.types import Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


@binds(syntax.Is)
def _bind_is(node: syntax.Is, scope: Scope) -> Expression:
    operand = bind_value(node.operand, scope)
    return Is(node.span, core.BOOL, operand, bind_pattern(node.pattern, operand.type, scope))


def bind_pattern(node: syntax.Pattern, input: Type, scope: Scope) -> Pattern:
    span = node.span
    match node:
        case syntax.ConstantPattern():
            return _comparison(span, "==", bind_expression(node.value, scope), input)
        case syntax.RelationalPattern():
            return _comparison(span, node.operator, bind_expression(node.value, scope), input)
        case syntax.TypePattern():
            if constant := _named_constant(node, input, scope):
                return _comparison(span, "==", constant, input)
            type = resolve_type(node.type, scope)
            return TypePattern(span, type, _designate(node.designation, type, scope))
        case syntax.VarPattern():
            return _var_pattern(span, node.designation, input, scope)
        case syntax.NotPattern():
            return NotPattern(span, bind_pattern(node.operand, input, scope))
        case syntax.BinaryPattern():
            left = bind_pattern(node.left, input, scope)
            right = bind_pattern(node.right, _narrowed(left, input) if node.operator == "and" else input, scope)
            return BinaryPattern(span, node.operator, left, right)
        case syntax.ParenthesizedPattern():
            return bind_pattern(node.pattern, input, scope)
        case syntax.RecursivePattern():
            return _recursive_pattern(node, input, scope)
        case syntax.ListPattern():
            return _list_pattern(node, without_nullable(input), scope)
        case syntax.SlicePattern():
            raise SpanError(span, ".. can stand only directly inside a list pattern", "CS8980")
    return VarPattern(span, None)


def _comparison(span: Span, operator: str, value: Expression, input: Type) -> Pattern:
    bare = without_nullable(input)
    if is_null(value):
        return ComparisonPattern(
            span, operator, Literal(value.span, input if converts(value, input) else core.OBJECT, None)
        )
    # A span of characters is compared with the string itself.
    takes_input_type = (bare == core.STRING or (is_value_type(bare) and value.type != core.STRING)) and converts(
        value, bare
    )
    return ComparisonPattern(span, operator, convert(value, bare) if takes_input_type else with_natural_type(value))


def _named_constant(node: syntax.TypePattern, input: Type, scope: Scope) -> Expression | None:
    """An undeclared `Status.Active` is taken for a constant, and an undeclared `Dog` for a type."""
    written = None if node.designation else syntax.expression_of(node.type)
    meaning = written and bind_meaning(written, scope)
    if not isinstance(meaning, Expression):
        return None
    if isinstance(meaning, StandIn):
        is_constant = isinstance(written, syntax.MemberAccess) or is_value_type(input) or input == core.STRING
        return meaning if is_constant else None
    is_constant = isinstance(meaning, FieldAccess) and "const" in meaning.field.modifiers
    return meaning if is_constant or constant_of(meaning) else None


def _narrowed(pattern: Pattern, input: Type) -> Type:
    match pattern:
        case TypePattern(type=type) | RecursivePattern(type=type) | ListPattern(type=type):
            return type
        case ComparisonPattern(value=value) if not (isinstance(value, Literal) and value.value is None):
            return value.type
        case BinaryPattern(operator="and"):
            return _narrowed(pattern.right, _narrowed(pattern.left, input))
    return input


def _designate(node: syntax.Designation | None, type: Type, scope: Scope) -> VariableAccess | None:
    if not isinstance(node, syntax.SingleDesignation):
        return None
    return VariableAccess(node.span, type, scope.declare(Variable(node.name, type, "local", node.span)), declares=True)


def _var_pattern(span: Span, node: syntax.Designation, input: Type, scope: Scope) -> Pattern:
    if not isinstance(node, syntax.TupleDesignation):
        return VarPattern(span, _designate(node, input, scope))
    type = _taken_apart_as(input)
    how = _positional_parts(span, type, len(node.elements), scope)
    parts = [
        _var_pattern(each.span, each, part, scope) for each, part in zip(node.elements, how.part_types, strict=True)
    ]
    return RecursivePattern(span, type, False, how, parts, [])


def _taken_apart_as(input: Type) -> Type:
    return catalog.definition("ITuple").type if input == core.OBJECT else without_nullable(input)


def _positional_parts(span: Span, type: Type, count: int, scope: Scope) -> Deconstructor:
    if type == core.ITUPLE:
        return Deconstructor(None, (core.OBJECT,) * count)
    return deconstructor_of(span, type, count, scope)


def _recursive_pattern(node: syntax.RecursivePattern, input: Type, scope: Scope) -> Pattern:
    bare = without_nullable(input) if node.positional is None else _taken_apart_as(input)
    type = resolve_type(node.type, scope) if node.type else bare
    how, positional = None, []
    if node.positional is not None:
        how = _positional_parts(node.span, type, len(node.positional), scope)
        positional = [
            bind_pattern(each.pattern, part, scope) for each, part in zip(node.positional, how.part_types, strict=True)
        ]
    properties = [_property_pattern(each, each.path, type, scope) for each in node.properties or ()]
    designation = _designate(node.designation, type, scope)
    return RecursivePattern(node.span, type, node.type is not None, how, positional, properties, designation)


def _property_pattern(node: syntax.Subpattern, path: tuple[str, ...], type: Type, scope: Scope) -> PropertyPattern:
    """`{ A.B: p }` is `{ A: { B: p } }`."""
    if not path:
        raise SpanError(node.span, "a property pattern needs the name of a property", "CS8503")
    read = _reader(node, path[0], type, scope)
    if len(path) == 1:
        return PropertyPattern(node.span, path[0], read, bind_pattern(node.pattern, read.body.type, scope))
    inner = without_nullable(read.body.type)
    rest = RecursivePattern(node.span, inner, False, None, [], [_property_pattern(node, path[1:], inner, scope)])
    return PropertyPattern(node.span, path[0], read, rest)


def _reader(node: syntax.Node, name: str, type: Type, scope: Scope) -> Formula:
    def read(value: Expression) -> Expression:
        return with_natural_type(as_value(member_of_value(NameQuery(node, name), value, scope), node, scope))

    return formula_of(node.span, read, type)


def _list_pattern(node: syntax.ListPattern, type: Type, scope: Scope) -> Pattern:
    span = node.span
    if has_unknown_ancestor(type) and not length_formula(span, type, scope):
        type = catalog.definition("List", 1).of(core.UNKNOWN)
    length, element = length_formula(span, type, scope), element_formula(span, type, scope)
    if not (length and element):
        raise SpanError(span, f"a list pattern needs a length and an indexer, which {display(type)} lacks", "CS8985")
    elements: list[Pattern] = []
    for each in node.elements:
        if not isinstance(each, syntax.SlicePattern):
            elements.append(bind_pattern(each, element.body.type, scope))
        elif each.pattern is None:
            elements.append(SlicePattern(each.span, None, None))
        elif slice := slice_formula(each.span, type, scope):
            elements.append(SlicePattern(each.span, bind_pattern(each.pattern, slice.body.type, scope), slice))
        else:
            raise SpanError(each.span, f"{display(type)} cannot be sliced", "CS1503")
    return ListPattern(span, type, elements, length, element, _designate(node.designation, type, scope))

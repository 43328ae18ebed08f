"""Tuple literals, and taking values apart."""

from typing import ClassVar, Literal, TypeAlias

from movenext import syntax
from movenext.binding.dispatch import bind_expression, binds
from movenext.binding.expressions.arguments import UntypedVariable, bind_destination, declare, is_discard
from movenext.binding.expressions.assignable import bind_target
from movenext.binding.expressions.method_groups import MethodGroup, methods_of
from movenext.binding.rules.conversions import convert, converts, with_natural_type
from movenext.binding.rules.formulas import formula_of
from movenext.binding.rules.members import is_fully_known
from movenext.binding.rules.overloads import Given
from movenext.binding.rules.pending import Pending
from movenext.binding.scopes import Scope
from movenext.binding.standins.callbacks import typed
from movenext.binding.undeclared import call_undeclared
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Deconstruction, Deconstructor, Default, TupleCreation
from movenext.semantics.hierarchy import library_name, without_nullable
from movenext.semantics.tree import Expression, Formula
from movenext.semantics.types import ElementNames, StandInType, TupleType, Type
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span

_Targets: TypeAlias = "list[Expression | _Targets]"

_RESERVED_NAMES = frozenset({"CompareTo", "Deconstruct", "Equals", "GetHashCode", "Rest", "ToString"})


class _PendingTuple(Pending):
    """A tuple literal in which some element has no type of its own."""

    shape: ClassVar[Literal["tuple"]] = "tuple"
    elements: list[Expression]
    names: ElementNames

    def parts(self) -> list[Expression]:
        return self.elements

    def fits(self, target: Type) -> bool:
        target = without_nullable(target)
        if isinstance(target, TupleType) and len(target.elements) == len(self.elements):
            return all(map(converts, self.elements, target.elements))
        return isinstance(target, StandInType)

    def bind(self, target: Type) -> Expression:
        type = without_nullable(target)
        if isinstance(type, TupleType) and len(type.elements) == len(self.elements):
            return convert(TupleCreation(self.span, type, [*map(convert, self.elements, type.elements)]), target)
        return convert(_tuple(self.span, [*map(typed, self.elements)], self.names), target)

    def natural(self) -> Expression | None:
        elements = [each.natural() if isinstance(each, Pending) else each for each in self.elements]
        known = [each for each in elements if each and each.type != core.UNTYPED]
        return _tuple(self.span, known, self.names) if len(known) == len(elements) else None


def _tuple(span: Span, elements: list[Expression], names: ElementNames | None = None) -> TupleCreation:
    return TupleCreation(span, TupleType(tuple([each.type for each in elements]), names or ElementNames()), elements)


@binds(syntax.Tuple)
def _bind_tuple(node: syntax.Tuple, scope: Scope) -> Expression:
    elements = [bind_expression(element.value, scope) for element in node.elements]
    wanted = [element.name or _element_name(element.value) for element in node.elements]
    names = ElementNames(*[name if wanted.count(name) == 1 else None for name in wanted])
    if any(element.type == core.UNTYPED for element in elements):
        return _PendingTuple(node.span, core.UNTYPED, elements, names)
    return _tuple(node.span, elements, names)


def _element_name(node: syntax.Expression) -> str | None:
    """A name that a tuple already has a member for is never inferred."""
    name = inferred_name(node)
    return None if name and (name in _RESERVED_NAMES or name.removeprefix("Item").isdigit()) else name


def inferred_name(node: syntax.Expression) -> str | None:
    if isinstance(node, syntax.ConditionalAccess):
        return inferred_name(node.when_not_null)
    if isinstance(node, syntax.Postfix) and node.operator == "!":
        return inferred_name(node.operand)
    return node.name if isinstance(node, syntax.Name | syntax.MemberAccess) else None


def deconstruct_into(span: Span, node: syntax.Expression, value: Expression, scope: Scope) -> Expression:
    targets = _bind_targets(node, scope)
    if not isinstance(targets, list):
        raise SpanError(node.span, "a variable cannot be declared here", "CS8185")
    value = _typed_for(targets, value)
    bound, how = _take_apart(node.span, targets, value.type, scope)
    return Deconstruction(span, bound.type, bound, value, how)


def _bind_targets(node: syntax.Expression, scope: Scope) -> "Expression | _Targets":
    if isinstance(node, syntax.Tuple):
        return [_bind_targets(element.value, scope) for element in node.elements]
    if isinstance(node, syntax.DeclarationExpression) and isinstance(node.designation, syntax.TupleDesignation):
        return _declare_all(node.designation, scope)
    is_receptacle = isinstance(node, syntax.DeclarationExpression) or is_discard(node, scope)
    return bind_destination(node, scope) if is_receptacle else bind_target(node, scope)


def _declare_all(node: syntax.Designation, scope: Scope) -> "Expression | _Targets":
    if isinstance(node, syntax.TupleDesignation):
        return [_declare_all(element, scope) for element in node.elements]
    return declare(node.span, node, None, scope)


def _typed_for(target: "Expression | _Targets", value: Expression) -> Expression:
    """The elements of a tuple literal, and `default`, take their types from the targets."""
    if not isinstance(target, list):
        return with_natural_type(value) if isinstance(target, Pending) else convert(value, target.type)
    if isinstance(value, _PendingTuple | TupleCreation) and len(value.elements) == len(target):
        return _tuple(value.span, [*map(_typed_for, target, value.elements)])
    if isinstance(value, Pending):
        declared = [each.type for each in target if not isinstance(each, list | Pending)]
        return value.bind(TupleType(tuple(declared))) if len(declared) == len(target) else with_natural_type(value)
    return value


def _take_apart(span: Span, targets: _Targets, type: Type, scope: Scope) -> tuple[TupleCreation, Deconstructor]:
    how = deconstructor_of(span, type, len(targets), scope)
    bound: list[Expression] = []
    parts: list[Deconstructor | Formula] = []
    for target, part_type in zip(targets, how.part_types, strict=True):
        if isinstance(target, list):
            nested, inner = _take_apart(span, target, part_type, scope)
            bound.append(nested)
            parts.append(inner)
        else:
            bound.append(target.bind(part_type) if isinstance(target, Pending) else target)
            parts.append(formula_of(target.span, lambda part: convert(part, bound[-1].type), part_type))
    return _tuple(span, bound), Deconstructor(how.call, how.part_types, tuple(parts))


def deconstructor_of(span: Span, type: Type, count: int, scope: Scope) -> Deconstructor:
    if isinstance(type, TupleType):
        if len(type.elements) != count:
            raise SpanError(span, f"a tuple of {len(type.elements)} cannot be taken apart into {count}", "CS8132")
        return Deconstructor(None, type.elements)

    def group(value: Expression) -> MethodGroup:
        return MethodGroup(span, core.UNTYPED, scope, "Deconstruct", methods_of(type, "Deconstruct"), value)

    def call(value: Expression, *parts: Expression) -> Expression:
        given = [Given(part, ref_kind="out") for part in parts]
        if choice := group(value).choose(given):
            return group(value).call(span, choice)
        return call_undeclared(syntax.Name(span, "Deconstruct"), value, "Deconstruct", given, scope)

    probe = group(Default(span, type)).choose(
        [Given(UntypedVariable(span, core.UNTYPED, None), ref_kind="out")] * count
    )
    if probe is None and (is_fully_known(type) or library_name(type) in ("Task", "ValueTask")):
        raise SpanError(span, f"{display(type)} has no Deconstruct that gives {count} values", "CS8129")
    part_types = tuple(probe.targets[-count:]) if probe and count else (core.UNKNOWN,) * count
    return Deconstructor(formula_of(span, call, type, *part_types), part_types)

"""Expressions, with no more parentheses and casts than they need."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from movenext.lowering.sugar import match
from movenext.printing import accesses, creations, literals, unsafe_accessors
from movenext.printing.context import Context
from movenext.printing.layout import Layout
from movenext.printing.names import LocalNames
from movenext.printing.patterns import spell_pattern
from movenext.printing.precedence import (
    ASSIGNMENT,
    BINARY,
    COALESCE,
    CONDITIONAL,
    NULL_CONDITIONAL,
    PRIMARY,
    RANGE,
    RELATIONAL,
    SWITCH,
    UNARY,
    Spelled,
    at_least,
)
from movenext.semantics import core
from movenext.semantics import expressions as bound
from movenext.semantics.hierarchy import kind_of, underlying_type, without_nullable
from movenext.semantics.symbols import Field, Method, Variable
from movenext.semantics.tree import Expression, Node, VariableAccess, walk
from movenext.semantics.types import NamedType, StandInType, Type
from movenext.source.text import Span


class ExpressionPrinter:
    """Prints one member's expressions. `spell_nested` prints a lambda, or a statement inside unmodeled code."""

    def __init__(self, context: Context, method: Method, layout: Layout, spell_nested: Callable[[Node], str]) -> None:
        self.context = context
        self.types = context.types
        self.method = method
        self.machine = method.container if method.container.origin == "machine" else None
        self.has_this = method.kind != "initializer" and "primary" not in method.modifiers
        """C# cannot spell it in an initializer, nor in the arguments that a primary constructor gives its base."""
        self.layout = layout
        self.locals = LocalNames(context.written)
        self.placeholders: dict[Variable, str] = {}
        self.overflow: bound.Overflow = None
        self._spell_nested = spell_nested

    def spell(self, node: Expression) -> Spelled:
        if (overflow := overflow_of(node)) is None or overflow == self.overflow:
            return _SPELLINGS[type(node)](self, node)
        outer, self.overflow = self.overflow, overflow
        text = self.text(node)
        self.overflow = outer
        return f"{overflow}({text})", PRIMARY

    def text(self, node: Expression, precedence: int = ASSIGNMENT) -> str:
        text, own = _IN_CONTEXT[type(node)](self, node)
        return text if own >= precedence else f"({text})"

    def listed(self, nodes: Iterable[Expression]) -> str:
        return ", ".join(map(self.text, nodes))

    def assigned(self, value: Expression) -> str:
        """A value whose target type is known, so that `default` needs no type."""
        return "default" if type(value) is bound.Default else self.text(value)

    def declarator(self, variable: Variable, is_var: bool) -> str:
        is_inferred = is_var or not self.types.has_spelling(variable.type)
        return f"{'var' if is_inferred else self.types(variable.type)} {self.locals.of(variable)}"

    def operation(self, operator: str, first: Expression, second: Expression | None = None) -> Spelled:
        if second is None:
            operand = self.text(first, UNARY)
            would_merge = operator in "+-" and operand[0] == operator
            return f"{operator}({operand})" if would_merge else operator + operand, UNARY
        if operator not in BINARY:
            return f"{self.text(first, UNARY)} {operator} {self.text(second)}", ASSIGNMENT
        level = BINARY[operator]
        return f"{self.text(first, level)} {operator} {self.text(second, level + 1)}", level

    def _cast(self, type: Type, operand: Spelled) -> Spelled:
        text = at_least(operand, UNARY)
        return f"({self.types(type)}){f'({text})' if text[0] in '+-^&*' else text}", UNARY

    def _literal(self, node: bound.Literal) -> Spelled:
        if node.spelling and "\n" not in node.spelling:
            return node.spelling, PRIMARY if node.spelling[0] not in "+-" else UNARY
        if node.type is core.INT and isinstance(node.value, int):
            return str(node.value), UNARY if node.value < 0 else PRIMARY
        type = without_nullable(node.type)
        if node.value is None:
            is_cast = self.context.starts_with(node.span, "(", "default") and self.types.has_spelling(node.type)
            return self._cast(node.type, ("null", PRIMARY)) if is_cast else ("null", PRIMARY)
        if isinstance(type, NamedType) and kind_of(type) == "enum":
            for name in type.definition.member_names():
                member = type.definition.members(name)[0]
                if isinstance(member, Field) and getattr(member.constant, "value", None) == node.value:
                    return f"{self.types.before_dot(type, self.locals.hides)}.{self.context.names.of(member)}", PRIMARY
        text = literals.spell(node.value, type)
        if text is None:
            return self._cast(type, (str(node.value), PRIMARY))
        return text, UNARY if text[0] == "-" else PRIMARY

    def _default(self, node: bound.Default) -> Spelled:
        return f"default({self.types(node.type)})" if self.types.has_spelling(node.type) else "default", PRIMARY

    def _variable(self, node: VariableAccess) -> Spelled:
        variable = node.variable
        if variable in self.placeholders:
            return self.placeholders[variable], PRIMARY
        if node in self.layout.declarations:
            before = self.context.source[Span(max(0, variable.span.start - 64), variable.span.start)]
            is_var = self.context.starts_with(node.span, "var ") or before.rstrip().endswith(("var", "(", ","))
            return self.declarator(variable, is_var), PRIMARY
        return self.locals.of(variable), PRIMARY

    def _conversion(self, node: bound.Conversion) -> Spelled:
        operand = self.spell(node.operand)
        if node.is_explicit or (node.kind == "cast" and self.types.has_spelling(node.type)):
            return self._cast(node.type, operand)
        is_function = type(node.operand) in (bound.Lambda, bound.DelegateCreation) and not operand[0].startswith("new ")
        if is_function and kind_of(node.operand.type) == "delegate" and not isinstance(node.type, StandInType):
            return self._cast(node.operand.type, operand)
        return operand

    def _unary(self, node: bound.Unary) -> Spelled:
        if node.operator == "true":
            return f"{self.text(node.operand, COALESCE)} ? true : false", CONDITIONAL
        if node.operator == "false":
            return unsafe_accessors.operator_false(self, node)
        return self.operation(node.operator, node.operand)

    def _binary(self, node: bound.Binary) -> Spelled:
        left = node.left
        if node.operator in ("==", "!=") and type(left) is bound.Conversion and self.types.is_record(left.operand.type):
            left = replace(left, is_explicit=True)  # The record's own operator would compare values.
        return self.operation(node.operator, left, node.right)

    def _conditional(self, node: bound.Conditional) -> Spelled:
        condition = self.text(node.condition, COALESCE)
        when_true, when_false = (self._or_throw(branch, CONDITIONAL) for branch in (node.when_true, node.when_false))
        return f"{condition} ? {when_true} : {when_false}", CONDITIONAL

    def _or_throw(self, node: Expression, precedence: int) -> str:
        spelled = self.spell(node)
        return spelled[0] if spelled[0].startswith("throw ") else at_least(spelled, precedence)

    def _assignment(self, node: bound.Assignment) -> Spelled:
        if type(node.target) is bound.PropertyAccess and (call := unsafe_accessors.initialization(self, node)):
            return call
        is_target_typed = type(node.value) is bound.Default and type(node.target) is not bound.Discard
        value = "default" if is_target_typed else self.text(node.value)
        return f"{self.text(node.target, UNARY)} = {value}", ASSIGNMENT

    def _increment(self, node: bound.Increment) -> Spelled:
        target = self.text(node.target, PRIMARY)
        return (target + node.operator, NULL_CONDITIONAL) if node.is_postfix else (node.operator + target, UNARY)

    def _is(self, node: bound.Is) -> Spelled:
        designations = [part.variable for part in walk(node.pattern) if type(part) is VariableAccess and part.declares]
        if ahead := [variable for variable in designations if variable in self.layout.declared_ahead]:
            return self.spell(match(node, {each: VariableAccess(node.span, each.type, each) for each in ahead}))
        pattern = spell_pattern(self, node.pattern)
        return f"{self.text(node.operand, RELATIONAL + 1)} is {'var _' if pattern == '_' else pattern}", RELATIONAL

    def _type_of(self, node: bound.TypeOf) -> Spelled:
        written = self.context.source[node.span].replace(" ", "")
        is_unbound = written.startswith("typeof") and ("<>" in written or "<," in written)
        return written if is_unbound else f"typeof({self.types(node.operand_type)})", PRIMARY

    def _conditional_access(self, node: bound.ConditionalAccess) -> Spelled:
        self.placeholders[node.placeholder] = f"{self.text(node.receiver, NULL_CONDITIONAL)}?"
        text, precedence = self.spell(node.access)
        return text, min(precedence, NULL_CONDITIONAL)

    def _range(self, node: bound.RangeExpression) -> Spelled:
        return "..".join(self.text(side, UNARY) if side else "" for side in (node.start, node.end)), RANGE

    def _switch(self, node: bound.SwitchExpression) -> Spelled:
        match node.arms:
            case [bound.SwitchArm(locals=[Variable(kind="temporary")], value=bound.Conditional(when_false=eager))]:
                assert isinstance(eager, bound.Binary), "this is how a user-defined && or || is bound"
                return self.operation(eager.operator * 2, node.subject, eager.right)
        arms = ""
        for arm in node.arms:
            with self.locals.scope(self.layout.heads[arm].variables):
                guard = f" when {self.text(arm.guard, COALESCE)}" if arm.guard else ""
                text = f"{spell_pattern(self, arm.pattern)}{guard} => {self.text(arm.value)},"
            arms += f"\n{text}".replace("\n", "\n    ")
        return f"{self.text(node.subject, RANGE)} switch\n{{{arms}\n}}", SWITCH

    def _sequence(self, node: bound.Sequence) -> Spelled:
        assert not node.statements, "spilling leaves no statement inside an expression"
        return self.spell(node.value)

    def _opaque(self, node: bound.Opaque) -> Spelled:
        text, start = "", node.span.start
        for part in sorted(node.parts, key=lambda part: part.span):
            if start <= part.span.start and part.span.end <= node.span.end:
                spelled = self.text(part, UNARY) if isinstance(part, Expression) else self._spell_nested(part)
                text += self.context.source[Span(start, part.span.start)] + spelled
                start = part.span.end
        return text + self.context.source[Span(start, node.span.end)], UNARY


def overflow_of(node: Any) -> bound.Overflow:
    """The context that `node` needs around it."""
    if type(node) not in _ARITHMETIC or node.overflow is None:
        return None
    if type(node) is bound.Conversion and not node.is_explicit:
        return None
    if (method := getattr(node, "method", None)) and method.name.startswith("op_Checked"):
        return "checked"
    result = underlying_type(without_nullable(node.type))
    may_have_checked_operator = kind_of(result) == "struct" and result not in core.KEYWORD_TYPES.values()
    return node.overflow if result in core.INTEGER_RANGES or may_have_checked_operator else None


_ARITHMETIC = frozenset({bound.Binary, bound.Unary, bound.Conversion, bound.CompoundAssignment, bound.Increment})

_SPELLINGS: dict[type[Expression], Callable[[ExpressionPrinter, Any], Spelled]] = {
    bound.Literal: ExpressionPrinter._literal,
    bound.Default: ExpressionPrinter._default,
    bound.This: accesses.this,
    bound.Discard: lambda p, node: ("_", PRIMARY),
    VariableAccess: ExpressionPrinter._variable,
    bound.FieldAccess: accesses.field,
    bound.TupleElement: accesses.tuple_element,
    bound.PropertyAccess: accesses.property_access,
    bound.ArrayAccess: accesses.array_access,
    bound.ImplicitIndexer: accesses.implicit_indexer,
    bound.Call: accesses.call,
    bound.DelegateCreation: accesses.delegate_creation,
    bound.Subscription: accesses.subscription,
    bound.StandIn: accesses.stand_in,
    bound.ObjectCreation: creations.object_creation,
    bound.ArrayCreation: creations.array_creation,
    bound.TupleCreation: creations.tuple_creation,
    bound.Deconstruction: creations.deconstruction,
    bound.Initialized: creations.initialized,
    bound.CollectionExpression: creations.collection_expression,
    bound.InterpolatedString: creations.interpolated_string,
    bound.Lambda: lambda p, node: (p._spell_nested(node), ASSIGNMENT),
    bound.Conversion: ExpressionPrinter._conversion,
    bound.Unary: ExpressionPrinter._unary,
    bound.Binary: ExpressionPrinter._binary,
    bound.TupleComparison: lambda p, node: p.operation(node.operator, node.left, node.right),
    bound.CompoundAssignment: lambda p, node: p.operation(f"{node.operator}=", node.target, node.value),
    bound.CoalesceAssignment: lambda p, node: p.operation("??=", node.target, node.value),
    bound.FromEnd: lambda p, node: p.operation("^", node.operand),
    bound.Await: lambda p, node: p.operation("await ", node.operand),
    bound.Ref: lambda p, node: (f"ref {p.text(node.operand)}", CONDITIONAL),
    bound.Conditional: ExpressionPrinter._conditional,
    bound.Assignment: ExpressionPrinter._assignment,
    bound.Increment: ExpressionPrinter._increment,
    bound.Is: ExpressionPrinter._is,
    bound.As: lambda p, node: (f"{p.text(node.operand, RELATIONAL)} as {p.types(node.type)}", RELATIONAL),
    bound.TypeOf: ExpressionPrinter._type_of,
    bound.Throw: lambda p, node: (f"throw {p.text(node.exception)}" if node.exception else "throw", ASSIGNMENT),
    bound.Coalesce: lambda p, n: (f"{p.text(n.left, COALESCE + 1)} ?? {p._or_throw(n.right, COALESCE)}", COALESCE),
    bound.ConditionalAccess: ExpressionPrinter._conditional_access,
    bound.RangeExpression: ExpressionPrinter._range,
    bound.SwitchExpression: ExpressionPrinter._switch,
    bound.Sequence: ExpressionPrinter._sequence,
    bound.Opaque: ExpressionPrinter._opaque,
}
_IN_CONTEXT = _SPELLINGS | dict.fromkeys(_ARITHMETIC, ExpressionPrinter.spell)
"""Arithmetic may need `checked` or `unchecked` around it."""

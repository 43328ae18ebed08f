"""Builds bound nodes, so that a pass reads like the C# that it generates."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from movenext.semantics import core
from movenext.semantics.caching import cached_for_library
from movenext.semantics.conditions import opposite
from movenext.semantics.expressions import (
    Argument,
    Assignment,
    Binary,
    Call,
    Conditional,
    Conversion,
    ConversionKind,
    Default,
    FieldAccess,
    Is,
    Literal,
    ObjectCreation,
    PropertyAccess,
    Sequence,
    This,
    Throw,
    Unary,
)
from movenext.semantics.hierarchy import ancestors, is_nullable, is_reference_type, is_subtype
from movenext.semantics.patterns import ComparisonPattern, NotPattern, Pattern
from movenext.semantics.statements import Block, Declaration, ExpressionStatement, If, Jump, Labeled, Return
from movenext.semantics.symbols import Declared, Field, Label, Method, Property, Variable
from movenext.semantics.tree import Expression, Formula, Statement, VariableAccess
from movenext.semantics.types import NamedType, Substitution, Type, substitute, substitution_of
from movenext.source.text import Span

Operand = Expression | Variable
"""Wherever an expression is wanted, a variable stands for an access of it."""

_LITERAL_TYPES = {bool: core.BOOL, int: core.INT, str: core.STRING}
_OPERANDS = (Expression, Variable)
_WITH_RECEIVER = (Call, PropertyAccess)
_Kind = TypeVar("_Kind", Method, Property)


class Factory:
    """Every node that it makes has `span`. Arguments and assigned values are converted to the type that is needed."""

    __slots__ = ("span",)

    def __init__(self, span: Span) -> None:
        self.span = span

    def temporary(self, hint: str, type: Type) -> Variable:
        return Variable(hint, type, "temporary", self.span)

    def read(self, operand: Operand) -> Expression:
        return VariableAccess(self.span, operand.type, operand) if type(operand) is Variable else operand

    def this(self, type: Type) -> Expression:
        return This(self.span, type, is_implicit=True)

    def literal(self, value: bool | int | str) -> Expression:
        return Literal(self.span, _LITERAL_TYPES[type(value)], value)

    def null(self, type: Type = core.OBJECT) -> Expression:
        return Literal(self.span, type, None)

    def default(self, type: Type) -> Expression:
        return self.null(type) if isinstance(type, NamedType) and is_reference_type(type) else Default(self.span, type)

    def convert(self, operand: Operand, type: Type) -> Expression:
        """Up or down the hierarchy, or into or out of a `Nullable`."""
        value = self.read(operand)
        if value.type == type:
            return value
        kind: ConversionKind
        if is_subtype(value.type, type):
            kind = "reference" if is_reference_type(value.type) else "box"
        elif type == core.NULLABLE.of(value.type) or value.type == core.NULLABLE.of(type):
            kind = "nullable"
        else:
            kind = "cast"
        is_explicit = kind == "cast" or (kind == "nullable" and is_nullable(value.type))
        return Conversion(self.span, type, value, kind, is_explicit)

    def field(self, receiver: Operand | None, field: Field) -> Expression:
        target = None if receiver is None else self.read(receiver)
        owner = field.container.type
        if target and isinstance(target.type, NamedType) and target.type.definition is field.container:
            owner = target.type
        type = substitute(field.type, substitution_of(owner)) if owner.arguments else field.type
        return FieldAccess(self.span, type, target, field, owner)

    def get(self, receiver: Operand | Type, name: str, *indexes: Expression) -> Expression:
        """The property `name`, which is static if `receiver` is a type."""
        target, type = self._receiver(receiver)
        found, owner = _find(type, name, Property, indexes)
        passed = [Argument(self.span, index, position) for position, index in enumerate(indexes)]
        return PropertyAccess(self.span, substitute(found.type, substitution_of(owner)), target, found, owner, passed)

    def call(
        self, receiver: Operand | Type, name: str, *arguments: Operand, type_arguments: tuple[Type, ...] = ()
    ) -> Expression:
        """The method `name`, which is static if `receiver` is a type. Its parameters say which arguments are `ref`."""
        target, type = self._receiver(receiver)
        method, owner = _find(type, name, Method, arguments)
        return self.invoke(target, method, owner, *arguments, type_arguments=type_arguments)

    def invoke(
        self,
        receiver: Operand | None,
        method: Method,
        owner: Type,
        *arguments: Operand,
        type_arguments: tuple[Type, ...] = (),
    ) -> Expression:
        types = substitution_of(owner)
        if type_arguments:
            types.update(zip(method.type_parameters, type_arguments, strict=True))
        passed = [self._argument(value, method, position, types) for position, value in enumerate(arguments)]
        target = None if receiver is None else self.read(receiver)
        result = substitute(method.return_type, types)
        return Call(self.span, result, target, method, owner, passed, type_arguments, bool(arguments))

    def apply(self, formula: Formula, value: Expression) -> Expression:
        """A formula of one parameter, which is most often the receiver of a member."""
        body = formula.body
        if isinstance(body, _WITH_RECEIVER) and type(body.receiver) is VariableAccess:
            return replace(body, span=self.span, receiver=value)
        return formula(value)

    def new(self, type: Type, *arguments: Operand) -> Expression:
        if not (isinstance(type, NamedType) and type.definition.members(".ctor")):
            return ObjectCreation(self.span, type, None)
        constructor, _ = _find(type, ".ctor", Method, arguments)
        call = self.invoke(None, constructor, type, *arguments)
        assert isinstance(call, Call)
        return ObjectCreation(self.span, type, constructor, call.arguments)

    def binary(self, left: Operand, operator: str, right: Operand | int) -> Expression:
        """On operands of one built-in type."""
        first = self.read(left)
        second = self.literal(right) if isinstance(right, int) else self.read(right)
        return Binary(self.span, first.type if operator in ("+", "-") else core.BOOL, operator, first, second)

    def negate(self, operand: Operand) -> Expression:
        match condition := self.read(operand):
            case Unary(operator="!", method=None):
                return condition.operand
            case Is(pattern=NotPattern(pattern=inner)):
                return replace(condition, pattern=inner)
            case Is(pattern=ComparisonPattern(operator="==")):
                return replace(condition, pattern=NotPattern(self.span, condition.pattern))
            case Binary(operator="==" | "!=", method=None):
                return opposite(condition)
        return Unary(self.span, core.BOOL, "!", condition)

    def matches(self, operand: Operand, pattern: Pattern) -> Expression:
        return Is(self.span, core.BOOL, self.read(operand), pattern)

    def is_null(self, operand: Operand) -> Expression:
        return self.matches(operand, ComparisonPattern(self.span, "==", self.null(operand.type)))

    def is_not_null(self, operand: Operand) -> Expression:
        return self.negate(self.is_null(operand))

    def conditional(self, condition: Operand, when_true: Operand, when_false: Operand) -> Expression:
        return Conditional(self.span, when_true.type, self.read(condition), self.read(when_true), self.read(when_false))

    def assignment(self, target: Operand, value: Operand) -> Expression:
        if type(target) is Variable:
            target = self.read(target)
        if type(value) is Variable or value.type != target.type:
            value = self.convert(value, target.type)
        return Assignment(self.span, target.type, target, value)

    def sequence(self, locals: Iterable[Variable], statements: list[Statement], value: Operand) -> Expression:
        result = self.read(value)
        return Sequence(self.span, result.type, tuple(locals), statements, result) if statements else result

    def do(self, expression: Expression) -> Statement:
        return ExpressionStatement(self.span, expression)

    def assign(self, target: Operand, value: Operand) -> Statement:
        return ExpressionStatement(self.span, self.assignment(target, value))

    def bookkeep(self, expression: Expression) -> Statement:
        return ExpressionStatement(self.span, expression, is_bookkeeping=True)

    def record(self, target: Operand, value: Operand) -> Statement:
        """An assignment that is a machine's bookkeeping."""
        return ExpressionStatement(self.span, self.assignment(target, value), is_bookkeeping=True)

    def declare(self, variable: Variable, value: Operand | None = None) -> Statement:
        """Optional: a local that a block lists but never declares is printed at its first assignment, or at the top."""
        return Declaration(self.span, variable, None if value is None else self.convert(value, variable.type))

    def block(self, *statements: Statement, locals: Iterable[Variable] = (), has_braces: bool = True) -> Block:
        return Block(self.span, tuple(locals), list(statements), has_braces)

    def if_(self, condition: Operand, *then: Statement, otherwise: Statement | None = None) -> Statement:
        return If(self.span, self.read(condition), then[0] if len(then) == 1 else self.block(*then), otherwise)

    def goto(self, label: Label) -> Statement:
        return Jump(self.span, label)

    def place(self, label: Label) -> Statement:
        return Labeled(self.span, label)

    def return_(self, value: Operand | None = None) -> Statement:
        return Return(self.span, None if value is None else self.read(value))

    def throw(self, exception: Operand | None = None) -> Statement:
        return self.do(Throw(self.span, core.VOID, None if exception is None else self.read(exception)))

    def _receiver(self, receiver: Operand | Type) -> tuple[Expression | None, Type]:
        if isinstance(receiver, _OPERANDS):
            return self.read(receiver), receiver.type
        return None, receiver

    def _argument(self, value: Operand, method: Method, position: int, types: Substitution) -> Argument:
        parameter = method.parameters[position]
        if parameter.ref_kind in ("ref", "out"):
            return Argument(self.span, self.read(value), position, parameter.ref_kind)
        return Argument(self.span, self.convert(value, substitute(parameter.type, types)), position)


@cached_for_library
def members_named(type: Type, name: str) -> list[tuple[Declared, NamedType]]:
    """Those that `type` declares or inherits, nearest first, each with the type that has it."""
    if isinstance(type, NamedType) and type.definition.kind == "struct" and (own := type.definition.members(name)):
        return [(member, type) for member in own]  # As for most builders and awaiters, which saves finding ancestors.
    owners = [owner for owner in ancestors(type) if isinstance(owner, NamedType)]
    return [(member, owner) for owner in owners for member in owner.definition.members(name)]


def _find(type: Type, name: str, kind: type[_Kind], arguments: tuple[Operand, ...]) -> tuple[_Kind, NamedType]:
    """The nearest member of that name and arity, preferring one that the arguments fit, and the type that has it."""
    candidates = [
        (member, owner)
        for member, owner in members_named(type, name)
        if isinstance(member, kind) and len(member.parameters) == len(arguments)
    ]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise LookupError(f"{type} has no {name} with {len(arguments)} parameters")
    for member, owner in candidates:
        wanted = (substitute(parameter.type, substitution_of(owner)) for parameter in member.parameters)
        if all(is_subtype(argument.type, type) for argument, type in zip(arguments, wanted, strict=True)):
            return member, owner
    return candidates[0]

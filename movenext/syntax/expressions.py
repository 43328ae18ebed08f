"""Expressions. Names are decoded: `@class` is `class`."""

import typing

from movenext.source.text import Span
from movenext.syntax.nodes import Expression, Node, Pattern, TypeSyntax
from movenext.syntax.patterns import Designation
from movenext.syntax.signatures import Argument, Attribute, Parameter
from movenext.syntax.statements import Block
from movenext.syntax.types import NamedType

LiteralKind = typing.Literal[
    "null",
    "bool",
    "char",
    "string",
    "utf8",
    "int",
    "uint",
    "long",
    "ulong",
    "float",
    "double",
    "decimal",
]


class Literal(Expression):
    """`kind` is the type that C# gives the literal, so `3000000000` is a `uint`.

    A `char` or `string` is a `str` of UTF-16 code units, and `utf8` is `bytes`. A `decimal` is its digits as a `str`
    (`"1.50"`), and a `float` is already rounded to single precision. A sign is never part of a literal.
    """

    kind: LiteralKind
    value: bool | int | float | str | bytes | None


class InterpolatedText(Node):
    """Decoded, so `{{` is `{`."""

    value: str


class Interpolation(Node):
    expression: Expression
    alignment: Expression | None
    format: str | None


class InterpolatedString(Expression):
    parts: tuple[InterpolatedText | Interpolation, ...]


class Name(Expression):
    """`x`, `Parse<int>` or `global::System`. `nameof`, `field`, `value` and `_` are names too."""

    name: str
    type_arguments: tuple[TypeSyntax, ...] = ()
    alias: str | None = None


class TypeExpression(Expression):
    """The `int` in `int.Parse`."""

    type: TypeSyntax


class This(Expression):
    pass


class Base(Expression):
    pass


class Parenthesized(Expression):
    expression: Expression


class Tuple(Expression):
    elements: tuple[Argument, ...]


class MemberAccess(Expression):
    """`p->x` is `(*p).x`."""

    receiver: Expression
    name: str
    name_span: Span
    type_arguments: tuple[TypeSyntax, ...] = ()


class Invocation(Expression):
    target: Expression
    arguments: tuple[Argument, ...]


class ElementAccess(Expression):
    receiver: Expression
    arguments: tuple[Argument, ...]


class ConditionalReceiver(Expression):
    """The receiver of the nearest `ConditionalAccess`, known not to be null. Its span is the `?`."""


class ConditionalAccess(Expression):
    """`a?.b.c()` is `a` and the chain `ConditionalReceiver.b.c()`.

    A second `?.` nests inside `when_not_null`, and so does the assignment in `a?.b = c`.
    """

    receiver: Expression
    when_not_null: Expression


class Unary(Expression):
    """A prefix operator: `+ - ! ~ ++ -- ^ & *`."""

    operator: str
    operand: Expression


class Postfix(Expression):
    """`++`, `--`, or the `!` that forgives null."""

    operator: str
    operand: Expression


class Await(Expression):
    operand: Expression


class Cast(Expression):
    type: TypeSyntax
    operand: Expression


class Binary(Expression):
    """Includes `&&`, `||` and `??`."""

    left: Expression
    operator: str
    right: Expression


class Assignment(Expression):
    """`operator` is `=`, `+=`, `??=` and so on."""

    target: Expression
    operator: str
    value: Expression


class Conditional(Expression):
    condition: Expression
    when_true: Expression
    when_false: Expression


class Range(Expression):
    start: Expression | None
    end: Expression | None


class Is(Expression):
    operand: Expression
    pattern: Pattern


class As(Expression):
    operand: Expression
    type: TypeSyntax


class SwitchArm(Node):
    pattern: Pattern
    guard: Expression | None
    value: Expression


class SwitchExpression(Expression):
    operand: Expression
    arms: tuple[SwitchArm, ...]


class ThrowExpression(Expression):
    operand: Expression


class RefExpression(Expression):
    """`ref x`, anywhere but in an argument."""

    operand: Expression


class DeclarationExpression(Expression):
    """`out var x`, the `int a` in `(int a, _) = …`, and `var (a, b)`."""

    type: TypeSyntax
    designation: Designation


class TypeOf(Expression):
    type: TypeSyntax


class SizeOf(Expression):
    type: TypeSyntax


class Default(Expression):
    type: TypeSyntax | None


class CheckedExpression(Expression):
    is_checked: bool
    operand: Expression


class Lambda(Expression):
    """Also `delegate (int x) { }`. `parameters` is None only for `delegate { }`, which fits any parameters."""

    attributes: tuple[Attribute, ...]
    modifiers: frozenset[str]
    return_type: TypeSyntax | None
    parameters: tuple[Parameter, ...] | None
    body: Block | Expression


class Initializer(Expression):
    """`{ … }`, for an array, a collection or an object.

    `{ X = 1, [0] = 2 }` holds assignments to a `Name` and an `ImplicitElementAccess`. An item, or an assigned value,
    may be another `Initializer`.
    """

    items: tuple[Expression, ...]


class ImplicitElementAccess(Expression):
    """The `[0]` in `new C { [0] = 1 }`."""

    arguments: tuple[Argument, ...]


class ObjectCreation(Expression):
    """`type` is None in `new(…)`."""

    type: TypeSyntax | None
    arguments: tuple[Argument, ...]
    initializer: Initializer | None


class ArrayCreation(Expression):
    """`new int[2][]` has the element `int[]`, rank 1 and one size. `element` is None in `new[] { … }`."""

    element: TypeSyntax | None
    rank: int
    sizes: tuple[Expression, ...]
    initializer: Initializer | None


class StackAlloc(Expression):
    element: TypeSyntax | None
    size: Expression | None
    initializer: Initializer | None


class AnonymousMember(Node):
    """`name` is None where it is inferred from the value."""

    name: str | None
    value: Expression


class AnonymousObject(Expression):
    members: tuple[AnonymousMember, ...]


class With(Expression):
    operand: Expression
    initializer: Initializer


class Spread(Node):
    operand: Expression


class CollectionExpression(Expression):
    """An `Argument`, as in `[x: 1]`, is valid only where an initializer takes this for an index."""

    elements: tuple[Expression | Spread | Argument, ...]


def expression_of(type: TypeSyntax) -> Expression | None:
    """A dotted name read as a value, for the pattern in `is Color.Red`; None if it can only be a type."""
    if not isinstance(type, NamedType):
        return None
    members = []
    first = type
    while first.qualifier:
        members.append(first)
        first = first.qualifier
    value: Expression = Name(first.span, first.name, first.type_arguments, first.alias)
    for member in reversed(members):
        name_span = Span(member.span.end - len(member.name), member.span.end)
        value = MemberAccess(member.span, value, member.name, name_span, member.type_arguments)
    return None if members and type.type_arguments else value

"""Statements."""

from typing import Literal

from movenext.source.text import Span
from movenext.syntax.nodes import Expression, Node, Pattern, Statement, TypeSyntax
from movenext.syntax.signatures import (
    Attribute,
    ConstraintClause,
    Parameter,
    TypeParameter,
)


class Block(Statement):
    statements: tuple[Statement, ...]


class EmptyStatement(Statement):
    pass


class ExpressionStatement(Statement):
    expression: Expression


class Declarator(Node):
    """`x = 1`. The value may be an `Initializer`. `buffer_size` is the 8 in `fixed byte data[8]`."""

    name: str
    name_span: Span
    value: Expression | None
    buffer_size: Expression | None = None


class LocalDeclaration(Statement):
    """The modifiers are `const` and `scoped`, and for a using declaration `using` and `await`."""

    modifiers: frozenset[str]
    type: TypeSyntax
    declarators: tuple[Declarator, ...]


class LocalFunction(Statement):
    """Has the same fields as `MethodDeclaration`, but for `explicit_interface`."""

    attributes: tuple[Attribute, ...]
    modifiers: frozenset[str]
    return_type: TypeSyntax
    name: str
    name_span: Span
    type_parameters: tuple[TypeParameter, ...]
    parameters: tuple[Parameter, ...]
    constraints: tuple[ConstraintClause, ...]
    body: Block | Expression | None


class If(Statement):
    condition: Expression
    then: Statement
    otherwise: Statement | None


class While(Statement):
    condition: Expression
    body: Statement


class DoWhile(Statement):
    body: Statement
    condition: Expression


class For(Statement):
    """Has a declaration or initializers, never both."""

    declaration: LocalDeclaration | None
    initializers: tuple[Expression, ...]
    condition: Expression | None
    incrementors: tuple[Expression, ...]
    body: Statement


class ForEach(Statement):
    """`variable` is a `DeclarationExpression` (`var x`, `var (a, b)`) or a `Tuple` of them."""

    is_await: bool
    variable: Expression
    collection: Expression
    body: Statement


class SwitchLabel(Node):
    """`pattern` is None for `default:`."""

    pattern: Pattern | None
    guard: Expression | None


class SwitchSection(Node):
    labels: tuple[SwitchLabel, ...]
    statements: tuple[Statement, ...]


class Switch(Statement):
    operand: Expression
    sections: tuple[SwitchSection, ...]


class Break(Statement):
    pass


class Continue(Statement):
    pass


class Goto(Statement):
    label: str


class GotoCase(Statement):
    """`value` is None for `goto default`."""

    value: Expression | None


class Labeled(Statement):
    label: str
    statement: Statement


class Return(Statement):
    value: Expression | None


class Throw(Statement):
    value: Expression | None


class YieldReturn(Statement):
    value: Expression


class YieldBreak(Statement):
    pass


class Catch(Node):
    type: TypeSyntax | None
    name: str | None
    name_span: Span | None
    filter: Expression | None
    body: Block


class Try(Statement):
    body: Block
    catches: tuple[Catch, ...]
    finally_body: Block | None


class Using(Statement):
    """The form with parentheses. `using var x = …;` is a `LocalDeclaration`."""

    is_await: bool
    resource: LocalDeclaration | Expression
    body: Statement


class Lock(Statement):
    operand: Expression
    body: Statement


class Fixed(Statement):
    declaration: LocalDeclaration
    body: Statement


class ContextBlock(Statement):
    keyword: Literal["checked", "unchecked", "unsafe"]
    body: Block

"""Bound statements. `locals` lists the variables that a node scopes, in order, with those declared in expressions."""

from typing import Literal

from movenext.semantics.expressions import Enumeration
from movenext.semantics.patterns import Pattern
from movenext.semantics.symbols import Label, Method, Variable
from movenext.semantics.tree import Expression, Formula, Node, Statement
from movenext.semantics.types import Type


class Block(Statement):
    locals: tuple[Variable, ...]
    statements: list[Statement]
    has_braces: bool = True
    """False for a scope that the language implies, as around an embedded statement or an expression body."""
    is_unsafe: bool = False


class ExpressionStatement(Statement):
    expression: Expression
    is_bookkeeping: bool = False
    """Generated for a machine, and any local in it is already declared and assigned. A search for those can skip it."""


class Declaration(Statement):
    """Of one variable, which an enclosing node lists in `locals`."""

    variable: Variable
    value: Expression | None
    is_var: bool = False


class If(Statement):
    condition: Expression
    then: Statement
    otherwise: Statement | None = None


class Loop(Statement):
    """`while`, `do` and `for`."""

    keyword: Literal["while", "do", "for"]
    locals: tuple[Variable, ...]
    """Those of a `for` initializer, which all turns share."""
    turn_locals: tuple[Variable, ...]
    """Those that the condition and the steps declare, which are fresh on each turn."""
    initializers: list[Statement]
    condition: Expression | None
    body: Statement
    steps: list[Statement]
    break_label: Label
    continue_label: Label


class Labeled(Statement):
    """Marks a place among the statements of a block. As in C#, nothing jumps to it from outside that block."""

    label: Label


class Jump(Statement):
    label: Label
    keyword: Literal["goto", "break", "continue", "goto case"] = "goto"
    """`goto case`, which covers `goto default`, jumps to a section's label."""


class Return(Statement):
    value: Expression | None = None


class Yield(Statement):
    value: Expression | None
    """None for `yield break`."""


class Case(Node):
    pattern: Pattern | None
    """None for `default`."""
    guard: Expression | None = None


class Section(Node):
    label: Label
    cases: list[Case]
    statements: list[Statement]
    locals: tuple[Variable, ...] = ()
    """Those that its patterns and guards declare."""


class Switch(Statement):
    subject: Expression
    locals: tuple[Variable, ...]
    sections: list[Section]
    break_label: Label


class Catch(Node):
    type: Type | None
    variable: Variable | None
    locals: tuple[Variable, ...]
    """`variable`, and those that the filter declares."""
    filter: Expression | None
    body: Block


class Try(Statement):
    body: Block
    catches: list[Catch]
    finally_body: Block | None = None


class LocalFunction(Statement):
    method: Method
    body: Block


class Prologue(Statement):
    """What a constructor does before its body: store primary parameters, run initializers, call `base` or `this`.

    The last is a `Call` of a constructor on `This`. Only its arguments are written in the source.
    """

    statements: list[Statement]


class Marker(Statement):
    """Left by lowering to tell the trace what a machine does. It prints as nothing, and has the await's span."""

    event: Literal["fast-path", "suspended", "resumed"]
    state: int
    awaiter: Expression


class LeftOut(Statement):
    """Stands where a Release build leaves out a call. It prints as a comment."""


class SugarStatement(Statement):
    """Defined by `lowering.sugar`, like `Sugar`."""


class ForEach(SugarStatement):
    collection: Expression
    enumeration: Enumeration
    locals: tuple[Variable, ...]
    """The iteration variables, which are fresh on each turn."""
    placeholder: Variable
    """The enumerator's `Current`."""
    take: Statement
    """Gives the iteration variables their values from `placeholder`: a `Declaration`, or a `Deconstruction`."""
    body: Statement
    break_label: Label
    continue_label: Label
    is_async: bool = False


class Using(SugarStatement):
    """Of one resource: several nest. The body of a using declaration is the rest of its block, without braces.

    That block, not this node, scopes a using declaration's variable and the locals after it.
    """

    locals: tuple[Variable, ...]
    resource: Declaration | Expression
    dispose: Formula
    """For `await using`, it holds an `Await`."""
    body: Statement
    is_async: bool = False
    is_declaration: bool = False


class Lock(SugarStatement):
    gate: Expression
    enter: Formula
    exit: Formula
    body: Statement

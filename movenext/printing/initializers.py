"""Statements that must run ahead of a constructor initializer or a field's value, where C# allows only an expression.

    closure = new Closure(); closure.n = n; base(closure.Lambda);

is spelled

    base(new Closure() is var closure && (closure.n = n) is var _ ? closure.Lambda : default)
"""

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.relocation import all_of
from movenext.printing.layout import spliced
from movenext.semantics.expressions import Argument, Assignment, Call, StandIn
from movenext.semantics.statements import Block, Declaration, ExpressionStatement, Prologue
from movenext.semantics.tree import Expression, Statement, VariableAccess


def folded_constructor(body: Block) -> tuple[Block, Call | StandIn]:
    """`body`, with what came before its prologue moved into the call of the other constructor, and that call."""
    statements = list(spliced(body.statements))
    index, prologue = next((i, each) for i, each in enumerate(statements) if isinstance(each, Prologue))
    last = prologue.statements[-1]
    assert isinstance(last, ExpressionStatement) and isinstance(last.expression, Call | StandIn)
    first: Argument = last.expression.arguments[0]
    first = replace(first, value=_after(statements[:index], first.value))
    call = replace(last.expression, arguments=[first, *last.expression.arguments[1:]])
    prologue = replace(prologue, statements=[replace(last, expression=call)])
    return replace(body, statements=[prologue, *statements[index + 1 :]]), call


def folded_initializer(body: Block) -> tuple[Block, Expression]:
    """The same for a field's initializer, and the field's value."""
    *ahead, last = spliced(body.statements)
    assert isinstance(last, ExpressionStatement) and isinstance(last.expression, Assignment)
    value = _after(ahead, last.expression.value)
    return replace(body, statements=[replace(last, expression=value)]), value


def _after(statements: list[Statement], value: Expression) -> Expression:
    if not statements:
        return value
    f = Factory(value.span)
    return f.conditional(all_of(f.span, *map(_declaring, statements)), value, f.default(value.type))


def _declaring(statement: Statement) -> Statement:
    """An expression has no other place in which to declare a variable that it assigns."""
    match statement:
        case ExpressionStatement(expression=Assignment(target=VariableAccess(variable=variable), value=value)):
            return Declaration(statement.span, variable, value)
    return statement

"""`while`, `do`, `for` and `foreach`."""

from movenext import syntax
from movenext.binding.declarations.signatures import ref_kind_of_type
from movenext.binding.dispatch import bind_value, binds
from movenext.binding.expressions.operators import bind_condition
from movenext.binding.expressions.protocols import enumeration_of
from movenext.binding.expressions.tuples import deconstruct_into
from movenext.binding.rules.conversions import cast, convert, converts
from movenext.binding.rules.guesses import is_guessed
from movenext.binding.scopes import Scope
from movenext.binding.statements.blocks import as_statement, bind_declarations, bind_embedded
from movenext.binding.type_names import resolve_type
from movenext.semantics.expressions import Ref
from movenext.semantics.statements import Block, Declaration, ExpressionStatement, ForEach, Loop
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import Expression, Statement, VariableAccess
from movenext.source.text import Span


def _bind_body(node: syntax.Statement, scope: Scope) -> tuple[Statement, Label, Label]:
    break_label, continue_label = Label("endLoop"), Label("nextTurn")
    body = bind_embedded(node, scope.but(break_label=break_label, continue_label=continue_label))
    return body, break_label, continue_label


@binds(syntax.While, syntax.DoWhile)
def _bind_while(node: syntax.While | syntax.DoWhile, scope: Scope) -> Statement:
    turn = scope.nested()
    condition = bind_condition(node.condition, turn)
    is_while = isinstance(node, syntax.While)
    body, exit, next_turn = _bind_body(node.body, turn if is_while else scope)
    return Loop(
        node.span, "while" if is_while else "do", (), tuple(turn.locals), [], condition, body, [], exit, next_turn
    )


@binds(syntax.For)
def _bind_for(node: syntax.For, scope: Scope) -> Statement:
    outer = scope.nested()
    initializers = [as_statement(each, outer) for each in node.initializers]
    if node.declaration:
        initializers += bind_declarations(node.declaration, outer)
    turn = outer.nested()
    condition = bind_condition(node.condition, turn) if node.condition else None
    steps = [as_statement(each, turn) for each in node.incrementors]
    body, exit, next_turn = _bind_body(node.body, turn)
    return Loop(
        node.span, "for", tuple(outer.locals), tuple(turn.locals), initializers, condition, body, steps, exit, next_turn
    )


@binds(syntax.ForEach)
def _bind_foreach(node: syntax.ForEach, scope: Scope) -> Statement:
    outer = scope.nested()
    collection = bind_value(node.collection, outer)
    header = Span(node.span.start, node.collection.span.end)
    enumeration = enumeration_of(collection, outer, await_span=header if node.is_await else None)
    turn = outer.nested()
    placeholder = Variable(
        "current", enumeration.current.body.type, "placeholder", is_type_guessed=is_guessed(collection)
    )
    take = _take(node.variable, VariableAccess(node.variable.span, placeholder.type, placeholder), turn)
    locals = tuple(turn.locals)
    body, exit, next_turn = _bind_body(node.body, turn)
    loop = ForEach(node.span, collection, enumeration, locals, placeholder, take, body, exit, next_turn, node.is_await)
    return Block(node.span, tuple(outer.locals), [loop], has_braces=False) if outer.locals else loop


def _take(node: syntax.Expression, current: Expression, scope: Scope) -> Statement:
    if not isinstance(node, syntax.DeclarationExpression) or isinstance(node.designation, syntax.TupleDesignation):
        return ExpressionStatement(node.span, deconstruct_into(node.span, node, current, scope))
    is_ref = isinstance(node.type, syntax.RefType)
    is_var = syntax.is_var(node.type.element if isinstance(node.type, syntax.RefType) else node.type)
    type = current.type if is_var else resolve_type(node.type, scope)
    name = node.designation.name if isinstance(node.designation, syntax.SingleDesignation) else "_"
    variable = scope.declare(Variable(name, type, "local", node.designation.span, ref_kind_of_type(node.type)))
    variable.has_readonly_fields = not is_ref
    variable.is_type_guessed = is_var and is_guessed(current)
    value = convert(current, type) if converts(current, type) else cast(current, type, node.span)
    return Declaration(node.span, variable, Ref(node.span, type, value) if is_ref else value, is_var)
